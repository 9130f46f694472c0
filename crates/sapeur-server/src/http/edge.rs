//! What happens around every request: the rate limit before it; the error's wording, the log and the metrics after.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::openapi::{self, Content, OpenApi, Ref};

use super::{Shared, classic};
use crate::error::Error;
use crate::quota::Client;

const LANGUAGES: [&str; 3] = ["en", "ru", "pt"];

/// The body of every error.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Failure {
    /// A sentence to show to the player.
    #[schema(example = "width must be from 2 to 30.")]
    error: String,
    /// A stable name for programs to test.
    #[schema(example = "out_of_range")]
    code: &'static str,
}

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

    let mut response = match app.clients.admit(client) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    if let Some(error) = response.extensions_mut().remove::<Arc<Error>>() {
        response = worded(&error, language(languages), route);
    }

    let (status, took) = (response.status().as_u16(), began.elapsed());
    tracing::debug!(route, status, micros = took.as_micros() as u64, "request");
    metrics::histogram!("sapeur_request_seconds", "route" => route.to_owned(), "status" => status.to_string())
        .record(took);
    response
}

fn worded(error: &Error, language: &'static str, route: &str) -> Response {
    if let Error::Internal(cause) = error {
        tracing::error!(route, error = format!("{cause:#}"), "request failed");
    }
    let (mut status, code, sentence) = error.describe(language);
    if classic::serves(route) && status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS {
        status = StatusCode::BAD_REQUEST;
    }
    let retry = error.retry_seconds().map(|seconds| [(header::RETRY_AFTER, seconds)]);
    (status, retry, [(header::CONTENT_LANGUAGE, language)], Json(Failure { error: sentence, code })).into_response()
}

fn language(accepted: Option<HeaderValue>) -> &'static str {
    let accepted = accepted.as_ref().and_then(|value| value.to_str().ok()).unwrap_or_default();
    let wanted = accept_language::parse_with_quality(&accepted.to_ascii_lowercase());
    let mut tags = wanted.iter().filter(|(_, quality)| *quality > 0.0).filter_map(|(tag, _)| tag.split('-').next());
    tags.find_map(|tag| LANGUAGES.into_iter().find(|&ours| ours == tag)).unwrap_or(LANGUAGES[0])
}

/// Adds the errors that routes have in common, and gives every error its body.
pub fn document_failures(api: &mut OpenApi) {
    for (path, item) in &mut api.paths.paths {
        for operation in [&mut item.get, &mut item.post].into_iter().flatten() {
            let has_body = operation.request_body.is_some();
            let common = [
                ("400", has_body, "The request is wrong, and changed nothing"),
                ("404", path.contains("id}"), "There is no such game"),
                ("408", has_body && !classic::serves(path), "The body came too slowly"),
                ("413", has_body && !classic::serves(path), "The body is too large"),
                ("429", true, "The client is past a limit; see `Retry-After`"),
                ("503", true, "The server is busy or its storage is away; see `Retry-After`"),
            ];
            let responses = &mut operation.responses.responses;
            for (status, _, description) in common.into_iter().filter(|(_, applies, _)| *applies) {
                responses.entry(status.into()).or_insert_with(|| openapi::Response::new(description).into());
            }
            for (_, response) in responses.range_mut("400".to_owned()..) {
                if let openapi::RefOr::T(response) = response {
                    let failure = || Content::new(Some(Ref::from_schema_name("Failure"))).into();
                    response.content.entry("application/json".into()).or_insert_with(failure);
                }
            }
        }
    }
}
