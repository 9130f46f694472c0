//! Choosing the guess that is most likely to win the game, from the position alone.
//!
//! In order: with few layouts left, the [`endgame`] is searched exactly. A 50/50 that nothing can settle is guessed at
//! once. Otherwise a [`lookahead`] weighs each cell's safety, the chance that it heads off a [`fifty_fifty`], and what
//! a [`network`] makes of the position after each number that it could show. With more [`effort`], the close guesses
//! are then judged by [`playout`]s. The network is fitted to playouts too, by the tools in `lab`.

mod deal;
mod effort;
mod endgame;
mod estimate;
mod features;
mod fifty_fifty;
#[cfg(feature = "lab")]
pub mod lab;
mod lookahead;
mod network;
mod next_move;
mod playout;
mod selfplay;
mod tally;
mod tuning;

use std::sync::LazyLock;

pub use effort::Candidate;
use endgame::Endgame;
use fifty_fifty::Assessment;
use lookahead::LookAhead;
use network::Network;
pub use next_move::Difficulty;
use sapeur_core::{Cell, FirstClick, Size};
pub use selfplay::{SelfPlay, self_play};
use serde::Serialize;
pub use tally::Tally;
pub use tuning::PLAYER_VERSION;
use tuning::Tuning;

use crate::budget::{Budget, Halt};
use crate::count::{Counter, Wide};
use crate::deduce::{Knowledge, Known};
use crate::sort;

/// How a guess was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Why {
    /// Nothing is open, and a corner is the likeliest cell to open an area.
    Start,
    /// No other cell can ever settle the guess's `cells`, so it has to be made some time.
    FiftyFifty,
    /// Every way to play on was searched, and none wins more often.
    Endgame,
    /// It has the best prospects, over each number that it could show.
    LookAhead,
    /// No cell is safer, and looking further was not possible or would tell nothing.
    Safest,
    /// With effort: it did best when the close candidates were played out.
    PlayedOut,
}

/// Why a guess is the best one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Guess {
    /// How it was chosen.
    pub why: Why,
    /// In the endgame, the exact chance of winning the game with best play.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub win_chance: Option<f64>,
    /// After a look ahead, the chance that the cell is safe and proves another cell safe.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub progress: Option<f64>,
    /// The lowest chance of a mine anywhere on the board.
    pub safest: f64,
    /// The cells of a 50/50.
    pub cells: Vec<Cell>,
    /// With effort, this guess and then its closest rivals, each with its chance of winning the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
}

impl Guess {
    fn new(why: Why, safest: f64) -> Self {
        Self { why, win_chance: None, progress: None, safest, cells: Vec::new(), candidates: Vec::new() }
    }
}

#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) spot: usize,
    pub(crate) probability: f64,
    pub(crate) guess: Guess,
    /// This guess and then those that came close to it, each with its score.
    close: Vec<(usize, f64)>,
}

/// What the exact counter says about the position in which a guess is wanted.
struct Survey {
    /// The unknown cells, in reading order.
    unknown: Vec<usize>,
    odds: Vec<f64>,
    interior_odds: f64,
    on_frontier: Vec<bool>,
    layouts: Wide,
}

impl Survey {
    /// Of a position that has no safe cell. It marks all the provable mines.
    fn new(counter: &mut Counter, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<Self, Halt> {
        budget.spend(4 * knowledge.spots.len())?;
        // The order of the clues decides how sums round, and must not depend on the order in which cells were opened.
        sort::ascending(&mut knowledge.clues);
        knowledge.safe.clear();
        let all = counter.solve(knowledge, budget)?;
        Ok(Self {
            unknown: knowledge.all(Known::Unknown),
            odds: counter.spot_odds(knowledge),
            interior_odds: counter.interior_odds,
            on_frontier: counter.on_frontier(knowledge),
            layouts: counter.layouts(all),
        })
    }
}

/// A way to guess: the network that judges positions, and how far to search.
#[derive(Clone, Debug)]
pub struct Player {
    network: Network,
    tuning: Tuning,
}

impl Player {
    /// The player of every hint, review and self-play.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Player> = LazyLock::new(|| Player {
            network: Network::from_bytes(include_bytes!("weights.bin")),
            tuning: Tuning::STANDARD,
        });
        &STANDARD
    }

    fn with(&self, tuning: Tuning) -> Self {
        Self { network: self.network.clone(), tuning }
    }

    /// The best guess in a position that has no safe cell and has all its provable mines marked.
    ///
    /// Counting is paid from one budget and searching from the other. With none left for searching, it is the safest
    /// cell.
    pub(crate) fn guess(
        &self,
        counter: &mut Counter,
        knowledge: &mut Knowledge,
        counting: &mut Budget,
        searching: &mut Budget,
    ) -> Result<Choice, Halt> {
        let survey = Survey::new(counter, knowledge, counting)?;
        let Survey { unknown, odds, .. } = &survey;
        let safest = unknown.iter().copied().min_by(|&one, &other| odds[one].total_cmp(&odds[other]));
        let safest = safest.ok_or(Halt::Total)?;
        let choose = |spot, why| Choice {
            spot,
            probability: odds[spot],
            guess: Guess::new(why, odds[safest]),
            close: vec![(spot, 1.0)],
        };
        Ok(self.search(counter, knowledge, &survey, choose, searching).unwrap_or_else(|| choose(safest, Why::Safest)))
    }

    fn search(
        &self,
        counter: &mut Counter,
        knowledge: &Knowledge,
        survey: &Survey,
        choose: impl Fn(usize, Why) -> Choice,
        budget: &mut Budget,
    ) -> Option<Choice> {
        let tuning = &self.tuning;
        let endgame = |budget: &mut _| Endgame::new(knowledge, survey, tuning.endgame_layouts, budget)?.best_guess();
        if let Ok((spot, chance)) = budget.lend(tuning.endgame_budget, endgame) {
            let mut choice = choose(spot, Why::Endgame);
            choice.guess.win_chance = Some(chance);
            return Some(choice);
        }
        if knowledge.unknown == knowledge.grid.area() {
            return Some(choose(survey.unknown[0], Why::Start));
        }
        budget.spend(50 * survey.unknown.len()).ok()?;
        let weigh = |budget: &mut _| fifty_fifty::weigh(counter, knowledge, survey, tuning, budget);
        let bonus = match budget.lend(tuning.fifty_fifty_budget, weigh) {
            Assessment::Unavoidable { spot, cells } => {
                let mut choice = choose(spot, Why::FiftyFifty);
                choice.guess.cells = knowledge.grid.cells(cells);
                return Some(choice);
            }
            Assessment::Possible { bonus } => bonus,
        };
        let look =
            |budget: &mut _| LookAhead::new(self, counter, knowledge, survey, &bonus, budget).best_guesses(knowledge);
        let close = budget.lend(tuning.look_ahead_budget, look);
        let best = close.first()?;
        let mut choice = choose(best.spot, Why::LookAhead);
        choice.guess.progress = Some((1.0 - choice.probability) * best.progress());
        choice.close = close.iter().map(|prospect| (prospect.spot, prospect.score)).collect();
        Some(choice)
    }
}

/// Where to click first: a corner, or a little way in if the click is sure to open an area.
pub(crate) fn start(size: Size, first_click: FirstClick) -> Cell {
    let inset = match first_click {
        FirstClick::Opening if size.area() > 256 => 3,
        FirstClick::Opening => 2,
        FirstClick::Any | FirstClick::Safe => 0,
    };
    Cell::new(inset.min(size.width() / 2), inset.min(size.height() / 2))
}
