use serde::Serialize;

use crate::mask::{Groups, block_sums, count};
use crate::tile::{MINE, ZERO};
use crate::{Board, View, zini};

/// How much work a layout is.
///
/// ```
/// let metrics = sapeur_core::Board::from_rows(&["....", "...*", "...."])?.metrics();
/// assert_eq!((metrics.bbbv, metrics.openings, metrics.islands), (3, 1, 2));
/// # Ok::<(), sapeur_core::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Metrics {
    /// 3BV: the fewest left clicks that clear the board, which is its openings plus the numbers that touch none.
    pub bbbv: usize,
    /// The connected groups of zeros.
    pub openings: usize,
    /// The connected groups of numbers that touch no zero.
    pub islands: usize,
    /// Greedy ZiNi: an estimate of the clicks needed with flags and chords.
    pub zini: usize,
}

impl Board {
    /// The layout's 3BV, openings, islands and ZiNi.
    pub fn metrics(&self) -> Metrics {
        let (openings, lone) = self.openings_and_lone_numbers();
        Metrics {
            bbbv: openings.count() + count(&lone),
            openings: openings.count(),
            islands: Groups::of(&lone, self.size().width()).count(),
            zini: zini::clicks(self, &lone),
        }
    }

    /// The layout's 3BV alone, which is much quicker than all of its [`Metrics`].
    pub fn bbbv(&self) -> usize {
        let (openings, lone) = self.openings_and_lone_numbers();
        openings.count() + count(&lone)
    }

    /// The part of the 3BV that a view of this board has cleared. An opening counts once all its zeros are open.
    pub(crate) fn solved_bbbv(&self, view: &View) -> usize {
        let (openings, lone) = self.openings_and_lone_numbers();
        let is_open = |index: usize| view.symbols[index] == self.symbols[index];
        openings.count_all(is_open) + (0..lone.len()).filter(|&index| lone[index] == 1 && is_open(index)).count()
    }

    fn openings_and_lone_numbers(&self) -> (Groups, Vec<u8>) {
        let zeros: Vec<u8> = self.symbols.iter().map(|&symbol| u8::from(symbol == ZERO)).collect();
        let mut lone = block_sums(&zeros, self.size().width());
        for (cell, &symbol) in lone.iter_mut().zip(&self.symbols) {
            *cell = u8::from((*cell == 0) & (symbol != MINE));
        }
        (Groups::of(&zeros, self.size().width()), lone)
    }
}
