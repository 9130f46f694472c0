use sapeur_core::{Minesweeper, Move, Options};

use super::{Player, start};
use crate::budget::Budget;
use crate::count::Counter;
use crate::generate::Layout;
use crate::{Hint, LayError, Solver, minelayer};

/// Plays the game that these options and their seed give, and says whether it was won.
///
/// It makes the same guesses as [`SelfPlay`], and is far faster because it explains nothing.
pub fn self_play(options: &Options) -> Result<bool, LayError> {
    let minelayer = minelayer(*options)?;
    let start = start(minelayer.size(), minelayer.options().first_click);
    let layout = Layout::of(&minelayer.lay(start)?);
    let mut knowledge = layout.closed()?;
    let mut counter = Counter::default();
    let mut spot = knowledge.grid.spot(start);
    while !layout.is_mine(spot) {
        knowledge.mark(spot, false);
        let cleared = layout.clear(&mut knowledge, &mut counter, &mut Budget(Solver::BUDGET));
        if cleared != Ok(false) {
            return Ok(cleared.is_ok());
        }
        let [mut counting, mut searching] = [Solver::BUDGET; 2].map(Budget);
        let Ok(choice) = Player::standard().guess(&mut counter, &mut knowledge, &mut counting, &mut searching) else {
            break;
        };
        spot = choice.spot;
    }
    Ok(false)
}

/// A game that plays itself by following its own hints. Each item is the hint that was just played.
///
/// It stops early, with the game unfinished, if a position is too complex to give a hint.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    game: Minesweeper,
}

impl SelfPlay {
    /// The game that these options and their seed give, before its first move.
    pub fn new(options: &Options) -> Result<Self, LayError> {
        // The mines are laid now, so that a failure to lay them is an error here.
        let minelayer = minelayer(*options)?;
        let mut game = Minesweeper::with_minelayer(minelayer);
        game.lay(minelayer.lay(start(minelayer.size(), minelayer.options().first_click))?)?;
        Ok(Self { game })
    }

    /// The game so far.
    pub fn game(&self) -> &Minesweeper {
        &self.game
    }
}

impl Iterator for SelfPlay {
    type Item = Hint;

    fn next(&mut self) -> Option<Hint> {
        let hint = Solver::default().game_hint(&self.game).ok()??;
        self.game.apply(Move::Reveal(hint.cell)).ok()?;
        Some(hint)
    }
}
