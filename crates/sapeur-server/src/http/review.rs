//! The review of a finished game.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use sapeur_core::{Cell, Loss, Metrics, Minesweeper, Played, Score, Status};
use sapeur_solver::{Ending, ReviewedMove};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::input::{GamePath, WatchPath};
use super::views::Change;
use super::{App, Routes, Shared};
use crate::error::Error;
use crate::game::Origin;
use crate::id::{GameId, WatchId};
use crate::quota::Client;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_review)).routes(routes!(get_watched_review))
}

#[derive(Serialize, ToSchema)]
struct Review {
    width: usize,
    height: usize,
    mines: usize,
    status: Status,
    origin: Origin,
    assisted: bool,
    /// Rows of `*` for a mine and `.` for a safe cell.
    layout: Vec<String>,
    /// The first cell revealed.
    start: Cell,
    moves: Vec<ReviewStep>,
    metrics: ReviewMetrics,
    ending: Ending,
    /// Why the game ended, in English.
    text: String,
    loss: Option<Loss>,
}

#[derive(Serialize, ToSchema)]
struct ReviewStep {
    #[serde(flatten)]
    graded: ReviewedMove,
    /// The cells that the move changed.
    changes: Vec<Change>,
}

#[derive(Serialize, ToSchema)]
struct ReviewMetrics {
    #[serde(flatten)]
    layout: Metrics,
    #[serde(flatten)]
    play: Score,
}

/// Review a finished game
#[utoipa::path(get, path = "/api/v1/games/{id}/review", tag = "games", params(GamePath), responses(
    (status = 200, description = "The layout, every move with its grade, and the metrics", body = Review),
    (status = 409, description = "The game is not over"),
))]
async fn get_review(State(app): Shared, client: Client, id: GameId) -> Result<Response, Error> {
    review(&app, client, id.watch_id()).await
}

/// Review a finished game as a watcher
#[utoipa::path(get, path = "/api/v1/watch/{watch_id}/review", tag = "watch", params(WatchPath), responses(
    (status = 200, description = "The layout, every move with its grade, and the metrics", body = Review),
    (status = 409, description = "The game is not over"),
))]
async fn get_watched_review(State(app): Shared, client: Client, id: WatchId) -> Result<Response, Error> {
    review(&app, client, id).await
}

async fn review(app: &App, client: Client, id: WatchId) -> Result<Response, Error> {
    let place = app.workers.reserve(client)?;
    let copy = app.games.with(id, |game| {
        game.rules().board().ok_or(Error::GameNotOver)?;
        Ok((game.rules().clone(), game.origin(), game.current().assisted, game.refused()))
    });
    let (game, origin, assisted, refused) = copy.await?;
    // A long game's review is megabytes of JSON, so that too is written off the async threads.
    let write = move || Review::new(&game, origin, assisted, refused).map(|review| Json(review).into_response());
    place.run(write).await?.ok_or(Error::GameNotOver)
}

impl Review {
    fn new(game: &Minesweeper, origin: Origin, assisted: bool, refused: usize) -> Option<Self> {
        let (board, sapeur_solver::Review { moves, ending, text }) = (game.board()?, sapeur_solver::review(game)?);
        let step = |(graded, played): (_, Played)| ReviewStep {
            graded,
            changes: played.changes().map(Change::from).collect(),
        };
        Some(Self {
            width: board.size().width(),
            height: board.size().height(),
            mines: board.mines(),
            status: game.status(),
            origin,
            assisted,
            layout: board.rows(),
            start: game.start()?,
            moves: moves.into_iter().zip(game.history()).map(step).collect(),
            metrics: ReviewMetrics { layout: board.metrics(), play: game.score(refused)? },
            ending,
            text,
            loss: game.loss(),
        })
    }
}
