//! The solver's calls that need no game.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numpy::{PyArrayDyn, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sapeur_agents::{in_threads, observation};
use sapeur_bindings::{Failure, Request, language, localised_hint, to_json};
use sapeur_core::{Cell, SetupError, Size, View};
use sapeur_solver::{Analyzer, LayError, Solver, Tally};

use crate::calls::{Abandoned, LONG_CELLS, array, raise, raise_in, run};

/// A batch of no more cells than this is not worth a thread of its own.
const SHORT_BATCH_CELLS: usize = 5000;

#[pyclass(frozen, module = "sapeur._native")]
pub struct Analysis {
    #[pyo3(get)]
    probability: Py<PyArrayDyn<f64>>,
    found: sapeur_solver::Analysis,
}

impl Analysis {
    pub fn new(py: Python, found: sapeur_solver::Analysis, size: Size) -> PyResult<Self> {
        let probability = array(py, found.probabilities().to_vec(), &[size.height(), size.width()])?.unbind();
        Ok(Self { probability, found })
    }
}

#[pymethods]
impl Analysis {
    /// The safe cells, the mines and the wrong flags.
    fn cells(&self) -> [Vec<(usize, usize)>; 3] {
        let pairs = |cells: &Vec<Cell>| cells.iter().map(|cell| (cell.y, cell.x)).collect();
        [&self.found.safe, &self.found.mines, &self.found.wrong_flags].map(pairs)
    }
}

fn mine_total(mines: i64) -> Result<usize, Failure> {
    usize::try_from(mines).map_err(|_| Failure::invalid("mines", "it is negative"))
}

fn view(rows: &Bound<PyAny>, mines: i64) -> Result<View, Failure> {
    let advice = "expected a list of strings; `parse` reads a text, and `probabilities` takes an array";
    let rows: Vec<PyBackedStr> = rows.extract().map_err(|_| Failure::invalid("rows", advice))?;
    View::from_rows(mine_total(mines)?, &rows).map_err(|error| Failure::invalid("rows", error))
}

#[pyfunction]
pub fn analyze(py: Python, rows: &Bound<PyAny>, mines: i64, trust_flags: bool) -> PyResult<Analysis> {
    let (view, solver) = (view(rows, mines).map_err(raise)?, Solver { trust_flags, ..Solver::default() });
    let size = view.size();
    Analysis::new(py, run(py, size.area() > LONG_CELLS, move |_| solver.analyze(&view))?.map_err(raise)?, size)
}

#[pyfunction]
pub fn hint(py: Python, rows: &Bound<PyAny>, mines: i64, trust_flags: bool, effort: u8, tag: &str) -> PyResult<String> {
    let (language, solver) = (language(tag).map_err(raise)?, Solver { trust_flags, ..Solver::default() });
    let view = view(rows, mines).map_err(|failure| raise_in(language, failure))?;
    let hint = run(py, effort > 0 || view.size().area() > LONG_CELLS, move |_| solver.with_effort(effort).hint(&view))?;
    Ok(to_json(&hint.map_err(|error| raise_in(language, error))?.map(|hint| localised_hint(hint, language))))
}

#[pyfunction]
pub fn probabilities<'py>(
    py: Python<'py>,
    observations: PyReadonlyArray3<i8>,
    mines: i64,
    threads: usize,
) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
    let (shape, values) = (observations.shape(), observations.as_slice()?.to_vec());
    let (size, mines) = (Size::new(shape[2], shape[1]).map_err(raise)?, mine_total(mines).map_err(raise)?);
    let is_long = values.len() > SHORT_BATCH_CELLS;
    let job = move |abandoned: &Abandoned| {
        let mut positions: Vec<_> = values.chunks(size.area()).collect();
        let runs =
            in_threads(&mut positions, threads, |first, run| vec![solve_all(run, first, size, mines, abandoned)]);
        let mut runs = runs.into_iter();
        let first = runs.next().unwrap_or(Ok(Vec::new()));
        runs.fold(first, |all, run| all.and_then(|mut all| run.map(|run| all.extend(run)).map(|()| all)))
    };
    let odds = run(py, is_long, job)?.map_err(|(place, failure)| {
        let error = raise(failure);
        error.value(py).setattr("index", place).err().unwrap_or(error)
    })?;
    array(py, odds, shape)
}

/// The odds of all those positions, or the place of the first that has none and the cause.
fn solve_all(
    positions: &[&[i8]],
    first: usize,
    size: Size,
    mines: usize,
    abandoned: &Abandoned,
) -> Result<Vec<f32>, (usize, Failure)> {
    let (mut analyzer, mut odds) = (Analyzer::default(), Vec::with_capacity(positions.len() * size.area()));
    for (place, values) in (first..).zip(positions).take_while(|_| !abandoned.is_set()) {
        let view = observation::read(size, mines, values).map_err(|error| match error {
            SetupError::Misfit => (place, Failure::invalid("observations", "a cell must be from -1 to 8")),
            error => (place, error.into()),
        })?;
        observation::write_odds(analyzer.probabilities(&view).map_err(|error| (place, error.into()))?, &mut odds);
    }
    Ok(odds)
}

#[pyfunction]
pub fn self_play(py: Python, request: &str, games: u64, threads: usize) -> PyResult<String> {
    let options = Request::parse_random(request).map_err(raise)?;
    let job = move |abandoned: &Abandoned| {
        let next = AtomicU64::new(0);
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&number| number < games && !abandoned.is_set());
        let play =
            |number| sapeur_solver::self_play(&options.nth(number)).map(u64::from).inspect_err(|_| abandoned.set());
        let count = || std::iter::from_fn(take).map(play).sum::<Result<u64, LayError>>();
        in_threads(&mut vec![(); threads], threads, |_, _| vec![count()]).into_iter().sum::<Result<u64, LayError>>()
    };
    Ok(to_json(&Tally::new(run(py, true, job)?.map_err(raise)?, games)))
}
