//! The fixed limits. Those that an operator may want to change are in [`crate::Config`].

use std::time::Duration;

pub const BODY_BYTES: usize = 1 << 20;
pub const HEADER_BYTES: usize = 32 << 10;
pub const SIDE: usize = 255;
pub const MOVES_A_BATCH: usize = 10_000;
pub const MOVES_A_GAME: usize = 250_000;
pub const BATCH_ID_CHARACTERS: usize = 128;
/// How long a request may wait for a game that other requests are using.
pub const TURN_WAIT: Duration = Duration::from_secs(5);
pub const STREAMS_A_CLIENT: usize = 64;
/// Beside those that carry event streams.
pub const CONNECTIONS: usize = 10_000;
pub const CONNECTIONS_A_CLIENT: usize = 256;
pub const SOLVER_JOBS_A_THREAD: usize = 16;
pub const SOLVER_JOBS_A_CLIENT: usize = 4;
/// How long a solver job may wait for a thread.
pub const SOLVER_WAIT: Duration = Duration::from_secs(2);
/// How long requests in flight get to finish at shutdown.
pub const SHUTDOWN_WAIT: Duration = Duration::from_secs(10);
/// A reply over this size counts against the next two limits until it has been sent.
pub const LARGE_REPLY_BYTES: usize = 512 << 10;
pub const UNSENT_BYTES: usize = 256 << 20;
pub const UNSENT_BYTES_A_CLIENT: usize = 64 << 20;
