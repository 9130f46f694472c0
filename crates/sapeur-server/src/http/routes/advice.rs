//! The solver's help with a game in progress.

use axum::Json;
use axum::extract::State as Extract;
use sapeur_core::{State, View};
use sapeur_solver::{Analysis, Analyzer, Hint, SolveError, Solver};
use utoipa_axum::routes;

use super::Routes;
use crate::games::GameError;
use crate::http::error::Error;
use crate::http::input::GamePath;
use crate::http::{App, Shared};
use crate::id::GameId;
use crate::limits::Client;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_hint)).routes(routes!(get_probabilities))
}

/// Ask for a hint
///
/// A safe cell with its proof if there is one, or else the best guess. Marks the game `assisted` for good.
#[utoipa::path(post, path = "/api/v1/games/{id}/hint", tag = "games", params(GamePath), responses(
    (status = 200, description = "The hint", body = Hint),
    (status = 403, description = "The game's contest allows no help"),
    (status = 409, description = "The game is over"),
    (status = 422, description = "The position is too complex, and no cell was proved safe"),
))]
async fn get_hint(Extract(app): Shared, client: Client, id: GameId) -> Result<Json<Hint>, Error> {
    let hint = |state: &State| Solver::default().state_hint(state);
    let attempt = |state: &State, budget| {
        is_easy(state.view(), Solver { budget, ..Solver::default() }).then(|| Solver::default().state_hint(state))
    };
    let hint = advise(&app, client, id, attempt, hint).await?;
    Ok(Json(hint.ok_or(GameError::Over)?))
}

/// Ask for the probabilities
///
/// Each closed cell's exact chance of being a mine if it is opened next, under the game's first-click rule. Marks the
/// game `assisted` for good.
#[utoipa::path(post, path = "/api/v1/games/{id}/probabilities", tag = "games", params(GamePath), responses(
    (status = 200, description = "The analysis of what the player sees", body = Analysis),
    (status = 403, description = "The game's contest allows no help"),
    (status = 409, description = "The game is over"),
    (status = 422, description = "The position is too complex; the error holds what was proved"),
))]
async fn get_probabilities(Extract(app): Shared, client: Client, id: GameId) -> Result<Json<Analysis>, Error> {
    let attempt = |state: &State, budget| match (Solver { budget, ..Solver::default() }).state_analysis(state) {
        Err(SolveError::TooComplex { .. }) => None,
        exact => Some(exact),
    };
    advise(&app, client, id, attempt, |state| Solver::default().state_analysis(state)).await.map(Json)
}

/// Whether the position can be counted within that solver's budget. A hint is not made with such a solver, since its
/// proof or its guess might then be a poorer one.
pub fn is_easy(view: &View, solver: Solver) -> bool {
    !matches!(Analyzer::new(solver).probabilities(view), Err(SolveError::TooComplex { .. }))
}

/// Solves a copy of the game's state, so that play goes on meanwhile. The mark is committed before any help is given,
/// and a request that is turned away as busy leaves none.
async fn advise<T: Send + 'static>(
    app: &App,
    client: Client,
    id: GameId,
    attempt: fn(&State, u64) -> Option<Result<T, SolveError>>,
    solve: fn(&State) -> Result<T, SolveError>,
) -> Result<T, Error> {
    let copy = app.games.look(client, id.into(), |sight| sight.state_for_help().cloned()).await??;
    let advice = app.games.workers.solve(client, copy, attempt, solve).await?;
    app.games.assist(client, id).await?;
    advice.map_err(Error::Unsolved)
}
