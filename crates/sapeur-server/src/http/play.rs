//! The game API's routes for making, reading and playing a game.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use sapeur_core::{Move, Refusal, Size};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::input::{self, Body, GamePath, WatchPath, Whole};
use super::setup::{Plan, Setup};
use super::views::{GameView, Update};
use super::{Routes, Shared, laying};
use crate::error::Error;
use crate::game::{Game, Receipt};
use crate::id::{BatchId, GameId, WatchId};
use crate::limits::{BATCH_ID_CHARACTERS, MOVES_A_BATCH};
use crate::quota::Client;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_game))
        .routes(routes!(get_game))
        .routes(routes!(get_watched_game))
        .routes(routes!(make_moves))
}

/// Start a game
#[utoipa::path(
    post, path = "/api/v1/games", tag = "games", request_body = Setup,
    responses((status = 201, description = "The new game", body = GameView)),
)]
async fn create_game(State(app): Shared, client: Client, Body(setup): Body<Setup>) -> Result<impl IntoResponse, Error> {
    let Plan { options, layout, start } = setup.plan()?;
    let mut game = Game::new(options, layout.as_ref())?;
    if let Some(start) = start {
        let layout = if layout.is_none() { Some(laying::layout(&app, client, options, start).await?) } else { None };
        game.play(&[Move::Reveal(start)], None, layout)?;
    }
    let id = GameId::random();
    let watch_id = id.watch_id();
    let view = GameView::new(&game, Some(id), watch_id);
    app.games.add(watch_id, game).await?;
    Ok((StatusCode::CREATED, Json(view)))
}

/// Read a game
#[utoipa::path(
    get, path = "/api/v1/games/{id}", tag = "games", params(GamePath),
    responses((status = 200, description = "The game", body = GameView)),
)]
async fn get_game(State(app): Shared, id: GameId) -> Result<impl IntoResponse, Error> {
    let watch_id = id.watch_id();
    app.games.with(watch_id, |game| Ok(uncached(GameView::new(game, Some(id), watch_id)))).await
}

/// Look at a game
#[utoipa::path(
    get, path = "/api/v1/watch/{watch_id}", tag = "watch", params(WatchPath),
    responses((status = 200, description = "The game, without its `id`", body = GameView)),
)]
async fn get_watched_game(State(app): Shared, id: WatchId) -> Result<impl IntoResponse, Error> {
    app.games.with(id, |game| Ok(uncached(GameView::new(game, None, id)))).await
}

fn uncached(view: GameView) -> impl IntoResponse {
    ([(header::CACHE_CONTROL, "no-store")], Json(view))
}

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"moves": [{"action": "reveal", "row": 4, "col": 4}, {"action": "flag", "row": 0, "col": 0}]}))]
struct Batch {
    #[schema(max_items = 10_000)]
    moves: Vec<BatchMove>,
    /// A batch with an id that this game has seen is not played again, and gets the first result.
    #[schema(max_length = 128)]
    batch_id: Option<String>,
    /// The batch is refused with 409 unless the game is at this version.
    #[schema(value_type = Option<u32>)]
    if_version: Whole,
}

/// `pause` and `resume` take no cell.
#[derive(Deserialize, ToSchema)]
#[schema(as = Move)]
struct BatchMove {
    action: Action,
    #[schema(value_type = Option<u32>)]
    row: Whole,
    #[schema(value_type = Option<u32>)]
    col: Whole,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Reveal,
    Flag,
    Unflag,
    Chord,
    Pause,
    Resume,
}

impl BatchMove {
    fn checked(&self, place: usize, size: Size) -> Result<Move, Error> {
        let cell = || input::cell(self.row, self.col, size, format_args!("moves[{place}]."));
        Ok(match self.action {
            Action::Reveal => Move::Reveal(cell()?),
            Action::Flag => Move::Flag(cell()?),
            Action::Unflag => Move::Unflag(cell()?),
            Action::Chord => Move::Chord(cell()?),
            Action::Pause => Move::Pause,
            Action::Resume => Move::Resume,
        })
    }
}

#[derive(Serialize, ToSchema)]
struct BatchResult {
    #[serde(flatten)]
    update: Update,
    /// For each move, `applied` or why it was refused.
    results: Vec<MoveResult>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum MoveResult {
    Applied(Applied),
    Refused(Refusal),
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Applied {
    Applied,
}

impl BatchResult {
    fn new(receipt: &Receipt, game: &Game) -> Self {
        let result =
            |refusal: &Option<Refusal>| refusal.map_or(MoveResult::Applied(Applied::Applied), MoveResult::Refused);
        let update = match receipt.changed_the_game() {
            true => Update::to(receipt.version, game),
            false => Update::none(receipt.version, receipt.elapsed_ms, game),
        };
        Self { update, results: receipt.refusals.iter().map(result).collect() }
    }
}

/// Make moves
///
/// The moves apply in order and are stored together or not at all. A refused move changes nothing and does not stop the
/// rest.
#[utoipa::path(post, path = "/api/v1/games/{id}/moves", tag = "games", request_body = Batch, params(GamePath), responses(
    (status = 200, description = "What became of each move, and the cells that changed", body = BatchResult),
    (status = 409, description = "`if_version` is stale, or the game has too many moves"),
))]
async fn make_moves(
    State(app): Shared,
    client: Client,
    id: GameId,
    Body(batch): Body<Batch>,
) -> Result<Json<BatchResult>, Error> {
    if batch.moves.len() > MOVES_A_BATCH {
        return Err(Error::TooLong { field: "moves", max: MOVES_A_BATCH });
    }
    if batch.batch_id.as_ref().is_some_and(|batch_id| batch_id.chars().count() > BATCH_ID_CHARACTERS) {
        return Err(Error::TooLong { field: "batch_id", max: BATCH_ID_CHARACTERS });
    }
    if !batch.if_version.is_missing() {
        batch.if_version.within(0..=i32::MAX as usize, "if_version")?;
    }
    let batch_id = batch.batch_id.as_deref().map(BatchId::new);
    laying::with_game(&app, client, id, |game, layer| {
        let size = game.rules().view().size();
        let moves = batch.moves.iter().enumerate().map(|(place, action)| action.checked(place, size));
        let moves = moves.collect::<Result<Vec<_>, _>>()?;
        if let Some(receipt) = batch_id.and_then(|batch_id| game.receipt(batch_id)) {
            return Ok(Json(BatchResult::new(receipt, game)));
        }
        if batch.if_version.contradicts(game.version()) {
            return Err(Error::StaleVersion { version: game.version() });
        }
        Ok(Json(BatchResult::new(&layer.play(game, &moves, batch_id)?, game)))
    })
    .await
}
