//! Server-sent events: the game, then each change.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use utoipa_axum::routes;

use super::feeds::{self, News};
use super::input::{GamePath, WatchPath};
use super::views::GameView;
use super::{App, Routes, Shared};
use crate::error::Error;
use crate::id::{GameId, WatchId};
use crate::quota::{Client, Share};

const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(follow_game)).routes(routes!(follow_watched_game))
}

#[derive(utoipa::IntoResponses)]
#[expect(dead_code, reason = "it only describes the replies")]
enum Events {
    /// The game, then each change, until the game ends.
    #[response(status = 200, content_type = "text/event-stream")]
    Stream(Event),
    /// The game is over, and `Last-Event-ID` is its last version.
    #[response(status = 204)]
    Finished,
}

/// One server-sent event.
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes the stream")]
pub struct Event {
    #[schema(pattern = "^(game|change)$")]
    event: String,
    /// The game's version.
    id: String,
    /// JSON: a `Game` in a `game` event, and an `Update` in a `change` event.
    data: String,
}

#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes the header")]
struct Resume {
    /// The last version seen. The stream then starts with the change after it, and has no `game` event.
    #[param(rename = "Last-Event-ID", nullable = false)]
    last_event_id: Option<String>,
}

/// Follow a game live
#[utoipa::path(get, path = "/api/v1/games/{id}/events", tag = "games", params(GamePath, Resume), responses(Events))]
async fn follow_game(State(app): Shared, client: Client, id: GameId, headers: HeaderMap) -> Result<Response, Error> {
    follow(app, client, Some(id), id.watch_id(), &headers).await
}

/// Watch a game live
#[utoipa::path(
    get,
    path = "/api/v1/watch/{watch_id}/events",
    tag = "watch",
    params(WatchPath, Resume),
    responses(Events)
)]
async fn follow_watched_game(
    State(app): Shared,
    client: Client,
    id: WatchId,
    headers: HeaderMap,
) -> Result<Response, Error> {
    follow(app, client, None, id, &headers).await
}

async fn follow(
    app: Arc<App>,
    client: Client,
    player: Option<GameId>,
    id: WatchId,
    headers: &HeaderMap,
) -> Result<Response, Error> {
    let share = app.streams.take(client, 1, Error::TooManyStreams)?;
    let seen = headers.get("last-event-id").and_then(|seen| seen.to_str().ok()?.parse::<usize>().ok());
    let (first, latest) = app
        .games
        .with(id, |game| {
            let (version, ends_the_game) = (game.version(), !game.rules().still_playing());
            let first = match seen {
                Some(seen) if seen <= version => News::since(seen, game)?,
                _ => {
                    let events = feeds::event("game", version, &GameView::new(game, player, id))?.into();
                    News { from: 0, to: version, events, ends_the_game }
                }
            };
            Ok((first, version))
        })
        .await?;
    if first.events.is_empty() && first.ends_the_game {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    let stopping = app.stopping.child_token().cancelled_owned();
    let feed = feeds::subscribe(&app, id, latest);
    let watcher = Watcher { app, id, feed, version: first.to, finished: first.ends_the_game, _share: share };
    let rest = stream::unfold(watcher, async |mut watcher| Some((watcher.next().await?, watcher)));
    // Some proxies hold back the headers until there is a body.
    let opening = if first.events.is_empty() { Bytes::from_static(b":\n\n") } else { first.events };
    let body = stream::iter([opening]).chain(rest).take_until(stopping).map(Ok::<_, Infallible>);
    let headers = [("content-type", "text/event-stream"), ("cache-control", "no-store"), ("x-accel-buffering", "no")];
    Ok((headers, Body::from_stream(body)).into_response())
}

struct Watcher {
    app: Arc<App>,
    id: WatchId,
    feed: watch::Receiver<News>,
    version: usize,
    finished: bool,
    _share: Share,
}

impl Watcher {
    /// The next bytes to send, or `None` at the end of the stream.
    async fn next(&mut self) -> Option<Bytes> {
        if self.finished {
            return None;
        }
        let Ok(news) = tokio::time::timeout(KEEP_ALIVE, self.news()).await else {
            return Some(Bytes::from_static(b":\n\n"));
        };
        let news = news?;
        (self.version, self.finished) = (news.to, news.ends_the_game);
        Some(news.events)
    }

    async fn news(&mut self) -> Option<News> {
        loop {
            let latest = self.feed.wait_for(|news| news.to > self.version).await.ok()?.clone();
            if latest.from == self.version {
                return Some(latest);
            }
            // Boxed, so that an idle watcher does not carry room for it.
            if let Some(missed) = Box::pin(feeds::read(&self.app, self.id, self.version)).await.ok()? {
                return Some(missed).filter(|missed| missed.to > self.version);
            }
        }
    }
}
