//! How a store says that a watched game may have changed. A ring carries no news: the listener reads the game.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::id::WatchId;

#[derive(Default)]
pub struct Bells(Mutex<HashMap<WatchId, Arc<Notify>>>);

impl Bells {
    pub fn hang(&self, id: WatchId) -> Arc<Notify> {
        Arc::clone(self.0.lock().entry(id).or_default())
    }

    pub fn take_down(&self, id: WatchId) {
        self.0.lock().remove(&id);
    }

    pub fn ring(&self, ids: impl IntoIterator<Item = WatchId>) {
        let bells = self.0.lock();
        ids.into_iter().filter_map(|id| bells.get(&id)).for_each(|bell| bell.notify_one());
    }

    pub fn ring_all(&self) {
        self.0.lock().values().for_each(|bell| bell.notify_one());
    }
}
