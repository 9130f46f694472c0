//! Turning what a request holds into checked values.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Context;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Body as _;
use sapeur_core::{Cell, Size};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::App;
use crate::error::{Error, Fault};
use crate::id::{GameId, WatchId};
use crate::limits::BODY_BYTES;
use crate::quota::Client;

/// A body that came within the limits of size and time.
pub struct RawBody(pub Bytes);

/// A body that is a JSON object, whatever its `Content-Type` says.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Error> {
        parse(&RawBody::from_request(request, app).await?.0).map(Self)
    }
}

impl FromRequest<Arc<App>> for RawBody {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Error> {
        if request.body().size_hint().lower() > BODY_BYTES as u64 {
            return Err(Error::BodyTooLarge);
        }
        let body = Limited::new(request.into_body(), BODY_BYTES).collect();
        match tokio::time::timeout(app.config.request_timeout, body).await {
            Ok(Ok(body)) => Ok(Self(body.to_bytes())),
            Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Error::BodyTooLarge),
            _ => Err(Error::RequestTimeout),
        }
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    // serde would also fill a struct from an array.
    let is_object = json.trim_ascii_start().starts_with(b"{");
    if is_object && let Ok(value) = serde_json::from_slice(json) {
        return Ok(value);
    }
    // Finding the cause is slower, so it is done only now.
    let broken = |error: &serde_json::Error| Error::InvalidJson { line: error.line(), column: error.column() };
    serde_json::from_slice::<IgnoredAny>(json).map_err(|error| broken(&error))?;
    if !is_object {
        return Err(Error::NotAnObject);
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(|error| {
        let at_top = error.path().iter().len() == 0;
        Error::invalid(if at_top { "JSON".into() } else { error.path().to_string() }, error.inner())
    })
}

/// A field that should be a whole number. It accepts anything, so that the error can give the range allowed.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Option<Box<RawValue>>")]
pub struct Whole(pub Result<usize, Fault>);

impl From<Option<Box<RawValue>>> for Whole {
    fn from(json: Option<Box<RawValue>>) -> Self {
        Self(match json.map(|json| json.get().parse::<f64>()) {
            None => Err(Fault::Missing),
            Some(Ok(number)) if number < 0.0 => Err(Fault::OutOfRange),
            Some(Ok(number)) if number == number.trunc() => Ok(number as usize),
            Some(_) => Err(Fault::WrongType),
        })
    }
}

impl Whole {
    pub fn within(self, range: RangeInclusive<usize>, field: impl Display) -> Result<usize, Error> {
        let number = self.0.and_then(|number| range.contains(&number).then_some(number).ok_or(Fault::OutOfRange));
        number.map_err(|fault| Error::Number { field: field.to_string(), range, fault })
    }

    pub fn is_missing(self) -> bool {
        matches!(self.0, Err(Fault::Missing))
    }

    /// Whether it is there and is anything but that number.
    pub fn contradicts(self, number: usize) -> bool {
        !self.is_missing() && self.0.ok() != Some(number)
    }
}

/// The cell that the fields `{prefix}row` and `{prefix}col` name.
pub fn cell(row: Whole, col: Whole, size: Size, prefix: impl Display) -> Result<Cell, Error> {
    let y = row.within(0..=size.height() - 1, format_args!("{prefix}row"))?;
    Ok(Cell::new(col.within(0..=size.width() - 1, format_args!("{prefix}col"))?, y))
}

async fn path_id(parts: &mut Parts) -> Result<String, Error> {
    Path::from_request_parts(parts, &()).await.map(|Path(id)| id).map_err(|_| Error::MalformedId)
}

impl FromRequestParts<Arc<App>> for GameId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Error> {
        Self::parse(&path_id(parts).await?)
    }
}

impl FromRequestParts<Arc<App>> for WatchId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Error> {
        Self::parse(&path_id(parts).await?)
    }
}

impl FromRequestParts<Arc<App>> for Client {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Error> {
        Ok(*parts.extensions.get().context("a request has no client")?)
    }
}

/// The path of a route for players.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the path")]
pub struct GamePath {
    /// The game's `id`.
    id: uuid::Uuid,
}

/// The path of a route for watchers.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the path")]
pub struct WatchPath {
    /// The game's `watch_id`.
    watch_id: uuid::Uuid,
}
