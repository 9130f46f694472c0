//! The solver's calls that need no game.

use sapeur_bindings::{Failure, Request, localised_hint, to_json};
use sapeur_core::text::{common, hints};
use sapeur_core::{Options, Size, View};
use sapeur_solver::{Analysis, Solver, Tally};
use wasm_bindgen::prelude::*;

use crate::error::{Result, in_language, whole};

/// An analysis as one run of numbers: the width, the height and the odds, and then the safe cells, the mines and the
/// wrong flags, each as a count and so many rows and columns.
pub fn flatten(analysis: &Analysis, size: Size) -> Vec<f64> {
    let lists = [&analysis.safe, &analysis.mines, &analysis.wrong_flags];
    let mut numbers = Vec::with_capacity(5 + size.area() + 2 * lists.iter().map(|cells| cells.len()).sum::<usize>());
    numbers.extend_from_slice(&[size.width() as f64, size.height() as f64]);
    numbers.extend_from_slice(analysis.probabilities());
    for cells in lists {
        numbers.push(cells.len() as f64);
        for cell in cells {
            numbers.push(cell.y as f64);
            numbers.push(cell.x as f64);
        }
    }
    numbers
}

/// The position whose rows are those lines.
fn view(lines: &str, mines: f64) -> sapeur_bindings::Result<View> {
    let rows: Vec<_> = lines.split('\n').collect();
    let mines = whole("mines", mines, 0, (lines.len() + 1 - rows.len()).saturating_sub(1))?;
    View::from_rows(mines, &rows).map_err(|error| Failure::invalid("rows", error))
}

#[wasm_bindgen]
pub fn analyze(lines: &str, mines: f64, trust_flags: bool) -> Result<Vec<f64>> {
    let view = view(lines, mines)?;
    Ok(flatten(&Solver { trust_flags, ..Solver::default() }.analyze(&view)?, view.size()))
}

#[wasm_bindgen]
pub fn hint(lines: &str, mines: f64, trust_flags: bool, effort: f64, language: &str) -> Result<String> {
    in_language(language, |language| {
        let effort = whole("effort", effort, 0, u8::MAX.into())? as u8;
        let hint = Solver { trust_flags, ..Solver::default() }.with_effort(effort).hint(&view(lines, mines)?)?;
        Ok(to_json(&hint.map(|hint| localised_hint(hint, language))))
    })
}

/// The JSON of each key and its template.
#[wasm_bindgen]
pub fn hint_sentences(language: &str) -> Result<String> {
    in_language(language, |language| {
        let templates = common::ALL.iter().chain(hints::ALL);
        Ok(to_json(&templates.map(|template| [template.key, template.words(language)]).collect::<Vec<_>>()))
    })
}

#[wasm_bindgen]
pub fn self_play(request: &str, games: f64) -> Result<String> {
    let (options, games) = (Request::parse_random(request)?, whole("games", games, 1, 1_000_000_000)? as u64);
    let (first, mut wins) = (Options { seed: options.seed.or(Some(0)), ..options }, 0);
    for number in 0..games {
        wins += u64::from(sapeur_solver::self_play(&first.nth(number))?);
    }
    Ok(to_json(&Tally::new(wins, games)))
}
