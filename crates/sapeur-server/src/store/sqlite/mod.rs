//! The embedded store. It has a thread of its own, since its work blocks.
//!
//! A read that meets damage fails alone. Any other work that meets damage would fail for healthy games too, and for
//! ever, so it has the database rebuilt from what can be read, and is then done again.

mod chunks;
mod damage;
mod file;
mod journal;

use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::sync::oneshot;

use self::damage::{is_damage, salvage};
use self::file::DatabaseFile;
use self::journal::Journal;
use super::{Append, Database, Listed, MEASURE_EVERY, Purpose, Read, Slice, State, StoreError, Usage};
use crate::id::WatchId;

/// With less free disk than this, games are removed a few at a time, in the room that was set aside for it.
const TIGHT_BYTES: u64 = 64 << 20;
const TIGHT_GAMES: usize = 16;

pub struct Sqlite {
    jobs: mpsc::Sender<Job>,
    /// Dropped after `jobs`, whose end is what stops the thread.
    _thread: JoinOnDrop,
}

type Job = Box<dyn FnOnce(&mut Tables) + Send>;

struct JoinOnDrop(Option<thread::JoinHandle<()>>);

struct Tables {
    /// `None` from when the file is replaced until it is next used.
    journal: Option<Journal>,
    /// `None` for a temporary database, and for one that is only read.
    file: Option<DatabaseFile>,
    /// After a `VACUUM` has failed, the size in use at which to try another.
    vacuum_below: u64,
}

impl Sqlite {
    /// Opens or creates the file, or with no path a database that vanishes when it is closed. A copy's source is seen
    /// as it stands at this moment.
    pub fn open(path: Option<&Path>, purpose: Purpose, state: &Arc<State>) -> anyhow::Result<Self> {
        let (connection, file) = match path {
            None => (file::temporary()?, None),
            Some(path) if purpose == Purpose::CopyFrom => {
                let connection = file::inspect(path)?;
                connection.execute_batch("BEGIN")?;
                (connection, None)
            }
            Some(path) => DatabaseFile::claim(path).and_then(|file| Ok((file.connect()?, Some(file))))?,
        };
        let journal = Journal::recover(connection)?;
        state.lost_commits.store(journal.lost_commits, Ordering::Relaxed);
        let mut tables = Tables { journal: Some(journal), file, vacuum_below: u64::MAX };
        if tables.file.is_some() {
            tables.repairing(|journal| file::migrate(&mut journal.connection))?;
            // On a full disk this has to wait, and the first commit does it.
            tables.repairing(Journal::settle).ok();
        }
        if purpose == Purpose::Serve {
            tables.file.iter().for_each(DatabaseFile::fill_reserve);
        }
        tables.measure(state);
        let ((jobs, queue), state) = (mpsc::channel(), Arc::clone(state));
        let thread = thread::Builder::new().name("sqlite".into()).spawn(move || tables.serve(&queue, &state))?;
        Ok(Self { jobs, _thread: JoinOnDrop(Some(thread)) })
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Tables) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(Box::new(move |tables| drop(reply.send(work(tables))))).ok();
        answer.await.context("the database's thread has failed")?
    }
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.take().map(thread::JoinHandle::join);
    }
}

impl Tables {
    /// Does each job in turn until the store is dropped, and measures the database every so often.
    fn serve(mut self, jobs: &mpsc::Receiver<Job>, state: &State) {
        let mut measured = Instant::now();
        loop {
            match jobs.recv_timeout(MEASURE_EVERY.saturating_sub(measured.elapsed())) {
                Ok(job) => job(&mut self),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
            if measured.elapsed() >= MEASURE_EVERY {
                self.measure(state);
                measured = Instant::now();
            }
        }
    }

    fn journal(&mut self) -> anyhow::Result<&mut Journal> {
        if let (None, Some(file)) = (&self.journal, &self.file) {
            self.journal = Some(Journal::recover(file.connect()?)?);
        }
        self.journal.as_mut().context("the database is closed")
    }

    fn repairing<T>(&mut self, mut work: impl FnMut(&mut Journal) -> anyhow::Result<T>) -> anyhow::Result<T> {
        match work(self.journal()?) {
            Err(error) if is_damage(&error) => {
                self.rebuild().context("the database is damaged, and could not be rebuilt")?;
                work(self.journal()?)
            }
            outcome => outcome,
        }
    }

    fn rebuild(&mut self) -> anyhow::Result<()> {
        let old = self.journal.as_ref().context("the database is closed")?;
        if let Some(file) = &self.file {
            file::empty_write_ahead_log(&old.connection)?;
            file.draft(|new| salvage(old, new))?;
            self.journal = None;
            let kept = file.replace_with_draft()?;
            tracing::error!(old_file = %kept.display(), "the database was damaged, and has been rebuilt");
        } else {
            let mut new = file::temporary()?;
            salvage(old, &mut new)?;
            self.journal = Some(Journal::recover(new)?);
        }
        Ok(())
    }

    /// The bytes of the file that hold something, and those that are free for new rows.
    fn pages(&mut self) -> anyhow::Result<(u64, u64)> {
        let sql = "SELECT (page_count - freelist_count) * page_size, freelist_count * page_size
                   FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let (used, free): (i64, i64) = self.journal()?.connection.query_row(sql, [], |row| row.try_into())?;
        Ok((used as u64, free as u64))
    }

    fn free_on_disk(&self) -> Option<u64> {
        self.file.as_ref()?.free_bytes()
    }

    fn measure(&mut self, state: &State) {
        if let Ok((used_bytes, free_in_file)) = self.pages() {
            let free_bytes = self.free_on_disk().map(|free| free + free_in_file);
            *state.usage.lock() = Usage { used_bytes, free_bytes };
        }
    }

    fn remove(&mut self, ids: &[WatchId], before_ms: u64) -> anyhow::Result<usize> {
        let tight = self.free_on_disk().is_some_and(|free| free < TIGHT_BYTES);
        if tight {
            self.file.iter().for_each(DatabaseFile::release_reserve);
            self.repairing(checkpoint).ok();
        }
        let remove_some = |ids| {
            let removed = self.repairing(|journal| journal.remove(ids, before_ms))?;
            self.shrink().map(|()| removed)
        };
        let removed = ids.chunks(if tight { TIGHT_GAMES } else { usize::MAX }).map(remove_some).sum();
        self.file.iter().for_each(DatabaseFile::fill_reserve);
        removed
    }

    /// Gives the file's free pages back to the disk.
    fn shrink(&mut self) -> anyhow::Result<()> {
        self.repairing(|journal| {
            checkpoint(journal)?;
            Ok(journal.connection.pragma_query(None, "incremental_vacuum", |_| Ok(()))?)
        })?;
        // A file that was made in format 1 cannot shrink until it has been written anew, which takes room and time.
        let (used, free) = self.pages()?;
        if free > used / 4 && used < self.vacuum_below {
            let vacuum = "PRAGMA auto_vacuum = INCREMENTAL; VACUUM";
            if let Err(error) = self.journal()?.connection.execute_batch(vacuum) {
                tracing::warn!(%error, "the database's file cannot shrink yet; new games will use the room in it");
                self.vacuum_below = used / 2;
            }
        }
        self.repairing(checkpoint)
    }
}

/// Lets the write-ahead log start over, if nobody is reading it.
fn checkpoint(journal: &mut Journal) -> anyhow::Result<()> {
    Ok(journal.connection.pragma_query(None, "wal_checkpoint", |_| Ok(()))?)
}

impl Database for Sqlite {
    const SHARED: bool = false;

    fn overlap_after(&self) -> Option<Duration> {
        None
    }

    /// The only writer holds each game's lock, so every append starts where its log ends.
    async fn append(&self, mut appends: Vec<Append>) -> anyhow::Result<Vec<bool>> {
        let outcomes = vec![true; appends.len()];
        self.run(move |tables| tables.repairing(|journal| journal.append(&mut appends))).await.map(|()| outcomes)
    }

    async fn read(&self, reads: Vec<Read>) -> anyhow::Result<Vec<anyhow::Result<Slice>>> {
        let name_damage = |error| if is_damage(&error) { error.context(StoreError::Damaged) } else { error };
        self.run(move |tables| {
            let journal = tables.journal()?;
            Ok(reads.iter().map(|read| journal.read(read).map_err(name_damage)).collect())
        })
        .await
    }

    async fn list(&self, after: WatchId) -> anyhow::Result<Vec<Listed>> {
        self.run(move |tables| tables.repairing(|journal| journal.list(after))).await
    }

    async fn remove(&self, ids: Vec<WatchId>, before_ms: u64) -> anyhow::Result<usize> {
        self.run(move |tables| tables.remove(&ids, before_ms)).await
    }
}
