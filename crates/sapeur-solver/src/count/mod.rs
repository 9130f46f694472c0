//! The exact counter: how many layouts fit a position, and in how many each cell is a mine.
//!
//! This is weighted model counting by variable elimination. Listing arrangements one by one would take exponential
//! time in the length of the frontier; this takes exponential time only in its width, so its weakness is a large area
//! peppered evenly with numbers. Counts are floats, but sums and products of positive terms only, so they keep their
//! precision, and they are zero exactly when no layout exists.
//!
//! # An example
//!
//! ```text
//! a b b c . .      3 mines
//! a 1 1 c . .
//! ```
//!
//! 1. The [`frontier`] puts cells that touch the same clues into a *group*: `a`, `b` and `c`. Only the number of mines
//!    in a group matters, so each is one variable, and the clues say `a + b = 1` and `b + c = 1`. The four cells that
//!    touch no clue are the *interior*.
//! 2. The clues get an elimination [`order`], say left and then right.
//! 3. The [`circuit`] eliminates each clue in turn: it joins the tables of the clue's groups, keeps what meets the
//!    clue, and merges what the remaining clues cannot tell apart. With `x` for a mine, a group of two cells holds no
//!    mine in 1 way and one mine in `2x`.
//!
//!    | Eliminated | The right 1 has so far | Arrangements |
//!    | --- | --- | --- |
//!    | The left 1 | no mine | `a = 1, b = 0`: `2x · 1` |
//!    | | one mine | `a = 0, b = 1`: `1 · 2x` |
//!    | Both | | The first with `c = 1`, or the second with `c = 0`: `2x · 2x + 2x · 1` |
//!
//! 4. The forward pass of [`passes`] multiplies that out to `2x + 4x²`: two arrangements of one mine, and four of two.
//!    The interior takes the other mines in C(4, 2) = 6 and C(4, 1) = 4 ways, so there are 2 · 6 + 4 · 4 = 28 layouts.
//! 5. The reverse pass carries the 6 and the 4 back down the circuit, and finds `b = 1` in 12 layouts and `a = 1`
//!    in 16. So a cell of `b` is a mine with a chance of 12/28 ÷ 2 = 3/14, and a cell of `a` or `c` with 2/7.

mod circuit;
mod draw;
mod frontier;
mod order;
mod passes;
mod wide;

use circuit::Circuit;
pub(crate) use frontier::{Clue, Frontier};
use passes::{Passes, Shape};
use wide::Weight;
pub(crate) use wide::Wide;

use crate::budget::{Budget, Halt};
use crate::deduce::{Knowledge, Known};

/// The largest count for which plain floats, with weights kept above 1e-300, lose nothing.
const PLAIN_LIMIT: f64 = 1e280;

/// Counts one position after another, reusing its memory. Call [`Self::read`], [`Self::count`], then [`Self::odds`].
#[derive(Default)]
pub(crate) struct Counter {
    pub(crate) frontier: Frontier,
    /// The chance that a cell of each group is a mine. It is 0 or 1 only when that is certain.
    pub(crate) group_odds: Vec<f64>,
    /// The same for a cell of the interior.
    pub(crate) interior_odds: f64,
    circuit: Circuit,
    shape: Shape,
    plain: Passes<f64>,
    /// Used in place of `plain` if it is not empty.
    wide: Passes<Wide>,
    mines_left: isize,
    /// The ways to fill the interior, by the mines on the frontier from `fewest` up, relative to the first that fits.
    fillings: Vec<Wide>,
    fewest: usize,
    /// What the reverse pass starts from: the weight of each number of mines on the frontier.
    top_weights: Vec<Wide>,
    /// The cases of the last [`Self::count`] that have any layout.
    pub(crate) cases: Vec<Case>,
}

/// The layouts that have one number of mines around the probe, or all layouts if there is no probe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Case {
    /// The mines among the probe's unknown neighbours.
    pub(crate) mines: u8,
    /// In proportion to the number of layouts.
    pub(crate) weight: Wide,
    node: usize,
}

impl Counter {
    /// Deduces what it can and finds the arrangements that fit the numbers, whatever the mine total. With a probe, they
    /// are kept apart by the mines around that spot.
    pub(crate) fn read(
        &mut self,
        knowledge: &mut Knowledge,
        probe: Option<usize>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.circuit.leaves.clear();
        knowledge.deduce()?;
        budget.charge(200 + 400 * knowledge.clues.len() as u64)?;
        self.mines_left = knowledge.mines_left;
        self.frontier.read(knowledge, probe);
        self.circuit.build(&self.frontier, budget)
    }

    /// Marks what the numbers prove with no help from the mine total, in each component that could be read.
    pub(crate) fn mark_forced(&self, knowledge: &mut Knowledge) {
        for leaves in self.circuit.leaves.chunk_by(|one, other| one.group == other.group) {
            let group = &self.frontier.groups[leaves[0].group as usize];
            if let [only] = leaves
                && [0, group.size()].contains(&only.mines.into())
            {
                group.cells.iter().for_each(|cell| knowledge.mark(cell, only.mines > 0));
            }
        }
    }

    /// Counts the layouts of the whole board, into `cases`.
    pub(crate) fn count(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        self.shape.measure(&self.circuit)?;
        let graph = (&self.frontier, &self.circuit, &self.shape);
        self.wide.counts.clear();
        self.plain.forward(graph, budget)?;
        let tops = &self.shape.spans[self.circuit.top.clone()];
        if !tops.iter().all(|span| self.plain.counts[span.indices()].iter().all(|&count| count < PLAIN_LIMIT)) {
            self.wide.forward(graph, budget)?;
        }

        let (mines, interior) = (usize::try_from(self.mines_left).map_err(|_| Halt::Total)?, self.frontier.interior);
        self.fewest = tops.iter().map(|span| span.low as usize).min().unwrap_or(0).max(mines.saturating_sub(interior));
        let end = tops.iter().map(|span| span.end as usize).max().unwrap_or(0).min(mines + 1);
        let mut ways = Wide::from(1.0);
        self.fillings.clear();
        for inside in (self.fewest..end).map(|on_frontier| mines - on_frontier) {
            self.fillings.push(ways);
            ways = ways * Wide::from(inside as f64 / (interior - inside + 1) as f64);
        }

        self.cases.clear();
        for node in self.circuit.top.clone() {
            let weight = self.terms(node).fold(Wide::ZERO, |sum, (_, count, fillings)| sum + count * fillings);
            if !weight.is_zero() {
                self.cases.push(Case { mines: self.circuit.probed(node), weight, node });
            }
        }
        if self.cases.is_empty() { Err(Halt::Total) } else { Ok(()) }
    }

    /// For each number of mines in a top node: that number, its arrangements, and the ways to fill the interior.
    fn terms(&self, node: usize) -> impl Iterator<Item = (usize, Wide, Wide)> {
        let span = self.shape.spans[node];
        (span.low..span.end).map(move |mines| {
            let (count, mines) = (self.arrangements(node, mines), mines as usize);
            let fillings = self.fillings.get(mines.wrapping_sub(self.fewest)).filter(|_| !count.is_zero());
            (mines, count, fillings.copied().unwrap_or(Wide::ZERO))
        })
    }

    /// How many of a node's arrangements have that many mines.
    #[inline]
    fn arrangements(&self, node: usize, mines: u32) -> Wide {
        let span = self.shape.spans[node];
        let Some(index) = span.indices().nth(mines.wrapping_sub(span.low) as usize) else { return Wide::ZERO };
        self.wide.counts.get(index).copied().unwrap_or_else(|| self.plain.counts[index].into())
    }

    /// Whether each spot is on the frontier of the last [`Self::read`].
    pub(crate) fn on_frontier(&self, knowledge: &Knowledge) -> Vec<bool> {
        let mut on_frontier = vec![false; knowledge.spots.len()];
        self.frontier.groups.iter().flat_map(|group| group.cells.iter()).for_each(|cell| on_frontier[cell] = true);
        on_frontier
    }

    /// The number of layouts in a case.
    pub(crate) fn layouts(&self, case: Case) -> Wide {
        case.weight * Wide::choose(self.frontier.interior, self.mines_left as usize - self.fewest)
    }

    /// Works out `group_odds` and `interior_odds` within one case.
    pub(crate) fn odds(&mut self, case: Case, budget: &mut Budget) -> Result<(), Halt> {
        let mut interior = [Wide::ZERO; 2];
        let mut weights = std::mem::take(&mut self.top_weights);
        weights.clear();
        for (mines, count, fillings) in self.terms(case.node) {
            weights.push(fillings.over(case.weight));
            if !fillings.is_zero() {
                let inside = self.mines_left as usize - mines;
                interior[0] += count * fillings * Wide::from(inside as f64);
                interior[1] += count * fillings * Wide::from((self.frontier.interior - inside) as f64);
            }
        }
        self.top_weights = weights;
        self.interior_odds = interior[0].chance(interior[1]);

        let (graph, top) = ((&self.frontier, &self.circuit, &self.shape), (case.node, self.top_weights.as_slice()));
        self.group_odds.clear();
        if self.wide.counts.is_empty() {
            self.group_odds.extend(self.plain.reverse(graph, top, budget)?);
        } else {
            self.group_odds.extend(self.wide.reverse(graph, top, budget)?);
        }
        Ok(())
    }

    /// Works out the odds of a position, and marks every cell that it can prove. Returns all the layouts as one case.
    pub(crate) fn solve(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<Case, Halt> {
        let read = self.read(knowledge, None, budget);
        self.mark_forced(knowledge);
        read?;
        self.finish(knowledge, budget)
    }

    /// Marks at least one safe cell if any can be proved, for less work than [`Self::solve`], and says whether it did.
    /// If not, every provable mine is marked.
    pub(crate) fn find_safe(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<bool, Halt> {
        let read = self.read(knowledge, None, budget);
        self.mark_forced(knowledge);
        if knowledge.safe.is_empty() {
            read?;
            self.shape.measure(&self.circuit)?;
            let span = self.shape.spans[self.circuit.top.start];
            let interior_is_mixed =
                (span.end as isize..(span.low as usize + self.frontier.interior) as isize).contains(&self.mines_left);
            if !interior_is_mixed {
                self.finish(knowledge, budget)?;
            }
        }
        Ok(!knowledge.safe.is_empty())
    }

    /// The rest of [`Self::solve`], after [`Self::read`].
    pub(crate) fn finish(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<Case, Halt> {
        self.count(budget)?;
        let all = self.cases[0];
        self.odds(all, budget)?;
        let certain = |odds: f64| odds == 0.0 || odds == 1.0;
        if self.frontier.interior > 0 && certain(self.interior_odds) {
            let odds = self.spot_odds(knowledge);
            knowledge.all(Known::Unknown).into_iter().filter(|&spot| certain(odds[spot])).for_each(|spot| {
                knowledge.mark(spot, odds[spot] == 1.0);
            });
        }
        for (group, &odds) in self.frontier.groups.iter().zip(&self.group_odds).filter(|&(_, &odds)| certain(odds)) {
            group.cells.iter().for_each(|cell| knowledge.mark(cell, odds == 1.0));
        }
        Ok(all)
    }

    /// Each spot's chance of being a mine, by the last [`Self::odds`]; not a number where there is no closed cell.
    pub(crate) fn spot_odds(&self, knowledge: &Knowledge) -> Vec<f64> {
        let mut odds = Vec::new();
        self.write_odds(knowledge, &mut odds);
        odds
    }

    /// Puts [`Self::spot_odds`] in place of what `odds` held.
    pub(crate) fn write_odds(&self, knowledge: &Knowledge, odds: &mut Vec<f64>) {
        // In the order of `Known`'s variants. Looking it up saves a mispredicted branch on every other cell.
        let by_state = [f64::NAN, self.interior_odds, 1.0, 0.0, f64::NAN];
        odds.clear();
        odds.extend(knowledge.spots.iter().map(|spot| by_state[spot.known as usize]));
        for (group, &chance) in self.frontier.groups.iter().zip(&self.group_odds) {
            group.cells.iter().for_each(|cell| odds[cell] = chance);
        }
    }
}
