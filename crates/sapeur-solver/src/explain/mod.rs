//! Hints: a wrong flag, or the cell with the simplest proof, or the best guess, and the reason for it.

mod hint;
mod patterns;
mod refute;
mod steps;
mod total;
mod words;

pub use hint::{Highlight, Hint, HintKind};
pub use patterns::{Pattern, PatternName};
pub(crate) use refute::{Premise, Refuter};
use sapeur_core::{Tile, View};
use serde::Serialize;
use steps::Reasoner;
pub use steps::{Number, Rule, Step};

use crate::budget::Budget;
use crate::deduce::{Knowledge, Known};
use crate::{Analysis, Analyzer, SolveError, Solver};

/// How many safe cells are compared for the one whose proof takes the smallest group of numbers.
const COMPARED: usize = 6;

/// An analysis with its hint.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Report {
    /// The analysis.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// The hint, unless the position is finished.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub hint: Option<Hint>,
}

impl Solver {
    /// A flagged cell that is provably safe, or else the safe cell with the simplest proof, or else the guess most
    /// likely to win. A finished position has no hint.
    ///
    /// A position that is too complex to analyse still has a hint if some cell was proved safe.
    pub fn hint(&self, view: &View) -> Result<Option<Hint>, SolveError> {
        Analyzer::new(*self).hint(view)
    }

    /// The analysis and the hint together, if there are both.
    pub fn report(&self, view: &View) -> Result<Report, SolveError> {
        Analyzer::new(*self).report(view)
    }

    /// What [`Self::analyze`] and [`Self::hint`] give, from solving the position once.
    pub fn analyze_and_hint(&self, view: &View) -> (Result<Analysis, SolveError>, Result<Option<Hint>, SolveError>) {
        Analyzer::new(*self).analyze_and_hint(view)
    }
}

impl Analyzer {
    /// What [`Solver::hint`] gives.
    pub fn hint(&mut self, view: &View) -> Result<Option<Hint>, SolveError> {
        self.analyze_and_hint(view).1
    }

    /// What [`Solver::report`] gives.
    pub fn report(&mut self, view: &View) -> Result<Report, SolveError> {
        Ok(Report { analysis: self.analyze(view)?, hint: self.hint_after_analysis(view)? })
    }

    /// What [`Solver::analyze_and_hint`] gives.
    pub fn analyze_and_hint(
        &mut self,
        view: &View,
    ) -> (Result<Analysis, SolveError>, Result<Option<Hint>, SolveError>) {
        let analysis = self.analyze(view);
        let hint = match &analysis {
            Ok(_) => self.hint_after_analysis(view),
            Err(SolveError::TooComplex { safe, .. }) if !safe.is_empty() || view.status().is_over() => {
                self.hint_after_analysis(view)
            }
            Err(error) => Err(error.clone()),
        };
        (analysis, hint)
    }

    /// The hint for the view that was just analysed.
    fn hint_after_analysis(&mut self, view: &View) -> Result<Option<Hint>, SolveError> {
        if view.status().is_over() {
            return Ok(None);
        }
        if !self.knowledge.safe.is_empty() {
            return Ok(Some(self.prove(view)));
        }
        let choice = self.guess()?;
        Ok(Some(Hint::guess(view, self.knowledge.grid.cell(choice.spot), choice.probability, choice.guess)))
    }

    /// The hint for whichever wrong flag, or else whichever safe cell, is simplest to prove.
    fn prove(&mut self, view: &View) -> Hint {
        let (grid, mut goals) = (self.knowledge.grid, self.knowledge.all(Known::Safe));
        let is_flagged = |&spot: &usize| view.tile(grid.cell(spot)) == Some(Tile::Flagged);
        if goals.iter().any(is_flagged) {
            goals.retain(is_flagged);
        }
        // The position as it is shown, before anything is deduced.
        let given = Knowledge::new(view, self.solver.trust_flags);
        let budget = &mut Budget(self.solver.budget);
        let proof = simple_proof(view, &given, &goals, budget).unwrap_or_else(|| {
            let by_numbers = self.without_total(given.clone());
            group_proof(
                view,
                &given,
                goals.iter().copied().filter(|&goal| by_numbers.known(goal) == Known::Safe),
                budget,
            )
            .unwrap_or_else(|| total_proof(view, &given, [&by_numbers, &self.knowledge], &goals, budget))
        });
        let steps = trusted_flags(&given, &proof).into_iter().chain(proof.steps).collect();
        Hint::safe(view, grid.cell(proof.goal), grid.cells(proof.numbers), steps)
    }

    /// All that the numbers prove with no help from the mine total.
    fn without_total(&mut self, mut knowledge: Knowledge) -> Knowledge {
        // What was read before the budget ran out still holds.
        self.counter.read(&mut knowledge, None, &mut Budget(self.solver.budget)).ok();
        self.counter.mark_forced(&mut knowledge);
        knowledge
    }
}

/// Why a cell is safe: numbers that prove it with none to spare, and the steps to tell.
struct Proof {
    goal: usize,
    numbers: Vec<usize>,
    steps: Vec<Step>,
}

impl Proof {
    fn by_numbers(view: &View, refuter: &mut Refuter, goal: usize, numbers: Vec<usize>) -> Self {
        Self { goal, steps: Reasoner::new(refuter.with_only(&numbers).clone()).explain(view, goal), numbers }
    }
}

/// A proof by one or two numbers at a time.
fn simple_proof(view: &View, given: &Knowledge, goals: &[usize], budget: &mut Budget) -> Option<Proof> {
    let (goal, numbers) = Reasoner::new(given.clone()).easiest(goals)?;
    let mut refuter = Refuter::new(given, budget);
    let numbers = refuter.shrink(numbers, Premise { mine: Some(goal), total: false });
    Some(Proof::by_numbers(view, &mut refuter, goal, numbers))
}

/// A proof by a group of numbers, for one of the goals that have one.
fn group_proof(
    view: &View,
    given: &Knowledge,
    goals: impl Iterator<Item = usize>,
    budget: &mut Budget,
) -> Option<Proof> {
    let mut refuter = Refuter::new(given, budget);
    let search = |goal| (goal, refuter.search(goal, Premise { mine: Some(goal), total: false }));
    let (goal, numbers) = goals.take(COMPARED).map(search).min_by_key(|(_, numbers)| numbers.len())?;
    Some(Proof::by_numbers(view, &mut refuter, goal, numbers))
}

/// A proof by the mine total.
fn total_proof(view: &View, given: &Knowledge, proved: [&Knowledge; 2], goals: &[usize], budget: &mut Budget) -> Proof {
    let (goal, steps) = total::explain(view, given.clone(), proved, goals, budget);
    let numbers = Reasoner::new(given.clone()).essentials();
    let numbers = Refuter::new(given, budget).shrink(numbers, Premise { mine: Some(goal), total: true });
    Proof { goal, numbers, steps }
}

/// The step for the trusted flags that a proof rests on: those around its numbers, or all of them if it counts.
fn trusted_flags(given: &Knowledge, proof: &Proof) -> Option<Step> {
    let mut mines = given.all(Known::Mine);
    if proof.steps.iter().all(|step| step.mines_left.is_none()) {
        mines = proof.numbers.iter().flat_map(|&number| given.grid.around(number, u8::MAX)).collect();
        mines.retain(|&spot| given.known(spot) == Known::Mine);
    }
    let mines = given.grid.cells(mines);
    (!mines.is_empty()).then(|| Step { mines, ..Step::new(Rule::Flags, Vec::new()) })
}
