//! The solver's help with a game in progress.

use axum::Json;
use axum::extract::State;
use sapeur_core::{Minesweeper, Refusal};
use sapeur_solver::{Analysis, Hint, SolveError, Solver};
use utoipa_axum::routes;

use super::input::GamePath;
use super::{App, Routes, Shared};
use crate::error::Error;
use crate::game::Game;
use crate::id::GameId;
use crate::quota::Client;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_hint)).routes(routes!(get_probabilities))
}

/// Ask for a hint
///
/// A safe cell with its proof if there is one, or else the best guess. Marks the game `assisted` for good.
#[utoipa::path(post, path = "/api/v1/games/{id}/hint", tag = "games", params(GamePath), responses(
    (status = 200, description = "The hint", body = Hint),
    (status = 409, description = "The game is over"),
    (status = 422, description = "The position is too complex, and no cell was proved safe"),
))]
async fn get_hint(State(app): Shared, client: Client, id: GameId) -> Result<Json<Hint>, Error> {
    let hint = advise(&app, client, id, |game| Solver::default().game_hint(game)).await?;
    hint.map(Json).ok_or(Error::Refused(Refusal::GameOver))
}

/// Ask for the probabilities
///
/// Each closed cell's exact chance of being a mine. Marks the game `assisted` for good.
#[utoipa::path(post, path = "/api/v1/games/{id}/probabilities", tag = "games", params(GamePath), responses(
    (status = 200, description = "The analysis of what the player sees", body = Analysis),
    (status = 409, description = "The game is over"),
    (status = 422, description = "The position is too complex; the error holds what was proved"),
))]
async fn get_probabilities(State(app): Shared, client: Client, id: GameId) -> Result<Json<Analysis>, Error> {
    advise(&app, client, id, |game| Solver::default().analyze(game.view())).await.map(Json)
}

/// Solves a copy of the game, so that play goes on meanwhile. The mark is committed before any help is given, and a
/// request that is turned away as busy leaves none.
async fn advise<T: Send + 'static>(
    app: &App,
    client: Client,
    id: GameId,
    solve: fn(&Minesweeper) -> Result<T, SolveError>,
) -> Result<T, Error> {
    let in_play = |game: &Game| game.rules().still_playing().then_some(()).ok_or(Error::Refused(Refusal::GameOver));
    let place = app.workers.reserve(client)?;
    let copy = app.games.with(id.watch_id(), |game| in_play(game).map(|()| game.rules().clone())).await?;
    let advice = place.run(move || solve(&copy)).await?;
    app.games.with(id.watch_id(), |game| in_play(game).and_then(|()| game.assist())).await?;
    advice.map_err(Error::Unsolved)
}
