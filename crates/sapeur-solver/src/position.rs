//! What is known about each cell, and the deductions that need only one or two numbers.
//!
//! These settle nearly everything in a real game, at a few nanoseconds a cell, and leave the exact counter a small
//! remainder. A position is kept up to date as cells open, so playing a whole board costs about as much as reading it.

use sapeur_core::{Tile, View};

use crate::budget::Halt;
use crate::grid::{Grid, bits, shared};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Known {
    /// The margin, or an open cell whose number is left out of the reasoning.
    #[default]
    Blank,
    Unknown,
    Mine,
    /// Proved safe and not yet open.
    Safe,
    Open,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub(crate) known: Known,
    /// The mask of unknown neighbours.
    pub(crate) free: u8,
    /// The number shown, or 0 until there is one, less the known mines around.
    pub(crate) need: i8,
    /// Whether it has changed since it was last compared with the numbers near it.
    changed: bool,
}

impl Spot {
    /// Whether this is a number that decides its unknown neighbours alone, or cannot be met.
    #[inline]
    fn is_decisive(self) -> bool {
        (self.known == Known::Open)
            & ((self.need <= 0) | (self.need >= count(self.free)))
            & ((self.free != 0) | (self.need != 0))
    }

    /// Whether this is a number with unknown neighbours.
    #[inline]
    pub(crate) fn is_clue(self) -> bool {
        (self.known == Known::Open) & (self.free != 0)
    }
}

/// The number of neighbours in a mask. Baseline x86-64 has no instruction for it.
#[inline]
pub(crate) fn count(mask: u8) -> i8 {
    const COUNTS: [i8; 256] = {
        let (mut counts, mut mask) = ([0; 256], 0);
        while mask < 256 {
            counts[mask] = mask.count_ones() as i8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask)]
}

/// A clue near another, and the unknown neighbours that each has to itself.
#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    pub(crate) other: usize,
    pub(crate) ours: u8,
    pub(crate) theirs: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(crate) grid: Grid,
    pub(crate) spots: Vec<Spot>,
    /// Every clue. Until the next [`Self::deduce`], it may hold other numbers too.
    pub(crate) clues: Vec<usize>,
    /// The cells proved safe. Some may have been opened since.
    pub(crate) safe: Vec<usize>,
    pub(crate) unknown: usize,
    pub(crate) mines_left: isize,
    decisive: Vec<usize>,
}

impl Position {
    /// The view as it stands, with nothing deduced yet.
    pub(crate) fn new(view: &View, trust_flags: bool) -> Self {
        let grid = Grid::new(view.size());
        let mut symbols = vec![0; grid.spots()];
        for (row, shown) in grid.rows().zip(view.symbols().chunks(grid.size.width())) {
            symbols[row].copy_from_slice(shown);
        }
        let closed: Vec<u8> = symbols.iter().map(|&symbol| u8::from(symbol != 0 && !symbol.is_ascii_digit())).collect();
        let mut free = vec![0; grid.spots()];
        let first = grid.stride + 1;
        for step in grid.steps.into_iter().rev() {
            let neighbours = &closed[first.wrapping_add_signed(step)..];
            free[first..].iter_mut().zip(neighbours).for_each(|(mask, closed)| *mask = *mask << 1 | closed);
        }
        let spot = |((&symbol, closed), free): ((&u8, u8), u8)| {
            let open = symbol.is_ascii_digit();
            let known =
                [Known::Blank, Known::Unknown, Known::Open, Known::Open][usize::from(closed & 1 | u8::from(open) << 1)];
            Spot { known, free, need: (symbol & 15) as i8 * i8::from(open), changed: true }
        };
        let mut position = Self {
            grid,
            spots: symbols.iter().zip(closed).zip(free).map(spot).collect(),
            clues: Vec::new(),
            safe: Vec::new(),
            unknown: grid.size.area() - view.opened(),
            mines_left: view.mines() as isize,
            decisive: Vec::with_capacity(256),
        };
        position.clues = position.numbers();
        position.decisive.extend(position.clues.iter().filter(|&&clue| position.spots[clue].is_decisive()));
        let is_mine = |tile: Tile| tile.is_mine() || (trust_flags && tile == Tile::Flagged);
        let shows_marks =
            symbols.iter().fold(false, |any, &symbol| any | (symbol > b'8') | (symbol == Tile::Mine.symbol()));
        if shows_marks {
            let mines = (0..).zip(symbols).filter(|&(_, symbol)| Tile::from_symbol(symbol).is_some_and(is_mine));
            mines.for_each(|(spot, _)| position.mark(spot, true));
        }
        position
    }

    /// Becomes a copy of `other`, keeping its own allocations.
    pub(crate) fn copy(&mut self, other: &Self) {
        self.spots.clone_from(&other.spots);
        self.clues.clone_from(&other.clues);
        self.safe.clone_from(&other.safe);
        self.decisive.clone_from(&other.decisive);
        (self.grid, self.unknown, self.mines_left) = (other.grid, other.unknown, other.mines_left);
    }

    #[inline]
    pub(crate) fn known(&self, spot: usize) -> Known {
        self.spots[spot].known
    }

    /// The unknown neighbours of a spot.
    #[inline]
    pub(crate) fn free(&self, spot: usize) -> impl Iterator<Item = usize> + use<> {
        self.grid.around(spot, self.spots[spot].free)
    }

    /// Every spot in that state, in reading order.
    pub(crate) fn all(&self, known: Known) -> Vec<usize> {
        select(&self.spots, |spot| spot.known == known)
    }

    /// The numbers that say anything: those with unknown neighbours, and those that lack mines.
    pub(crate) fn numbers(&self) -> Vec<usize> {
        select(&self.spots, |spot| (spot.known == Known::Open) & ((spot.free != 0) | (spot.need != 0)))
    }

    /// Records that a cell is a mine or is safe, if it was unknown.
    #[inline]
    pub(crate) fn mark(&mut self, spot: usize, mine: bool) {
        if self.known(spot) == Known::Unknown {
            self.settle(spot, mine);
            self.safe.extend((!mine).then_some(spot));
        }
    }

    #[inline]
    fn settle(&mut self, spot: usize, mine: bool) {
        self.spots[spot].known = if mine { Known::Mine } else { Known::Safe };
        self.unknown -= 1;
        self.mines_left -= isize::from(mine);
        let mut decisive = 0;
        for (bit, step) in self.grid.steps.into_iter().enumerate() {
            let neighbour = &mut self.spots[spot.wrapping_add_signed(step)];
            neighbour.free &= !(0x80 >> bit);
            neighbour.need -= i8::from(mine);
            neighbour.changed = true;
            decisive |= u8::from(neighbour.is_decisive()) << bit;
        }
        self.decisive.extend(self.grid.around(spot, decisive));
    }

    /// Records the number that a closed cell showed.
    #[inline]
    pub(crate) fn open(&mut self, spot: usize, number: u8) {
        if self.known(spot) == Known::Unknown {
            self.settle(spot, false);
        }
        self.spots[spot].need += number as i8;
        self.heed(spot);
    }

    /// Brings the number at `spot` into the reasoning.
    #[inline]
    pub(crate) fn heed(&mut self, spot: usize) {
        let number = &mut self.spots[spot];
        (number.known, number.changed) = (Known::Open, true);
        if number.is_decisive() {
            self.decisive.push(spot);
        }
        if number.is_clue() {
            self.clues.push(spot);
        }
    }

    /// Follows a change to the layout: the cell, which has `around` mines next to it, has gained a mine or lost one.
    /// A known cell stays known.
    pub(crate) fn amend(&mut self, spot: usize, mine: bool, around: u8) {
        let change = if mine { 1 } else { -1 };
        let unknown = self.known(spot) == Known::Unknown;
        for neighbour in self.grid.around(spot, u8::MAX) {
            let number = &mut self.spots[neighbour];
            number.need += change * (i8::from(number.known == Known::Open) - i8::from(!unknown));
            number.changed = true;
            self.decisive.extend(number.is_decisive().then_some(neighbour));
        }
        if unknown {
            self.mines_left += isize::from(change);
        } else if mine {
            let Spot { known, need, .. } = &mut self.spots[spot];
            *need -= if *known == Known::Open { around as i8 } else { 0 };
            *known = Known::Mine;
        } else {
            self.spots[spot].known = Known::Safe;
            self.safe.push(spot);
        }
    }

    /// This position with every number left out of the reasoning.
    pub(crate) fn without_numbers(&self) -> Self {
        let blank = |&spot: &Spot| if spot.known == Known::Open { Spot { known: Known::Blank, ..spot } } else { spot };
        let spots = self.spots.iter().map(blank).collect();
        Self { spots, clues: Vec::new(), safe: self.safe.clone(), decisive: Vec::new(), ..*self }
    }

    /// Marks whatever single numbers prove.
    #[inline]
    pub(crate) fn deduce_singly(&mut self) -> Result<(), Halt> {
        while let Some(spot) = self.decisive.pop() {
            let Spot { known: Known::Open, free, need, .. } = self.spots[spot] else { continue };
            if need < 0 || need > count(free) {
                return Err(Halt::Conflict(spot));
            }
            if need == 0 || need == count(free) {
                self.grid.around(spot, free).for_each(|cell| self.mark(cell, need > 0));
            }
        }
        Ok(())
    }

    /// Marks whatever single numbers and pairs of numbers prove.
    pub(crate) fn deduce(&mut self) -> Result<(), Halt> {
        self.deduce_singly()?;
        loop {
            let unknown = self.unknown;
            self.clues.retain(|&clue| self.spots[clue].is_clue());
            for place in 0..self.clues.len() {
                let clue = self.clues[place];
                if self.spots[clue].free != 0 && std::mem::take(&mut self.spots[clue].changed) {
                    self.compare(clue)?;
                }
            }
            if self.unknown == unknown {
                return Ok(());
            }
        }
    }

    /// If one clue needs as many more mines than another as it has cells to itself, those are mines, and the cells
    /// that the other has to itself are safe.
    fn compare(&mut self, clue: usize) -> Result<(), Halt> {
        let lead = |other: usize| self.spots[clue].need - self.spots[other].need;
        let decides = |&Overlap { other, ours, theirs }: &Overlap| {
            ((lead(other) == count(ours)) | (-lead(other) == count(theirs))) & (ours | theirs != 0)
        };
        let Some(Overlap { other, ours, theirs }) = self.overlaps(clue).find(decides) else { return Ok(()) };
        let ours_are_mines = lead(other) == count(ours);
        self.grid.around(clue, ours).for_each(|cell| self.mark(cell, ours_are_mines));
        self.grid.around(other, theirs).for_each(|cell| self.mark(cell, !ours_are_mines));
        self.spots[clue].changed = true;
        self.deduce_singly()
    }

    /// The other clues near enough to share a cell with this one.
    #[inline]
    pub(crate) fn overlaps(&self, clue: usize) -> impl Iterator<Item = Overlap> {
        let stride = self.grid.stride;
        let corner = clue - 2 * stride - 2;
        let mut near = 0;
        for row in 0..5 {
            for (column, spot) in self.spots[corner + row * stride..][..5].iter().enumerate() {
                near |= u64::from(spot.is_clue()) << (8 * row + column);
            }
        }
        bits(near & !(1 << 18)).map(move |bit| {
            let (other, dx, dy) = (corner + bit / 8 * stride + bit % 8, (bit % 8) as isize - 2, (bit / 8) as isize - 2);
            let (ours, theirs) = (self.spots[clue].free, self.spots[other].free);
            Overlap { other, ours: ours ^ shared(ours, dx, dy), theirs: theirs ^ shared(theirs, -dx, -dy) }
        })
    }
}

/// The places of the spots that pass the test, found without a branch that could be mispredicted.
fn select(spots: &[Spot], test: impl Fn(Spot) -> bool) -> Vec<usize> {
    let mut places = Vec::with_capacity(spots.len().min(512));
    for (chunk, spots) in spots.chunks(64).enumerate() {
        let mut passed = [0; 64];
        passed.iter_mut().zip(spots).for_each(|(passed, &spot)| *passed = u8::from(test(spot)));
        // The product gathers the low bits of eight bytes into its top byte.
        let gather = |&bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let passed = passed.as_chunks().0.iter().rev().fold(0, |passed, bytes| passed << 8 | gather(bytes));
        places.extend(bits(passed).map(|bit| 64 * chunk + bit));
    }
    places
}
