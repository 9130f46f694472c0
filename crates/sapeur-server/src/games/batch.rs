//! A batch of moves, when each is taken to have been made, and what became of them.

use sapeur_core::{Minesweeper, Move, Refusal, Status};

use super::game::Times;
use crate::id::{BatchId, NameHash};

/// Moves that are played and stored together.
#[derive(Default)]
pub struct Batch {
    pub moves: Vec<Move>,
    /// For each move, how long before the batch was sent the player says that it was made. A contest's game empties it.
    pub ago_ms: Vec<u32>,
    /// A batch whose id the game has seen is not played again.
    pub id: Option<BatchId>,
    /// Whose moves these are, for a sender that numbers them.
    pub sender: Option<NameHash>,
    /// How many moves that sender made before these.
    pub first_move: usize,
    pub player: Option<NameHash>,
    /// The version that the game must be at.
    pub if_version: Option<usize>,
}

/// What became of a batch.
#[derive(Clone)]
pub struct Receipt {
    pub version: usize,
    /// Whether this batch made that version.
    pub changed_the_game: bool,
    pub times: Times,
    /// `None` for each move that was applied.
    pub refusals: Box<[Option<Refusal>]>,
}

impl From<Move> for Batch {
    fn from(action: Move) -> Self {
        Self { moves: vec![action], ..Self::default() }
    }
}

impl Batch {
    /// Takes out its first moves.
    pub(super) fn skip(&mut self, moves: usize) {
        self.moves.drain(..moves);
        self.ago_ms.drain(..moves.min(self.ago_ms.len()));
    }

    /// Plays the moves of a batch that arrived at `at_ms`, and gives each one's refusal.
    ///
    /// A move is dated back as its player says, but the record lets none come before an earlier event. The first reveal
    /// and the end keep the server's time, so a claim can only move time between the clock and the pauses: the wait for
    /// a last move that came late is a pause.
    pub(super) fn play(&self, core: &mut Minesweeper, at_ms: u64) -> Box<[Option<Refusal>]> {
        let last = self.ago_ms.iter().any(|&ms| ms > 0).then(|| self.last_of_the_game(core)).flatten();
        let play = |(number, &action)| {
            let ago_ms = self.ago_ms.get(number).copied().filter(|_| core.status() == Status::Playing).unwrap_or(0);
            let mut made_ms = at_ms.saturating_sub(ago_ms.into());
            if last == Some(number) && made_ms.max(core.record().latest_ms()) < at_ms {
                core.apply_at(Move::Pause, made_ms).ok();
                made_ms = at_ms;
            }
            core.attempt(action, made_ms).err()
        };
        self.moves.iter().enumerate().map(play).collect()
    }

    /// Which of the moves would end the game.
    fn last_of_the_game(&self, core: &Minesweeper) -> Option<usize> {
        let mut trial = core.state().clone();
        self.moves.iter().position(|&action| trial.apply(action, drop).is_ok() && trial.status().is_over())
    }
}

impl Receipt {
    /// The receipt for a batch that began with moves which had been played before.
    pub(super) fn after(self, earlier: &[Option<Refusal>]) -> Self {
        if earlier.is_empty() { self } else { Self { refusals: [earlier, &self.refusals].concat().into(), ..self } }
    }
}
