//! Turning what a request holds into checked values.

use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use anyhow::Context;
use axum::body::{Bytes, HttpBody};
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequest, FromRequestParts, Path, RawPathParams, Request};
use axum::http::request::Parts;
use http_body_util::BodyExt;
use sapeur_core::{Cell, Size};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::App;
use super::error::{Error, Fault};
use crate::contests::{Access, ContestError};
use crate::id::{GameId, SecretId, WatchId};
use crate::limits::{BODY_BYTES, Client, LARGE_BODY_BYTES, Share};

/// A body that came within the limits of size and time: its bytes, or the JSON object that they hold, whatever its
/// `Content-Type` says.
pub struct Body<T> {
    value: T,
    /// What a large one holds of the server's memory.
    shares: Vec<Share>,
}

/// A body's bytes as they came.
pub struct Raw(pub Vec<u8>);

impl<T> Deref for Body<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Error> {
        Body::<Raw>::from_request(request, app).await?.parse()
    }
}

impl FromRequest<Arc<App>> for Body<Raw> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Error> {
        let (mut head, body) = request.into_parts();
        Self::receive(body, Client::from_request_parts(&mut head, app).await?, app).await
    }
}

impl Body<Raw> {
    pub fn parse<T: DeserializeOwned>(self) -> Result<Body<T>, Error> {
        Ok(Body { value: parse(&self.value.0)?, shares: self.shares })
    }

    pub async fn receive(
        mut body: impl HttpBody<Data = Bytes> + Unpin,
        client: Client,
        app: &App,
    ) -> Result<Self, Error> {
        if body.size_hint().lower() > BODY_BYTES as u64 {
            return Err(Error::BodyTooLarge);
        }
        let (mut bytes, mut shares, mut counted) = (Vec::new(), Vec::new(), 0);
        let receive = async {
            while let Some(frame) = body.frame().await {
                bytes.extend_from_slice(&frame.map_err(|_| Error::RequestTimeout)?.into_data().unwrap_or_default());
                if bytes.len() > BODY_BYTES {
                    return Err(Error::BodyTooLarge);
                }
                if bytes.len() > counted + LARGE_BODY_BYTES {
                    shares.push(app.received_bytes.take(client, bytes.len() - counted)?);
                    counted = bytes.len();
                }
            }
            Ok(())
        };
        let received = tokio::time::timeout(app.config.request_timeout, receive).await;
        app.clients.charge_bytes(client, bytes.len());
        received.unwrap_or(Err(Error::RequestTimeout)).map(|()| Self { value: Raw(bytes), shares })
    }
}

pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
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
#[derive(Clone, Copy)]
pub struct Whole(pub Result<usize, Fault>);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self(match Option::<&RawValue>::deserialize(json)?.map(|json| json.get().parse::<f64>()) {
            None => Err(Fault::Missing),
            Some(Ok(number)) if number < 0.0 => Err(Fault::OutOfRange),
            Some(Ok(number)) if number == number.trunc() => Ok(number as usize),
            Some(_) => Err(Fault::WrongType),
        }))
    }
}

impl Default for Whole {
    fn default() -> Self {
        Self(Err(Fault::Missing))
    }
}

impl Whole {
    pub fn within(self, range: RangeInclusive<usize>, field: impl Display) -> Result<usize, Error> {
        let number = self.0.and_then(|number| range.contains(&number).then_some(number).ok_or(Fault::OutOfRange));
        number.map_err(|fault| Error::Number { field: field.to_string(), range, fault })
    }

    pub fn optional(self, range: RangeInclusive<usize>, field: impl Display) -> Result<Option<usize>, Error> {
        (!self.is_missing()).then(|| self.within(range, field)).transpose()
    }

    pub fn is_missing(self) -> bool {
        matches!(self.0, Err(Fault::Missing))
    }
}

/// The cell that the fields `{prefix}row` and `{prefix}col` name.
pub fn cell(row: Whole, col: Whole, size: Size, prefix: impl Display) -> Result<Cell, Error> {
    let y = row.within(0..=size.height() - 1, format_args!("{prefix}row"))?;
    Ok(Cell::new(col.within(0..=size.width() - 1, format_args!("{prefix}col"))?, y))
}

/// A part of the path whose error is for the handler to choose.
pub type Param<T> = Result<Path<T>, PathRejection>;

/// The path's first parameter, which is an id of some kind.
async fn path_id(parts: &mut Parts) -> Option<uuid::Uuid> {
    WatchId::parse(RawPathParams::from_request_parts(parts, &()).await.ok()?.iter().next()?.1).map(|id| id.0)
}

impl FromRequestParts<Arc<App>> for GameId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Error> {
        path_id(parts).await.map(Self::from).ok_or(Error::MalformedId)
    }
}

impl FromRequestParts<Arc<App>> for WatchId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Error> {
        path_id(parts).await.map(Self).ok_or(Error::MalformedId)
    }
}

impl FromRequestParts<Arc<App>> for SecretId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Error> {
        Ok(path_id(parts).await.ok_or(ContestError::UnknownEntrant)?.into())
    }
}

impl FromRequestParts<Arc<App>> for Access {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Error> {
        Ok(app.contests.access(path_id(parts).await.ok_or(ContestError::UnknownContest)?).await?)
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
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

/// The path of a route about a contest.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the path")]
pub struct ContestPath {
    /// The contest's `id` or its `watch_id`.
    key: uuid::Uuid,
}

/// The path of a route for an entrant.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the path")]
pub struct EntrantPath {
    /// The entrant's `id`.
    id: uuid::Uuid,
}
