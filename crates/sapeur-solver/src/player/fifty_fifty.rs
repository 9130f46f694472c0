//! 50/50s: those that are there, and those that may be forming.
//!
//! A 50/50 is two sets of cells that could trade their mines with no number changing. A cell that touches more of one
//! set than of the other, a *decider*, would tell them apart, so the 50/50 is *real* only in the layouts where every
//! decider is a mine. At most half of those layouts are won whatever the player does. To hit a mine in one of them
//! therefore costs only half a game, and a guess inside the 50/50 takes a risk that would have come anyway.

use super::{Survey, Tuning};
use crate::budget::Budget;
use crate::count::Counter;
use crate::deduce::{Knowledge, Known, count};
use crate::grid::Grid;
use crate::sort;

pub(super) struct FiftyFifty {
    /// The cells, alternately of one set and of the other.
    pub(super) cells: Vec<usize>,
    /// The deciders that are not yet known to be mines.
    pub(super) deciders: Vec<usize>,
    /// The chance that it is real, if cells were independent.
    chance: f64,
}

pub(super) enum Assessment {
    /// This cell is safe or else in a 50/50 among those, so guessing it now costs nothing.
    Unavoidable { spot: usize, cells: Vec<usize> },
    /// For each spot, the factor by which a guess there is worth more than its safety says.
    Possible { bonus: Vec<f64> },
}

/// Counts the layouts in which each likely 50/50 is real, and estimates the rest.
pub(super) fn weigh(
    counter: &mut Counter,
    knowledge: &Knowledge,
    survey: &Survey,
    tuning: &Tuning,
    budget: &mut Budget,
) -> Assessment {
    let mut fifty_fifties = find(knowledge, survey, tuning.negligible);
    sort::by(&mut fifty_fifties, |one, other| other.chance.total_cmp(&one.chance));
    let (mut bonus, mut trial) = (vec![1.0; knowledge.spots.len()], knowledge.clone());
    for FiftyFifty { cells, deciders, chance } in fifty_fifties {
        let involved = || cells.iter().chain(&deciders);
        let matters =
            deciders.is_empty() || (chance >= tuning.likely && involved().any(|&spot| survey.on_frontier[spot]));
        if !matters || budget.spend(4 * knowledge.spots.len()).is_err() {
            involved().for_each(|&spot| bonus[spot] /= 1.0 - chance / 2.0 * tuning.credit);
            continue;
        }
        trial.copy(knowledge);
        deciders.iter().for_each(|&decider| trial.mark(decider, true));
        cells.iter().enumerate().for_each(|(index, &cell)| trial.mark(cell, index % 2 == 0));
        let Ok(layouts) = counter.solve(&mut trial, budget) else { continue };
        // The mines lie the other way round in as many layouts again, and half of them all are lost.
        let loss = counter.layouts(layouts).over(survey.layouts).to_f64();
        if deciders.is_empty() && survey.odds[cells[0]] < loss + 1e-9 && (cells.len() == 2 || loss > 0.5 - 1e-9) {
            return Assessment::Unavoidable { spot: cells[0], cells };
        }
        let loss = loss * tuning.credit;
        let odds = counter.spot_odds(&trial);
        for &spot in &survey.unknown {
            let still_lost =
                if cells.contains(&spot) { 0.0 } else { loss * (1.0 - odds[spot]) / (1.0 - survey.odds[spot]) };
            bonus[spot] *= (1.0 - still_lost) / (1.0 - loss);
        }
    }
    Assessment::Possible { bonus }
}

/// The pairs, 2×2 blocks and chains that may be 50/50s, if the rough chance of that is at least `least`.
pub(super) fn find(knowledge: &Knowledge, survey: &Survey, least: f64) -> Vec<FiftyFifty> {
    let Survey { unknown, odds, .. } = survey;
    let (grid, row) = (knowledge.grid, knowledge.grid.stride);
    let as_decider = |spot: usize| match knowledge.known(spot) {
        Known::Unknown | Known::Mine => odds[spot],
        Known::Blank => 1.0,
        Known::Open | Known::Safe => 0.0,
    };
    let mut fifty_fifties = Vec::new();
    let mut consider = |cells: &[usize], deciders: &[isize], origin: usize, alternate: f64| {
        let deciders = deciders.iter().map(|&step| origin.wrapping_add_signed(step));
        let chance = deciders
            .clone()
            .try_fold(alternate, |chance, spot| Some(chance * as_decider(spot)).filter(|&chance| chance >= least));
        fifty_fifties.extend(chance.map(|chance| {
            let deciders = deciders.filter(|&spot| knowledge.known(spot) == Known::Unknown).collect();
            FiftyFifty { cells: cells.iter().map(|step| origin + step).collect(), deciders, chance }
        }));
    };
    for shape in [&[0, 1][..], &[0, row], &[0, 1, row + 1, row]] {
        let deciders = deciders(grid, shape);
        for &origin in unknown.iter().filter(|&&origin| knowledge.spots[origin].free != 0) {
            if shape.iter().all(|step| knowledge.known(origin + step) == Known::Unknown) {
                let mine = shape.iter().map(|step| odds[origin + step]).fold(1.0, f64::min);
                let one = mine * (1.0 - mine);
                consider(shape, &deciders, origin, if shape.len() == 2 { 2.0 * one } else { 2.0 * one * one });
            }
        }
    }
    for chain in chains(knowledge) {
        consider(&chain, &deciders(grid, &chain), 0, 1.0);
    }
    fifty_fifties
}

/// The spots that touch more of one of the two sets, leaving out the cells themselves.
fn deciders(grid: Grid, cells: &[usize]) -> Vec<isize> {
    let signed = cells.iter().zip([1, -1].into_iter().cycle());
    let mut touches: Vec<(isize, i8)> =
        signed.flat_map(|(&cell, sign)| grid.steps.map(|step| (cell as isize + step, sign))).collect();
    sort::ascending(&mut touches);
    let by_spot = touches.chunk_by(|one, other| one.0 == other.0);
    let uneven = by_spot.filter(|touches| touches.iter().map(|touch| touch.1).sum::<i8>() != 0);
    uneven.map(|touches| touches[0].0).filter(|&spot| !cells.contains(&(spot as usize))).collect()
}

/// Runs of four or more cells that clues with two cells each force to alternate, with as many in one set as the other.
fn chains(knowledge: &Knowledge) -> Vec<Vec<usize>> {
    let links = knowledge.clues.iter().filter(|&&clue| count(knowledge.spots[clue].free) == 2);
    let mut links: Vec<[usize; 2]> =
        links.filter_map(|&clue| Vec::from_iter(knowledge.free(clue)).try_into().ok()).collect();
    let mut chains = Vec::new();
    while let Some(first) = links.pop() {
        let mut sets = first.map(|cell| vec![cell]);
        let side = |sets: &[Vec<usize>; 2], cell| sets.iter().position(|set| set.contains(&cell));
        while let Some(index) = links.iter().position(|link| link.iter().any(|&cell| side(&sets, cell).is_some())) {
            let [one, other] = links.swap_remove(index);
            match (side(&sets, one), side(&sets, other)) {
                (Some(set), None) => sets[1 - set].push(other),
                (None, Some(set)) => sets[1 - set].push(one),
                _ => {}
            }
        }
        if sets[0].len() == sets[1].len() && sets[0].len() > 1 {
            chains.push(sets[0].iter().zip(&sets[1]).flat_map(|(&one, &other)| [one, other]).collect());
        }
    }
    chains
}
