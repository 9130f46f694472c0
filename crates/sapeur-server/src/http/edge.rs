//! What happens around every request: the limits on its client, the error's wording, the log and the metrics.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{App, Shared, failure};
use crate::error::Error;
use crate::limits::LARGE_REPLY_BYTES;
use crate::quota::{Client, Share};

/// A handler does not know the caller's language, so it leaves its error for [`attend`] to put into words.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = StatusCode::INTERNAL_SERVER_ERROR.into_response();
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}

pub async fn attend(State(app): Shared, client: Client, request: Request, next: Next) -> Response {
    let began = Instant::now();
    // The pattern, never the path, which may hold a game's id.
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);
    let languages = request.headers().get(header::ACCEPT_LANGUAGE).cloned();

    let mut response = match app.clients.admit(client, route) {
        Ok(()) => counted(next.run(request).await, &app, client).await.into_response(),
        Err(error) => error.into_response(),
    };
    if let Some(error) = response.extensions_mut().remove::<Arc<Error>>() {
        response = failure::reply(&error, languages, route);
    }

    let (status, took) = (response.status().as_u16(), began.elapsed());
    tracing::debug!(route, status, micros = took.as_micros() as u64, "request");
    metrics::histogram!("sapeur_request_seconds", "route" => route.to_owned(), "status" => status.to_string())
        .record(took);
    response
}

/// A large reply stays in memory until its client has read it, so it holds a share of a quota until then.
async fn counted(response: Response, app: &App, client: Client) -> Result<Response, Error> {
    let size = response.body().size_hint().lower() as usize;
    if size <= LARGE_REPLY_BYTES {
        return Ok(response);
    }
    let share = app.unsent_bytes.take(client, size, Error::Busy)?;
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, size).await.context("collecting a reply")?;
    Ok(Response::from_parts(head, Bytes::from_owner(Unsent { bytes, _share: share }).into()))
}

struct Unsent {
    bytes: Bytes,
    _share: Share,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
