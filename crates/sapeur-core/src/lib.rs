//! The rules of Minesweeper, with no I/O and no clock, for any front end to drive.
//!
//! ```
//! use sapeur_core::Minesweeper;
//!
//! let mut game = Minesweeper::new(10, 10, 99)?;
//! assert!(game.play(4, 7));
//! assert!(game.victory());
//! # Ok::<(), sapeur_core::SetupError>(())
//! ```

mod board;
mod cell;
mod clock;
mod flood;
mod game;
mod moves;
mod options;
mod size;
mod tile;
mod view;

pub use board::Board;
pub use cell::Cell;
pub use game::Minesweeper;
pub use moves::{Move, Played, Refusal};
pub use options::{FirstClick, Options, Preset, SetupError};
pub use size::Size;
pub use tile::Tile;
pub use view::{Status, View};
