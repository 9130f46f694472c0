//! An exact Minesweeper solver that sees only what the player sees.
//!
//! `deduce` settles what one or two numbers prove, and `count` finds the exact odds of the rest. On those two,
//! `explain` words a proof, `player` chooses a guess, `generate` lays no-guess boards and `review` grades a game.
//!
//! ```
//! use sapeur_core::{Options, Preset};
//! use sapeur_solver::{Ending, Solver, new_game, review};
//!
//! let mut game = new_game(Options { no_guess: true, ..Preset::Beginner.options() })?;
//! while let Some(hint) = Solver::default().game_hint(&game)? {
//!     println!("{}", hint.text);
//!     game.play(hint.cell.x, hint.cell.y);
//! }
//! assert_eq!(review(&game).map(|review| review.ending), Some(Ending::Won));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod budget;
mod count;
mod deduce;
mod error;
mod explain;
mod game;
mod generate;
mod grid;
mod player;
mod review;
mod sort;

pub use analysis::{Analysis, Analyzer, Solver};
pub use error::SolveError;
pub use explain::{Highlight, Hint, HintKind, Number, Pattern, PatternName, Report, Rule, Step};
pub use generate::{LayError, MoveError, apply_at, check, generate, minelayer, new_game, search_no_guess};
#[cfg(feature = "lab")]
pub use player::lab;
pub use player::{Candidate, Difficulty, Guess, PLAYER_VERSION, SelfPlay, Tally, Why, self_play};
pub use review::{
    Alternative, Blame, Ending, FullMetrics, FullMove, FullReview, Grade, Hesitation, Review, ReviewedMove,
    grade_reveal, review, review_so_far,
};
