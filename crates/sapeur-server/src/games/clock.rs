//! The games' clock.

use std::sync::LazyLock;
use std::time::Instant;

use crate::store;

/// The time that games are played by, in milliseconds from the Unix epoch.
///
/// It is read from the system clock once and goes on steadily from there, so setting that clock changes no game's time.
pub fn steady_ms() -> u64 {
    static START: LazyLock<(u64, Instant)> = LazyLock::new(|| (store::now_ms(), Instant::now()));
    START.0 + START.1.elapsed().as_millis() as u64
}
