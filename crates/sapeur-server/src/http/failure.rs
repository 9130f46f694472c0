//! Errors as they go out: in the caller's language, and in the OpenAPI document.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use sapeur_core::text::{Language, Phrase};
use sapeur_core::{Cell, Missing, ReadError};
use sapeur_solver::SolveError;
use serde::Serialize;
use utoipa::openapi::{self, Content, OpenApi, Ref};

use super::code::Code;
use super::error::Error;
use super::routes::{Group, Route};
use crate::games::GameError;

/// The body of every error.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Failure<'a> {
    /// A sentence to show to the player.
    #[schema(example = "width must be from 2 to 30.")]
    error: String,
    code: Code,
    /// The same sentence, for any language. The classic routes leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    sentence: Option<Phrase>,
    #[serde(flatten)]
    evidence: Evidence<'a>,
}

/// What the solver found out before it stopped, or what a file leaves open.
#[derive(Default, Serialize, utoipa::ToSchema)]
struct Evidence<'a> {
    /// With `impossible`: the numbers that no layout fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflict: Option<&'a [Cell]>,
    /// With `impossible`: whether the mine total is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    mine_total: Option<bool>,
    /// With `too_complex`: the cells proved safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    safe: Option<&'a [Cell]>,
    /// With `too_complex`: the cells proved to be mines.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    mines: Option<&'a [Cell]>,
    /// With `unreadable_file`: true if the position needs `mines`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    needs_total: Option<bool>,
    /// With `unreadable_file`: the signs that need `signs`. A blank cell is a space.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    signs_in_doubt: Option<&'a [String]>,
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
            Error::UnreadableFile(ReadError { missing: Some(Missing::Total), .. }) => {
                Self { needs_total: Some(true), ..Self::default() }
            }
            Error::UnreadableFile(ReadError { missing: Some(Missing::Signs(signs)), .. }) => {
                Self { signs_in_doubt: Some(signs), ..Self::default() }
            }
            _ => Self::default(),
        }
    }
}

pub fn reply(error: &Error, languages: Option<HeaderValue>, route: &Route) -> Response {
    let (group, route) = (route.group, route.pattern.as_str());
    let (language, (code, sentence)) = (language(languages), error.describe(group.id_name()));
    match error {
        Error::Internal(cause) | Error::Game(GameError::Internal(cause)) => {
            tracing::error!(route, error = format!("{cause:#}"), "request failed");
        }
        _ if code == Code::Internal => tracing::error!(route, ?error, "request failed"),
        _ => {}
    }
    let may_pass = [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&code.status());
    let status = match code.status() {
        status if group == Group::Classic && status.is_client_error() && !may_pass => StatusCode::BAD_REQUEST,
        status => status,
    };
    let retry = may_pass.then(|| [(header::RETRY_AFTER, error.retry_seconds())]);
    let text = sentence.text(language);
    let sentence = (group != Group::Classic).then_some(sentence);
    let failure = Failure { error: text, code, sentence, evidence: error.into() };
    (status, retry, [(header::CONTENT_LANGUAGE, language.tag())], Json(failure)).into_response()
}

fn language(accepted: Option<HeaderValue>) -> Language {
    let accepted = accepted.as_ref().and_then(|value| value.to_str().ok()).unwrap_or_default();
    let wanted = accept_language::parse_with_quality(&accepted.to_ascii_lowercase());
    wanted.iter().filter(|(_, quality)| *quality > 0.0).find_map(|(tag, _)| Language::from_tag(tag)).unwrap_or_default()
}

/// Adds the errors that a group's routes have in common, and gives every error its body.
pub fn document(api: &mut OpenApi, group: Group) {
    for (path, item) in &mut api.paths.paths {
        for operation in [&mut item.get, &mut item.post].into_iter().flatten() {
            let has_body = operation.request_body.is_some();
            let has_id = path.contains('{');
            let common = [
                ("400", has_body, "The request is wrong, and changed nothing"),
                ("404", has_id, "There is no such game, contest or entrant"),
                ("408", has_body && group != Group::Classic, "The body came too slowly"),
                ("413", has_body && group != Group::Classic, "The body is too large"),
                ("429", true, "The client is past a limit; see `Retry-After`"),
                ("503", true, "The server is busy, or its storage is away or full; see `Retry-After`"),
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
