//! The one way to a game: lock it, act on it, commit, then answer.

mod batch;
mod cache;
mod clock;
mod entry;
mod error;
mod feeds;
mod game;
mod in_contest;
mod lost_commits;
mod play;
mod sight;

use std::collections::{HashMap, HashSet};
use std::num::NonZero;
use std::sync::Weak;
use std::time::Instant;

use anyhow::Context;
use lru::LruCache;
use parking_lot::Mutex;
use sapeur_core::Status;

pub use self::batch::{Batch, Receipt};
use self::cache::{Cache, Cached};
use self::entry::NextGame;
pub use self::entry::{CONTEST_LOG, ENTRANT_LOG, StoredCell, StoredOptions};
pub use self::error::GameError;
pub use self::feeds::{Feeds, News, Watcher};
pub use self::game::{Game, NewGame, Version};
pub use self::in_contest::{ChangedGames, GameResult, Membership, TimedResult};
pub use self::lost_commits::{entries_to_mark_assisted, mark_unfinished_assisted};
pub use self::sight::{Sight, Viewer};
use crate::Config;
use crate::id::{GameId, WatchId};
use crate::limits::{Allowance, Client, DiskLimits, LOCK_WAIT, Workers};
use crate::metrics::METRICS;
use crate::store::{Store, StoreError};

/// A longer log is replayed by a worker.
const QUICK_LOG_BYTES: usize = 16 << 10;
/// A game that another server may be playing is read before each move, which costs less than a move that loses the
/// compare-and-set. That stops once this many reads in a row have found nothing new.
const CHECKS: u8 = 8;
const ALLOWANCES_REMEMBERED: NonZero<usize> = NonZero::new(50_000).unwrap();

pub struct Games {
    cache: Cache,
    store: Store,
    disk: DiskLimits,
    pub workers: Workers,
    followed_contests: Mutex<HashMap<WatchId, Weak<ChangedGames>>>,
    unfollowed_contests: Mutex<HashSet<WatchId>>,
    allowances: Mutex<LruCache<WatchId, Allowance>>,
}

impl Games {
    pub fn new(store: Store, config: &Config) -> anyhow::Result<Self> {
        let cache = Cache::new(config.cache_mb.saturating_mul(1_000_000));
        Ok(Self {
            cache,
            store,
            disk: DiskLimits::new(config),
            workers: Workers::start()?,
            followed_contests: Mutex::default(),
            unfollowed_contests: Mutex::default(),
            allowances: LruCache::sparse(ALLOWANCES_REMEMBERED).into(),
        })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn cached_bytes(&self) -> usize {
        self.cache.weight()
    }

    /// Forgets the clients that have stored nothing of late.
    pub fn tidy(&self) {
        self.disk.tidy();
    }

    /// What `look` makes of the game as it now stands.
    pub async fn look<T>(&self, client: Client, viewer: Viewer, look: impl Fn(Sight) -> T) -> Result<T, GameError> {
        self.with(client, viewer.watch_id, |game| Sight::checked(game, viewer).map(&look)).await
    }

    /// Marks a game in progress as assisted, for good.
    pub async fn assist(&self, client: Client, id: GameId) -> Result<(), GameError> {
        let viewer = Viewer::from(id);
        let assist = |game: &mut Game| {
            Sight { game, viewer }.state_for_help()?;
            Ok(game.assist()?)
        };
        self.with(client, viewer.watch_id, assist).await
    }

    /// Names the game that follows this one, unless it has one. Its watchers may watch that game, and if `next` is a
    /// player, its players may play it.
    pub async fn set_next<T>(
        &self,
        client: Client,
        id: GameId,
        next: Viewer,
        answer: impl Fn(GameId, Sight) -> T,
    ) -> Result<T, GameError> {
        let viewer = Viewer::from(id);
        let set = |game: &mut Game| {
            if game.next.is_none() {
                self.disk.admit_write(client, self.store.usage())?;
                game.set_next(NextGame { watch_id: next.watch_id, id: next.id.map(|next| id.seal(next)) })?;
            }
            Ok(answer(id, Sight { game, viewer }))
        };
        self.with(client, viewer.watch_id, set).await
    }

    /// Whether the client may store a new game, contest or entrant.
    pub fn admit_new(&self, client: Client) -> Result<(), GameError> {
        Ok(self.disk.admit_game(client, self.store.usage())?)
    }

    /// Stores a new game under that id, and says whether no other server had.
    async fn add(&self, client: Client, id: WatchId, mut game: Game) -> Result<bool, GameError> {
        let locked = self.cache.lock(id).await?;
        let (start, entries) = game.take_unstored().context("a new game has no entries")?;
        self.note_change(&game);
        if !self.append(client, id, start, entries).await? {
            return Ok(false);
        }
        self.note_allowance(id, game.contest.and_then(|membership| membership.allowance));
        METRICS.games_made.inc();
        count_ending(game.core.status());
        self.cache.keep(id, locked, Cached { game: Box::new(game), checks_due: 0 }, false);
        Ok(true)
    }

    /// Runs `act` on the game as it now stands, and returns once whatever `act` wrote is committed. If another server
    /// got there first, `act` runs again.
    ///
    /// The game is out of its slot meanwhile. So a failed commit or a dropped request leaves the slot empty, and the
    /// next request starts from what is really stored.
    async fn with<T, E: From<GameError>>(
        &self,
        client: Client,
        id: WatchId,
        mut act: impl FnMut(&mut Game) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut locked = self.cache.lock(id).await?;
        let mut first_conflict = None;
        loop {
            let (mut cached, mut is_up_to_date) = match locked.take() {
                Some(cached) => (cached, !self.store.is_shared()),
                // Boxed, so that a request for a game in memory does not carry room for it.
                None => (Cached { game: Box::pin(self.load(client, id)).await?, checks_due: CHECKS }, true),
            };
            if !is_up_to_date && cached.checks_due > 0 {
                let entries = self.newer_entries(id, &cached.game).await?;
                let Some(entries) = entries.filter(|entries| entries.len() <= QUICK_LOG_BYTES) else { continue };
                cached.game.replay(&entries).map_err(damaged)?;
                cached.checks_due = if entries.is_empty() { cached.checks_due - 1 } else { CHECKS };
                is_up_to_date = true;
            }
            let was_playing = cached.game.core.still_playing();
            let answer = act(&mut cached.game);
            let answer_holds = match cached.game.take_unstored() {
                // What an action that failed has half done is dropped with the game.
                Some(_) if answer.is_err() => return answer,
                Some((start, entries)) => {
                    self.note_change(&cached.game);
                    self.append(client, id, start, entries).await?
                }
                None => {
                    is_up_to_date || self.newer_entries(id, &cached.game).await?.is_some_and(|newer| newer.is_empty())
                }
            };
            if answer_holds {
                let just_ended = was_playing && count_ending(cached.game.core.status());
                self.cache.keep(id, locked, cached, just_ended);
                return answer;
            }
            if first_conflict.get_or_insert_with(Instant::now).elapsed() > LOCK_WAIT {
                return Err(GameError::Busy.into());
            }
        }
    }

    /// Begins any kind of log, unless it has begun. A store with one writer does not check that itself.
    pub async fn begin_log(&self, client: Client, id: WatchId, entries: Vec<u8>) -> Result<(), GameError> {
        let _locked = self.cache.lock(id).await?;
        if self.store.is_shared() || self.store.read(id, 0, 1).await?.is_none() {
            self.append(client, id, 0, entries).await?;
        }
        Ok(())
    }

    /// Adds to any kind of log, at the client's cost.
    pub async fn append(&self, client: Client, id: WatchId, start: usize, entries: Vec<u8>) -> Result<bool, GameError> {
        self.disk.charge(client, self.store.usage(), entries.len());
        Ok(self.store.append(id, start, entries).await?)
    }

    async fn load(&self, client: Client, id: WatchId) -> Result<Box<Game>, GameError> {
        let read = async |limit| self.store.read(id, 0, limit).await?.ok_or(GameError::Unknown);
        // A long log is read only when a worker is free, so that the requests in line hold none.
        let start = read(QUICK_LOG_BYTES + 1).await?;
        if let [CONTEST_LOG | ENTRANT_LOG, ..] = start[..] {
            return Err(GameError::Unknown);
        }
        let short = Some(start).filter(|log| log.len() <= QUICK_LOG_BYTES);
        let game = match short {
            Some(log) => Game::load(&log),
            None => {
                let worker = self.workers.loading.worker(client).await?;
                let log = read(usize::MAX).await?;
                worker.run(move || Game::load(&log)).await?
            }
        };
        METRICS.games_loaded.inc();
        let game = game.map_err(damaged)?;
        self.note_allowance(id, game.contest.and_then(|membership| membership.allowance));
        Ok(Box::new(game))
    }

    /// What other servers have stored since, cut short if it is too long to replay here, or `None` if the store no
    /// longer holds all that this game has seen.
    async fn newer_entries(&self, id: WatchId, game: &Game) -> Result<Option<Vec<u8>>, GameError> {
        Ok(self.store.read(id, game.stored_bytes(), QUICK_LOG_BYTES + 1).await?)
    }

    /// Removes those of the logs that were last written before that time, and counts them.
    pub async fn remove(&self, ids: Vec<WatchId>, before_ms: u64) -> Result<usize, GameError> {
        let mut locks = Vec::new();
        for &id in &ids {
            let mut locked = self.cache.lock(id).await?;
            locked.take();
            locks.push(locked);
        }
        Ok(if ids.is_empty() { 0 } else { self.store.remove(ids, before_ms).await? })
    }
}

/// Counts a game that has just come to that status if it is over, and says whether it is.
fn count_ending(status: Status) -> bool {
    match status {
        Status::Won => METRICS.games_won.inc(),
        Status::Lost => METRICS.games_lost.inc(),
        Status::Ready | Status::Playing => {}
    }
    status.is_over()
}

fn damaged(cause: anyhow::Error) -> GameError {
    tracing::error!(error = format!("{cause:#}"), "a stored game does not replay");
    StoreError::Damaged.into()
}
