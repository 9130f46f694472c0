//! What a client may use, and the server in all. These limits are fixed; an operator's are in [`crate::Config`].

mod buckets;
mod capacity;
mod client;
mod disk;
mod workers;

use std::time::Duration;

pub use buckets::TokenBuckets;
pub use capacity::{Capacity, Full, Share};
pub use client::{Allowance, Client};
pub use disk::{DiskError, DiskLimits};
pub use workers::{JobError, Workers};

pub const BODY_BYTES: usize = 1 << 20;
pub const HEADER_BYTES: usize = 32 << 10;
pub const SIDE: usize = 255;
pub const MOVES_A_BATCH: usize = 10_000;
pub const MOVES_A_GAME: usize = 250_000;
pub const NAME_CHARACTERS: usize = 128;
/// How long a request may wait for a game that other requests are using.
pub const LOCK_WAIT: Duration = Duration::from_secs(5);
pub const STREAMS_A_CLIENT: usize = 256;
/// Beside those that carry event streams.
pub const CONNECTIONS: usize = 10_000;
pub const CONNECTIONS_A_CLIENT: usize = 1024;
/// How long requests in flight get to finish at shutdown.
pub const SHUTDOWN_WAIT: Duration = Duration::from_secs(10);
/// Each time that a request's body or its reply holds this many bytes, it counts as one more request.
pub const BYTES_A_REQUEST: usize = 32 << 10;
/// A body over this size counts against the next two limits until its request is answered.
pub const LARGE_BODY_BYTES: usize = 8 << 10;
pub const RECEIVED_BYTES: usize = 64 << 20;
pub const RECEIVED_BYTES_A_CLIENT: usize = 16 << 20;
/// A reply over this size counts against the next two limits until it has been sent.
pub const LARGE_REPLY_BYTES: usize = 64 << 10;
pub const UNSENT_BYTES: usize = 128 << 20;
pub const UNSENT_BYTES_A_CLIENT: usize = 64 << 20;

pub const BOARDS: usize = 10_000;
/// The cells of all a contest's boards.
pub const CELLS_A_CONTEST: usize = 2_000_000;
pub const ENTRANTS: usize = 1000;
pub const ENTRANTS_A_DAILY: usize = 10_000;
/// Its entrants times its boards.
pub const GAMES_A_CONTEST: usize = 250_000;
pub const ENTRANT_NAME_CHARACTERS: usize = 32;
pub const TITLE_CHARACTERS: usize = 100;
pub const COUNTDOWN_SECONDS: usize = 60;
/// How long a race stays open if it has no deadline.
pub const RACE_TIME: Duration = Duration::from_secs(30 * 60);
/// For a client: the contests that it may make, and those that it may join with no invitation.
pub const CONTESTS_AN_HOUR: u32 = 100;
pub const JOINS_AN_HOUR: u32 = 1000;
/// The entrants that a client may add to any one contest with no invitation, so that it cannot fill that alone.
pub const JOINS_A_CONTEST_A_DAY: u32 = 200;
