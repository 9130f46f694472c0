//! Choosing a guess.

mod selfplay;

use sapeur_core::{Cell, FirstClick, Size};
pub use selfplay::{SelfPlay, self_play};
use serde::Serialize;

use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::position::{Known, Position};

/// How a guess was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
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
}

/// Why a guess is the best one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Guess {
    /// How it was chosen.
    pub why: Why,
    /// In the endgame, the exact chance of winning the game with best play.
    pub win_chance: Option<f64>,
    /// After a look ahead, the chance that the cell is safe and proves another cell safe.
    pub progress: Option<f64>,
    /// The lowest chance of a mine anywhere on the board.
    pub safest: f64,
    /// The cells of a 50/50.
    pub cells: Vec<Cell>,
}

pub(crate) struct Choice {
    pub(crate) spot: usize,
    pub(crate) probability: f64,
    pub(crate) guess: Guess,
}

#[derive(Default)]
pub(crate) struct Player {
    pub(crate) counter: Counter,
}

impl Player {
    /// The best guess in a position that has no safe cell and has all its provable mines marked.
    pub(crate) fn guess(&mut self, position: &mut Position, budget: &mut Budget) -> Result<Choice, Halt> {
        self.guess_within(position, budget, &mut Budget(u64::MAX))
    }

    pub(crate) fn guess_within(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        search: &mut Budget,
    ) -> Result<Choice, Halt> {
        search.lend(1, |_| ());
        position.clues.sort_unstable();
        self.counter.solve(position, budget)?;
        let odds = self.counter.spot_odds(position);
        let spot =
            position.all(Known::Unknown).into_iter().min_by(|&a, &b| odds[a].total_cmp(&odds[b])).ok_or(Halt::Total)?;
        let guess = Guess { why: Why::Safest, win_chance: None, progress: None, safest: odds[spot], cells: Vec::new() };
        Ok(Choice { spot, probability: odds[spot], guess })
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
