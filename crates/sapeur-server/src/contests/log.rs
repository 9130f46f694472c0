//! A contest and each of its entrants are logs in the store, as games are. Such a log is a byte that tells its kind, a
//! head that never changes, and entries, all in postcard's encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{ContestError, damaged};
use crate::games::Games;
use crate::id::WatchId;
use crate::limits::Client;
use crate::store::Store;

/// No log's first byte and head are longer than this.
pub const HEAD_BYTES: usize = 1024;

/// What a log's entries add up to.
pub trait LogState: Default {
    const KIND: u8;
    type Head: Serialize + DeserializeOwned;
    type Entry: Serialize + DeserializeOwned;

    fn apply(&mut self, entry: Self::Entry);

    /// The head of a log of this kind, and the bytes after it.
    fn split(log: &[u8]) -> Option<postcard::Result<(Self::Head, &[u8])>> {
        log.strip_prefix(&[Self::KIND]).map(postcard::take_from_bytes)
    }

    fn replay(&mut self, mut entries: &[u8]) -> postcard::Result<()> {
        while !entries.is_empty() {
            let entry;
            (entry, entries) = postcard::take_from_bytes(entries)?;
            self.apply(entry);
        }
        Ok(())
    }

    /// Whether the log replays, if it is of this kind.
    fn check(log: &[u8]) -> Option<bool> {
        Some(Self::split(log)?.and_then(|(_, entries)| Self::default().replay(entries)).is_ok())
    }
}

pub struct Log<S> {
    id: WatchId,
    state: S,
    bytes: usize,
    /// Whether the store may hold more even if no other server writes to it: before the first read, and after an append
    /// whose outcome is unknown.
    stale: bool,
}

impl<S: LogState> Log<S> {
    pub fn unread(id: WatchId) -> Self {
        Self { id, state: S::default(), bytes: 0, stale: true }
    }

    /// Stores a new log, unless there is one.
    pub async fn create(
        games: &Games,
        client: Client,
        id: WatchId,
        head: &S::Head,
        entries: &[S::Entry],
    ) -> Result<(), ContestError> {
        let bytes = postcard::to_extend(head, vec![S::KIND]).map_err(anyhow::Error::from)?;
        Ok(games.begin_log(client, id, encode(entries, bytes)?).await?)
    }

    /// The head of that log, if there is one of this kind.
    pub async fn head(store: &Store, id: WatchId) -> Result<Option<S::Head>, ContestError> {
        let start = store.read(id, 0, HEAD_BYTES).await?.unwrap_or_default();
        S::split(&start).map(|split| split.map(|(head, _)| head).map_err(damaged)).transpose()
    }

    pub fn state(&self) -> &S {
        &self.state
    }

    pub fn is_stale(&self) -> bool {
        self.stale
    }

    pub fn mark_stale(&mut self) {
        self.stale = true;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Takes in whatever has been stored since it was last read.
    pub async fn refresh(&mut self, store: &Store) -> Result<(), ContestError> {
        if self.stale || store.is_shared() {
            let news = store.read(self.id, self.bytes, usize::MAX).await?.ok_or(ContestError::UnknownContest)?;
            self.take_in(&news)?;
        }
        Ok(())
    }

    /// Adds the entries, and says whether it did. It does not if the log is stale, or if another server has added any
    /// since the last refresh. Either way a refresh is due.
    pub async fn append(&mut self, games: &Games, client: Client, entries: &[S::Entry]) -> Result<bool, ContestError> {
        if self.stale {
            return Ok(false);
        }
        let news = encode(entries, Vec::new())?;
        // It stays so if the commit fails or the request is dropped.
        self.stale = true;
        let added = games.append(client, self.id, self.bytes, news.clone()).await?;
        if added {
            self.take_in(&news)?;
        }
        Ok(added)
    }

    fn take_in(&mut self, news: &[u8]) -> Result<(), ContestError> {
        let entries = match self.bytes {
            0 => S::split(news).ok_or(ContestError::UnknownContest)?.map(|(_, entries)| entries),
            _ => Ok(news),
        };
        if let Err(error) = entries.and_then(|entries| self.state.replay(entries)) {
            *self = Self::unread(self.id);
            return Err(damaged(error));
        }
        (self.bytes, self.stale) = (self.bytes + news.len(), false);
        Ok(())
    }
}

fn encode(entries: &[impl Serialize], start: Vec<u8>) -> anyhow::Result<Vec<u8>> {
    Ok(entries.iter().try_fold(start, |bytes, entry| postcard::to_extend(entry, bytes))?)
}
