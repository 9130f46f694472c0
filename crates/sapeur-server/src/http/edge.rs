//! The way of every request: finding its route, the limits on its client, the error's wording, the log and the metrics.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::http::{HeaderValue, Method, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use hyper::body::Incoming;

use super::error::Error;
use super::routes::Table;
use super::{App, cors, failure};
use crate::id::GameId;
use crate::limits::{BYTES_A_REQUEST, Client, LARGE_REPLY_BYTES, Share};
use crate::metrics::METRICS;

/// A handler does not know the caller's language, so it leaves its error for [`answer`] to put into words.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = StatusCode::INTERNAL_SERVER_ERROR.into_response();
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}

pub async fn answer(
    app: &App,
    routes: &Table,
    peer: IpAddr,
    request: Request<Incoming>,
) -> Result<Response, Infallible> {
    let (began, headers) = (Instant::now(), request.headers());
    let origin = cors::allowed_origin(&app.config.cors_origin, headers);
    if request.method() == Method::OPTIONS {
        return Ok(cors::with_headers(origin, cors::preflight(headers)));
    }
    let (languages, has_body) = (headers.get(header::ACCEPT_LANGUAGE).cloned(), !request.body().is_end_stream());
    let (route, id) = routes.find(request.uri().path());
    let mut client = app.clients.asking(peer, headers);
    if client.address.is_some() {
        client.allowance = id.and_then(GameId::parse).and_then(|secret| app.games.allowance(secret.watch_id()));
    }

    let response = match app.clients.admit(client, route.group.cost()) {
        Ok(()) => routes.call(route, app, client, request).await,
        Err(error) => error.into_response(),
    };

    let mut response = counted(response, app, client).into_response();
    if let Some(error) = response.extensions_mut().remove::<Arc<Error>>() {
        let allowed_methods = response.headers_mut().remove(header::ALLOW);
        response = failure::reply(&error, languages, route);
        response.headers_mut().extend(allowed_methods.map(|methods| (header::ALLOW, methods)));
        // The rest of a body is not waited for, so the client must not send another request behind it.
        if has_body && error.may_leave_body_unread() {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
    }
    let (route, status, took) = (route.pattern.as_str(), response.status(), began.elapsed());
    tracing::debug!(route, status = status.as_u16(), micros = took.as_micros() as u64, "request");
    METRICS.request_seconds.with_label_values(&[route, status.as_str()]).observe(took.as_secs_f64());
    Ok(cors::with_headers(origin, response))
}

fn counted(response: Response, app: &App, client: Client) -> Result<Response, Error> {
    let size = response.body().size_hint().lower() as usize;
    if size < BYTES_A_REQUEST {
        return Ok(response);
    }
    let (head, body) = response.into_parts();
    // Only a body that is all there has a known size.
    let bytes = to_bytes(body, size).now_or_never().and_then(Result::ok).context("collecting a reply")?;
    Ok(Response::from_parts(head, count_reply(app, client, bytes)?.into()))
}

/// Charges for a reply's bytes. A large one stays in memory until its client has read it, so it holds a share of a
/// capacity until then.
pub fn count_reply(app: &App, client: Client, bytes: Bytes) -> Result<Bytes, Error> {
    app.clients.charge_bytes(client, bytes.len());
    if bytes.len() <= LARGE_REPLY_BYTES {
        return Ok(bytes);
    }
    let share = app.unsent_bytes.take(client, bytes.len())?;
    Ok(Bytes::from_owner(Unsent { bytes, _share: share }))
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
