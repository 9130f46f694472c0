use serde::Serialize;

/// The standard deviations on each side of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A count of wins, and what it tells of the chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tally {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// Their share.
    pub win_rate: f64,
    /// Wilson's score interval, which unlike the usual one stays sensible near 0 and 1.
    pub interval95: [f64; 2],
}

impl Tally {
    /// For so many wins in at least one game.
    pub fn new(wins: u64, games: u64) -> Self {
        let (won, all) = (wins as f64, games as f64);
        let low = |won: f64| (won + Z * Z / 2.0 - Z * (won * (all - won) / all + Z * Z / 4.0).sqrt()) / (all + Z * Z);
        let win_rate = won / all;
        let interval95 = [low(won).max(0.0).min(win_rate), (1.0 - low(all - won)).max(win_rate).min(1.0)];
        Self { games, wins, win_rate, interval95 }
    }
}
