//! The game API's routes for making, reading and playing a game.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use utoipa_axum::routes;

use super::{Routes, uncached};
use crate::games::{Receipt, Sight, Viewer};
use crate::http::error::Error;
use crate::http::input::{Body, GamePath};
use crate::http::wire::{AnyGame, BatchRequest, BatchResult, NextRequest, PlayedGame, Setup};
use crate::http::{App, Shared};
use crate::id::GameId;
use crate::limits::Client;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_game))
        .routes(routes!(get_game))
        .routes(routes!(make_moves))
        .routes(routes!(set_next_game))
}

/// Start a game
#[utoipa::path(
    post, path = "/api/v1/games", tag = "games", request_body = Setup,
    responses((status = 201, description = "The new game", body = PlayedGame)),
)]
async fn create_game(State(app): Shared, client: Client, setup: Body<Setup>) -> Result<impl IntoResponse, Error> {
    if setup.format.is_some() {
        return Err(Error::invalid("format", "only POST /boards takes it"));
    }
    Ok((StatusCode::CREATED, Json(app.games.create(client, setup.checked()?, PlayedGame::new).await?)))
}

/// Read a game
#[utoipa::path(
    get, path = "/api/v1/games/{id}", tag = "games", params(GamePath),
    responses((status = 200, description = "The game", body = PlayedGame)),
)]
async fn get_game(State(app): Shared, client: Client, id: GameId) -> Result<Response, Error> {
    show(&app, client, id.into()).await
}

/// What a read may show depends on whether the game's contest has closed, so it goes by way of the contests.
pub async fn show(app: &App, client: Client, viewer: Viewer) -> Result<Response, Error> {
    Ok(uncached(app.contests.look(client, viewer, AnyGame::new).await?))
}

/// Make moves
///
/// The moves apply in order and are stored together or not at all. A refused move changes nothing and does not stop the
/// rest.
#[utoipa::path(
    post, path = "/api/v1/games/{id}/moves", tag = "games", request_body = BatchRequest, params(GamePath),
    responses(
        (status = 200, description = "What became of each move, and the cells that changed", body = BatchResult),
        (status = 403, description = "A contest's game cannot be paused"),
        (status = 409, description = "The game's contest has closed, `if_version` is stale, or the game has too many moves"),
    ),
)]
async fn make_moves(
    State(app): Shared,
    client: Client,
    id: GameId,
    batch: Body<BatchRequest>,
) -> Result<Json<BatchResult>, Error> {
    let answer = |receipt: &Receipt, sight: Sight| BatchResult::new(&batch, receipt, sight);
    app.games.play(client, id, |sight| batch.checked(sight.size()), answer).await.map(Json)
}

/// Name the next game
///
/// It is offered to this game's players and watchers, before or after the end. The first one named stays.
#[utoipa::path(
    post, path = "/api/v1/games/{id}/next", tag = "games", request_body = NextRequest, params(GamePath),
    responses((status = 200, description = "This game, with its next", body = PlayedGame)),
)]
async fn set_next_game(
    State(app): Shared,
    client: Client,
    id: GameId,
    next: Body<NextRequest>,
) -> Result<Json<PlayedGame>, Error> {
    Ok(Json(app.games.set_next(client, id, next.checked()?, PlayedGame::new).await?))
}
