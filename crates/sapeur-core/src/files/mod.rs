//! Board and position files. Each named format's reader and writer share a file.

mod discord;
mod found;
mod grid;
mod import;
mod json;
mod link;
mod mbf;
mod metasweeper;
mod mine;
mod reader;
#[cfg(feature = "replays")]
mod replay;
mod tatham;
mod text;

use serde::{Deserialize, Serialize};

pub use grid::Legend;
pub use import::Import;
pub use json::{Layout, Position};
pub use reader::{Kind, Reader};
#[cfg(feature = "replays")]
pub use replay::{GameFile, GameFileError, Replay, ReplayFormat};

use crate::{Board, Cell, ReadError, SetupError, Size, View};

/// What a board file holds.
///
/// ```
/// use sapeur_core::{BoardFile, Cell};
///
/// let file = BoardFile::read(b"9x9:4,4,mb071b49fbd1cb6a0d5868")?;
/// let BoardFile::Layout { board, start } = file else { unreachable!() };
/// assert_eq!((board.mines(), start), (10, Some(Cell::new(4, 4))));
/// # Ok::<(), sapeur_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardFile {
    /// Where the mines are.
    Layout {
        /// The mines.
        board: Board,
        /// The cell to open first, if the file names one. It is on the board.
        start: Option<Cell>,
    },
    /// What a player sees.
    Position(View),
}

impl BoardFile {
    /// The most bytes that are read: enough for the largest board as a spaced grid in UTF-16.
    pub const MAX_BYTES: usize = 80 << 20;
    /// The most lines that are read.
    pub const MAX_LINES: usize = 2_000_000;

    /// Reads a board in any format. A [`Reader`] also takes a mine total, and tells what it had to assume.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(Reader::default().read(bytes)?.0)
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        match self {
            Self::Layout { board, .. } => board.size(),
            Self::Position(view) => view.size(),
        }
    }

    /// Reads a file that may hold several boards, one after another in the same format. It gives at least one.
    pub fn read_all(bytes: &[u8]) -> Result<Vec<Self>, ReadError> {
        Ok(Reader::default().read_all(bytes)?.0)
    }
}

impl From<Board> for BoardFile {
    fn from(board: Board) -> Self {
        Self::Layout { board, start: None }
    }
}

/// A way to write a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A line a row, with `*` for a mine and `.` for a safe cell.
    #[default]
    Text,
    /// One line of JSON, with the start cell.
    Json,
    /// The binary file of Minesweeper X and Arbiter, up to 255×255.
    Mbf,
    /// A game ID for Simon Tatham's Mines, with the start cell.
    Tatham,
    /// A link to LlamaSweeper, whose `?b=…&m=…` JSMinesweeper also takes.
    Link,
    /// Spoiler-tagged emoji with the start uncovered, and a blank line between messages.
    Discord,
}

impl Format {
    /// The board in this format. Every format but MBF is UTF-8 text that ends with a line break.
    ///
    /// ```
    /// use sapeur_core::{Board, Format};
    ///
    /// let board = Board::from_rows(&["*..", "..*"])?;
    /// assert_eq!(Format::Link.write(&board, None)?, b"https://llamasweeper.com/#/game/board-editor?b=32&m=gg\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, board: &Board, start: Option<Cell>) -> Result<Vec<u8>, WriteError> {
        if let Some(cell) = start.filter(|&cell| !board.size().contains(cell)) {
            return Err(WriteError::Start(SetupError::OffBoard { cell, size: board.size() }));
        }
        let safe_start = start.filter(|&cell| !board.is_mine(cell));
        let text = match self {
            Self::Mbf => return mbf::write(board),
            Self::Text => board.rows().join("\n"),
            Self::Json => json::write(board, start),
            Self::Tatham => tatham::write(board, safe_start),
            Self::Link => link::write(board),
            Self::Discord => discord::write(board, safe_start)?,
        };
        Ok((text + "\n").into_bytes())
    }

    /// Whether a board that is written so still tells which cell to open first.
    pub const fn keeps_start(self) -> bool {
        matches!(self, Self::Json | Self::Tatham | Self::Discord)
    }

    /// The `Content-Type` of what [`Format::write`] gives.
    pub const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Mbf => "application/octet-stream",
            Self::Text | Self::Tatham | Self::Link | Self::Discord => "text/plain; charset=utf-8",
        }
    }
}

/// Why a board cannot be written in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// MBF has one byte for each side.
    #[error("an MBF board is at most 255×255, not {0}")]
    TooBigForMbf(Size),
    /// One row would not fit in a message.
    #[error("a Discord board is at most {max} wide, not {0}", max = discord::CELLS_A_MESSAGE)]
    TooWideForDiscord(usize),
    /// The start cell is off the board.
    #[error(transparent)]
    Start(SetupError),
}
