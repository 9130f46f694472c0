//! Errors as they go out: in the caller's language, and in the OpenAPI document.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use sapeur_core::Cell;
use sapeur_solver::SolveError;
use serde::Serialize;
use utoipa::openapi::{self, Content, OpenApi, Ref};

use super::classic;
use crate::error::Error;

const LANGUAGES: [&str; 3] = ["en", "ru", "pt"];

/// The body of every error.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Failure<'a> {
    /// A sentence to show to the player.
    #[schema(example = "width must be from 2 to 30.")]
    error: String,
    /// A stable name for programs to test.
    #[schema(example = "out_of_range")]
    code: &'static str,
    #[serde(flatten)]
    evidence: Evidence<'a>,
}

/// What the solver found out before it stopped.
#[derive(Default, Serialize, utoipa::ToSchema)]
struct Evidence<'a> {
    /// With `impossible`: the numbers that no layout fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a [Cell]>,
    /// With `impossible`: whether the mine total is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    mine_total: Option<bool>,
    /// With `too_complex`: the cells proved safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    safe: Option<&'a [Cell]>,
    /// With `too_complex`: the cells proved to be mines.
    #[serde(skip_serializing_if = "Option::is_none")]
    mines: Option<&'a [Cell]>,
}

impl<'a> From<&'a Error> for Evidence<'a> {
    fn from(error: &'a Error) -> Self {
        let impossible =
            |conflict, mine_total| Self { conflict: Some(conflict), mine_total: Some(mine_total), ..Self::default() };
        match error {
            Error::Unsolved(SolveError::Conflict { numbers }) => impossible(numbers, false),
            Error::Unsolved(SolveError::MineTotal { .. }) => impossible(&[], true),
            Error::Unsolved(SolveError::TooComplex { safe, mines }) => {
                Self { safe: Some(safe), mines: Some(mines), ..Self::default() }
            }
            _ => Self::default(),
        }
    }
}

pub fn reply(error: &Error, languages: Option<HeaderValue>, route: &str) -> Response {
    if let Error::Internal(cause) = error {
        tracing::error!(route, error = format!("{cause:#}"), "request failed");
    }
    let language = language(languages);
    let id = match route {
        _ if classic::serves(route) => "game_id",
        _ if route.contains("{watch_id}") => "watch_id",
        _ => "id",
    };
    let (mut status, code, sentence) = error.describe(language, id);
    if classic::serves(route) && status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS {
        status = StatusCode::BAD_REQUEST;
    }
    let retry = error.retry_seconds().map(|seconds| [(header::RETRY_AFTER, seconds)]);
    let failure = Failure { error: sentence, code, evidence: error.into() };
    (status, retry, [(header::CONTENT_LANGUAGE, language)], Json(failure)).into_response()
}

fn language(accepted: Option<HeaderValue>) -> &'static str {
    let accepted = accepted.as_ref().and_then(|value| value.to_str().ok()).unwrap_or_default();
    let wanted = accept_language::parse_with_quality(&accepted.to_ascii_lowercase());
    let mut tags = wanted.iter().filter(|(_, quality)| *quality > 0.0).filter_map(|(tag, _)| tag.split('-').next());
    tags.find_map(|tag| LANGUAGES.into_iter().find(|&ours| ours == tag)).unwrap_or(LANGUAGES[0])
}

/// Adds the errors that routes have in common, and gives every error its body.
pub fn document(api: &mut OpenApi) {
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
