//! Opening a cell, and through a zero everything that it reaches.
//!
//! The flood works a run of zeros at a time: it widens a zero to its whole run, then scans the rows above and below,
//! keeping one zero of each new run for later. A cell is looked at about three times where a cell-by-cell search looks
//! eight times, and the work is linear in the cells opened however the region winds. A flag stays closed and ends a
//! run.

use crate::tile::{CLOSED, ZERO};
use crate::{Board, View};

/// Opens the cell at `index` if it is closed, and adds each cell that opens to `trail`.
#[inline(always)]
pub(crate) fn open(board: &Board, view: &mut View, index: usize, trail: &mut Vec<u32>) {
    if view.symbols[index] == CLOSED {
        view.uncover(index, board.symbols[index]);
        trail.push(index as u32);
        if board.symbols[index] == ZERO {
            let before = trail.len();
            spread(Flood { truth: &board.symbols, shown: &mut view.symbols, trail }, index, board.size().width());
            view.opened += trail.len() - before;
        }
    }
}

struct Flood<'a> {
    truth: &'a [u8],
    shown: &'a mut [u8],
    trail: &'a mut Vec<u32>,
}

impl Flood<'_> {
    /// Opens a safe cell if it is closed, and says whether that showed a new zero.
    #[inline]
    fn opens_zero(&mut self, index: usize) -> bool {
        if self.shown[index] != CLOSED {
            return false;
        }
        self.shown[index] = self.truth[index];
        self.trail.push(index as u32);
        self.truth[index] == ZERO
    }
}

#[inline(never)]
fn spread(mut flood: Flood, first: usize, width: usize) {
    let (mut zeros, area) = (Vec::with_capacity(32), flood.truth.len());
    zeros.push(first);
    while let Some(zero) = zeros.pop() {
        let row = zero - zero % width;
        let left = (row..zero).rev().find(|&index| !flood.opens_zero(index)).unwrap_or(row);
        let right = (zero + 1..row + width).find(|&index| !flood.opens_zero(index)).unwrap_or(row + width - 1);
        for start in [left.wrapping_sub(width), left + width].into_iter().filter(|&start| start < area) {
            let mut in_run = false;
            for index in start..start + right - left + 1 {
                let closed_zero = flood.shown[index] == CLOSED && flood.truth[index] == ZERO;
                if !(in_run && closed_zero) && flood.opens_zero(index) {
                    zeros.push(index);
                }
                in_run = closed_zero;
            }
        }
    }
}
