//! The game API's routes that need no game: making a board, and analysing a position.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use sapeur_core::Position;
use sapeur_solver::{Report, Solver};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::advice::is_easy;
use crate::games::NewGame;
use crate::http::Shared;
use crate::http::error::Error;
use crate::http::input::{Body, Whole};
use crate::http::wire::Setup;
use crate::limits::{Client, SIDE};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(make_board)).routes(routes!(analyse))
}

/// Make a board
///
/// The reply is what `sapeur generate` prints. The start is the centre unless given. With a `layout`, it converts that
/// board to the `format`.
#[utoipa::path(
    post,
    path = "/api/v1/boards",
    tag = "tools",
    request_body(content = Setup, example = json!({"preset": "beginner", "no_guess": true, "format": "json"})),
    responses((
        status = 200,
        description = "The board in that format",
        content((String = "text/plain"), (Object = "application/json"), ("application/octet-stream")),
    )),
)]
async fn make_board(State(app): Shared, client: Client, setup: Body<Setup>) -> Result<impl IntoResponse, Error> {
    let (board, start) = match setup.checked()? {
        NewGame { layout: Some(board), start, .. } => (board, start),
        NewGame { options, start, .. } => {
            let minelayer = sapeur_solver::minelayer(options)?;
            let start = start.unwrap_or(minelayer.size().centre());
            (app.games.lay(client, minelayer, start).await?, Some(start))
        }
    };
    let format = setup.format.unwrap_or_default();
    let file = format.write(&board, start).map_err(|error| Error::invalid("format", error))?;
    Ok(([(header::CONTENT_TYPE, format.media_type())], file))
}

/// Analyse a position
///
/// The reply is what `sapeur analyze --json --hint` prints. Flags count as closed cells unless `trust_flags` is true.
#[utoipa::path(post, path = "/api/v1/analyses", tag = "tools", request_body = Question, responses(
    (status = 200, description = "The probabilities, the certain cells and a hint", body = Report),
    (status = 422, description = "The position is impossible or too complex"),
))]
async fn analyse(State(app): Shared, client: Client, question: Body<Question>) -> Result<Json<Report>, Error> {
    let (width, height) = (question.width.within(1..=SIDE, "width")?, question.height.within(1..=SIDE, "height")?);
    let mines = question.mines.within(0..=width * height - 1, "mines")?;
    let view = Position { width, height, mines, rows: question.rows.clone() }
        .view()
        .map_err(|error| Error::invalid("rows", error))?;
    let solver = Solver { trust_flags: question.trust_flags.unwrap_or_default(), ..Solver::default() };
    let report = app.games.workers.solve(
        client,
        (view, solver),
        |(view, solver), budget| is_easy(view, Solver { budget, ..*solver }).then(|| solver.report(view)),
        |(view, solver)| solver.report(view),
    );
    report.await?.map(Json).map_err(Error::Unsolved)
}

/// A position. Other keys are ignored, so a game will do.
#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"width": 4, "height": 3, "mines": 2, "rows": ["01..", "12..", "...."]}))]
struct Question {
    #[schema(value_type = u32, minimum = 1, maximum = 255)]
    width: Whole,
    #[schema(value_type = u32, minimum = 1, maximum = 255)]
    height: Whole,
    /// The number of mines on the whole board.
    #[schema(value_type = u32)]
    mines: Whole,
    /// `.` closed, `F` flagged, `0` to `8` open.
    rows: Vec<String>,
    trust_flags: Option<bool>,
}
