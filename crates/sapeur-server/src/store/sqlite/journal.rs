//! How appends get into SQLite's tables.
//!
//! An indexed row for each move costs more than the rest of its request. So a commit adds one row, with all its
//! appends, to a journal that has no index, and memory holds a copy of that journal sorted by game. Every so often the
//! copy is folded into indexed chunks, and the journal is emptied in the same transaction. With very many slow games, a
//! chunk holds a single move and little is gained.
//!
//! The journal is written twice. If one of its rows were lost, a game whose last move was in it would come back
//! shorter, and its player would know where a mine is.

use std::collections::BTreeMap;

use rusqlite::{Connection, params};
use uuid::Uuid;

use super::chunks::{self, Chunk, checksum, stored_checksum};
use super::damage::{scan_rows, unless_damaged};
use crate::id::WatchId;
use crate::store::{Append, Listed, PAGE_GAMES, Read, Slice, now_ms};

const FOLD_GAMES: usize = 256;
const FOLD_BYTES: usize = 1 << 20;

pub struct Journal {
    pub connection: Connection,
    /// The end of each game's log, which is not in the table of chunks yet.
    pub tails: BTreeMap<WatchId, Chunk>,
    /// Whether a commit was unreadable in every copy of the journal.
    pub lost_commits: bool,
    bytes: usize,
    /// Whether the tables may hold something that is damaged, or that is in only one of them.
    fold_due: bool,
}

/// A row of the journal.
enum Commit {
    Whole { written_ms: u64, appends: Vec<Append> },
    Damaged(Vec<u8>),
}

impl Commit {
    fn from_row(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        let (written_ms, bytes): (i64, Vec<u8>) = (row.get(0)?, row.get(1)?);
        let checked = stored_checksum(row, 2)?.is_none_or(|stored| stored == checksum(written_ms, &bytes));
        Ok(match postcard::take_from_bytes(&bytes) {
            Ok((appends, [])) if checked => Self::Whole { written_ms: written_ms as u64, appends },
            _ => Self::Damaged(bytes),
        })
    }
}

impl Journal {
    /// Reads the journal of a database of any format, taking each commit from a copy in which it is whole.
    pub fn recover(connection: Connection) -> anyhow::Result<Self> {
        let (mut commits, mut ends_seen, mut fold_due) = (BTreeMap::new(), Vec::new(), false);
        for table in ["journal", "journal_mirror"] {
            if connection.table_exists(None, table)? {
                let gaps = scan_rows(&connection, table, |rowid, row| {
                    if !matches!(commits.get(&rowid), Some(Commit::Whole { .. })) {
                        commits.insert(rowid, Commit::from_row(row).unwrap_or(Commit::Damaged(Vec::new())));
                    }
                    Ok(())
                })?;
                ends_seen.push(gaps.last().is_none_or(|gap| *gap.end() < u128::MAX));
                fold_due |= !commits.is_empty() || !gaps.is_empty();
            }
        }
        let end_lost = ends_seen.contains(&false) && !ends_seen.contains(&true);
        let lost_commits = end_lost || !commits.keys().copied().eq(1..=commits.len() as i64);
        let mut journal = Self { connection, tails: BTreeMap::new(), lost_commits, bytes: 0, fold_due };
        for commit in commits.into_values() {
            match commit {
                Commit::Whole { written_ms, appends } => journal.remember(appends, written_ms),
                Commit::Damaged(bytes) => journal.give_up(&bytes)?,
            }
        }
        Ok(journal)
    }

    /// Marks as damaged the games whose ids can still be made out in a lost commit.
    fn give_up(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.lost_commits = true;
        for id in bytes.array_windows().map(|id| WatchId(Uuid::from_bytes(*id))) {
            if self.tails.contains_key(&id) || unless_damaged(chunks::count(&self.connection, id))? > Some(0) {
                self.tails.insert(id, Chunk::damage_mark(now_ms()));
            }
        }
        Ok(())
    }

    fn remember(&mut self, appends: Vec<Append>, written_ms: u64) {
        for Append { id, start, data } in appends {
            let tail = self.tails.entry(id).or_insert(Chunk {
                start: start as i64,
                written_ms,
                data: Vec::with_capacity(256),
            });
            if tail.start != chunks::DAMAGED && tail.start.checked_add(tail.data.len() as i64) == Some(start as i64) {
                tail.written_ms = written_ms;
                tail.data.extend(data);
            } else {
                *tail = Chunk::damage_mark(written_ms);
            }
        }
    }

    pub fn append(&mut self, appends: &mut Vec<Append>) -> anyhow::Result<()> {
        let (written_ms, bytes) = (now_ms() as i64, postcard::to_extend(&appends, Vec::with_capacity(4096))?);
        let row = params![written_ms, bytes, checksum(written_ms, &bytes)];
        self.commit(self.tails.len() >= FOLD_GAMES || self.bytes >= FOLD_BYTES, |connection| {
            connection.prepare_cached("INSERT INTO journal VALUES (?, ?, ?)")?.execute(row)?;
            connection.prepare_cached("INSERT INTO journal_mirror VALUES (?, ?, ?)")?.execute(row)
        })?;
        self.bytes += bytes.len() + size_of::<Chunk>();
        self.remember(std::mem::take(appends), written_ms as u64);
        Ok(())
    }

    /// Folds what an earlier run left in the journal.
    pub fn settle(&mut self) -> anyhow::Result<()> {
        self.commit(false, |_| Ok(()))
    }

    /// Runs `write` in a transaction, after a fold if asked. Memory changes only once that has committed.
    fn commit<T>(&mut self, fold: bool, write: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> anyhow::Result<T> {
        let fold = fold || self.fold_due;
        let transaction = self.connection.transaction()?;
        if fold {
            self.tails.iter().try_for_each(|(id, tail)| tail.insert(&transaction, *id))?;
            transaction.execute_batch("DELETE FROM journal; DELETE FROM journal_mirror")?;
        }
        let outcome = write(&transaction)?;
        transaction.commit()?;
        if fold {
            self.tails.clear();
            (self.bytes, self.fold_due) = (0, false);
        }
        Ok(outcome)
    }

    pub fn read(&self, read: &Read) -> anyhow::Result<Slice> {
        chunks::read(&self.connection, read, self.tails.get(&read.id))
    }

    pub fn list(&self, after: WatchId) -> anyhow::Result<Vec<Listed>> {
        let mut games: BTreeMap<_, _> =
            chunks::list(&self.connection, after)?.into_iter().map(|game| (game.id, game)).collect();
        for (&id, tail) in self.tails.iter().filter(|(id, _)| **id > after) {
            let bytes = games.get(&id).map_or(0, |game| game.bytes) + tail.data.len() as u64;
            games.insert(id, Listed { id, written_ms: tail.written_ms, bytes });
        }
        Ok(games.into_values().take(PAGE_GAMES).collect())
    }

    pub fn remove(&mut self, ids: &[WatchId], before_ms: u64) -> anyhow::Result<usize> {
        self.commit(true, |connection| chunks::remove(connection, ids, before_ms))
    }
}
