//! Entering a contest, and playing in it.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa_axum::routes;

use super::{Routes, contests, uncached};
use crate::contests::{Access, ContestError};
use crate::http::Shared;
use crate::http::error::Error;
use crate::http::input::{Body, ContestPath, EntrantPath, Param};
use crate::http::wire::{ContestView, EntrantView, JoinRequest, NewEntrant, PlayedGame};
use crate::id::SecretId;
use crate::limits::Client;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(add_entrant))
        .routes(routes!(get_numbered_entrant))
        .routes(routes!(remove_entrant))
        .routes(routes!(get_entrant))
        .routes(routes!(start_board))
}

/// The end of a path that names an entrant or a board.
#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Path)]
struct Numbered {
    /// Counted from 0.
    n: u32,
}

/// Add an entrant
///
/// The organiser's `id` always may. The `watch_id` may only if entry is `open`.
#[utoipa::path(
    post, path = "/api/v1/contests/{key}/entrants", tag = "contests", params(ContestPath), request_body = JoinRequest,
    responses(
        (status = 201, description = "The entrant, with its secret `id`", body = NewEntrant),
        (status = 403, description = "Only the organiser adds entrants"),
        (status = 409, description = "The name is taken, or the contest is full or closed"),
    ),
)]
async fn add_entrant(
    State(app): Shared,
    client: Client,
    access: Access,
    join: Body<JoinRequest>,
) -> Result<Response, Error> {
    let (name, join_id) = join.checked()?;
    let (id, number, name) = app.contests.join(client, &access, name, join_id).await?;
    Ok((StatusCode::CREATED, Json(NewEntrant { id, name: name.as_str().into(), number })).into_response())
}

/// List an entrant's games
///
/// Until the close it takes the organiser's `id`.
#[utoipa::path(
    get, path = "/api/v1/contests/{key}/entrants/{n}", tag = "contests", params(ContestPath, Numbered),
    responses(
        (status = 200, description = "The entrant with that `number`", body = EntrantView),
        (status = 403, description = "The entrant was removed, and the contest has not closed"),
        (status = 409, description = "The key is not the organiser's, and the contest has not closed"),
    ),
)]
async fn get_numbered_entrant(
    State(app): Shared,
    client: Client,
    access: Access,
    path: Param<Numbered>,
) -> Result<Response, Error> {
    let Path(Numbered { n }) = path.map_err(|_| ContestError::UnknownEntrant)?;
    Ok(uncached(EntrantView::from(app.contests.numbered_entrant(client, &access, n).await?)))
}

/// Remove an entrant
///
/// It takes the organiser's `id`. The entrant leaves the standings, its games stop, and its name is free again.
#[utoipa::path(
    post, path = "/api/v1/contests/{key}/entrants/{n}/remove", tag = "contests", params(ContestPath, Numbered),
    responses(
        (status = 200, description = "The contest", body = ContestView),
        (status = 403, description = "The key is not the organiser's"),
    ),
)]
async fn remove_entrant(
    State(app): Shared,
    client: Client,
    access: Access,
    path: Param<Numbered>,
) -> Result<Response, Error> {
    let Path(Numbered { n }) = path.map_err(|_| ContestError::UnknownEntrant)?;
    app.contests.remove(client, &access, n).await?;
    contests::show(&app, client, &access).await
}

/// List one's own games
#[utoipa::path(get, path = "/api/v1/entrants/{id}", tag = "contests", params(EntrantPath), responses(
    (status = 200, description = "The entrant", body = EntrantView),
    (status = 403, description = "The entrant was removed"),
))]
async fn get_entrant(State(app): Shared, client: Client, id: SecretId) -> Result<Response, Error> {
    Ok(uncached(EntrantView::from(app.contests.entrant(client, id).await?)))
}

/// Get a board
///
/// It gives an ordinary game with its start cell open. The first call makes it and starts its clock, and later ones give
/// the same game.
#[utoipa::path(post, path = "/api/v1/entrants/{id}/games/{n}", tag = "contests", params(EntrantPath, Numbered), responses(
    (status = 201, description = "The new game", body = PlayedGame),
    (status = 200, description = "The game that an earlier call made", body = PlayedGame),
    (status = 403, description = "The entrant was removed"),
    (status = 409, description = "The contest is not open"),
))]
async fn start_board(
    State(app): Shared,
    client: Client,
    id: SecretId,
    path: Param<Numbered>,
) -> Result<Response, Error> {
    let (game, is_new) = app.contests.start(client, id, path.map_or(u32::MAX, |Path(path)| path.n)).await?;
    let view = app.contests.look(client, game.into(), |sight| PlayedGame::new(game, sight)).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(view)).into_response())
}
