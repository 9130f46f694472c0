//! The games in memory, each behind its own lock, within a budget of bytes.

use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::{Mutex as TurnLock, OwnedMutexGuard};

use crate::error::Error;
use crate::game::Game;
use crate::id::WatchId;
use crate::limits::TURN_WAIT;

const EMPTY_WEIGHT: usize = 200;

pub struct Cache(Mutex<Slots>);

struct Slots {
    by_use: LruCache<WatchId, Slot>,
    weight: usize,
    budget: usize,
}

struct Slot {
    game: Arc<TurnLock<Option<Cached>>>,
    weight: usize,
}

pub struct Cached {
    pub game: Box<Game>,
    /// Whether another server is known or likely to be playing this game too.
    pub roaming: bool,
}

/// The sole use of one game's slot.
pub type Turn = OwnedMutexGuard<Option<Cached>>;

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self(Mutex::new(Slots { by_use: LruCache::unbounded(), weight: 0, budget }))
    }

    /// Waits for the game's earlier requests to finish.
    pub async fn lock(&self, id: WatchId) -> Result<Turn, Error> {
        let game = self.0.lock().slot(id);
        match Arc::clone(&game).try_lock_owned() {
            Ok(turn) => Ok(turn),
            Err(_) => tokio::time::timeout(TURN_WAIT, game.lock_owned()).await.map_err(|_| Error::Busy),
        }
    }

    /// Puts a game in its slot and ends the turn. One that has `just_ended` is the first to make room for others.
    pub fn keep(&self, id: WatchId, mut turn: Turn, cached: Cached, just_ended: bool) {
        let weight = cached.game.weight();
        *turn = Some(cached);
        let slots = &mut *self.0.lock();
        if let Some(slot) = slots.by_use.peek_mut(&id) {
            slots.weight = slots.weight + weight - std::mem::replace(&mut slot.weight, weight);
        }
        slots.shrink();
        if just_ended {
            slots.by_use.demote(&id);
        }
    }
}

impl Slots {
    fn slot(&mut self, id: WatchId) -> Arc<TurnLock<Option<Cached>>> {
        let slot = self.by_use.get_or_insert(id, || {
            self.weight += EMPTY_WEIGHT;
            Slot { game: Arc::default(), weight: EMPTY_WEIGHT }
        });
        let game = Arc::clone(&slot.game);
        self.shrink();
        game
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
