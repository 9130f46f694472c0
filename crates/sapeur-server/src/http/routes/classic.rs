//! The classic contract: `/api/new` and `/api/turn`.

use std::ops::RangeInclusive;

use axum::http::{HeaderValue, Method, Request, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use sapeur_core::{Move, Options, Status, View};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{OpenApi, ToSchema};

use crate::games::{NewGame, Sight};
use crate::http::App;
use crate::http::error::Error;
use crate::http::input::{self, Body, Whole};
use crate::id::GameId;
use crate::limits::Client;

const SIDES: RangeInclusive<usize> = 2..=30;

/// Clients join a typed base URL with "/new", so a trailing slash doubles.
pub const ALIASES: [&str; 6] = ["/new", "/turn", "//new", "//turn", "/api//new", "/api//turn"];

#[derive(OpenApi)]
#[openapi(paths(new, turn))]
pub struct Api;

pub async fn answer(app: &App, client: Client, request: Request<Incoming>) -> Result<Response, Error> {
    if request.method() != Method::POST {
        return Ok(([(header::ALLOW, "POST")], Error::WrongMethod).into_response());
    }
    let is_turn = request.uri().path().ends_with("turn");
    let body = Body::receive(request.into_body(), client, app).await?;
    if is_turn { turn(app, client, body.parse()?).await } else { new(app, client, body.parse()?).await }
}

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"width": 10, "height": 10, "mines_count": 10}))]
struct NewGameRequest {
    #[schema(value_type = u32, minimum = 2, maximum = 30)]
    width: Whole,
    #[schema(value_type = u32, minimum = 2, maximum = 30)]
    height: Whole,
    /// At most `width * height - 1`.
    #[schema(value_type = u32, minimum = 1, maximum = 899)]
    mines_count: Whole,
}

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"game_id": "01234567-89ab-cdef-0123-456789abcdef", "col": 5, "row": 5}))]
struct TurnRequest {
    #[schema(value_type = uuid::Uuid)]
    game_id: Option<Value>,
    /// Counted from 0.
    #[schema(value_type = u32)]
    col: Whole,
    /// Counted from 0.
    #[schema(value_type = u32)]
    row: Whole,
}

#[derive(Serialize, ToSchema)]
#[schema(example = json!({
    "game_id": "01234567-89ab-cdef-0123-456789abcdef", "width": 3, "height": 2, "mines_count": 1, "completed": false,
    "field": [["0", "1", " "], ["0", "1", " "]]
}))]
struct GameInfo {
    game_id: GameId,
    width: usize,
    height: usize,
    mines_count: usize,
    completed: bool,
    /// Rows of cells: `" "` closed, `"0"` to `"8"` open. At the end every cell shows, with mines as `"X"` after a loss
    /// and `"M"` after a win. A contest's game shows only its open cells.
    #[schema(value_type = Vec<Vec<String>>)]
    field: [(); 0],
}

/// Start a game
#[utoipa::path(
    post, path = "/api/new", tag = "classic", request_body = NewGameRequest,
    responses((status = 200, description = "The new game", body = GameInfo)),
)]
async fn new(app: &App, client: Client, request: Body<NewGameRequest>) -> Result<Response, Error> {
    let (width, height) = (request.width.within(SIDES, "width")?, request.height.within(SIDES, "height")?);
    let mines = request.mines_count.within(1..=width * height - 1, "mines_count")?;
    let new = NewGame { options: Options::new(width, height, mines), layout: None, start: None };
    app.games.create(client, new, reply).await?
}

/// Open a cell
///
/// The first turn is never a mine. The reply is sent once the turn is on disk.
#[utoipa::path(
    post, path = "/api/turn", tag = "classic", request_body = TurnRequest,
    responses((status = 200, description = "The game after the turn", body = GameInfo)),
)]
async fn turn(app: &App, client: Client, request: Body<TurnRequest>) -> Result<Response, Error> {
    let id =
        request.game_id.as_ref().ok_or(Error::MissingId)?.as_str().and_then(GameId::parse).ok_or(Error::MalformedId)?;
    let reveal = |sight: Sight| {
        let reveal = Move::Reveal(input::cell(request.row, request.col, sight.size(), "")?);
        sight.check(reveal).map(|()| reveal.into()).map_err(Error::Refused)
    };
    app.games.play(client, id, reveal, |_, sight| reply(id, sight)).await?
}

fn reply(game_id: GameId, sight: Sight) -> Result<Response, Error> {
    let view = sight.view();
    let completed = view.status().is_over();
    let (width, height) = (view.size().width(), view.size().height());
    let info = GameInfo { game_id, width, height, mines_count: view.mines(), completed, field: [] };
    let mut json = Vec::with_capacity(200 + height * (4 * width + 2));
    serde_json::to_writer(&mut json, &info).map_err(anyhow::Error::from)?;
    // The JSON ends with the empty `field`, which is reopened and written as bytes: serde would take far longer.
    json.truncate(json.len() - "]}".len());
    match sight.layout() {
        Some(board) => {
            let mine = if view.status() == Status::Won { b'M' } else { b'X' };
            write_field(&mut json, view, board.symbols(), |_| mine);
        }
        None => write_field(&mut json, view, view.symbols(), |symbol| if symbol == b'X' { symbol } else { b' ' }),
    }
    json.extend(b"]}");
    let mut response = Response::new(json.into());
    response.headers_mut().insert(header::CONTENT_TYPE, const { HeaderValue::from_static("application/json") });
    Ok(response)
}

/// Writes the rows of `field`, with what `other` gives for each symbol that is not a digit. This is most of a reply, and serde
/// takes several times as long over it.
fn write_field(json: &mut Vec<u8>, view: &View, symbols: &[u8], other: impl Fn(u8) -> u8) {
    // In two passes, each of which the compiler makes into operations on many cells at once.
    let shown: Vec<_> =
        symbols.iter().map(|&symbol| if symbol.is_ascii_digit() { symbol } else { other(symbol) }).collect();
    let quotes = u32::from_le_bytes([b'"', 0, b'"', b',']);
    let cells: Vec<_> = shown.iter().map(|&symbol| (quotes | u32::from(symbol) << 8).to_le_bytes()).collect();
    for row in cells.chunks(view.size().width()) {
        json.push(b'[');
        json.extend(row.as_flattened());
        json.pop();
        json.extend(b"],");
    }
    json.pop();
}
