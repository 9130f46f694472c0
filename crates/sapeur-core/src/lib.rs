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
mod files;
mod flood;
mod game;
mod mask;
mod metrics;
mod moves;
mod options;
mod outcome;
mod peaks;
mod printers;
mod save;
mod size;
mod tile;
mod view;
mod zini;

pub use board::Board;
pub use cell::Cell;
pub use files::{BoardFile, Format, Place, Position, ReadError, WriteError};
pub use game::Minesweeper;
pub use metrics::Metrics;
pub use moves::{Move, Played, Refusal};
pub use options::{FirstClick, Options, Preset, SetupError};
pub use outcome::{Loss, Score};
pub use printers::{PrettyPrinter, SimplePrinter, Symbols};
pub use size::Size;
pub use tile::Tile;
pub use view::{Status, View};
