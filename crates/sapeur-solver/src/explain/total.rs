//! Proofs that need the mine total, told as a person counts.
//!
//! The obvious mines are taken as found. Then numbers that share no cell are added up. If they need every mine that is
//! left, the other cells are safe. If instead they hold every safe cell that is left, the other cells are mines, and
//! the proof goes on from there by simple steps. Where no such sum exists, the hint can only name the numbers that
//! matter.

use std::collections::{BTreeMap, BTreeSet};

use sapeur_core::{Tile, View};

use super::steps::{Rule, Step, number};
use super::{Premise, Refuter, simple_proof};
use crate::budget::{Budget, Halt};
use crate::count::{Clue, Frontier};
use crate::deduce::{Knowledge, Known, count};
use crate::sort;

/// The most work for finding a sum, and the most cells that one is sought for.
const SUM_BUDGET: u64 = 30_000_000;
const TARGETS: usize = 16;

/// One of the goals, and the steps that prove it safe. `by_numbers` and `by_total` hold all that the numbers prove
/// without and with the total.
pub(super) fn explain(
    view: &View,
    mut knowledge: Knowledge,
    [by_numbers, by_total]: [&Knowledge; 2],
    goals: &[usize],
    budget: &mut Budget,
) -> (usize, Vec<Step>) {
    let found = take_obvious_mines(view, &mut knowledge, by_numbers);
    let mut frontier = Frontier::default();
    frontier.read(&knowledge, None);
    let count = Count { view, knowledge: &knowledge, frontier, goals };
    let sum = budget.lend(SUM_BUDGET, |budget| count.none_left(budget).or_else(|| count.remainder(by_total, budget)));
    let (goal, steps) = sum.unwrap_or_else(|| count.every_arrangement(budget));
    (goal, found.into_iter().chain(steps).collect())
}

/// Marks the mines that one number shows, and those that the player has flagged and the numbers prove.
fn take_obvious_mines(view: &View, knowledge: &mut Knowledge, by_numbers: &Knowledge) -> Option<Step> {
    let grid = knowledge.grid;
    let mut mines = by_numbers.all(Known::Mine);
    mines.retain(|&mine| {
        let is_full = |spot: usize| {
            let state = knowledge.spots[spot];
            state.is_clue() && state.need == count(state.free)
        };
        knowledge.known(mine) == Known::Unknown
            && (view.tile(grid.cell(mine)) == Some(Tile::Flagged) || grid.around(mine, u8::MAX).any(is_full))
    });
    mines.iter().for_each(|&mine| knowledge.mark(mine, true));
    knowledge.clues.retain(|&clue| knowledge.spots[clue].is_clue());
    (!mines.is_empty()).then(|| Step { mines: grid.cells(mines), ..Step::new(Rule::Found, Vec::new()) })
}

struct Count<'a> {
    view: &'a View,
    knowledge: &'a Knowledge,
    frontier: Frontier,
    goals: &'a [usize],
}

impl Count<'_> {
    /// These numbers need all the mines, and that leaves none for the goal.
    fn none_left(&self, budget: &mut Budget) -> Option<(usize, Vec<Step>)> {
        self.targets(self.goals).find_map(|goal| {
            let clues = self.sum(goal, |clue| clue.need, self.knowledge.mines_left as usize, budget).ok()??;
            Some((goal, vec![Step { safe: vec![self.knowledge.grid.cell(goal)], ..self.added(Rule::Total, &clues) }]))
        })
    }

    /// These numbers leave as many mines as there are other cells, and those mines show the goal to be safe.
    fn remainder(&self, by_total: &Knowledge, budget: &mut Budget) -> Option<(usize, Vec<Step>)> {
        let unknown = self.knowledge.all(Known::Unknown);
        let safe_left = unknown.len() - self.knowledge.mines_left as usize;
        let mines = Vec::from_iter(unknown.iter().copied().filter(|&spot| by_total.known(spot) == Known::Mine));
        let proofs = self.targets(&mines).filter_map(|mine| {
            let clues = self.sum(mine, |clue| clue.size - clue.need, safe_left, budget).ok()??;
            budget.spend(20 * self.knowledge.spots.len()).ok()?;
            let covered = sort::distinct(clues.iter().flat_map(|&clue| self.knowledge.free(clue)));
            let others = || unknown.iter().copied().filter(|spot| covered.binary_search(spot).is_err());
            let mut after = self.knowledge.clone();
            others().for_each(|mine| after.mark(mine, true));
            let mut proof = simple_proof(self.view, &after, self.goals, budget)?;
            proof.steps.insert(0, Step { mines: after.grid.cells(others()), ..self.added(Rule::Remainder, &clues) });
            Some((proof.goal, proof.steps))
        });
        proofs.min_by_key(|(_, steps)| steps.len())
    }

    /// No arrangement that fits these numbers and the total has a mine on the goal.
    fn every_arrangement(&self, budget: &mut Budget) -> (usize, Vec<Step>) {
        let (goal, clues) = (self.goals[0], self.knowledge.clues.clone());
        let clues = Refuter::new(self.knowledge, budget).shrink(clues, Premise { mine: Some(goal), total: true });
        (goal, vec![Step { safe: vec![self.knowledge.grid.cell(goal)], ..self.step(Rule::Total, &clues) }])
    }

    fn step(&self, rule: Rule, clues: &[usize]) -> Step {
        let numbers = clues.iter().map(|&clue| number(self.view, self.knowledge, clue)).collect();
        Step { mines_left: Some(self.knowledge.mines_left as usize), ..Step::new(rule, numbers) }
    }

    /// A step that adds up what its numbers need.
    fn added(&self, rule: Rule, clues: &[usize]) -> Step {
        let step = self.step(rule, clues);
        Step { needed: Some(step.numbers.iter().map(|number| usize::from(number.needs)).sum()), ..step }
    }

    /// The first few of those cells, leaving out any that touches the same clues as one before it.
    fn targets(&self, spots: &[usize]) -> impl Iterator<Item = usize> {
        let mut seen = BTreeSet::new();
        let is_clue = |&spot: &usize| self.knowledge.spots[spot].is_clue();
        let clues = move |spot| Vec::from_iter(self.knowledge.grid.around(spot, u8::MAX).filter(is_clue));
        spots.iter().copied().filter(move |&spot| seen.insert(clues(spot))).take(TARGETS)
    }

    /// The spots of the fewest clues that share no cell, do not touch `target`, and are worth `total` together. No set
    /// can be worth more, so this is the best set packing, found by dynamic programming along the frontier.
    fn sum(
        &self,
        target: usize,
        worth: impl Fn(&Clue) -> u8,
        total: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let Frontier { clues, order, .. } = &self.frontier;
        let mut passed = vec![false; clues.len()];
        // The best choice so far, for each set of later clues that it rules out.
        let mut choices = BTreeMap::from([(BTreeSet::new(), Choice::default())]);
        for &index in order {
            passed[index] = true;
            let clue = &clues[index];
            let usable = worth(clue) > 0 && self.knowledge.free(clue.spot).all(|spot| spot != target);
            for (mut blocked, choice) in std::mem::take(&mut choices) {
                budget.spend(400 + 8 * choice.clues.len())?;
                if !blocked.remove(&index) && usable {
                    let later = self.frontier.neighbours(index).filter(|&other| !passed[other]);
                    let clues = [choice.clues.as_slice(), &[clue.spot]].concat();
                    let taken = Choice { worth: choice.worth + usize::from(worth(clue)), clues };
                    taken.offer(&mut choices, blocked.iter().copied().chain(later).collect());
                }
                choice.offer(&mut choices, blocked);
            }
        }
        let mut best = choices.into_values().find(|choice| choice.worth == total).map(|choice| choice.clues);
        best.iter_mut().for_each(|clues| sort::ascending(clues));
        Ok(best)
    }
}

/// Clues that share no cell.
#[derive(Default)]
struct Choice {
    worth: usize,
    clues: Vec<usize>,
}

impl Choice {
    /// Keeps this choice if it is worth more than its rival, or as much with fewer clues.
    fn offer(self, choices: &mut BTreeMap<BTreeSet<usize>, Self>, blocked: BTreeSet<usize>) {
        if choices.get(&blocked).is_none_or(|rival| (self.worth, rival.clues.len()) > (rival.worth, self.clues.len())) {
            choices.insert(blocked, self);
        }
    }
}
