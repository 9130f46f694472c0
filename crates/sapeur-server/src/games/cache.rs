//! The games in memory, each behind its own lock, within a budget of bytes.
//!
//! A game that is large beside the budget would push out all the others and then be pushed out itself, to be loaded
//! again for each move. So such games are kept apart, within a budget of their own that the longest game fits in.

use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::{Mutex as GameLock, OwnedMutexGuard};

use super::{Game, GameError};
use crate::id::WatchId;
use crate::limits::LOCK_WAIT;

/// What a slot takes beside its game.
const SLOT_BYTES: usize = 200;
const LARGE_GAMES_BYTES: usize = 64_000_000;
/// A game under this size is never large: it loads in a moment.
const SMALL_GAME_BYTES: usize = 100_000;

pub struct Cache(Mutex<Shelves>);

struct Shelves {
    usual: Slots,
    large: Slots,
}

struct Slots {
    by_use: LruCache<WatchId, Slot>,
    weight: usize,
    budget: usize,
}

struct Slot {
    game: Arc<GameLock<Option<Cached>>>,
    weight: usize,
}

pub struct Cached {
    pub game: Box<Game>,
    /// How many more requests first look for another server's moves.
    pub checks_due: u8,
}

/// The sole use of one game's slot.
pub type Locked = OwnedMutexGuard<Option<Cached>>;

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self(Mutex::new(Shelves { usual: Slots::new(budget), large: Slots::new(LARGE_GAMES_BYTES) }))
    }

    /// Waits for the game's earlier requests to finish.
    pub async fn lock(&self, id: WatchId) -> Result<Locked, GameError> {
        let game = self.0.lock().slot(id);
        match Arc::clone(&game).try_lock_owned() {
            Ok(locked) => Ok(locked),
            Err(_) => tokio::time::timeout(LOCK_WAIT, game.lock_owned()).await.map_err(|_| GameError::Busy),
        }
    }

    /// Puts a game in its slot and unlocks that. One that has `just_ended` is the first to make room for others.
    pub fn keep(&self, id: WatchId, mut locked: Locked, cached: Cached, just_ended: bool) {
        let weight = SLOT_BYTES + cached.game.weight();
        *locked = Some(cached);
        let Shelves { usual, large } = &mut *self.0.lock();
        if weight > (usual.budget / 4).max(SMALL_GAME_BYTES)
            && let Some(slot) = usual.remove(id)
        {
            large.insert(id, slot);
        }
        let slots = if large.holds(id) { large } else { usual };
        slots.reweigh(id, weight);
        slots.shrink();
        if just_ended {
            slots.by_use.demote(&id);
        }
    }

    /// The bytes that the games take.
    pub fn weight(&self) -> usize {
        let Shelves { usual, large } = &*self.0.lock();
        usual.weight + large.weight
    }
}

impl Shelves {
    fn slot(&mut self, id: WatchId) -> Arc<GameLock<Option<Cached>>> {
        let slots = if self.large.holds(id) { &mut self.large } else { &mut self.usual };
        let slot = slots.by_use.get_or_insert(id, || {
            slots.weight += SLOT_BYTES;
            Slot { game: Arc::default(), weight: SLOT_BYTES }
        });
        let game = Arc::clone(&slot.game);
        slots.shrink();
        game
    }
}

impl Slots {
    fn new(budget: usize) -> Self {
        Self { by_use: LruCache::unbounded(), weight: 0, budget }
    }

    fn holds(&self, id: WatchId) -> bool {
        !self.by_use.is_empty() && self.by_use.contains(&id)
    }

    fn insert(&mut self, id: WatchId, slot: Slot) {
        self.weight += slot.weight;
        self.by_use.put(id, slot);
    }

    fn remove(&mut self, id: WatchId) -> Option<Slot> {
        self.by_use.pop(&id).inspect(|slot| self.weight -= slot.weight)
    }

    fn reweigh(&mut self, id: WatchId, weight: usize) {
        if let Some(slot) = self.by_use.peek_mut(&id) {
            self.weight = self.weight + weight - std::mem::replace(&mut slot.weight, weight);
        }
    }

    /// Drops the slots used least recently. One that is in use stays, or its game could get a second lock.
    fn shrink(&mut self) {
        for _ in 0..self.by_use.len() {
            let Some((id, slot)) = (self.weight > self.budget).then(|| self.by_use.pop_lru()).flatten() else { break };
            if Arc::strong_count(&slot.game) > 1 {
                self.by_use.put(id, slot);
            } else {
                self.weight -= slot.weight;
            }
        }
    }
}
