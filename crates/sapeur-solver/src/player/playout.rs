//! Playing a guess out to the end of the game, with as much of the luck taken out as can be.
//!
//! No guess kills. One that would is played on a layout drawn again from those in which it is safe, and the game scores
//! the product of its guesses' chances of being safe. The mean of that is exactly the chance of winning, and it varies
//! far less than wins and losses do. Guesses that are compared get the same [`Deal`], so what lies far from them
//! mostly cancels.

use super::deal::Deal;
use super::{Choice, Player};
use crate::Solver;
use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::deduce::Knowledge;

/// The most bytes of positions whose guesses are remembered.
const MEMORY: usize = 30_000_000;

/// A player that remembers its guesses, since games played out from one position meet the same ones again and again.
pub(super) struct Playouts<'a> {
    player: &'a Player,
    pub(super) counter: Counter,
    choices: foldhash::HashMap<Vec<u8>, Choice>,
}

impl<'a> Playouts<'a> {
    pub(super) fn new(player: &'a Player) -> Self {
        Self { player, counter: Counter::default(), choices: Default::default() }
    }

    /// Opens a cell that is taken to be safe, and plays on. Gives the number that it showed, and the game's score.
    pub(super) fn play(
        &mut self,
        knowledge: &Knowledge,
        spot: usize,
        deal: &Deal,
        budget: &mut Budget,
    ) -> Result<(u8, f64), Halt> {
        let (knowledge, mut deal, mut score) = (&mut knowledge.clone(), deal.clone(), 1.0);
        let (number, mut is_cleared) = deal.open(&mut self.counter, knowledge, spot, budget)?;
        while !is_cleared {
            let choice = self.guess(knowledge, budget)?;
            if let Some(chance) = choice.guess.win_chance {
                return Ok((number, score * chance));
            }
            score *= 1.0 - choice.probability;
            is_cleared = deal.open(&mut self.counter, knowledge, choice.spot, budget)?.1;
        }
        Ok((number, score))
    }

    /// The player's guess. What it cost is paid afterwards, so that a budget never changes a guess.
    pub(super) fn guess(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<Choice, Halt> {
        budget.spend(2 * knowledge.spots.len())?;
        let position = Vec::from_iter(knowledge.spots.iter().map(|spot| spot.known as u8 | (spot.need as u8) << 3));
        if let Some(choice) = self.choices.get(&position) {
            return Ok(choice.clone());
        }
        let [mut counting, mut searching] = [Solver::BUDGET; 2].map(Budget);
        let choice = self.player.guess(&mut self.counter, knowledge, &mut counting, &mut searching)?;
        budget.charge(2 * Solver::BUDGET - counting.0 - searching.0)?;
        if self.choices.len() >= MEMORY / (position.len() + 200) {
            self.choices.clear();
        }
        self.choices.insert(position, choice.clone());
        Ok(choice)
    }
}
