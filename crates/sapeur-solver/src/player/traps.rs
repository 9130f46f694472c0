//! 50/50s: those that are there, and those that may be forming.
//!
//! A *trap* is two sets of cells that could trade their mines with no number changing, provided that every cell which
//! touches more of one set than of the other, a *teller*, is a mine. A layout with a sprung trap is won at most half
//! the time, so to die in it costs only half a game, and a guess inside the trap pays that toll at the same time.

use super::Survey;
use crate::budget::Budget;
use crate::count::Counter;
use crate::grid::Grid;
use crate::position::{Known, Position, count};

/// A trap with less than this chance is ignored, and one with that chance or more is counted exactly.
const NEGLIGIBLE: f64 = 0.002;
const LIKELY: f64 = 0.006;
/// The share of a toll that a guess is credited with. It is under 1 because a later guess may defuse the trap too.
const TOLL: f64 = 0.85;

pub(super) struct Trap {
    /// The cells, alternately of one set and of the other.
    pub(super) cells: Vec<usize>,
    /// The tellers that are not yet known to be mines.
    pub(super) tellers: Vec<usize>,
    /// The chance that it is sprung, if cells were independent.
    chance: f64,
}

pub(super) enum Tolls {
    /// This cell is safe or else in a 50/50 among those, so guessing it now costs nothing.
    Due { spot: usize, cells: Vec<usize> },
    /// For each spot, the factor by which a guess there is worth more than its safety says.
    Possible { bonus: Vec<f64> },
}

/// Counts the layouts in which each likely trap is sprung, and estimates the rest.
pub(super) fn weigh(counter: &mut Counter, position: &Position, survey: &Survey, budget: &mut Budget) -> Tolls {
    let mut traps = find(position, survey, NEGLIGIBLE);
    traps.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    let (mut bonus, mut sprung) = (vec![1.0; position.spots.len()], position.clone());
    for Trap { cells, tellers, chance } in traps {
        let involved = || cells.iter().chain(&tellers);
        let matters = tellers.is_empty() || (chance >= LIKELY && involved().any(|&spot| survey.on_frontier[spot]));
        if !matters || budget.spend(4 * position.spots.len()).is_err() {
            involved().for_each(|&spot| bonus[spot] /= 1.0 - chance / 2.0 * TOLL);
            continue;
        }
        sprung.copy(position);
        tellers.iter().for_each(|&teller| sprung.mark(teller, true));
        cells.iter().enumerate().for_each(|(place, &cell)| sprung.mark(cell, place % 2 == 0));
        let Ok(layouts) = counter.solve(&mut sprung, budget) else { continue };
        // The trap is sprung the other way round in as many layouts again, and half of them all are lost.
        let toll = counter.layouts(layouts).over(survey.layouts).to_f64();
        if tellers.is_empty() && survey.odds[cells[0]] < toll + 1e-9 && (cells.len() == 2 || toll > 0.5 - 1e-9) {
            return Tolls::Due { spot: cells[0], cells };
        }
        let toll = toll * TOLL;
        let odds = counter.spot_odds(&sprung);
        for &spot in &survey.unknown {
            let still_due =
                if cells.contains(&spot) { 0.0 } else { toll * (1.0 - odds[spot]) / (1.0 - survey.odds[spot]) };
            bonus[spot] *= (1.0 - still_due) / (1.0 - toll);
        }
    }
    Tolls::Possible { bonus }
}

/// The pairs, 2×2 blocks and chains that may be traps, if the rough chance of that is at least `least`.
pub(super) fn find(position: &Position, survey: &Survey, least: f64) -> Vec<Trap> {
    let Survey { unknown, odds, .. } = survey;
    let (grid, row) = (position.grid, position.grid.stride);
    let as_teller = |spot: usize| match position.known(spot) {
        Known::Unknown | Known::Mine => odds[spot],
        Known::Blank => 1.0,
        Known::Open | Known::Safe => 0.0,
    };
    let mut traps = Vec::new();
    let mut consider = |cells: &[usize], tellers: &[isize], origin: usize, alternate: f64| {
        let tellers = tellers.iter().map(|&step| origin.wrapping_add_signed(step));
        let chance = tellers
            .clone()
            .try_fold(alternate, |chance, spot| Some(chance * as_teller(spot)).filter(|&chance| chance >= least));
        traps.extend(chance.map(|chance| {
            let tellers = tellers.filter(|&spot| position.known(spot) == Known::Unknown).collect();
            Trap { cells: cells.iter().map(|step| origin + step).collect(), tellers, chance }
        }));
    };
    for shape in [&[0, 1][..], &[0, row], &[0, 1, row + 1, row]] {
        let tellers = tellers(grid, shape);
        for &origin in unknown.iter().filter(|&&origin| position.spots[origin].free != 0) {
            if shape.iter().all(|step| position.known(origin + step) == Known::Unknown) {
                let mine = shape.iter().map(|step| odds[origin + step]).fold(1.0, f64::min);
                let one = mine * (1.0 - mine);
                consider(shape, &tellers, origin, if shape.len() == 2 { 2.0 * one } else { 2.0 * one * one });
            }
        }
    }
    for chain in chains(position) {
        consider(&chain, &tellers(grid, &chain), 0, 1.0);
    }
    traps
}

/// The places that touch more of one of the two sets, leaving out the cells themselves.
fn tellers(grid: Grid, cells: &[usize]) -> Vec<isize> {
    let signed = cells.iter().zip([1, -1].into_iter().cycle());
    let mut touches: Vec<(isize, i8)> =
        signed.flat_map(|(&cell, sign)| grid.steps.map(|step| (cell as isize + step, sign))).collect();
    touches.sort_unstable();
    let places = touches.chunk_by(|one, other| one.0 == other.0);
    let uneven = places.filter(|touches| touches.iter().map(|touch| touch.1).sum::<i8>() != 0);
    uneven.map(|touches| touches[0].0).filter(|&place| !cells.contains(&(place as usize))).collect()
}

/// Runs of four or more cells that clues with two cells each force to alternate, with as many in one set as the other.
fn chains(position: &Position) -> Vec<Vec<usize>> {
    let links = position.clues.iter().filter(|&&clue| count(position.spots[clue].free) == 2);
    let mut links: Vec<[usize; 2]> =
        links.filter_map(|&clue| Vec::from_iter(position.free(clue)).try_into().ok()).collect();
    let mut chains = Vec::new();
    while let Some(first) = links.pop() {
        let mut sets = first.map(|cell| vec![cell]);
        let side = |sets: &[Vec<usize>; 2], cell| sets.iter().position(|set| set.contains(&cell));
        while let Some(place) = links.iter().position(|link| link.iter().any(|&cell| side(&sets, cell).is_some())) {
            let [one, other] = links.swap_remove(place);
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
