//! A game's two ids, a contest's and an entrant's, and the names that callers choose.
//!
//! The `watch_id` is a hash of the `id`, so one index serves both, and neither a watcher nor a copy of the database can
//! find the way back. Keys that are wholly random would each dirty another page of that index. So the first three bytes
//! of an `id` are chosen to give games made at about the same time a `watch_id` with the same first three bytes. The
//! `id` is still uniform, and 98 of its bits are secret even from somebody who knows that prefix.

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

const PREFIX: usize = 3;
const GAMES_A_PREFIX: usize = 512;

/// The right to play a game. It is never stored, and has neither `Debug` nor `Display`, so it cannot be logged.
#[derive(Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct GameId(Uuid);

/// The key of a log in the store. A game's or a contest's is also the right to look at it; an entrant's is never shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, utoipa::ToSchema)]
pub struct WatchId(pub Uuid);

/// The right to run a contest, or to play in one as an entrant. It is kept as secret as a game's id.
#[derive(Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct SecretId(GameId);

/// A caller's name for a batch of moves, hashed so that every one takes the same small room.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BatchId([u8; 16]);

/// A caller's name for a sender or a player, hashed likewise. It has only to differ from the others in one game.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameHash([u8; 8]);

/// A game's `id`, in a form that only the holder of another game's `id` can read.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SealedId([u8; 16]);

impl NameHash {
    pub fn new(name: &str) -> Self {
        Self(short_hash(name))
    }
}

impl BatchId {
    pub fn new(name: &str) -> Self {
        Self(short_hash(name))
    }
}

impl GameId {
    pub fn random() -> Self {
        Self::with_prefix(rand::random(), &next_prefix())
    }

    /// The id made of those bytes whose `watch_id` starts with that prefix.
    fn with_prefix(bytes: [u8; 16], prefix: &[u8]) -> Self {
        let mut id = Builder::from_random_bytes(bytes).into_uuid().into_bytes();
        id[..PREFIX].copy_from_slice(prefix);
        let hash = hash(&id);
        id[..PREFIX].copy_from_slice(&hash[..PREFIX]);
        Self(Uuid::from_bytes(id))
    }

    pub fn parse(text: &str) -> Option<Self> {
        WatchId::parse(text).map(|id| Self(id.0))
    }

    pub fn watch_id(self) -> WatchId {
        WatchId(Builder::from_random_bytes(hash(self.0.as_bytes())).into_uuid())
    }

    /// Hides another game's id under this one.
    pub fn seal(self, other: Self) -> SealedId {
        SealedId(self.mask(other.watch_id(), other.0.as_bytes()))
    }

    /// The id that this one sealed, of the game with that `watch_id`.
    pub fn unseal(self, sealed: SealedId, watch_id: WatchId) -> Self {
        Self(Uuid::from_bytes(self.mask(watch_id, &sealed.0)))
    }

    /// XORs the bytes with a pad that is made from this id, and differs for each game. Stored games depend on this.
    fn mask(self, game: WatchId, bytes: &[u8; 16]) -> [u8; 16] {
        let pad = Sha256::new().chain_update("sealed id").chain_update(self.0).chain_update(game.0).finalize();
        std::array::from_fn(|place| bytes[place] ^ pad[place])
    }
}

impl SecretId {
    pub fn random() -> Self {
        Self(GameId::random())
    }

    /// The key of its log, which for a contest is its `watch_id`.
    pub fn key(self) -> WatchId {
        self.0.watch_id()
    }

    /// The id of this entrant's game on that board. Like the next, it need never be stored.
    pub fn game(self, board: u32) -> GameId {
        self.derived(&format!("board {board}"))
    }

    /// The id of the entrant who joins that contest with this as its `join_id`.
    pub fn entrant_in(self, contest: WatchId) -> Self {
        Self(self.derived(&format!("entrant in {}", contest.0)))
    }

    /// The id of this contest's rematch.
    pub fn rematch(self) -> Self {
        Self(self.derived("rematch"))
    }

    /// Stored contests depend on this.
    fn derived(self, purpose: &str) -> GameId {
        let bytes = short_hash([self.0.0.as_bytes(), purpose.as_bytes()].concat());
        GameId::with_prefix(bytes, &self.key().0.as_bytes()[..PREFIX])
    }
}

impl From<Uuid> for SecretId {
    fn from(given: Uuid) -> Self {
        Self(given.into())
    }
}

impl From<Uuid> for GameId {
    fn from(given: Uuid) -> Self {
        Self(given)
    }
}

impl WatchId {
    /// A key that anybody can work out from its name, and that has no secret. Stored daily boards depend on this.
    pub fn named(name: &str) -> Self {
        Self(Builder::from_random_bytes(short_hash(name)).into_uuid())
    }

    /// Sorts before every real id.
    pub const FIRST: Self = Self(Uuid::nil());

    pub fn parse(text: &str) -> Option<Self> {
        text.parse::<uuid::fmt::Hyphenated>().ok().map(|id| Self(id.into_uuid()))
    }
}

/// The first bytes of the SHA-256.
pub fn short_hash<const BYTES: usize>(data: impl AsRef<[u8]>) -> [u8; BYTES] {
    let digest = Sha256::digest(data);
    std::array::from_fn(|place| digest[place])
}

/// SHA-256 of all but the prefix, with the prefix XORed into its start. Stored games depend on this.
fn hash(id: &[u8; 16]) -> [u8; 16] {
    let digest = Sha256::digest(&id[PREFIX..]);
    std::array::from_fn(|place| if place < PREFIX { digest[place] ^ id[place] } else { digest[place] })
}

fn next_prefix() -> [u8; PREFIX] {
    static CURRENT: Mutex<([u8; PREFIX], usize)> = Mutex::new(([0; PREFIX], 0));
    let (prefix, games) = &mut *CURRENT.lock();
    if *games == 0 {
        *prefix = rand::random();
    }
    *games = (*games + 1) % GAMES_A_PREFIX;
    *prefix
}
