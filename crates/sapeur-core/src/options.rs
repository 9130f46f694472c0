use serde::{Deserialize, Serialize};

use crate::text::{Phrase, errors, rules};
use crate::{Cell, Size};

/// What the first reveal is sure to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum FirstClick {
    /// It may be a mine: every layout is equally likely.
    Any,
    /// It is not a mine.
    #[default]
    Safe,
    /// It is a zero, so it opens an area.
    Opening,
}

impl FirstClick {
    /// The cells that the rule keeps free of mines in a game that starts at `start`, in reading order.
    pub(crate) fn clear_cells(self, start: Cell, size: Size) -> impl Iterator<Item = Cell> + Clone {
        let span = move |at: usize, length: usize| match self {
            Self::Any => 0..0,
            Self::Safe => at..length.min(at.saturating_add(1)),
            Self::Opening => at.saturating_sub(1)..length.min(at.saturating_add(2)),
        };
        span(start.y, size.height()).flat_map(move |y| span(start.x, size.width()).map(move |x| Cell::new(x, y)))
    }
}

/// The three standard boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// 9×9 with 10 mines.
    Beginner,
    /// 16×16 with 40 mines.
    Intermediate,
    /// 30 wide and 16 high with 99 mines.
    Expert,
}

impl Preset {
    /// Every preset, smallest first.
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    /// The preset's board, with a safe first click.
    pub const fn options(self) -> Options {
        match self {
            Self::Beginner => Options::new(9, 9, 10),
            Self::Intermediate => Options::new(16, 16, 40),
            Self::Expert => Options::new(30, 16, 99),
        }
    }
}

/// A wish for a game. It is checked when a game or a board is made from it.
///
/// ```
/// use sapeur_core::{FirstClick, Minesweeper, Options, Preset};
///
/// let options = Options { first_click: FirstClick::Opening, seed: Some(7), ..Preset::Expert.options() };
/// let game = Minesweeper::with_options(options)?;
/// # Ok::<(), sapeur_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of mines.
    pub mines: usize,
    /// What the first reveal is sure to find.
    pub first_click: FirstClick,
    /// Whether logic alone must clear the board. It implies [`FirstClick::Opening`], and takes `sapeur-solver`.
    pub no_guess: bool,
    /// The same seed, options and start cell give the same board. With none, the system's randomness is used.
    pub seed: Option<u64>,
}

impl Options {
    /// A random board of that size with a safe first click.
    pub const fn new(width: usize, height: usize, mines: usize) -> Self {
        Self { width, height, mines, first_click: FirstClick::Safe, no_guess: false, seed: None }
    }

    /// The options for the game that comes `number` places after this one in a run: each game takes the next seed.
    pub fn nth(self, number: u64) -> Self {
        Self { seed: self.seed.map(|seed| seed.wrapping_add(number)), ..self }
    }

    /// The board's size, if these options can be met wherever the first click lands.
    pub fn check(&self) -> Result<Size, SetupError> {
        let size = Size::new(self.width, self.height)?;
        let opening = self.first_click_rule() == FirstClick::Opening;
        let max = size.area() - if opening { self.width.min(3) * self.height.min(3) } else { 1 };
        if self.mines > max {
            return Err(SetupError::Mines { mines: self.mines, max, opening });
        }
        Ok(size)
    }

    pub(crate) fn first_click_rule(&self) -> FirstClick {
        if self.no_guess { FirstClick::Opening } else { self.first_click }
    }
}

/// Why a game, a board or a view cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase().clause())]
#[non_exhaustive]
pub enum SetupError {
    /// The width is out of range.
    Width(usize),
    /// The height is out of range.
    Height(usize),
    /// The mines do not fit.
    Mines {
        /// The number asked for.
        mines: usize,
        /// The most that fit.
        max: usize,
        /// Whether room is kept for an opening.
        opening: bool,
    },
    /// A start cell or a mine is not on the board.
    OffBoard {
        /// The cell given.
        cell: Cell,
        /// The board's size.
        size: Size,
    },
    /// A no-guess board was asked of the plain generator.
    NeedsSolver,
    /// The search for a no-guess board found none in time.
    GaveUp,
    /// There is no seed, and the feature `system-random` is off.
    NeedsSeed,
    /// The game has its mines already, or the board has another size or mine count.
    Misfit,
    /// A [`Setup`](crate::Setup) has no preset and no layout, and lacks this field.
    Missing(&'static str),
    /// Two fields of a [`Setup`](crate::Setup) do not agree.
    Conflict {
        /// The one that cannot be met.
        field: &'static str,
        /// The one that decides the board.
        other: &'static str,
    },
}

impl SetupError {
    /// The cause as a sentence.
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Width(width) => rules::side_out_of_range("width", Size::MAX_SIDE, width),
            Self::Height(height) => rules::side_out_of_range("height", Size::MAX_SIDE, height),
            Self::Mines { mines, max, opening: false } => rules::too_many_mines(max, mines),
            Self::Mines { mines, max, opening: true } => rules::no_room_for_opening(max, mines),
            Self::OffBoard { cell, size } => rules::cell_off_board(cell, size.to_string()),
            Self::NeedsSolver => rules::needs_solver(),
            Self::GaveUp => rules::no_layout(),
            Self::NeedsSeed => rules::needs_seed(),
            Self::Misfit => rules::misfit(),
            Self::Missing(field) => rules::no_board_given(field),
            Self::Conflict { field, other } => errors::conflicting_fields(field, other),
        }
    }
}
