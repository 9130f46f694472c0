//! Durable storage. To a store, a game is a string of bytes that only grows.

mod location;
mod postgres;
mod rounds;
mod sqlite;
mod subscriptions;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::JoinHandle;

pub use self::location::Location;
use self::rounds::{Job, Reply};
pub use self::subscriptions::Subscriptions;
use crate::id::WatchId;

const QUEUE: usize = 16_384;
/// A log is read a slice a round, so that commits go on in between. The first slice holds any game that a person plays,
/// and a round has only a few of the longer ones that follow.
const FIRST_SLICE_BYTES: usize = 32 << 10;
const LONG_SLICE_BYTES: usize = 256 << 10;
const LONG_SLICES_A_ROUND: usize = 4;
/// A page of [`Store::list`] ends at this many games, or with the game that takes their logs past this size.
const PAGE_GAMES: usize = 256;
const PAGE_BYTES: u64 = 2 << 20;
const MEASURE_EVERY: Duration = Duration::from_secs(1);

/// Why a store could not do what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("the store has too many jobs waiting")]
    Busy,
    #[error("the database cannot be used just now")]
    Unavailable,
    /// Trying again will not help.
    #[error("the stored game is damaged")]
    Damaged,
}

/// What a store is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Serve,
    /// Nothing is changed, and a server may be running on it.
    CopyFrom,
    CopyTo,
}

/// How much room the games take, and how much is left.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Without the room of removed games, which new ones will fill.
    pub used_bytes: u64,
    /// `None` where the disk cannot be seen: on PostgreSQL, and for `:memory:`.
    pub free_bytes: Option<u64>,
}

pub struct Listed {
    pub id: WatchId,
    pub written_ms: u64,
    pub bytes: u64,
}

/// What SQLite and PostgreSQL each provide.
trait Database: Send + Sync + 'static {
    /// Whether other servers write here too.
    const SHARED: bool;

    /// How long after one round began the next may, though the first has not ended. `None` is never.
    fn overlap_after(&self) -> Option<Duration>;

    /// Commits the appends together. Each gets false, and is left out, if its log does not end at its `start`.
    fn append(&self, appends: Vec<Append>) -> impl Future<Output = anyhow::Result<Vec<bool>>> + Send;

    /// Each read can fail alone, and does so with [`StoreError::Damaged`] if its game is.
    fn read(&self, reads: Vec<Read>) -> impl Future<Output = anyhow::Result<Vec<anyhow::Result<Slice>>>> + Send;

    /// The next [`PAGE_GAMES`] games after that id, in order of id.
    fn list(&self, after: WatchId) -> impl Future<Output = anyhow::Result<Vec<Listed>>> + Send;

    /// Removes those of the games that were last written before that time, and counts them.
    fn remove(&self, ids: Vec<WatchId>, before_ms: u64) -> impl Future<Output = anyhow::Result<usize>> + Send;
}

#[derive(Serialize, Deserialize)]
struct Append {
    id: WatchId,
    start: usize,
    #[serde(with = "serde_bytes")]
    data: Vec<u8>,
}

struct Read {
    id: WatchId,
    range: Range<usize>,
}

/// As much of a read's range as the log has, or `None` if there is no such game or its log ends before the range.
type Slice = Option<Vec<u8>>;

pub struct Store {
    queue: mpsc::Sender<Job>,
    shared: bool,
    long_slices: Semaphore,
    state: Arc<State>,
}

/// What a store shares with its tasks.
#[derive(Default)]
struct State {
    subscriptions: Subscriptions,
    usage: Mutex<Usage>,
    /// Why the database last failed, until a commit succeeds.
    failure: Mutex<Option<String>>,
    lost_commits: AtomicBool,
}

impl Store {
    /// The store, and a task that ends, with the database closed, after the store is dropped.
    fn start<D: Database>(database: D, state: Arc<State>) -> (Self, JoinHandle<()>) {
        let (queue, jobs) = mpsc::channel(QUEUE);
        let closed = tokio::spawn(rounds::serve(database, jobs, Arc::clone(&state)));
        (Self { queue, shared: D::SHARED, long_slices: Semaphore::new(LONG_SLICES_A_ROUND), state }, closed)
    }

    pub fn subscriptions(&self) -> &Subscriptions {
        &self.state.subscriptions
    }

    /// As measured about a second ago. It costs nothing to ask.
    pub fn usage(&self) -> Usage {
        *self.state.usage.lock()
    }

    /// The cause of the latest [`StoreError::Unavailable`].
    pub fn failure(&self) -> Option<String> {
        self.state.failure.lock().clone()
    }

    /// Whether damage has taken commits and left no sign of which games they were for.
    pub fn lost_commits(&self) -> bool {
        self.state.lost_commits.load(Ordering::Relaxed)
    }

    pub fn is_shared(&self) -> bool {
        self.shared
    }

    /// Adds to a game's log if it still ends at `start`, and says whether it did.
    pub async fn append(&self, id: WatchId, start: usize, data: Vec<u8>) -> Result<bool, StoreError> {
        self.ask(|reply| Job::Append(Append { id, start, data }, reply)).await
    }

    /// Waits for a commit, to show that commits work.
    pub async fn probe(&self) -> Result<(), StoreError> {
        self.ask(Job::Probe).await
    }

    /// Up to `limit` bytes of the game's log from that offset on, or `None` if there is no such game or its log ends
    /// before that offset.
    pub async fn read(&self, id: WatchId, start: usize, limit: usize) -> Result<Option<Vec<u8>>, StoreError> {
        let slice = |range| self.ask(move |reply| Job::Read(Read { id, range }, reply));
        let mut asked = limit.min(FIRST_SLICE_BYTES);
        let Some(mut log) = slice(start..start + asked).await? else { return Ok(None) };
        while log.len() == asked && asked < limit {
            let _permit = self.long_slices.acquire().await;
            asked = limit.min(asked + LONG_SLICE_BYTES);
            let Some(more) = slice(start + log.len()..start + asked).await? else { return Ok(None) };
            log.extend(more);
        }
        Ok(Some(log))
    }

    /// The next page of games after that id, in order of id, unless there are no more. It moves the id past them.
    pub async fn list(&self, after: &mut WatchId) -> Result<Option<Vec<Listed>>, StoreError> {
        let mut page = self.ask(|reply| Job::List(*after, reply)).await?;
        let mut bytes = 0;
        let last = page.iter().position(|game| {
            bytes += game.bytes;
            bytes > PAGE_BYTES
        });
        page.truncate(last.map_or(PAGE_GAMES, |last| last + 1));
        let Some(last) = page.last() else { return Ok(None) };
        *after = last.id;
        Ok(Some(page))
    }

    /// Removes those of the games that were last written before that time, and counts them.
    pub async fn remove(&self, ids: Vec<WatchId>, before_ms: u64) -> Result<usize, StoreError> {
        self.ask(|reply| Job::Remove(ids, before_ms, reply)).await
    }

    async fn ask<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.queue.try_send(job(reply)).map_err(|_| StoreError::Busy)?;
        answer.await.unwrap_or(Err(StoreError::Unavailable))
    }
}

/// The wall clock, for the time at which a game was last written.
pub fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}
