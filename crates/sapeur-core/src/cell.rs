use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Size;

/// A place on a board, counted from 0 at the top left. In JSON it is `{"row", "col"}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cell {
    /// The row.
    #[serde(rename = "row")]
    pub y: usize,
    /// The column.
    #[serde(rename = "col")]
    pub x: usize,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The up to eight cells that touch this one on a board of that size, in reading order.
    pub fn neighbours(self, size: Size) -> impl Iterator<Item = Cell> + Clone {
        const STEPS: [(isize, isize); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        STEPS
            .into_iter()
            .map(move |(dx, dy)| Cell::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy)))
            .filter(move |&cell| size.contains(cell))
    }
}

impl From<(usize, usize)> for Cell {
    fn from((x, y): (usize, usize)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, col {}", self.y, self.x)
    }
}
