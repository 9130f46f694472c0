//! One entrant's games, and what they add up to.
//!
//! The games themselves are the truth. A game is noted in its entrant's log *before* it is made, so none can be missed.
//! Its result is copied there some time *after* it ends, so that a restart need not load it. Until then the result is
//! read from the game. So a crash at any point leaves the standings right, and a move writes nothing here.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use super::error::ContestError;
use super::log::{Log, LogState};
use crate::games::{ENTRANT_LOG, GameError, GameResult, Games, TimedResult};
use crate::id::WatchId;
use crate::limits::Client;
use crate::store::{Store, StoreError};

/// How many of one entrant's games are read or stopped at once.
pub const GAMES_AT_ONCE: usize = 16;

/// Add variants at the end, as in `games/entry.rs`.
#[derive(Serialize, Deserialize)]
pub enum CardEntry {
    Started {
        board: u32,
        game: WatchId,
    },
    Ended {
        board: u32,
        result: GameResult,
    },
    /// The entrant starts no more games.
    Stopped,
}

/// What an entrant's log holds.
#[derive(Default)]
pub struct EntrantLog {
    pub games: BTreeMap<u32, (WatchId, Option<GameResult>)>,
    /// The game that was started last.
    pub latest: Option<WatchId>,
    /// The boards whose results are not in the log.
    pub pending: BTreeSet<u32>,
    totals: Totals,
    pub stopped: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    pub played: u32,
    pub finished: u32,
    pub won: u32,
    /// The safe cells opened.
    pub opened: u64,
    pub elapsed_ms: u64,
}

impl Totals {
    fn add(&mut self, result: GameResult) {
        self.played += 1;
        self.finished += u32::from(result.is_over);
        self.won += u32::from(result.won);
        self.opened += u64::from(result.opened);
        self.elapsed_ms += result.elapsed_ms;
    }
}

impl LogState for EntrantLog {
    const KIND: u8 = ENTRANT_LOG;
    /// The entrant's contest.
    type Head = WatchId;
    type Entry = CardEntry;

    fn apply(&mut self, entry: CardEntry) {
        match entry {
            CardEntry::Started { board, game } => {
                self.games.insert(board, (game, None));
                self.pending.insert(board);
                self.latest = Some(game);
            }
            CardEntry::Ended { board, result } => {
                let was_pending = self.pending.remove(&board);
                if was_pending && let Some((_, recorded)) = self.games.get_mut(&board) {
                    *recorded = Some(result);
                    self.totals.add(result);
                }
            }
            CardEntry::Stopped => self.stopped = true,
        }
    }
}

/// An entrant's log, and the results of its games that are not in it yet.
pub struct Scorecard {
    pub log: Log<EntrantLog>,
    /// What was last read of the pending games. `None` is a game that was noted but not made, or that is damaged.
    readings: BTreeMap<u32, Option<TimedResult>>,
    /// Whether its log is lost. It then has no games.
    pub is_damaged: bool,
}

impl Scorecard {
    pub fn unread(key: WatchId) -> Self {
        Self { log: Log::unread(key), readings: BTreeMap::new(), is_damaged: false }
    }

    pub fn damaged(key: WatchId) -> Self {
        Self { is_damaged: true, ..Self::unread(key) }
    }

    /// Forgets what was read of those boards' games, since they have changed.
    pub fn forget(&mut self, boards: impl IntoIterator<Item = u32>) {
        for board in boards {
            self.readings.remove(&board);
        }
    }

    /// Forgets the games that another server has written to since they were read. That takes no loading.
    pub async fn forget_played_elsewhere(&mut self, store: &Store) -> Result<(), ContestError> {
        let (games, readings) = (&self.log.state().games, &self.readings);
        let if_changed = |board: u32| async move {
            let Some((&(game, _), Some(reading))) = games.get(&board).zip(readings.get(&board)) else {
                return Ok(Some(board));
            };
            match store.read(game, reading.stored_bytes, 1).await {
                Ok(Some(news)) if news.is_empty() => Ok(None),
                Ok(_) | Err(StoreError::Damaged) => Ok(Some(board)),
                Err(error) => Err(error),
            }
        };
        let changed: Vec<_> =
            stream::iter(self.unfinished()).map(if_changed).buffer_unordered(GAMES_AT_ONCE).try_collect().await?;
        self.forget(changed.into_iter().flatten());
        Ok(())
    }

    /// The boards whose games are not known to have ended.
    pub fn unfinished(&self) -> Vec<u32> {
        let is_over = |board| self.result(board).is_some_and(|result| result.is_over);
        self.log.state().pending.iter().copied().filter(|&board| !is_over(board)).collect()
    }

    /// Reads each pending game that has no reading.
    pub async fn read_games(&mut self, games: &Games, client: Client) -> Result<(), ContestError> {
        let recorded = self.log.state();
        self.readings.retain(|board, _| recorded.pending.contains(board));
        let unread = recorded.pending.iter().filter(|board| !self.readings.contains_key(board));
        let unread: Vec<_> = unread.filter_map(|board| Some((*board, recorded.games.get(board)?.0))).collect();
        let read = |(board, game)| async move {
            match games.read_result(client, game).await {
                Err(GameError::Unknown | GameError::Store(StoreError::Damaged)) => Ok((board, None)),
                reading => reading.map(|reading| (board, Some(reading))),
            }
        };
        let mut readings = stream::iter(unread).map(read).buffer_unordered(GAMES_AT_ONCE);
        while let Some((board, reading)) = readings.try_next().await? {
            self.readings.insert(board, reading);
        }
        Ok(())
    }

    /// An entry for each game that is known to have ended and has none yet.
    pub fn new_results(&self) -> Vec<CardEntry> {
        let ended = |&board: &u32| {
            Some(CardEntry::Ended { board, result: self.result(board).filter(|result| result.is_over)? })
        };
        self.log.state().pending.iter().filter_map(ended).collect()
    }

    /// How that board's game stands at this moment.
    pub fn result(&self, board: u32) -> Option<GameResult> {
        let recorded = self.log.state().games.get(&board)?.1;
        recorded.or_else(|| Some(self.readings.get(&board).copied()??.now()))
    }

    pub fn totals(&self) -> Totals {
        let mut totals = self.log.state().totals;
        self.log.state().pending.iter().filter_map(|&board| self.result(board)).for_each(|result| totals.add(result));
        totals
    }
}
