//! Making a board solvable by moving mines where the solver stalls.
//!
//! At a stall, one unknown cell beside a number trades contents with an unknown cell anywhere. What the rules for one
//! and two numbers proved before still holds, since they never depend on how the cells that they leave unknown are
//! filled, so play goes on from where it stopped. Left to chance, the trades would push mines ahead of the solver and
//! pile them up in the far corners, so each one moves a mine in whichever direction brings the unknown area back to the
//! board's density. A wall of mines, or a last pocket, needs a trade with a known cell. That may undo an earlier proof,
//! so the board is accepted only after a whole pass with no such trade.

use sapeur_core::Random;

use super::Layout;
use crate::budget::{Budget, Halt};
use crate::deduce::{Knowledge, Known};

pub(super) struct Repair<'a> {
    pub(super) layout: &'a mut Layout,
    /// The cells that may hold a mine.
    pub(super) cells: &'a [usize],
    pub(super) random: &'a mut Random,
}

impl Repair<'_> {
    /// Repairs the layout until it can be cleared from `start`, a position with the first cell marked safe.
    pub(super) fn run(&mut self, start: &Knowledge, budget: &mut Budget) -> Result<(), Halt> {
        let mut knowledge = start.clone();
        while !self.pass(&mut knowledge, budget)? {
            knowledge.copy(start);
        }
        Ok(())
    }

    /// Plays the board to its end, and says whether every proof on the way still holds.
    fn pass(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<bool, Halt> {
        budget.spend(40 * self.cells.len())?;
        let (mut unknown, mut fringe) = (self.cells.to_vec(), None);
        let (mut sound, mut stalls, mut fewest_unknown) = (true, 0, usize::MAX);
        while !self.layout.clear_simply(knowledge)? {
            budget.spend(500 + 4 * knowledge.clues.len())?;
            stalls = if knowledge.unknown < fewest_unknown { 0 } else { stalls + 1 };
            fewest_unknown = knowledge.unknown;
            if unknown.len() > 2 * knowledge.unknown {
                unknown.retain(|&spot| knowledge.known(spot) == Known::Unknown);
            }
            let crowded = knowledge.mines_left as u64 * self.cells.len() as u64
                > self.layout.mines as u64 * knowledge.unknown as u64;
            let trade = if stalls > 20 { None } else { self.trade_unknown(knowledge, &unknown, crowded) };
            let trade = trade.or_else(|| {
                sound = false;
                stalls = 0;
                self.trade_known(knowledge, &mut fringe)
            });
            trade.into_iter().flatten().for_each(|spot| self.flip(knowledge, spot));
        }
        Ok(sound)
    }

    /// A cell beside a number, which is a mine unless the unknown area is crowded, and an unknown cell with the
    /// opposite content.
    fn trade_unknown(&mut self, knowledge: &Knowledge, unknown: &[usize], crowded: bool) -> Option<[usize; 2]> {
        let clue = self.random.choose(&knowledge.clues)?;
        let wanted_mine = !crowded || self.random.one_in(4);
        let near: Vec<usize> = knowledge.free(clue).filter(|&spot| self.layout.is_mine(spot) == wanted_mine).collect();
        let near = self.random.choose(&near)?;
        let is_far = |spot| knowledge.known(spot) == Known::Unknown && knowledge.free(clue).all(|near| near != spot);
        let far = self.pick(unknown, |layout, spot| layout.is_mine(spot) != wanted_mine && is_far(spot))?;
        Some([near, far])
    }

    /// Breaches a wall if there is no clue. Otherwise trades a cell beside a clue with one anywhere.
    fn trade_known(&mut self, knowledge: &Knowledge, fringe: &mut Option<Vec<usize>>) -> Option<[usize; 2]> {
        let near = match self.random.choose(&knowledge.clues) {
            Some(clue) => self.random.choose(&Vec::from_iter(knowledge.free(clue)))?,
            None => self.pick_wall(knowledge, fringe)?,
        };
        let mine = self.layout.is_mine(near);
        Some([near, self.pick(self.cells, |layout, spot| layout.is_mine(spot) != mine)?])
    }

    /// A random known mine beside an unknown cell. A large board has many walls and they are seldom hit by chance, so
    /// the cells that touch an unknown one are kept in `fringe`, which only shrinks during a pass.
    fn pick_wall(&mut self, knowledge: &Knowledge, fringe: &mut Option<Vec<usize>>) -> Option<usize> {
        let touches_unknown = |spot: &usize| knowledge.spots[*spot].free != 0;
        let is_wall = |_: &Layout, spot| knowledge.known(spot) == Known::Mine && touches_unknown(&spot);
        self.sample(self.cells, is_wall).or_else(|| {
            let fringe = fringe.get_or_insert_with(|| self.cells.iter().copied().filter(touches_unknown).collect());
            fringe.retain(touches_unknown);
            self.search(fringe, is_wall)
        })
    }

    /// A random one of those spots that passes the test.
    fn pick(&mut self, spots: &[usize], test: impl Fn(&Layout, usize) -> bool) -> Option<usize> {
        self.sample(spots, &test).or_else(|| self.search(spots, &test))
    }

    /// The same by trying a few, which finds none where few pass.
    fn sample(&mut self, spots: &[usize], test: impl Fn(&Layout, usize) -> bool) -> Option<usize> {
        (0..32).filter_map(|_| self.random.choose(spots)).find(|&spot| test(self.layout, spot))
    }

    /// The same by testing them all.
    fn search(&mut self, spots: &[usize], test: impl Fn(&Layout, usize) -> bool) -> Option<usize> {
        let passing: Vec<usize> = spots.iter().copied().filter(|&spot| test(self.layout, spot)).collect();
        self.random.choose(&passing)
    }

    fn flip(&mut self, knowledge: &mut Knowledge, spot: usize) {
        self.layout.flip(spot);
        knowledge.amend(spot, self.layout.is_mine(spot), self.layout.around(spot));
    }
}
