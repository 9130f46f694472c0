//! Making, running and following a contest.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::future::join_all;
use futures_util::stream;
use sapeur_core::Preset;
use utoipa_axum::routes;

use super::{Routes, events, uncached};
use crate::contests::{Access, Bulletin, Snapshot, Stage, Standing};
use crate::games::{Sight, Viewer};
use crate::http::error::Error;
use crate::http::input::{Body, ContestPath, Param, Raw, parse};
use crate::http::wire::{ContestSetup, ContestView, OpenRequest};
use crate::http::{App, Shared};
use crate::id::SecretId;
use crate::limits::Client;

/// The organiser is shown the boards of this many entrants, best first, or of fewer if they have more cells than the next.
const BOARDS_SHOWN: usize = 120;
const CELLS_SHOWN: usize = 100_000;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_contest))
        .routes(routes!(get_contest))
        .routes(routes!(follow_contest))
        .routes(routes!(get_standings))
        .routes(routes!(open_contest))
        .routes(routes!(close_contest))
        .routes(routes!(make_rematch))
        .routes(routes!(get_daily))
}

/// Make a contest
///
/// The server lays its boards. The reply has the organiser's secret `id` and the public `watch_id`.
#[utoipa::path(
    post, path = "/api/v1/contests", tag = "contests", request_body = ContestSetup,
    responses((status = 201, description = "The new contest", body = ContestView)),
)]
async fn create_contest(State(app): Shared, client: Client, setup: Body<ContestSetup>) -> Result<Response, Error> {
    let access = app.contests.create(client, setup.checked()?).await?;
    Ok((StatusCode::CREATED, show(&app, client, &access).await?).into_response())
}

/// Read a contest and its standings
#[utoipa::path(
    get, path = "/api/v1/contests/{key}", tag = "contests", params(ContestPath),
    responses((status = 200, description = "The contest", body = ContestView)),
)]
async fn get_contest(State(app): Shared, client: Client, access: Access) -> Result<Response, Error> {
    show(&app, client, &access).await
}

/// Read the standings as CSV
#[utoipa::path(
    get, path = "/api/v1/contests/{key}/standings.csv", tag = "contests", params(ContestPath),
    responses((status = 200, description = "A line for each entrant, best first", body = String, content_type = "text/csv")),
)]
async fn get_standings(client: Client, access: Access) -> Result<Response, Error> {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=standings.csv"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, ContestView::new(&*access.contest.snapshot(client).await?).standings_csv()).into_response())
}

/// Open a contest
///
/// It takes the organiser's `id`. Opening one that is open changes nothing.
#[utoipa::path(
    post, path = "/api/v1/contests/{key}/open", tag = "contests", params(ContestPath), request_body = Option<OpenRequest>,
    responses(
        (status = 200, description = "The contest", body = ContestView),
        (status = 403, description = "The key is not the organiser's"),
        (status = 409, description = "The contest has closed"),
    ),
)]
async fn open_contest(State(app): Shared, client: Client, access: Access, body: Body<Raw>) -> Result<Response, Error> {
    let request: OpenRequest = if body.0.is_empty() { OpenRequest::default() } else { parse(&body.0)? };
    app.contests.open(client, &access, request.checked()?).await?;
    show(&app, client, &access).await
}

/// Close a contest
///
/// It takes the organiser's `id`. Games under way count as they stand, and everything becomes public.
#[utoipa::path(post, path = "/api/v1/contests/{key}/close", tag = "contests", params(ContestPath), responses(
    (status = 200, description = "The contest, with its final standings", body = ContestView),
    (status = 403, description = "The key is not the organiser's"),
))]
async fn close_contest(State(app): Shared, client: Client, access: Access) -> Result<Response, Error> {
    app.contests.close(client, &access).await?;
    show(&app, client, &access).await
}

/// Make a rematch
///
/// It takes the organiser's `id`, and gives a contest with the same rules, new boards and no entrants yet. The closed
/// one then names it as `next_watch_id`. Later calls give the same contest.
#[utoipa::path(post, path = "/api/v1/contests/{key}/rematch", tag = "contests", params(ContestPath), responses(
    (status = 200, description = "The rematch, with its own `id`", body = ContestView),
    (status = 403, description = "The key is not the organiser's"),
    (status = 409, description = "The contest has not closed"),
))]
async fn make_rematch(State(app): Shared, client: Client, access: Access) -> Result<Response, Error> {
    show(&app, client, &app.contests.rematch(client, &access).await?).await
}

/// Read today's daily board
///
/// It is a no-guess contest of one board, which anybody may enter until midnight UTC.
#[utoipa::path(
    get, path = "/api/v1/daily/{preset}", tag = "contests", params(("preset" = Preset, Path)),
    responses(
        (status = 200, description = "Today's contest, as its `watch_id` shows it", body = ContestView),
        (status = 404, description = "There is no such preset, or the server has no daily board"),
    ),
)]
async fn get_daily(State(app): Shared, client: Client, preset: Param<Preset>) -> Result<Response, Error> {
    let Path(preset) = preset.map_err(|_| Error::NoRoute)?;
    if app.config.no_daily {
        return Err(Error::NoDaily);
    }
    let (today, previous_watch_id) = app.contests.daily(client, preset).await?;
    let mut view = ContestView::new(&*today.snapshot(client).await?);
    view.previous_watch_id = previous_watch_id;
    Ok(uncached(view))
}

/// Follow a contest live
///
/// A `contest` event with the contest as it stands, and then a `change` event with all of it again after each change.
/// Changes that come close together share an event.
#[utoipa::path(
    get, path = "/api/v1/contests/{key}/events", tag = "contests", params(ContestPath),
    responses((
        status = 200, description = "The stream. It ends with the close, or for a race with its rematch",
        body = events::ServerSentEvent, content_type = "text/event-stream",
    )),
)]
async fn follow_contest(State(app): Shared, client: Client, access: Access) -> Result<Response, Error> {
    let (share, id) = (events::stream_share(&app, client)?, access.id);
    let (first, news) = access.contest.spectate(client).await?;
    let opening = event("contest", &view(&app, client, &first, id).await);
    let following = (!first.is_final()).then(|| (news, Arc::clone(&app)));
    let rest = stream::unfold(following, move |following| async move {
        let (mut news, app) = following?;
        news.changed().await.ok()?;
        let bulletin: Arc<Bulletin> = news.borrow_and_update().clone();
        let event = match id {
            Some(_) => {
                let write = async || event("change", &view(&app, client, &bulletin.snapshot, id).await);
                Box::pin(bulletin.organisers_event.get_or_init(write)).await.clone()
            }
            None => bulletin.event.get_or_init(|| event("change", &ContestView::new(&bulletin.snapshot))).clone(),
        };
        Some((event, (!bulletin.snapshot.is_final()).then_some((news, app))))
    });
    events::respond(&app, client, share, opening, rest)
}

fn event(name: &str, contest: &ContestView) -> Bytes {
    format!("event: {name}\ndata: {}\n\n", serde_json::to_string(contest).unwrap_or_default()).into()
}

pub async fn show(app: &App, client: Client, access: &Access) -> Result<Response, Error> {
    Ok(uncached(view(app, client, &*access.contest.snapshot(client).await?, access.id).await))
}

/// The contest as the holder of that `id`, or anybody, may see it.
async fn view(app: &App, client: Client, snapshot: &Snapshot, id: Option<SecretId>) -> ContestView {
    let mut view = ContestView::new(snapshot);
    view.id = id;
    if id.is_some() && snapshot.stage == Stage::Open {
        let rows = |sight: Sight| sight.view().rows().map(str::to_owned).collect();
        let look =
            async |standing: &Standing| app.games.look(client, Viewer::overseeing(standing.latest?), rows).await.ok();
        let shown = BOARDS_SHOWN.min(CELLS_SHOWN / (snapshot.rules.options.width * snapshot.rules.options.height));
        let mut looks = Vec::new();
        for standing in snapshot.standings.iter().take(shown) {
            looks.push(look(standing));
        }
        view.standings.iter_mut().zip(join_all(looks).await).for_each(|(standing, rows)| standing.rows = rows);
    }
    view
}
