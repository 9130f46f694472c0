//! Scoring a guess by the positions that it could lead to.
//!
//! One count with a *probe* on a cell gives the exact odds after each number that it could show, and the network judges
//! each. The few guesses that come out close to the best are then followed one click further.

use super::features::{Describer, Features};
use super::tuning::{CLEAR_WEIGHT, FRONTIER_CLEAR};
use super::{Player, Survey};
use crate::budget::{Budget, Halt};
use crate::count::{Counter, Wide};
use crate::deduce::{Knowledge, Known, count};
use crate::sort;

/// A cell to open and what it could show.
#[derive(Clone)]
pub(super) struct Prospect {
    pub(super) spot: usize,
    /// In proportion to the chance of winning by it.
    pub(super) score: f64,
    branches: Vec<Branch>,
    /// Cells that are safe if this one is.
    frees: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Branch {
    number: u8,
    /// Given that the cell is safe.
    chance: f64,
    /// The network's value of the position then.
    value: f64,
    /// Its safe cells that may tell something.
    leads: usize,
    /// Whether any of its cells is safe.
    progress: bool,
}

impl Prospect {
    fn mean(&self, of: impl Fn(&Branch) -> f64) -> f64 {
        self.branches.iter().map(|branch| branch.chance * of(branch)).sum()
    }

    /// The chance that it proves another cell safe, given that it is safe itself.
    pub(super) fn progress(&self) -> f64 {
        self.mean(|branch| f64::from(branch.progress)).min(1.0)
    }
}

pub(super) struct LookAhead<'a> {
    player: &'a Player,
    counter: &'a mut Counter,
    survey: &'a Survey,
    /// What each guess gains by heading off 50/50s.
    bonus: &'a [f64],
    budget: &'a mut Budget,
    describer: Describer<'a>,
    trial: Knowledge,
    /// The mean value after the first guess tried. All others are measured against it.
    baseline: Option<f64>,
}

impl<'a> LookAhead<'a> {
    pub(super) fn new(
        player: &'a Player,
        counter: &'a mut Counter,
        knowledge: &Knowledge,
        survey: &'a Survey,
        bonus: &'a [f64],
        budget: &'a mut Budget,
    ) -> Self {
        let describer = Describer::new(knowledge, survey, bonus);
        Self { player, counter, survey, bonus, budget, describer, trial: knowledge.clone(), baseline: None }
    }

    /// The best guess that the budget covers, and then those close to it. There are none if all are dead.
    pub(super) fn best_guesses(&mut self, knowledge: &Knowledge) -> Vec<Prospect> {
        let (odds, tuning, prospects) = (&self.survey.odds, &self.player.tuning, self.prospects(knowledge));
        let Some(best) = prospects.first() else { return prospects };
        let close = prospects.iter().take_while(|prospect| prospect.score > best.score - tuning.close);
        let mut close = Vec::from_iter(close.take(tuning.followed).cloned());
        if close.len() > 1 && close.iter_mut().try_for_each(|prospect| self.follow(knowledge, prospect)).is_ok() {
            rank(&mut close);
        }
        // A safer cell that would be opened next in any case costs nothing to open first.
        let Prospect { spot, score, ref frees, .. } = close[0];
        let goes_first = |other: &Prospect| frees.contains(&other.spot) && odds[other.spot] < odds[spot] - 1e-9;
        if let Some(first) = prospects.into_iter().find(goes_first) {
            close.retain(|other| other.spot != first.spot);
            close.insert(0, Prospect { score, ..first });
        }
        close
    }

    /// The live guesses that the budget covers, best first by one click. Of those that score alike, only one is kept.
    pub(super) fn prospects(&mut self, knowledge: &Knowledge) -> Vec<Prospect> {
        let (odds, tuning) = (&self.survey.odds, &self.player.tuning);
        let room = [tuning.first_frontier, tuning.first_interior];
        let candidates = self.candidates(knowledge, odds, &self.survey.on_frontier, room);
        let probed = candidates.into_iter().map_while(|spot| self.probe(knowledge, odds, spot, 1.0).ok());
        let mut prospects = Vec::from_iter(probed.flatten());
        rank(&mut prospects);
        prospects.dedup_by(|one, other| (one.score - other.score).abs() < 1e-7);
        prospects
    }

    /// A cell's safety, with its credit for heading off 50/50s.
    pub(super) fn worth(&self, odds: &[f64], spot: usize) -> f64 {
        if odds[spot] == 0.0 { 1.0 } else { (1.0 - odds[spot]) * self.bonus[spot] }
    }

    fn score(&self, odds: &[f64], prospect: &Prospect) -> f64 {
        self.worth(odds, prospect.spot) * (1.0 + prospect.mean(|branch| branch.value) - self.baseline.unwrap_or(0.0))
    }

    /// The likeliest guesses, safest first: so many of the frontier, and so many of the interior.
    fn candidates(&self, knowledge: &Knowledge, odds: &[f64], on_frontier: &[bool], room: [usize; 2]) -> Vec<usize> {
        let unknown = self.survey.unknown.iter().copied().filter(|&spot| knowledge.known(spot) == Known::Unknown);
        let least =
            self.player.tuning.nearly_safest * unknown.clone().map(|spot| self.worth(odds, spot)).fold(0.0, f64::max);
        let mut ranked: [Vec<(f64, usize)>; 2] = Default::default();
        for spot in unknown.filter(|&spot| self.worth(odds, spot) >= least) {
            // A cell tells the most when it has few neighbours that nothing is known about.
            let (mut clear, mut remote) = (1.0, !on_frontier[spot]);
            for near in knowledge.free(spot) {
                clear *= if on_frontier[near] { FRONTIER_CLEAR } else { 1.0 - odds[near] };
                remote &= !on_frontier[near];
            }
            let (rank, kind) = (self.worth(odds, spot) * (1.0 + CLEAR_WEIGHT * clear), usize::from(!on_frontier[spot]));
            let index = ranked[kind].partition_point(|other| other.0 >= rank);
            let has_twin = remote && ranked[kind][..index].last().is_some_and(|other| other.0 == rank);
            if index < room[kind] && !has_twin {
                ranked[kind].insert(index, (rank, spot));
                ranked[kind].truncate(room[kind]);
            }
        }
        let mut spots: Vec<usize> = ranked.iter().flatten().map(|&(_, spot)| spot).collect();
        sort::by(&mut spots, |&one, &other| self.worth(odds, other).total_cmp(&self.worth(odds, one)));
        spots
    }

    /// Calls `visit` with each number that a cell could show, its chance, and the features of the position then. It does
    /// not for a dead cell. `chance` is that of reaching the position.
    pub(super) fn cases(
        &mut self,
        knowledge: &Knowledge,
        spot: usize,
        chance: f64,
        mut visit: impl FnMut(u8, f64, &Features),
    ) -> Result<(), Halt> {
        let Self { counter, trial, budget, describer, .. } = self;
        budget.spend(knowledge.spots.len())?;
        trial.copy(knowledge);
        trial.mark(spot, false);
        counter.read(trial, Some(spot), budget)?;
        trial.safe.retain(|&safe| safe != spot);
        counter.count(budget)?;
        let cases = counter.cases.clone();
        if cases.len() == 1 {
            return Ok(());
        }
        let all = cases.iter().fold(Wide::ZERO, |all, case| all + case.weight);
        describer.prepare(trial);
        for case in cases {
            counter.odds(case, budget)?;
            let share = case.weight.over(all).to_f64();
            describer.describe(counter, trial, spot, chance * share);
            budget.spend(100 * describer.features.doubtful.len())?;
            visit((case.mines as i8 - trial.spots[spot].need) as u8, share, &describer.features);
        }
        Ok(())
    }

    /// Judges each number that a cell could show, unless it is dead.
    fn probe(
        &mut self,
        knowledge: &Knowledge,
        odds: &[f64],
        spot: usize,
        chance: f64,
    ) -> Result<Option<Prospect>, Halt> {
        let (network, mut branches) = (&self.player.network, Vec::new());
        self.cases(knowledge, spot, chance, |number, chance, features| {
            let value = network.value(&network.activations(features));
            branches.push(Branch { number, chance, value, leads: features.safe.len(), progress: features.progress });
        })?;
        if branches.is_empty() {
            return Ok(None);
        }
        let mut prospect = Prospect { spot, score: 0.0, branches, frees: self.trial.safe.clone() };
        self.baseline.get_or_insert_with(|| prospect.mean(|branch| branch.value));
        prospect.score = self.score(odds, &prospect);
        Ok(Some(prospect))
    }

    /// Judges the cases of a guess again, each by the best click after it.
    fn follow(&mut self, knowledge: &Knowledge, prospect: &mut Prospect) -> Result<(), Halt> {
        let (mut next, tuning) = (knowledge.clone(), &self.player.tuning);
        for Branch { number, chance, value, leads, .. } in &mut prospect.branches {
            if *chance > tuning.rare && *leads <= tuning.many_leads {
                self.budget.spend(10 * knowledge.spots.len())?;
                next.copy(knowledge);
                next.open(prospect.spot, *number);
                if let Some(score) = self.best_score(&mut next, *chance)? {
                    *value += tuning.trust * (score - 1.0 + self.baseline.unwrap_or(0.0) - tuning.drift - *value);
                }
            }
        }
        prospect.score = self.score(&self.survey.odds, prospect);
        Ok(())
    }

    /// The score of the most hemmed-in safe cell that tells anything, or else that of the best guess.
    fn best_score(&mut self, knowledge: &mut Knowledge, chance: f64) -> Result<Option<f64>, Halt> {
        self.counter.solve(knowledge, self.budget)?;
        let (odds, on_frontier) = (self.counter.spot_odds(knowledge), self.counter.on_frontier(knowledge));
        let mut safe = knowledge.safe.clone();
        safe.retain(|&spot| knowledge.spots[spot].free != 0);
        sort::by_key(&mut safe, |&spot| count(knowledge.spots[spot].free));
        for spot in safe {
            if let Some(prospect) = self.probe(knowledge, &odds, spot, chance)? {
                return Ok(Some(prospect.score));
            }
        }
        let (mut scores, tuning) = (Vec::new(), &self.player.tuning);
        for spot in self.candidates(knowledge, &odds, &on_frontier, [tuning.second_frontier, tuning.second_interior]) {
            scores.extend(self.probe(knowledge, &odds, spot, chance)?.map(|prospect| prospect.score));
        }
        Ok(scores.into_iter().reduce(f64::max))
    }
}

fn rank(prospects: &mut [Prospect]) {
    sort::by(prospects, |one, other| other.score.total_cmp(&one.score));
}
