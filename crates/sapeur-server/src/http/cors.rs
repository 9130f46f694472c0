//! Lets pages on other sites call the API. No reply depends on a cookie, so by default any page may.

use axum::body::Body;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::response::Response;

const PRIVATE_NETWORK: HeaderName = HeaderName::from_static("access-control-allow-private-network");

/// The origin to name in the reply to a request with those headers, if `origins` allows it.
pub fn allowed_origin(origins: &[HeaderValue], request: &HeaderMap) -> Option<HeaderValue> {
    match origins {
        [] => Some(const { HeaderValue::from_static("*") }),
        _ => origins.iter().find(|&origin| request.get(header::ORIGIN) == Some(origin)).cloned(),
    }
}

pub fn with_headers(origin: Option<HeaderValue>, mut response: Response) -> Response {
    let reply = response.headers_mut();
    if origin.as_ref().is_none_or(|origin| origin != "*") {
        reply.append(header::VARY, header::ORIGIN.into());
    }
    if let Some(origin) = origin {
        reply.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    }
    if reply.contains_key(header::RETRY_AFTER) {
        reply.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, header::RETRY_AFTER.into());
    }
    response
}

/// The reply to a browser that asks what it may send.
pub fn preflight(request: &HeaderMap) -> Response {
    let mut response = Response::new(Body::empty());
    let reply = response.headers_mut();
    reply.insert(header::ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static("GET,POST"));
    reply.insert(header::ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static("7200"));
    reply.insert(PRIVATE_NETWORK, HeaderValue::from_static("true"));
    reply.insert(header::VARY, header::ACCESS_CONTROL_REQUEST_HEADERS.into());
    if let Some(wanted) = request.get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        reply.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone());
    }
    response
}
