//! Games and board files.

use std::borrow::Cow;

use pyo3::prelude::*;
use sapeur_bindings::{Failure, Request, action, language, localised_review, to_json};
use sapeur_core::{GameFile, Move, PrettyPrinter};
use sapeur_solver::FullReview;

use crate::calls::{LONG_CELLS, now_ms, raise, raise_in, run};
use crate::solving::Analysis;

#[pyclass(module = "sapeur._native")]
pub struct Game(sapeur_bindings::Game);

fn is_large(request: &Request) -> bool {
    request.options.width * request.options.height > LONG_CELLS
}

impl Game {
    fn action(&self, name: &str, row: i64, col: i64) -> PyResult<Move> {
        action(name, row, col, self.0.rules.view().size()).map_err(raise)
    }

    /// Does the solver's work on the game, which is then assisted unless it is over.
    fn help<T: Send + 'static>(
        &mut self,
        py: Python,
        work: impl FnOnce(&sapeur_bindings::Game) -> T + Send + 'static,
    ) -> PyResult<T> {
        let help = if self.0.rules.view().size().area() > LONG_CELLS {
            let copy = self.0.clone();
            run(py, true, move |_| work(&copy))?
        } else {
            py.detach(|| work(&self.0))
        };
        self.0.assist(now_ms());
        Ok(help)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python, request: &str) -> PyResult<Self> {
        let request = Request::parse(request).map_err(raise)?;
        run(py, is_large(&request), |_| sapeur_bindings::Game::new(request, None, now_ms()))?.map(Self).map_err(raise)
    }

    #[staticmethod]
    fn load(py: Python, saved: &str) -> PyResult<Self> {
        py.detach(|| sapeur_bindings::Game::load(saved, None, now_ms())).map(Self).map_err(raise)
    }

    fn save(&self) -> String {
        self.0.rules.save()
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn play(&mut self, py: Python, name: &str, row: i64, col: i64) -> PyResult<bool> {
        let (action, rules) = (self.action(name, row, col)?, &mut self.0.rules);
        if let Some(start) = rules.lays_mines(action).filter(|_| rules.options().no_guess) {
            let minelayer = *rules.state().minelayer();
            let board = run(py, minelayer.size().area() > LONG_CELLS, move |_| minelayer.lay(start))?;
            board.and_then(|board| rules.lay(board)).map_err(raise)?;
        }
        self.0.play(action, now_ms()).map_err(raise)
    }

    fn refusal(&self, name: &str, row: i64, col: i64) -> PyResult<String> {
        Ok(self.0.refusal(self.action(name, row, col)?))
    }

    fn undo(&mut self) -> bool {
        self.0.undo(now_ms())
    }

    fn status(&self) -> &'static str {
        self.0.rules.status().name()
    }

    /// The height, the width and the mines.
    fn board(&self) -> (usize, usize, usize) {
        let options = self.0.rules.options();
        (options.height, options.width, options.mines)
    }

    fn elapsed_ms(&self) -> u64 {
        self.0.elapsed_ms(now_ms())
    }

    fn paused(&self) -> bool {
        self.0.rules.paused()
    }

    fn assisted(&self) -> bool {
        self.0.rules.record().assisted()
    }

    fn rows(&self) -> String {
        self.0.rows()
    }

    fn changes(&self) -> String {
        self.0.changes()
    }

    fn json(&self) -> String {
        self.0.json(now_ms())
    }

    fn print(&self) -> String {
        PrettyPrinter { colour: false }.print(&self.0.rules.board_state(true))
    }

    fn hint(&mut self, py: Python, tag: &str) -> PyResult<String> {
        let language = language(tag).map_err(raise)?;
        self.help(py, move |game| game.hint(language))?.map_err(|failure| raise_in(language, failure))
    }

    fn analysis(&mut self, py: Python) -> PyResult<Analysis> {
        let analysis = self.help(py, sapeur_bindings::Game::analysis)?.map_err(raise)?;
        Analysis::new(py, analysis, self.0.rules.view().size())
    }

    fn review(&mut self, py: Python, tag: &str) -> PyResult<String> {
        let language = language(tag).map_err(raise)?;
        self.help(py, move |game| game.review(language))
    }
}

#[pyfunction]
pub fn generate(py: Python, request: &str) -> PyResult<String> {
    let request = Request::parse(request).map_err(raise)?;
    run(py, is_large(&request), |_| sapeur_bindings::generate(request, None))?.map_err(raise)
}

#[pyfunction]
pub fn write_board(py: Python, request: &str, format: &str) -> PyResult<Cow<'static, [u8]>> {
    py.detach(|| sapeur_bindings::write_board(Request::parse(request)?, format)).map(Cow::Owned).map_err(raise)
}

#[pyfunction]
pub fn metrics(py: Python, request: &str) -> PyResult<String> {
    py.detach(|| sapeur_bindings::metrics(Request::parse(request)?)).map_err(raise)
}

#[pyfunction]
pub fn read_boards(py: Python, file: &[u8], stated: String, several: bool, tag: &str) -> PyResult<String> {
    let (language, file) = (language(tag).map_err(raise)?, file.to_vec());
    run(py, file.len() > LONG_CELLS, move |_| sapeur_bindings::read_boards(&file, &stated, several, language))?
        .map_err(|failure| raise_in(language, failure))
}

#[pyfunction]
pub fn review_file(py: Python, file: &[u8], tag: &str) -> PyResult<String> {
    let (language, file) = (language(tag).map_err(raise)?, file.to_vec());
    let review = run(py, true, move |_| GameFile::read(&file).map(|file| FullReview::of_file(&file)))?;
    let review = review.map_err(|error| raise_in(language, Failure::new(error.code(), error.phrase())))?;
    Ok(to_json(&localised_review(review, language)))
}
