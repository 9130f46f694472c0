//! A random layout for a position, on which no guess kills.
//!
//! When a guess is a mine, the layout changes to one in which it is safe. All of those must be equally likely, and yet
//! the less that changes, the better two guesses can be compared. So a second layout is drawn, with the guess safe. The
//! cells in which the two differ fall into *clusters* that share no number, each of which can be taken from either
//! layout. The guess's cluster is taken from the second, and so are just enough others to keep the mine total. Done to
//! both layouts, that exchange is as likely as its reverse, so it leaves the result uniform (Houdayer's cluster move).

use sapeur_core::Random;

use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::deduce::{Knowledge, Known};
use crate::generate::Layout;

#[derive(Clone)]
pub(super) struct Deal {
    pub(super) layout: Layout,
    /// The luck of every change to the layout.
    key: [u8; 32],
}

impl Deal {
    pub(super) fn new(
        counter: &mut Counter,
        knowledge: &mut Knowledge,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        Ok(Self { layout: draw(counter, knowledge, random, budget)?, key: random.key() })
    }

    /// Opens a cell, and then all that can be proved safe. Gives the number that it showed, and whether the board is
    /// cleared.
    pub(super) fn open(
        &mut self,
        counter: &mut Counter,
        knowledge: &mut Knowledge,
        spot: usize,
        budget: &mut Budget,
    ) -> Result<(u8, bool), Halt> {
        knowledge.mark(spot, false);
        if self.layout.is_mine(spot) {
            // Each change in a game has its own stream, which games that have come to the same position share.
            let mut key = self.key;
            key[..4].copy_from_slice(&(knowledge.unknown as u32).to_le_bytes());
            let random = &mut Random::from_key(key);
            let second = draw(counter, knowledge, random, budget)?;
            self.exchange(&second, knowledge, spot, random);
        }
        let unknown = knowledge.unknown;
        let is_cleared = self.layout.clear(knowledge, counter, budget)?;
        budget.spend(50 * (unknown - knowledge.unknown))?;
        Ok((self.layout.around(spot), is_cleared))
    }

    fn exchange(&mut self, second: &Layout, knowledge: &Knowledge, guess: usize, random: &mut Random) {
        let spots = 0..knowledge.spots.len();
        let mut differs = Vec::from_iter(spots.clone().map(|spot| self.layout.is_mine(spot) != second.is_mine(spot)));
        // The clusters that would lose one mine, and those that would gain one, are kept to settle the total with.
        let (mut surplus, mut losing, mut gaining) = (0, Vec::new(), Vec::new());
        for spot in [guess].into_iter().chain(spots) {
            if differs[spot] {
                let cluster = cluster(knowledge, &mut differs, spot);
                match cluster.iter().map(|&cell| if second.is_mine(cell) { 1 } else { -1 }).sum::<isize>() {
                    gain if spot == guess || gain.abs() > 1 => {
                        surplus += gain;
                        cluster.into_iter().for_each(|cell| self.layout.flip(cell));
                    }
                    -1 => losing.push(cluster),
                    1 => gaining.push(cluster),
                    _ => {}
                }
            }
        }
        let settling = random.sample(if surplus > 0 { &mut losing } else { &mut gaining }, surplus.unsigned_abs());
        settling.iter().flatten().for_each(|&cell| self.layout.flip(cell));
    }
}

/// A layout drawn uniformly from those that fit the position.
fn draw(
    counter: &mut Counter,
    knowledge: &mut Knowledge,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Layout, Halt> {
    budget.spend(20 * knowledge.spots.len())?;
    counter.read(knowledge, None, budget)?;
    counter.count(budget)?;
    let (on_frontier, mines) = (counter.on_frontier(knowledge), counter.draw(random));
    let mut interior = knowledge.all(Known::Unknown);
    interior.retain(|&spot| !on_frontier[spot]);
    let inside = random.sample(&mut interior, knowledge.mines_left as usize - mines.len());
    let mut layout = Layout::empty(knowledge.grid);
    knowledge.all(Known::Mine).iter().chain(&mines).chain(inside).for_each(|&spot| layout.flip(spot));
    Ok(layout)
}

/// Takes out of `differs` the cells that numbers link to this one.
fn cluster(knowledge: &Knowledge, differs: &mut [bool], spot: usize) -> Vec<usize> {
    let (grid, mut cluster, mut next) = (knowledge.grid, vec![spot], 0);
    differs[spot] = false;
    while let Some(&cell) = cluster.get(next) {
        for number in grid.around(cell, u8::MAX).filter(|&near| knowledge.known(near) == Known::Open) {
            cluster.extend(grid.around(number, u8::MAX).filter(|&near| std::mem::take(&mut differs[near])));
        }
        next += 1;
    }
    cluster
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use sapeur_core::{Cell, View};

    use super::*;

    /// Pearson's statistic for the layouts after a guess, as standard deviations above what a uniform draw gives.
    fn unevenness(view: &View, guess: Cell) -> f64 {
        let (counter, random, budget) = (&mut Counter::default(), &mut Random::from_seed(1), &mut Budget(u64::MAX));
        let (mut position, mut seen) = (Knowledge::new(view, false), HashMap::new());
        let spot = position.grid.spot(guess);
        let mut after = position.clone();
        after.mark(spot, false);
        let all = counter.solve(&mut after, budget).unwrap();
        let layouts = counter.layouts(all).to_f64().round();
        for _ in 0..200 * layouts as usize {
            let mut deal = Deal::new(counter, &mut position, random, budget).unwrap();
            deal.open(counter, &mut position.clone(), spot, budget).unwrap();
            let mines = Vec::from_iter((0..position.spots.len()).filter(|&spot| deal.layout.is_mine(spot)));
            *seen.entry(mines).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len() as f64, layouts);
        let statistic: f64 = seen.values().map(|times| (times - 200.0) * (times - 200.0) / 200.0).sum();
        (statistic - (layouts - 1.0)) / (2.0 * (layouts - 1.0)).sqrt()
    }

    #[test]
    fn every_layout_in_which_a_guess_is_safe_is_as_likely() {
        let one_component = View::from_rows(4, &[".....", ".12..", "....."]).unwrap();
        let several = View::from_rows(4, &["1....1", "......", "..1..."]).unwrap();
        for view in [one_component, several] {
            for guess in [Cell::new(1, 0), Cell::new(3, 1), Cell::new(4, 2)] {
                assert!(unevenness(&view, guess) < 3.5, "{guess} in {view:?}");
            }
        }
    }
}
