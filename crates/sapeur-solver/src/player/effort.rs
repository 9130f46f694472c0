//! Spending more time on one guess: a wider endgame search, or else playing the close candidates out.

use sapeur_core::{Cell, Random};
use serde::Serialize;

use super::deal::Deal;
use super::endgame::Endgame;
use super::estimate::Estimate;
use super::playout::Playouts;
use super::{Choice, Guess, Player, Survey, Why};
use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::deduce::Knowledge;
use crate::{Solver, sort};

/// The work that each unit of effort allows the endgame search, and then the playouts.
const WORK: u64 = 1_000_000_000;
/// The layouts that it allows an endgame, and the most that any may have.
const ENDGAME_LAYOUTS: u32 = 100_000;
const MOST_ENDGAME_LAYOUTS: u32 = 2_000_000;
/// With fewer deals than this, an interval would mean little, so there is no estimate.
const FEWEST_DEALS: u64 = 30;

/// A cell worth guessing, and the chance of winning the game by it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Candidate {
    /// Where it is.
    #[serde(flatten)]
    pub cell: Cell,
    /// Its chance of being a mine.
    pub probability: f64,
    /// The chance of winning the game by it.
    pub win_chance: f64,
    /// Whether that is the exact chance with best play. If not, it is an estimate from games played out.
    pub exact: bool,
    /// An estimate's 95% interval.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub interval95: Option<[f64; 2]>,
    /// The games that an estimate comes from.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub games: Option<u64>,
}

impl Player {
    /// The guess that this much more effort finds, with its candidates. It is `None` if the effort is too little.
    pub(crate) fn deliberate(&self, counter: &mut Counter, knowledge: &mut Knowledge, effort: u8) -> Option<Choice> {
        let [mut counting, mut searching] = [Solver::BUDGET; 2].map(Budget);
        let choice = self.with(self.tuning.wide()).guess(counter, knowledge, &mut counting, &mut searching).ok()?;
        let survey = Survey::new(counter, knowledge, &mut counting).ok()?;
        let (why, candidates) = match search(knowledge, &survey, &choice, effort) {
            Ok(candidates) => (Why::Endgame, candidates),
            Err(_) => {
                let estimates = self.play_out(knowledge, &choice, effort, &mut Random::from_seed(0))?;
                let candidate = |index: usize| estimated(knowledge, &survey, choice.close[index].0, estimates[index]);
                (Why::PlayedOut, self.ranking(&choice, &estimates).into_iter().map(candidate).collect())
            }
        };
        let Candidate { cell, probability, win_chance, exact, .. } = *candidates.first()?;
        let guess =
            Guess { win_chance: exact.then_some(win_chance), candidates, ..Guess::new(why, choice.guess.safest) };
        Some(Choice { spot: knowledge.grid.spot(cell), probability, guess, close: choice.close })
    }

    /// Each close guess's chance of winning, from as many deals as the effort covers.
    pub(super) fn play_out(
        &self,
        knowledge: &mut Knowledge,
        choice: &Choice,
        effort: u8,
        random: &mut Random,
    ) -> Option<Vec<Estimate>> {
        let (quick, budget) = (self.with(self.tuning.quick()), &mut Budget(u64::from(effort) * WORK));
        let mut playouts = Playouts::new(&quick);
        let odds = Survey::new(&mut playouts.counter, knowledge, budget).ok()?.odds;
        let mut scores = || -> Result<Vec<f64>, Halt> {
            let deal = Deal::new(&mut playouts.counter, knowledge, random, budget)?;
            let score = |spot| Ok((1.0 - odds[spot]) * playouts.play(knowledge, spot, &deal, budget)?.1);
            choice.close.iter().map(|&(spot, _)| spot).map(score).collect()
        };
        let mut estimates = vec![Estimate::default(); choice.close.len()];
        while let Ok(scores) = scores() {
            estimates.iter_mut().zip(scores).for_each(|(estimate, score)| estimate.add(score));
        }
        (estimates.first()?.samples() >= FEWEST_DEALS).then_some(estimates)
    }

    /// The indices of the close guesses, best first. A few games tell less than the look-ahead does, so its scores
    /// count as so many games more.
    pub(super) fn ranking(&self, choice: &Choice, estimates: &[Estimate]) -> Vec<usize> {
        let weight = self.tuning.look_ahead_games * estimates[0].mean() / choice.close[0].1;
        let wins =
            |index: usize| estimates[index].mean() * estimates[index].samples() as f64 + weight * choice.close[index].1;
        let mut ranking = Vec::from_iter(0..estimates.len());
        sort::by(&mut ranking, |&one, &other| wins(other).total_cmp(&wins(one)));
        ranking
    }
}

/// The exact chances of the best guess, and of as many of the close ones as the work covers, best first.
fn search(knowledge: &Knowledge, survey: &Survey, choice: &Choice, effort: u8) -> Result<Vec<Candidate>, Halt> {
    let (layouts, budget) = (u32::from(effort) * ENDGAME_LAYOUTS, &mut Budget(u64::from(effort) * WORK));
    let mut endgame = Endgame::new(knowledge, survey, layouts.min(MOST_ENDGAME_LAYOUTS), budget)?;
    let best = endgame.best_guess()?;
    let others = choice.close.iter().map(|&(spot, _)| spot).filter(|&spot| spot != best.0);
    let chances = [best].into_iter().chain(others.map_while(|spot| Some((spot, endgame.win_chance(spot).ok()?))));
    let mut candidates = Vec::from_iter(chances.map(|(spot, chance)| exact(knowledge, survey, spot, chance)));
    sort::by(&mut candidates, |one, other| other.win_chance.total_cmp(&one.win_chance));
    Ok(candidates)
}

fn exact(knowledge: &Knowledge, survey: &Survey, spot: usize, win_chance: f64) -> Candidate {
    let (cell, probability) = (knowledge.grid.cell(spot), survey.odds[spot]);
    Candidate { cell, probability, win_chance, exact: true, interval95: None, games: None }
}

fn estimated(knowledge: &Knowledge, survey: &Survey, spot: usize, estimate: Estimate) -> Candidate {
    let interval = [-1.0, 1.0].map(|side| (estimate.mean() + side * estimate.margin()).clamp(0.0, 1.0));
    let (interval95, games) = (Some(interval), Some(estimate.samples()));
    Candidate { exact: false, interval95, games, ..exact(knowledge, survey, spot, estimate.mean()) }
}
