//! The [`Solver`], and what it finds in a position: every safe cell, every mine, and each cell's odds.

use std::fmt;

use sapeur_core::{Cell, Size, Tile, View};
use serde::{Serialize, Serializer};

use crate::SolveError;
use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::deduce::{Knowledge, Known};
use crate::explain::{Premise, Refuter};

/// The settings for analyses and hints. The same settings and view always give the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solver {
    /// Whether flags are taken to be mines. By default they are opinions, and count as closed cells.
    pub trust_flags: bool,
    /// The most work for one answer, in steps that each take roughly a nanosecond and at most about a byte.
    pub budget: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self { trust_flags: false, budget: Self::BUDGET }
    }
}

/// Everything that follows from a position, given that all the layouts that fit it are equally likely.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Analysis {
    /// Each cell's chance of being a mine, row by row; null where the cell is open.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Option<f64>>>))]
    probability: Odds,
    /// The closed cells that are safe in every layout, in reading order.
    pub safe: Vec<Cell>,
    /// The cells that are mines in every layout, in reading order.
    pub mines: Vec<Cell>,
    /// The safe cells that carry a flag, in reading order.
    pub wrong_flags: Vec<Cell>,
}

impl Analysis {
    /// From each cell's odds in reading order.
    pub(crate) fn new(size: Size, odds: Vec<f64>, safe: Vec<Cell>, mines: Vec<Cell>) -> Self {
        Self { probability: Odds { size, cells: odds }, safe, mines, wrong_flags: Vec::new() }
    }

    /// The chance that a closed cell is a mine. It is 0 or 1 only when that is certain.
    pub fn probability(&self, cell: Cell) -> Option<f64> {
        let Odds { size, cells } = &self.probability;
        Some(cells[size.index(cell)?]).filter(|odds| !odds.is_nan())
    }

    /// Every cell's chance of being a mine, row by row; NaN where the cell is open.
    pub fn probabilities(&self) -> &[f64] {
        &self.probability.cells
    }
}

#[derive(Clone, Debug)]
struct Odds {
    size: Size,
    cells: Vec<f64>,
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells.chunks(self.size.width()).map(Row))
    }
}

struct Row<'a>(&'a [f64]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&odds| (!odds.is_nan()).then_some(odds)))
    }
}

impl Solver {
    /// The default budget.
    pub const BUDGET: u64 = 400_000_000;

    /// Every provably safe cell, every provable mine, and each cell's exact probability.
    pub fn analyze(&self, view: &View) -> Result<Analysis, SolveError> {
        Analyzer::new(*self).analyze(view)
    }

    /// An analyzer that spends about a second on a guess for each unit of effort, and gives its
    /// [candidates](crate::Guess::candidates). With 0 it gives this solver's answers.
    ///
    /// ```
    /// use sapeur_core::View;
    /// use sapeur_solver::Solver;
    ///
    /// let view = View::from_rows(2, &["1..", "...", "..."])?;
    /// let guess = Solver::default().with_effort(1).hint(&view)?.and_then(|hint| hint.guess).ok_or("no guess")?;
    /// assert!(guess.candidates[0].exact && guess.candidates[0].win_chance >= guess.candidates[1].win_chance);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_effort(self, effort: u8) -> Analyzer {
        Analyzer { effort, ..Analyzer::new(self) }
    }
}

/// A [`Solver`] that keeps its working memory from one position to the next, for callers that solve many.
///
/// Its answers are the solver's, whatever it solved before. It holds as much memory as its hardest position needed.
///
/// ```
/// use sapeur_core::View;
/// use sapeur_solver::{Analyzer, Solver};
///
/// let mut analyzer = Analyzer::new(Solver::default());
/// let odds = analyzer.probabilities(&View::from_rows(1, &[".1.."])?)?;
/// assert!(odds[0] == 0.5 && odds[1].is_nan() && odds[3] == 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Analyzer {
    pub(crate) solver: Solver,
    pub(crate) effort: u8,
    /// What was proved in the last position.
    pub(crate) knowledge: Knowledge,
    pub(crate) counter: Counter,
    odds: Vec<f64>,
}

impl Analyzer {
    /// One with those settings.
    pub fn new(solver: Solver) -> Self {
        Self { solver, ..Self::default() }
    }

    /// Every cell's exact chance of being a mine, row by row; NaN where the cell is open.
    pub fn probabilities(&mut self, view: &View) -> Result<&[f64], SolveError> {
        let mut budget = Budget(self.solver.budget);
        self.knowledge.read(view, self.solver.trust_flags);
        self.counter.solve(&mut self.knowledge, &mut budget).map_err(|halt| self.error(view, halt, &mut budget))?;
        self.counter.write_odds(&self.knowledge, &mut self.odds);
        self.knowledge.grid.remove_margin(&mut self.odds);
        Ok(&self.odds)
    }

    /// What [`Solver::analyze`] gives.
    pub fn analyze(&mut self, view: &View) -> Result<Analysis, SolveError> {
        self.probabilities(view)?;
        let (safe, mines) = self.proved();
        let wrong_flags = safe.iter().copied().filter(|&cell| view.tile(cell) == Some(Tile::Flagged)).collect();
        Ok(Analysis { wrong_flags, ..Analysis::new(view.size(), std::mem::take(&mut self.odds), safe, mines) })
    }

    /// The safe cells and the mines, in reading order.
    fn proved(&self) -> (Vec<Cell>, Vec<Cell>) {
        let Knowledge { grid, safe, .. } = &self.knowledge;
        let mines = self.knowledge.all(Known::Mine).into_iter().map(|spot| grid.cell(spot));
        (grid.cells(safe.iter().copied()), mines.collect())
    }

    pub(crate) fn too_complex(&self) -> SolveError {
        let (safe, mines) = self.proved();
        SolveError::TooComplex { safe, mines }
    }

    fn error(&self, view: &View, halt: Halt, budget: &mut Budget) -> SolveError {
        match halt {
            Halt::TooComplex => self.too_complex(),
            Halt::Total => SolveError::MineTotal { mines: view.mines() },
            Halt::Conflict(spot) => {
                let mut refuter = Refuter::new(&Knowledge::new(view, self.solver.trust_flags), budget);
                SolveError::Conflict { numbers: self.knowledge.grid.cells(refuter.search(spot, Premise::default())) }
            }
        }
    }
}

impl fmt::Debug for Analyzer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyzer").field("solver", &self.solver).field("effort", &self.effort).finish_non_exhaustive()
    }
}
