//! What happens around every request: the rate limit before it; the error's wording, the log and the metrics after.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Shared, failure};
use crate::error::Error;
use crate::quota::Client;

/// A handler does not know the caller's language, so it leaves its error for [`attend`] to put into words.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = StatusCode::INTERNAL_SERVER_ERROR.into_response();
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}

pub async fn attend(State(app): Shared, request: Request, next: Next) -> Response {
    let began = Instant::now();
    // The pattern, never the path, which may hold a game's id.
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);
    let languages = request.headers().get(header::ACCEPT_LANGUAGE).cloned();
    let client = request.extensions().get().copied().unwrap_or(Client(None));

    let mut response = match app.clients.admit(client, route) {
        Ok(()) => next.run(request).await,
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
