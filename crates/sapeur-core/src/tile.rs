pub(crate) const CLOSED: u8 = b'.';
pub(crate) const FLAGGED: u8 = b'F';
pub(crate) const ZERO: u8 = b'0';
pub(crate) const EXPLODED: u8 = b'X';
pub(crate) const MINE: u8 = b'*';
pub(crate) const FLAGGED_MINE: u8 = b'M';
pub(crate) const WRONG_FLAG: u8 = b'W';

/// What one cell looks like. The last three appear only in the xray view of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `.`: not opened.
    Closed,
    /// `F`: closed, with the player's flag.
    Flagged,
    /// `0` to `8`: open, with that many mines around it.
    Open(u8),
    /// `X`: a mine that was opened.
    Exploded,
    /// `*`: a mine with no flag.
    Mine,
    /// `M`: a mine with a flag.
    FlaggedMine,
    /// `W`: a safe cell with a flag.
    WrongFlag,
}

impl Tile {
    /// The ASCII character that stands for this tile in a view's rows.
    pub const fn symbol(self) -> u8 {
        match self {
            Self::Closed => CLOSED,
            Self::Flagged => FLAGGED,
            Self::Open(count) => ZERO.saturating_add(count),
            Self::Exploded => EXPLODED,
            Self::Mine => MINE,
            Self::FlaggedMine => FLAGGED_MINE,
            Self::WrongFlag => WRONG_FLAG,
        }
    }

    /// The tile that a character stands for.
    pub const fn from_symbol(symbol: u8) -> Option<Self> {
        Some(match symbol {
            CLOSED => Self::Closed,
            FLAGGED => Self::Flagged,
            b'0'..=b'8' => Self::Open(symbol - ZERO),
            EXPLODED => Self::Exploded,
            MINE => Self::Mine,
            FLAGGED_MINE => Self::FlaggedMine,
            WRONG_FLAG => Self::WrongFlag,
            _ => return None,
        })
    }

    /// Whether the tile shows a mine.
    pub const fn is_mine(self) -> bool {
        matches!(self, Self::Exploded | Self::Mine | Self::FlaggedMine)
    }
}
