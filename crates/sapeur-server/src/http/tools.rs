//! The game API's routes that need no game: making a board and analysing a position.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa_axum::routes;

use super::input::Body;
use super::setup::{Plan, Setup};
use super::{Routes, Shared, laying};
use crate::error::Error;
use crate::quota::Client;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(make_board))
}

/// Make a board
///
/// The reply is what `sapeur generate` prints. The start is the centre unless given. With a `layout`, it converts that
/// board to the `format`.
#[utoipa::path(
    post,
    path = "/boards",
    tag = "tools",
    request_body(content = Setup, example = json!({"preset": "beginner", "no_guess": true, "format": "json"})),
    responses((
        status = 200,
        description = "The board in that format",
        content((String = "text/plain"), (Object = "application/json"), ("application/octet-stream")),
    )),
)]
async fn make_board(State(app): Shared, client: Client, Body(setup): Body<Setup>) -> Result<impl IntoResponse, Error> {
    let (board, start) = match setup.plan()? {
        Plan { layout: Some(board), start, .. } => (board, start),
        Plan { options, start, .. } => {
            let start = start.unwrap_or(options.check()?.centre());
            (laying::layout(&app, client, options, start).await?, Some(start))
        }
    };
    let format = setup.format.unwrap_or_default();
    let file = format.write(&board, start).map_err(|error| Error::invalid("format", error))?;
    Ok(([(header::CONTENT_TYPE, format.media_type())], file))
}
