use crate::{Cell, Tile, View};

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Opens a closed cell. A zero opens its neighbours, and so on.
    Reveal(Cell),
    /// Puts a flag on a closed cell.
    Flag(Cell),
    /// Takes a flag off.
    Unflag(Cell),
    /// On an open number with exactly that many flags around it, opens its other neighbours.
    Chord(Cell),
    /// Stops the clock until the next move.
    Pause,
    /// Ends a pause.
    Resume,
}

impl Move {
    /// The cell that the move is made on, if it has one.
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Reveal(cell) | Self::Flag(cell) | Self::Unflag(cell) | Self::Chord(cell) => Some(cell),
            Self::Pause | Self::Resume => None,
        }
    }

    /// The move in a quarter of the room. Its cell must be on a board.
    #[inline]
    pub(crate) fn pack(self) -> PackedMove {
        let short = |cell: Cell| [cell.x as u16, cell.y as u16];
        match self {
            Self::Reveal(cell) => PackedMove::Reveal(short(cell)),
            Self::Flag(cell) => PackedMove::Flag(short(cell)),
            Self::Unflag(cell) => PackedMove::Unflag(short(cell)),
            Self::Chord(cell) => PackedMove::Chord(short(cell)),
            Self::Pause => PackedMove::Pause,
            Self::Resume => PackedMove::Resume,
        }
    }
}

/// A move as a game's history keeps it.
#[derive(Clone, Copy)]
pub(crate) enum PackedMove {
    Reveal([u16; 2]),
    Flag([u16; 2]),
    Unflag([u16; 2]),
    Chord([u16; 2]),
    Pause,
    Resume,
}

impl PackedMove {
    #[inline]
    pub(crate) fn unpack(self) -> Move {
        let cell = |[x, y]: [u16; 2]| Cell::new(x.into(), y.into());
        match self {
            Self::Reveal(at) => Move::Reveal(cell(at)),
            Self::Flag(at) => Move::Flag(cell(at)),
            Self::Unflag(at) => Move::Unflag(cell(at)),
            Self::Chord(at) => Move::Chord(cell(at)),
            Self::Pause => Move::Pause,
            Self::Resume => Move::Resume,
        }
    }
}

/// Why a move was not made. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, serde::Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The game is won or lost.
    #[error("the game is over")]
    GameOver,
    /// The cell is not on the board.
    #[error("that cell is off the board")]
    OffBoard,
    /// A reveal, flag or unflag on an open cell.
    #[error("that cell is already open")]
    AlreadyOpen,
    /// A reveal or a second flag on a flagged cell.
    #[error("that cell is flagged")]
    Flagged,
    /// An unflag on a cell with no flag.
    #[error("that cell has no flag")]
    NotFlagged,
    /// A chord on a cell that is not open.
    #[error("a chord needs an open number")]
    NotOpen,
    /// A chord on a number with more or fewer flags around it.
    #[error("the flags around that number do not match it")]
    FlagsMismatch,
    /// A chord on a number with no closed, unflagged neighbour.
    #[error("there is nothing left to open around that number")]
    NothingToOpen,
    /// A pause during a pause.
    #[error("the game is already paused")]
    AlreadyPaused,
    /// A resume with no pause.
    #[error("the game is not paused")]
    NotPaused,
    /// The first reveal of a no-guess game, before `sapeur-solver` has laid its mines.
    #[error("a no-guess game needs its layout from sapeur-solver")]
    NeedsLayout,
}

/// A move that was made, with its time and what it changed.
#[derive(Clone, Copy, Debug)]
pub struct Played<'a> {
    /// The move.
    pub action: Move,
    /// When it was made, on the caller's clock.
    pub at_ms: u64,
    /// What the game's clock showed then.
    pub elapsed_ms: u64,
    pub(crate) changed: &'a [u32],
    pub(crate) view: &'a View,
}

impl<'a> Played<'a> {
    /// Each cell that the move changed, with the tile that it left there.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (Cell, Tile)> + use<'a> {
        let (action, view) = (self.action, self.view);
        self.changed.iter().map(move |&index| {
            let cell = view.size().cell(index as usize);
            let tile = match action {
                Move::Flag(_) => Tile::Flagged,
                Move::Unflag(_) => Tile::Closed,
                // An open cell never changes again, so today's view still tells.
                _ => view.tile(cell).unwrap_or(Tile::Closed),
            };
            (cell, tile)
        })
    }
}
