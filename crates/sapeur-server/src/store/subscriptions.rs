//! How a store says that a game may have changed. A notification carries no news: the subscriber reads the game.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::id::WatchId;

#[derive(Default)]
pub struct Subscriptions {
    by_game: Mutex<HashMap<WatchId, Arc<Notify>>>,
    added: Notify,
}

impl Subscriptions {
    /// A game has one subscriber at a time.
    pub fn subscribe(&self, id: WatchId) -> Arc<Notify> {
        let subscriber = Arc::clone(self.by_game.lock().entry(id).or_default());
        self.added.notify_one();
        subscriber
    }

    pub fn unsubscribe(&self, id: WatchId) {
        self.by_game.lock().remove(&id);
    }

    pub(super) fn any(&self) -> bool {
        !self.by_game.lock().is_empty()
    }

    /// Waits until there has been a new subscriber since the last call.
    pub(super) async fn added(&self) {
        self.added.notified().await;
    }

    pub(super) fn notify(&self, ids: impl IntoIterator<Item = WatchId>) {
        let subscribers = self.by_game.lock();
        ids.into_iter().filter_map(|id| subscribers.get(&id)).for_each(|subscriber| subscriber.notify_one());
    }

    pub(super) fn notify_all(&self) {
        self.by_game.lock().values().for_each(|subscriber| subscriber.notify_one());
    }
}
