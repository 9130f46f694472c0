//! Greedy ZiNi: clear the board by always chording where that saves the most clicks.
//!
//! A number's premium is the clicks that chording it saves. The definition rescans the board for the best premium
//! before every move, which is quadratic. Here each premium is adjusted as its neighbours change, and [`Peaks`] finds
//! the best. The board is stored column by column inside a border, so that the definition's tie-break is index order
//! and no step needs a bounds test.

use crate::Board;
use crate::mask::block_sums;
use crate::peaks::Peaks;
use crate::tile::{MINE, ZERO};

/// What stands for a premium of 0, and for the premium of a cell that is no number and so must never reach it.
const EVEN: u8 = 64;
const NEVER: u8 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    /// Opened, flagged, or in the border.
    Done,
    Mine,
    /// A number that touches a zero.
    Shore,
    /// A number that touches no zero.
    Lone,
    Zero,
}

struct Zini {
    spots: Vec<Spot>,
    /// From a cell to its neighbours, as wrapping steps.
    steps: [usize; 8],
    premiums: Peaks,
    /// Each opening's zeros and shore, once each, one opening after another with a 0 to end it.
    openings: Vec<u32>,
    /// For a zero, where its opening starts in `openings`.
    opening_of: Vec<u32>,
    clicks: usize,
}

pub(crate) fn clicks(board: &Board, lone: &[u8]) -> usize {
    let mut zini = Zini::new(board, lone);
    let mut next = 0;
    loop {
        while let Some(best) = zini.premiums.first_highest(EVEN) {
            zini.chord(best);
        }
        let Some(skipped) = zini.spots[next..].iter().position(|spot| matches!(spot, Spot::Lone | Spot::Zero)) else {
            return zini.clicks;
        };
        next += skipped;
        zini.clicks += 1;
        zini.open(next);
    }
}

impl Zini {
    fn new(board: &Board, lone: &[u8]) -> Self {
        let (width, column) = (board.size().width(), board.size().height() + 2);
        let area = (width + 2) * column;
        let (mut spots, mut premiums) = (vec![Spot::Done; area], vec![NEVER; area]);
        let mut cells = block_sums(lone, width);
        let mut kinds = vec![Spot::Shore; cells.len()];
        for (((premium, kind), &symbol), &lone) in cells.iter_mut().zip(&mut kinds).zip(&board.symbols).zip(lone) {
            // A lone cell is in its own block, which makes up for the click that opens it.
            *premium = if symbol > ZERO { EVEN + *premium + ZERO - symbol - 2 } else { NEVER };
            *kind = match (symbol, lone) {
                (MINE, _) => Spot::Mine,
                (ZERO, _) => Spot::Zero,
                (_, 1) => Spot::Lone,
                _ => Spot::Shore,
            };
        }
        for (y, (cells, kinds)) in cells.chunks(width).zip(kinds.chunks(width)).enumerate() {
            for (x, (&premium, &kind)) in cells.iter().zip(kinds).enumerate() {
                let index = (x + 1) * column + y + 1;
                (premiums[index], spots[index]) = (premium, kind);
            }
        }
        let left = column.wrapping_neg();
        let steps = [left - 1, left, left + 1, usize::MAX, 1, column - 1, column, column + 1];
        let (openings, opening_of) = list_openings(&spots, steps);
        openings.iter().filter(|&&index| index != 0).for_each(|&index| premiums[index as usize] += 1);
        Self { spots, steps, premiums: Peaks::new(premiums), openings, opening_of, clicks: 0 }
    }

    fn chord(&mut self, index: usize) {
        self.clicks += 1 + usize::from(self.spots[index] != Spot::Done);
        self.open(index);
        for step in self.steps {
            self.open(index.wrapping_add(step));
        }
    }

    /// Opens the cell or flags the mine, unless that is done, and adjusts the premiums that it affects.
    #[inline]
    fn open(&mut self, index: usize) {
        let around = self.steps.map(|step| index.wrapping_add(step));
        match std::mem::replace(&mut self.spots[index], Spot::Done) {
            Spot::Done => {}
            Spot::Mine => {
                self.clicks += 1;
                around.into_iter().for_each(|other| self.premiums.raise(other));
            }
            Spot::Lone => around.into_iter().for_each(|other| self.premiums.lower(other, 1)),
            Spot::Shore => self.premiums.raise(index),
            Spot::Zero => {
                let cells = self.openings[self.opening_of[index] as usize..].iter().map(|&other| other as usize);
                for other in cells.take_while(|&other| other != 0) {
                    // The shore loses this opening's click, but a closed cell of it no longer needs its own.
                    let was_open = std::mem::replace(&mut self.spots[other], Spot::Done) == Spot::Done;
                    self.premiums.lower(other, u8::from(was_open));
                }
            }
        }
    }
}

fn list_openings(spots: &[Spot], steps: [usize; 8]) -> (Vec<u32>, Vec<u32>) {
    let (mut openings, mut opening_of) = (Vec::with_capacity(spots.len()), vec![0; spots.len()]);
    openings.push(0);
    for first in 0..spots.len() {
        if (spots[first] != Spot::Zero) | (opening_of[first] != 0) {
            continue;
        }
        let (start, mut next) = (openings.len() as u32, openings.len());
        opening_of[first] = start;
        openings.push(first as u32);
        while let Some(index) = openings.get(next).map(|&index| index as usize) {
            next += 1;
            if spots[index] == Spot::Zero {
                let mut end = openings.len();
                openings.extend([0; 8]);
                for other in steps.map(|step| index.wrapping_add(step)) {
                    openings[end] = other as u32;
                    let is_new = std::mem::replace(&mut opening_of[other], start) != start;
                    end += usize::from(is_new & (spots[other] != Spot::Done));
                }
                openings.truncate(end);
            }
        }
        openings.push(0);
    }
    (openings, opening_of)
}
