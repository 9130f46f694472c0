use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

use crate::error::Error;

/// The right to play a game. It is never stored, and has neither `Debug` nor `Display`, so it cannot be logged.
#[derive(Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct GameId(Uuid);

/// The right to look at a game, and its key in the cache and the store. It is a hash of the [`GameId`], so one index
/// serves both, and neither a watcher nor a copy of the database can find the way back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, utoipa::ToSchema)]
pub struct WatchId(pub Uuid);

impl GameId {
    pub fn random() -> Self {
        Self(Builder::from_random_bytes(rand::random()).into_uuid())
    }

    pub fn parse(text: &str) -> Result<Self, Error> {
        WatchId::parse(text).map(|id| Self(id.0))
    }

    pub fn watch_id(self) -> WatchId {
        let mut bytes = [0; 16];
        bytes.copy_from_slice(&Sha256::digest(self.0)[..16]);
        WatchId(Builder::from_random_bytes(bytes).into_uuid())
    }
}

impl WatchId {
    /// Sorts before every real id.
    pub const FIRST: Self = Self(Uuid::nil());

    pub fn parse(text: &str) -> Result<Self, Error> {
        text.parse::<uuid::fmt::Hyphenated>().map(|id| Self(id.into_uuid())).map_err(|_| Error::MalformedId)
    }
}
