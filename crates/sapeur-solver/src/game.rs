//! Help with a game, whose rules tell what its view cannot: what the first click is sure to find.

use sapeur_core::{Cell, FirstClick, Minesweeper, State, Status};

use crate::{Analysis, Hint, SolveError, Solver, player};

impl Solver {
    /// [`Self::hint`] for a game, under its first-click rule.
    pub fn game_hint(&self, game: &Minesweeper) -> Result<Option<Hint>, SolveError> {
        self.state_hint(game.state())
    }

    /// The same for a game's state.
    pub fn state_hint(&self, state: &State) -> Result<Option<Hint>, SolveError> {
        safe_start(state)
            .map_or_else(|| self.hint(state.view()), |cell| Ok(Some(Hint::first_click(state.view(), cell))))
    }

    /// [`Self::analyze`] for a game, under its first-click rule.
    ///
    /// Before a first click that cannot be a mine, every cell's chance is 0. Only one of them is listed as safe, since
    /// the rest are not once it is open.
    pub fn game_analysis(&self, game: &Minesweeper) -> Result<Analysis, SolveError> {
        self.state_analysis(game.state())
    }

    /// The same for a game's state.
    pub fn state_analysis(&self, state: &State) -> Result<Analysis, SolveError> {
        let Some(start) = safe_start(state) else { return self.analyze(state.view()) };
        let size = state.view().size();
        let odds = size.cells().map(|cell| state.first_click_risk(cell));
        Ok(Analysis::new(size, odds.collect(), vec![start], Vec::new()))
    }
}

/// The best cell to start at, if nothing is open and the rules make that cell safe.
pub(crate) fn safe_start(state: &State) -> Option<Cell> {
    let (first_click, start) = state.promise();
    let applies = state.status() == Status::Ready && first_click != FirstClick::Any;
    applies.then(|| start.unwrap_or_else(|| player::start(state.view().size(), first_click)))
}
