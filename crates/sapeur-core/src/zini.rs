//! Greedy ZiNi: clear the board by always chording where that saves the most clicks.
//!
//! A number's premium is the clicks that chording it saves. The definition rescans the board for the best premium before
//! every move, which is quadratic. Here each premium is adjusted as its neighbours change, and a heap finds the best. A
//! premium that rises is pushed again; one that falls is corrected when it comes to the top. The board is stored column
//! by column inside a border, so that the definition's tie-break is index order and no step needs a bounds test.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Board;
use crate::tile::{MINE, ZERO};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Border,
    Mine,
    Zero,
    /// A number that touches a zero.
    Shore,
    /// A number that touches no zero.
    Lone,
}

#[derive(Clone, Copy)]
struct Spot {
    kind: Kind,
    /// Opened, or for a mine flagged.
    done: bool,
    /// Reached by the walk over an opening that is under way.
    seen: bool,
    premium: i8,
}

struct Zini {
    spots: Vec<Spot>,
    column: usize,
    best: BinaryHeap<(i8, Reverse<u32>)>,
    clicks: usize,
}

pub(crate) fn clicks(board: &Board, lone: &[u8]) -> usize {
    let mut zini = Zini::new(board, lone);
    for index in 0..zini.spots.len() {
        while let Some(best) = zini.take_best() {
            zini.chord(best);
        }
        if matches!(zini.spots[index], Spot { kind: Kind::Zero | Kind::Lone, done: false, .. }) {
            zini.click(index);
        }
    }
    zini.clicks
}

impl Zini {
    fn new(board: &Board, lone: &[u8]) -> Self {
        let (size, column) = (board.size(), board.size().height() + 2);
        let border = Spot { kind: Kind::Border, done: true, seen: false, premium: 0 };
        let spots = vec![border; (size.width() + 2) * column];
        let mut zini = Self { spots, column, best: BinaryHeap::new(), clicks: 0 };
        let lone_around = crate::mask::block_sums(lone, size.width());
        for (index, cell) in size.cells().enumerate() {
            let (kind, mines) = match board.symbols[index] {
                MINE => (Kind::Mine, 0),
                ZERO => (Kind::Zero, 0),
                digit => (if lone[index] == 1 { Kind::Lone } else { Kind::Shore }, digit - ZERO),
            };
            // A lone cell is in its own block, which makes up for the click that opens it.
            let premium = lone_around[index] as i8 - mines as i8 - 2;
            zini.spots[(cell.x + 1) * column + cell.y + 1] = Spot { kind, done: false, seen: false, premium };
        }
        for index in 0..zini.spots.len() {
            if matches!(zini.spots[index], Spot { kind: Kind::Zero, seen: false, .. }) {
                for index in zini.opening(index) {
                    let spot = &mut zini.spots[index];
                    spot.premium += 1;
                    spot.seen = spot.kind == Kind::Zero;
                }
            }
        }
        for index in 0..zini.spots.len() {
            zini.spots[index].seen = false;
            zini.raise(index, 0);
        }
        zini
    }

    fn around(&self, index: usize) -> [usize; 8] {
        let (left, right) = (index - self.column, index + self.column);
        [left - 1, left, left + 1, index - 1, index + 1, right - 1, right, right + 1]
    }

    /// The zeros joined to this one and their shore, each once. They are left marked as seen.
    fn opening(&mut self, zero: usize) -> Vec<usize> {
        self.spots[zero].seen = true;
        let (mut cells, mut next) = (vec![zero], 0);
        while let Some(&index) = cells.get(next) {
            next += 1;
            if self.spots[index].kind == Kind::Zero {
                cells.extend(self.around(index).into_iter().filter(|&other| {
                    !std::mem::replace(&mut self.spots[other].seen, true) && self.spots[other].kind != Kind::Border
                }));
            }
        }
        cells
    }

    fn raise(&mut self, index: usize, by: i8) {
        let spot = &mut self.spots[index];
        spot.premium += by;
        if spot.premium >= 0 && matches!(spot.kind, Kind::Shore | Kind::Lone) {
            self.best.push((spot.premium, Reverse(index as u32)));
        }
    }

    fn take_best(&mut self) -> Option<usize> {
        loop {
            let (premium, Reverse(index)) = self.best.pop()?;
            if premium == self.spots[index as usize].premium {
                return Some(index as usize);
            }
            self.raise(index as usize, 0);
        }
    }

    fn chord(&mut self, index: usize) {
        self.click(index);
        self.clicks += 1;
        for other in self.around(index) {
            if self.spots[other].kind == Kind::Mine { self.click(other) } else { self.settle(other) }
        }
    }

    fn click(&mut self, index: usize) {
        self.clicks += usize::from(!self.spots[index].done);
        self.settle(index);
    }

    /// Opens the cell or flags the mine, unless that is done, and adjusts the premiums that it affects.
    fn settle(&mut self, index: usize) {
        if std::mem::replace(&mut self.spots[index].done, true) {
            return;
        }
        match self.spots[index].kind {
            Kind::Mine => self.around(index).into_iter().for_each(|other| self.raise(other, 1)),
            Kind::Lone => self.around(index).into_iter().for_each(|other| self.spots[other].premium -= 1),
            Kind::Shore => self.raise(index, 1),
            Kind::Zero | Kind::Border => {
                for other in self.opening(index) {
                    // The shore loses this opening's click, and a closed cell of it no longer needs its own.
                    let spot = &mut self.spots[other];
                    *spot = Spot { done: true, seen: false, premium: spot.premium - i8::from(spot.done), ..*spot };
                }
            }
        }
    }
}
