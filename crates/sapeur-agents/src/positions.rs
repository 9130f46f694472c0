use sapeur_core::{Move, Options, Size, Status};
use sapeur_solver::{Analyzer, Difficulty, LayError};

use crate::{Environment, Reward, observation};

/// The search for a position of the wanted kinds ends after this many games without one.
const BARREN_GAMES: u32 = 10_000;

/// The positions that the solver meets in game after game, but for the closed board.
#[derive(Debug)]
pub struct Positions {
    environment: Environment,
    analyzer: Analyzer,
    wanted: Vec<Difficulty>,
    barren_games: u32,
}

/// Positions with their labels. Each array holds them one after another.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// An [`observation`] of each.
    pub observations: Vec<i8>,
    /// Each cell's exact chance of being a mine; NaN where it is open.
    pub probabilities: Vec<f32>,
    /// The index of the cell that the solver opened.
    pub best_actions: Vec<usize>,
    /// What it took to find that.
    pub difficulties: Vec<Difficulty>,
}

/// Very many games have had no position of the wanted kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{BARREN_GAMES} games in a row had no such position")]
pub struct NoneFound;

impl Positions {
    /// Those of the wanted difficulties. The options' seed decides them all.
    pub fn new(options: Options, wanted: Vec<Difficulty>) -> Result<Self, LayError> {
        let environment = Environment::new(options, Reward::Win, 0)?;
        Ok(Self { environment, analyzer: Analyzer::default(), wanted, barren_games: 0 })
    }

    /// The boards' size.
    pub fn size(&self) -> Size {
        self.environment.view().size()
    }

    /// Makes one move, and adds the position before it to the examples if it is wanted.
    pub fn advance(&mut self, examples: &mut Examples) -> Result<(), NoneFound> {
        if self.wanted == [Difficulty::Guess] {
            self.open_safe_cells();
        }
        let (view, size) = (self.environment.view(), self.size());
        let best = (!view.status().is_over()).then(|| self.analyzer.next_move(self.environment.state()).ok()).flatten();
        let best = best.and_then(|(cell, difficulty)| Some((size.index(cell)?, difficulty)));
        if let Some((action, difficulty)) = best
            && view.status() == Status::Playing
            && self.wanted.contains(&difficulty)
            && let Ok(odds) = self.analyzer.probabilities(view)
        {
            observation::write(view, &mut examples.observations);
            observation::write_odds(odds, &mut examples.probabilities);
            examples.best_actions.push(action);
            examples.difficulties.push(difficulty);
            self.barren_games = 0;
        }
        // A position that is too complex has no move, which gives the game up.
        if self.environment.step(best.map(|(action, _)| action)).ended {
            self.environment.reset(None);
            self.barren_games += 1;
        }
        if self.barren_games >= BARREN_GAMES { Err(NoneFound) } else { Ok(()) }
    }

    /// Goes on to the next guess, or to the end. Any order of safe cells leads there, so many are opened at a time.
    fn open_safe_cells(&mut self) {
        while self.environment.view().status() == Status::Playing
            && let Ok(analysis) = self.analyzer.analyze(self.environment.view())
            && !analysis.safe.is_empty()
        {
            analysis.safe.into_iter().for_each(|cell| _ = self.environment.make(Move::Reveal(cell)));
        }
    }
}
