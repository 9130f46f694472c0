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
//!
//! - [`Minesweeper`] is a game, made from [`Options`] or a [`Board`] and played with [`Move`]s. It is a [`State`], which
//!   has the rules, and a [`Record`] of what happened.
//! - A [`Board`] is where the mines are. A [`View`] is what the player sees, and is all that [`SimplePrinter`] and
//!   [`PrettyPrinter`] take.
//! - [`BoardFile`] reads the files that players exchange, and [`Format`] writes them. [`GameFile`] reads replays.
//! - [`Metrics`] measure a layout, and a [`Score`] a finished game.
//! - [`text`] has every sentence, in three languages.

mod board;
mod cell;
mod clock;
#[cfg(feature = "files")]
mod files;
mod flood;
mod game;
mod history;
mod mask;
mod metrics;
mod minelayer;
mod moves;
mod options;
mod outcome;
mod peaks;
mod printers;
mod random;
mod read_error;
mod record;
mod rows;
#[cfg(feature = "saves")]
mod save;
mod setup;
mod size;
mod state;
pub mod text;
mod tile;
mod view;
mod zini;

pub use board::Board;
pub use cell::Cell;
#[cfg(feature = "files")]
pub use files::{BoardFile, Format, Import, Kind, Layout, Legend, Position, Reader, WriteError};
#[cfg(feature = "replays")]
pub use files::{GameFile, GameFileError, Replay, ReplayFormat};
pub use game::Minesweeper;
pub use history::{Change, Played};
pub use metrics::Metrics;
pub use minelayer::{Minelayer, NoGuessSearch};
pub use moves::{Move, Refusal};
pub use options::{FirstClick, Options, Preset, SetupError};
pub use outcome::{Loss, Score};
#[cfg(feature = "colour")]
pub use printers::PrettyPrinter;
pub use printers::{SimplePrinter, Symbols};
pub use random::Random;
pub use read_error::{Missing, Place, ReadError};
pub use record::{Event, Origin, Record, Unranked};
pub use setup::Setup;
pub use size::Size;
pub use state::State;
pub use tile::Tile;
pub use view::{Status, View};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
