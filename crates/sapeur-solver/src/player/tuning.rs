//! Every tuned constant of the player, and how it was chosen. The network's weights are beside this file.

/// Goes up whenever some position gets another guess.
pub const PLAYER_VERSION: u32 = 2;

/// How a player searches.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "lab", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Tuning {
    /// The most layouts that an endgame has.
    pub endgame_layouts: u32,
    /// The most work for the endgame search.
    pub endgame_budget: u64,
    /// The most work for counting 50/50s.
    pub fifty_fifty_budget: u64,
    /// The most work for the look-ahead.
    pub look_ahead_budget: u64,
    /// A 50/50 with less than this chance is ignored.
    pub negligible: f64,
    /// One with this chance or more is counted exactly.
    pub likely: f64,
    /// The share of a 50/50's losses that a guess is credited with. A later guess may head it off too.
    pub credit: f64,
    /// A guess is considered if it is worth at least this share of the safest one.
    pub nearly_safest: f64,
    /// How many frontier cells are tried for the first click.
    pub first_frontier: usize,
    /// How many interior cells are.
    pub first_interior: usize,
    /// How many frontier cells are tried for the second click.
    pub second_frontier: usize,
    /// How many interior cells are.
    pub second_interior: usize,
    /// How many guesses are followed by a second click.
    pub followed: usize,
    /// How near to the best score they must be.
    pub close: f64,
    /// A number with less than this chance is not followed.
    pub rare: f64,
    /// Nor is one that leaves more than so many safe cells to go on with.
    pub many_leads: usize,
    /// How far the second click's score is believed over the network.
    pub trust: f64,
    /// How much too high that score runs, beside the values of the numbers that are not followed.
    pub drift: f64,
    /// How many playouts tell as much about a guess as its score does.
    pub look_ahead_games: f64,
}

impl Tuning {
    /// The standard player's.
    pub const STANDARD: Self = Self {
        // Set by time: the endgame takes a fifth of self-play, and 30,000 layouts won 0.02 points for five times as much.
        // The budgets keep the slowest guesses to some tens of milliseconds.
        endgame_layouts: 4000,
        endgame_budget: 40_000_000,
        fifty_fifty_budget: 10_000_000,
        look_ahead_budget: 30_000_000,
        // Set by trial, in self-play on the presets. The network is fitted on top of these, so refit it if they change.
        negligible: 0.002,
        likely: 0.006,
        credit: 0.85,
        // Set by trial: more candidates won no more games.
        nearly_safest: 0.88,
        first_frontier: 20,
        first_interior: 8,
        followed: 5,
        // Set by how well the scores foretold the playouts of 25,000 or more positions that the network had not seen.
        // Past these values the error fell little for the time, as it did with a third click, which doubles the time.
        second_frontier: 6,
        second_interior: 2,
        rare: 0.04,
        many_leads: 5,
        // Fitted to those playouts by least squares.
        trust: 0.77,
        drift: 0.007,
        // An estimate: over twice the usual change that the second click makes to the gap between two guesses.
        close: 0.025,
        // An estimate: a playout is off by about 0.09 and a score by about 0.004, and this is their ratio squared.
        look_ahead_games: 500.0,
    };

    /// For playouts: several times as fast, and nearly as strong. The network is fitted to its games.
    pub fn quick(self) -> Self {
        Self {
            endgame_layouts: 200,
            negligible: 0.01,
            likely: 0.03,
            nearly_safest: 0.93,
            first_frontier: 3,
            first_interior: 1,
            followed: 1,
            ..self
        }
    }

    /// For listing the guesses that are worth playing out, in any position.
    pub(super) fn wide(self) -> Self {
        Self {
            endgame_layouts: 0,
            nearly_safest: 0.88,
            first_frontier: 20,
            first_interior: 8,
            followed: 5,
            close: 0.04,
            ..self
        }
    }
}

/// Candidates are shortlisted by their worth, raised by this times the chance that they show their lowest number. It
/// and the next were set by judgement, and matter little while the lists are long.
pub(super) const CLEAR_WEIGHT: f64 = 0.15;
/// In that chance, a neighbour on the frontier counts as this likely to be safe, since some number has counted it.
pub(super) const FRONTIER_CLEAR: f64 = 0.95;

/// The settings of the fit. The rate, the decay and the share are the best of a few values, or between two that did
/// equally well, by the error on 38,000 positions after fitting to 85,000 others. The rest were set by time.
#[cfg(feature = "lab")]
pub(super) mod fitting {
    /// The games of each round.
    pub const ROUNDS: [u64; 3] = [5_000, 25_000, 170_000];
    /// In each position, so many of the best guesses are played out, and so many of the next dozen, on so many deals.
    pub const BEST: usize = 3;
    pub const OTHERS: usize = 2;
    pub const DEALS: usize = 4;
    /// A position with fewer layouts is left to the endgame search.
    pub const FEWEST_LAYOUTS: f64 = 2000.0;
    pub const EPOCHS: usize = 4;
    pub const BATCH: usize = 64;
    pub const LEARNING_RATE: f32 = 0.005;
    pub const WEIGHT_DECAY: f32 = 0.01;
    /// The share of a guess's error that is laid on the number that it showed. The rest is spread over all that it
    /// could have shown, which teaches less but is just what the look-ahead needs to be right.
    pub const SHOWN_SHARE: f64 = 0.35;
}
