//! The solver's move with no explanation, for programs that want very many.

use sapeur_core::{Cell, State, View};
use serde::{Deserialize, Serialize};

use super::Player;
use crate::budget::Budget;
use crate::game::safe_start;
use crate::{Analyzer, SolveError};

/// What it takes to find a position's best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Numbers taken one at a time prove a cell safe.
    Simple,
    /// A cell is provably safe, but only by several numbers together or by the mine total.
    Hard,
    /// No cell is provably safe.
    Guess,
}

impl Difficulty {
    /// All three, easiest first.
    pub const ALL: [Self; 3] = [Self::Simple, Self::Hard, Self::Guess];

    /// Its name in JSON, such as `simple`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Simple => "simple",
            Self::Hard => "hard",
            Self::Guess => "guess",
        }
    }
}

impl Analyzer {
    /// The first cell in reading order that the easiest reasoning proves safe, with that reasoning's difficulty. It is
    /// `None` if the position takes a guess. The position must be possible.
    pub fn safe_move(&mut self, view: &View) -> Result<Option<(Cell, Difficulty)>, SolveError> {
        self.knowledge.read(view, self.solver.trust_flags);
        let is_simple = self.knowledge.deduce_singly().is_ok() && !self.knowledge.safe.is_empty();
        if !is_simple {
            self.probabilities(view)?;
        }
        let difficulty = if is_simple { Difficulty::Simple } else { Difficulty::Hard };
        Ok(self.knowledge.safe.iter().min().map(|&spot| (self.knowledge.grid.cell(spot), difficulty)))
    }

    /// The cell to open in a game in progress: a safe first click, [`Self::safe_move`], or else the guess of
    /// [`Solver::hint`](crate::Solver::hint).
    pub fn next_move(&mut self, state: &State) -> Result<(Cell, Difficulty), SolveError> {
        if let Some(start) = safe_start(state) {
            return Ok((start, Difficulty::Simple));
        }
        match self.safe_move(state.view())? {
            Some(found) => Ok(found),
            None => self.guess().map(|choice| (self.knowledge.grid.cell(choice.spot), Difficulty::Guess)),
        }
    }

    /// The best guess in the position that was just analysed.
    pub(crate) fn guess(&mut self) -> Result<super::Choice, SolveError> {
        let player = Player::standard();
        if self.effort > 0
            && let Some(choice) = player.deliberate(&mut self.counter, &mut self.knowledge, self.effort)
        {
            return Ok(choice);
        }
        let [mut counting, mut searching] = [self.solver.budget; 2].map(Budget);
        player
            .guess(&mut self.counter, &mut self.knowledge, &mut counting, &mut searching)
            .map_err(|_| self.too_complex())
    }
}
