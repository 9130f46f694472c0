/// A stopwatch that is told the time, in milliseconds from any fixed moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    /// The latest time told. An earlier one counts as this, so that a system clock set back cannot undo time.
    pub(crate) now: u64,
    pub(crate) elapsed: u64,
    running: bool,
}

impl Clock {
    pub(crate) fn read(&self, now: u64) -> u64 {
        self.elapsed + if self.running { now.saturating_sub(self.now) } else { 0 }
    }

    /// The clock once it has been told the time, and whether to run from then on.
    pub(crate) fn at(self, now: u64, running: bool) -> Self {
        Self { now: now.max(self.now), elapsed: self.read(now), running }
    }
}
