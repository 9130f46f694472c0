//! The measurements behind the tables in [`limits`](super::limits).

use rayon::prelude::*;
use sapeur_core::{Board, Cell, FirstClick, Options, Random, Size};

use super::limits::{deals, most_mines};
use super::{BUDGET, Layout, search};
use crate::budget::Budget;
use crate::count::Counter;

const CORNER: Cell = Cell::new(0, 0);

/// What is served at one size, and what was measured there. Densities are in percent.
#[derive(Clone, Copy, Debug)]
pub struct Densities {
    /// The highest density that is served.
    pub served: usize,
    /// The highest, in steps of 5 up from that, at which every board was laid; 0 if one failed at the served density.
    pub laid: usize,
    /// The highest at which boards are dealt until one is solvable.
    pub uniform: usize,
    /// The share of those deals that are, from a corner.
    pub solvable: Option<f64>,
}

/// The narrowest and longest size in each class of either table, up to a length of 1,000.
pub fn tightest_sizes() -> Vec<Size> {
    let served = [10, 32, 255, 1000].into_iter().flat_map(|long| [3, 4, 5, 6, 8, 16].map(|short| (long, short)));
    let uniform = [7, 9, 12, 16, 30, 50, 100, 255].into_iter().flat_map(|long| [3, 8, long].map(|short| (long, short)));
    let sides = crate::sort::distinct(served.chain(uniform).filter(|(long, short)| long >= short));
    sides.into_iter().filter_map(|(long, short)| Size::new(long, short).ok()).collect()
}

/// Lays so many boards at each density, from a corner, an edge and the centre in turn, and deals 100 times as many.
pub fn densities(size: Size, boards: u64) -> Densities {
    let mines = |percent| size.area() * percent / 100;
    let starts = [CORNER, Cell::new(size.centre().x, 0), size.centre()];
    let is_laid = |&percent: &usize| {
        let lay = |seed: u64| search(size, mines(percent), starts[seed as usize % 3], &mut Random::from_seed(seed));
        mines(percent) + 9 <= size.area() && (0..boards).into_par_iter().all(|seed| lay(seed).is_some())
    };
    let served = (0..=100).rfind(|&percent| mines(percent) <= most_mines(size)).unwrap_or(0);
    let uniform = (0..=served).rfind(|&percent| deals(size, mines(percent)) > 0).unwrap_or(0);
    let options =
        Options { first_click: FirstClick::Opening, ..Options::new(size.width(), size.height(), mines(uniform)) };
    let solved = || (0..100 * boards).into_par_iter().filter(|&seed| is_solvable(&options, seed) == Some(true)).count();
    let solvable = (uniform > 0).then(|| solved() as f64 / (100 * boards) as f64);
    Densities { served, laid: (served..=100).step_by(5).take_while(is_laid).last().unwrap_or(0), uniform, solvable }
}

fn is_solvable(options: &Options, seed: u64) -> Option<bool> {
    let layout = Layout::of(&Board::random(&Options { seed: Some(seed), ..*options }, CORNER).ok()?);
    let mut knowledge = layout.closed().ok()?;
    knowledge.mark(layout.grid.spot(CORNER), false);
    layout.clear(&mut knowledge, &mut Counter::default(), &mut Budget(BUDGET)).ok()
}
