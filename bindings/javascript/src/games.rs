//! The calls on a game, which go by its number in [`live`].

use sapeur_bindings::{Game, Request, action};
use sapeur_core::Move;
use wasm_bindgen::prelude::*;

use crate::error::{Result, in_language};
use crate::{live, solving};

/// A number that is not whole counts as off the board.
fn move_in(game: &Game, name: &str, row: f64, col: f64) -> sapeur_bindings::Result<Move> {
    let whole = |number: f64| if number.fract() == 0.0 { number as i64 } else { -1 };
    action(name, whole(row), whole(col), game.rules.view().size())
}

#[wasm_bindgen]
pub fn new_game(request: &str, key: &[u8], now_ms: f64) -> Result<f64> {
    Ok(live::keep(Game::new(Request::parse(request)?, key.try_into().ok(), now_ms as u64)?))
}

#[wasm_bindgen]
pub fn load_game(saved: &str, key: &[u8], now_ms: f64) -> Result<f64> {
    Ok(live::keep(Game::load(saved, key.try_into().ok(), now_ms as u64)?))
}

/// All that changes a game: a move, `undo` or `help`. It says whether that was allowed.
#[wasm_bindgen]
pub fn act(game: f64, name: &str, row: f64, col: f64, now_ms: f64) -> Result<bool> {
    Ok(live::with(game, |game| match name {
        "undo" => Ok(game.undo(now_ms as u64)),
        "help" => Ok(game.assist(now_ms as u64)),
        _ => game.play(move_in(game, name, row, col)?, now_ms as u64),
    })?)
}

#[wasm_bindgen]
pub fn refusal(game: f64, name: &str, row: f64, col: f64) -> Result<String> {
    Ok(live::with(game, |game| Ok(game.refusal(move_in(game, name, row, col)?)))?)
}

#[wasm_bindgen]
pub fn status(game: f64) -> Result<String> {
    Ok(live::with(game, |game| Ok(game.rules.status().name().into()))?)
}

#[wasm_bindgen]
pub fn rows(game: f64) -> Result<String> {
    Ok(live::with(game, |game| Ok(game.rows()))?)
}

#[wasm_bindgen]
pub fn changes(game: f64) -> Result<String> {
    Ok(live::with(game, |game| Ok(game.changes()))?)
}

#[wasm_bindgen]
pub fn describe(game: f64, now_ms: f64) -> Result<String> {
    Ok(live::with(game, |game| Ok(game.json(now_ms as u64)))?)
}

#[wasm_bindgen]
pub fn save(game: f64) -> Result<String> {
    Ok(live::with(game, |game| Ok(game.rules.save()))?)
}

#[wasm_bindgen]
pub fn game_hint(game: f64, language: &str) -> Result<String> {
    in_language(language, |language| live::with(game, |game| game.hint(language)))
}

#[wasm_bindgen]
pub fn game_analysis(game: f64) -> Result<Vec<f64>> {
    Ok(live::with(game, |game| Ok(solving::flatten(&game.analysis()?, game.rules.view().size())))?)
}

#[wasm_bindgen]
pub fn review(game: f64, language: &str) -> Result<String> {
    in_language(language, |language| live::with(game, |game| Ok(game.review(language))))
}
