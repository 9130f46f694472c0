//! Perfect play over a list of every layout.
//!
//! The layouts won from a set are the sum, over what its safe cells show, of those won from each part. With no safe
//! cell that tells anything, they are the best such sum over the cells that could be guessed. Four facts prune the
//! search without making it inexact: a guess wins no more layouts than it is safe in; a *dead* cell, which can show
//! only one number, is worth guessing only when all are dead; if one cell being safe makes another safe, the other goes
//! first; and so does a 50/50 that nothing can settle.

use super::Survey;
use super::fifty_fifty::{self, FiftyFifty};
use crate::budget::{Budget, Halt};
use crate::deduce::{Knowledge, Known};
use crate::grid::bits;
use crate::sort;

/// The most cells that a search can cover: a layout is one bit for each.
const CELLS: usize = 64;
/// The most sets whose wins are remembered.
const MEMORY: usize = 3_000_000;
const MINE: u8 = 9;

/// Lists every layout of the unknown cells.
struct Lister<'a> {
    /// For each cell, the clues that touch it: their cells, and their mines.
    clues: Vec<Vec<(u64, u32)>>,
    mines: u32,
    found: Vec<u64>,
    budget: &'a mut Budget,
}

impl Lister<'_> {
    fn list(knowledge: &Knowledge, cells: &[usize], budget: &mut Budget) -> Result<Vec<u64>, Halt> {
        let mines = knowledge.mines_left as u32;
        let clues = |&cell: &usize| {
            let numbers = knowledge.grid.around(cell, u8::MAX).filter(|&spot| knowledge.known(spot) == Known::Open);
            numbers.map(|spot| (mask(cells, knowledge.free(spot)), knowledge.spots[spot].need as u32)).collect()
        };
        let mut layouts = Lister { clues: cells.iter().map(clues).collect(), mines, found: Vec::new(), budget };
        layouts.extend(0, 0, 0)?;
        Ok(layouts.found)
    }

    fn extend(&mut self, cell: usize, layout: u64, placed: u32) -> Result<(), Halt> {
        self.budget.spend(12)?;
        let left = (self.clues.len() - cell) as u32;
        if placed > self.mines || placed + left < self.mines {
            return Ok(());
        }
        if left == 0 {
            self.found.push(layout);
            return Ok(());
        }
        for mine in [0, 1] {
            let (layout, later) = (layout | u64::from(mine) << cell, u64::MAX << cell << 1);
            let fits = |&(cells, need): &(u64, u32)| {
                (layout & cells).count_ones() <= need && need <= ((layout | later) & cells).count_ones()
            };
            if self.clues[cell].iter().all(fits) {
                self.extend(cell + 1, layout, placed + mine)?;
            }
        }
        Ok(())
    }
}

/// Which of the cells are among the spots.
fn mask(cells: &[usize], spots: impl Iterator<Item = usize>) -> u64 {
    spots.filter_map(|spot| cells.iter().position(|&cell| cell == spot)).map(|bit| 1 << bit).sum()
}

/// Some layouts, as a stretch of the search's stack. They keep their first order.
#[derive(Clone, Copy)]
struct Set {
    start: usize,
    len: usize,
}

pub(super) struct Endgame<'a> {
    /// The spot of each cell.
    cells: Vec<usize>,
    layouts: Vec<u64>,
    /// Each cell's neighbours.
    around: Vec<u64>,
    /// What each cell shows in each layout.
    shown: Vec<Vec<u8>>,
    /// The two sets and the deciders of each 50/50.
    fifty_fifties: Vec<[u64; 3]>,
    stack: Vec<u32>,
    /// The wins from a set, and whether that is exact or an upper bound. A set is named by the cells that may be mines
    /// in it and its first layout, because it holds just the layouts that agree with that one about the other cells.
    known: foldhash::HashMap<(u64, u32), (u32, bool)>,
    budget: &'a mut Budget,
}

impl<'a> Endgame<'a> {
    /// Lists the layouts, if there are at most so many.
    pub(super) fn new(knowledge: &Knowledge, survey: &Survey, most: u32, budget: &'a mut Budget) -> Result<Self, Halt> {
        if survey.unknown.len() > CELLS || survey.layouts.to_f64().round() > f64::from(most) {
            return Err(Halt::TooComplex);
        }
        let mut cells = survey.unknown.clone();
        sort::by_key(&mut cells, |&cell| !survey.on_frontier[cell]);
        let layouts = Lister::list(knowledge, &cells, budget)?;
        budget.spend(2 * cells.len() * layouts.len())?;
        let around = Vec::from_iter(cells.iter().map(|&cell| mask(&cells, knowledge.free(cell))));
        let shown = |(bit, &around): (usize, &u64)| {
            let shown = |layout: &u64| if layout >> bit & 1 == 1 { MINE } else { (layout & around).count_ones() as u8 };
            layouts.iter().map(shown).collect()
        };
        let masks = |fifty_fifty: &FiftyFifty| {
            let [one, other] =
                [0, 1].map(|first| mask(&cells, fifty_fifty.cells.iter().copied().skip(first).step_by(2)));
            [one, other, mask(&cells, fifty_fifty.deciders.iter().copied())]
        };
        Ok(Self {
            shown: around.iter().enumerate().map(shown).collect(),
            fifty_fifties: fifty_fifty::find(knowledge, survey, f64::MIN_POSITIVE).iter().map(masks).collect(),
            stack: (0..layouts.len() as u32).collect(),
            known: foldhash::HashMap::default(),
            cells,
            layouts,
            around,
            budget,
        })
    }

    /// The best guess, and the chance of winning by it with best play.
    pub(super) fn best_guess(&mut self) -> Result<(usize, f64), Halt> {
        let (cell, wins) = self.guess(self.all(), 0)?;
        Ok((self.cells[cell], f64::from(wins) / self.layouts.len() as f64))
    }

    /// The chance of winning by any guess, with best play after it.
    pub(super) fn win_chance(&mut self, spot: usize) -> Result<f64, Halt> {
        let cell = mask(&self.cells, [spot].into_iter()).trailing_zeros() as usize;
        let wins = self.open(self.all(), cell, self.mines(self.all()).0, 0)?;
        Ok(f64::from(wins) / self.layouts.len() as f64)
    }

    fn all(&self) -> Set {
        Set { start: 0, len: self.layouts.len() }
    }

    fn members(&self, set: Set) -> &[u32] {
        &self.stack[set.start..][..set.len]
    }

    /// The cells that are mines in any layout of the set, and in all.
    fn mines(&self, set: Set) -> (u64, u64) {
        let layouts = self.members(set).iter().map(|&layout| self.layouts[layout as usize]);
        layouts.fold((0, u64::MAX), |(any, all), layout| (any | layout, all & layout))
    }

    /// The layouts won from a set if that is more than `floor`, or else a bound on them that is at most `floor`.
    /// Only the `unopened` cells can still tell anything.
    fn wins(&mut self, set: Set, mut unopened: u64, floor: u32) -> Result<u32, Halt> {
        if set.len == 1 || set.len as u32 <= floor {
            return Ok(set.len as u32);
        }
        self.budget.spend(20 + 2 * set.len)?;
        let (risky, certain) = self.mines(set);
        for cell in bits(unopened & !risky) {
            // What tells nothing of a set tells nothing of its parts.
            unopened ^= 1 << cell;
            if self.around[cell] & (risky ^ certain) != 0 && self.tells(set, cell) {
                return self.open(set, cell, unopened, floor);
            }
        }
        if set.len == 2 {
            return Ok(1);
        }
        let key = (risky, self.members(set)[0]);
        if let Some(&(wins, _)) = self.known.get(&key).filter(|&&(wins, exact)| exact || wins <= floor) {
            return Ok(wins);
        }
        let (_, wins) = self.guess(set, floor)?;
        if self.known.len() < MEMORY {
            self.known.insert(key, (wins, wins > floor));
        }
        Ok(wins)
    }

    /// The best cell in a set with no safe cell that tells anything, and its wins as [`Self::wins`] gives them.
    fn guess(&mut self, set: Set, floor: u32) -> Result<(usize, u32), Halt> {
        self.budget.spend(200 + 10 * set.len)?;
        let ((risky, certain), members) = (self.mines(set), self.members(set));
        if let Some(cell) = self.unavoidable(set, risky, certain) {
            return Ok((cell, self.open(set, cell, risky, floor)?));
        }
        let mut safe_in = [set.len as u32; CELLS];
        for &layout in members {
            bits(self.layouts[layout as usize] ^ certain).for_each(|cell| safe_in[cell % CELLS] -= 1);
        }
        let mut untried = risky ^ certain;
        let safest = |cells: u64| bits(cells).min_by_key(|&cell| std::cmp::Reverse(safe_in[cell % CELLS]));
        let (mut best, mut tried) = ((safest(untried).unwrap_or(0), 1), 0);
        while let Some(cell) = safest(untried) {
            untried ^= 1 << cell;
            let floor = floor.max(best.1);
            if safe_in[cell] <= floor {
                best.1 = best.1.max(safe_in[cell]);
                break;
            }
            let layouts = self.members(set).iter().map(|&layout| self.layouts[layout as usize]);
            let still_risky = layouts.fold(0, |risky, layout| risky | if layout >> cell & 1 == 0 { layout } else { 0 });
            if tried & !still_risky == 0 && self.tells(set, cell) {
                let wins = self.open(set, cell, risky, floor)?;
                tried |= 1 << cell;
                best = if wins > best.1 { (cell, wins) } else { best };
            }
        }
        Ok(best)
    }

    /// Whether the cell shows more than one number in the layouts where it is safe.
    fn tells(&self, set: Set, cell: usize) -> bool {
        let shown = self.members(set).iter().map(|&layout| self.shown[cell][layout as usize]);
        let mut numbers = shown.filter(|&shown| shown != MINE);
        numbers.next().is_some_and(|first| numbers.any(|other| other != first))
    }

    /// A cell of a 50/50 that nothing can settle. It has to be guessed some time, so no time is better than now.
    fn unavoidable(&self, set: Set, risky: u64, certain: u64) -> Option<usize> {
        let layouts = self.members(set).iter().map(|&layout| self.layouts[layout as usize]);
        let is_set = |&&[one, other, deciders]: &&[u64; 3]| {
            let both = one | other;
            let fits =
                |layout: u64| [one, other].contains(&(layout & both)) || (layout & both == 0 && one.is_power_of_two());
            deciders & !certain == 0 && both & !(risky ^ certain) == 0 && layouts.clone().all(fits)
        };
        self.fifty_fifties.iter().find(is_set).map(|[one, ..]| one.trailing_zeros() as usize)
    }

    /// The wins after opening a cell, as [`Self::wins`] gives them.
    fn open(&mut self, set: Set, cell: usize, unopened: u64, floor: u32) -> Result<u32, Halt> {
        self.budget.spend(40 + 4 * set.len)?;
        let (shown, top) = (&self.shown[cell], self.stack.len());
        let mut parts = [Set { start: 0, len: 0 }; MINE as usize + 1];
        self.members(set).iter().for_each(|&layout| parts[usize::from(shown[layout as usize])].len += 1);
        let mut hope = set.len - parts[usize::from(MINE)].len;
        let mut end = top;
        for part in &mut parts {
            end += part.len;
            part.start = end;
        }
        self.stack.resize(end, 0);
        for index in (set.start..set.start + set.len).rev() {
            let layout = self.stack[index];
            let part = &mut parts[usize::from(shown[layout as usize])];
            part.start -= 1;
            self.stack[part.start] = layout;
        }
        // `hope` is the wins from the parts searched, plus all the layouts of the others.
        for &part in parts[..usize::from(MINE)].iter().filter(|part| part.len > 1) {
            let others = (hope - part.len) as u32;
            hope = (others + self.wins(part, unopened & !(1 << cell), floor.saturating_sub(others))?) as usize;
            if hope as u32 <= floor {
                break;
            }
        }
        self.stack.truncate(top);
        Ok(hope as u32)
    }
}
