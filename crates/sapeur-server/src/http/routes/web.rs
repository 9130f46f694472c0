//! The web client's files, which are part of the binary.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::{Embed, EmbeddedFile};
use tower_http::compression::CompressionLayer;

use super::Routes;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "web"]
struct Files;

pub fn routes() -> Routes {
    let routes = Files::iter().fold(Routes::new(), |routes, name| {
        let path = path(&name);
        let handler = async move |request: HeaderMap| {
            Files::get(&name).map(|file| send(file, &request)).ok_or(StatusCode::NOT_FOUND)
        };
        routes.route(&path, get(handler))
    });
    routes.layer(CompressionLayer::new())
}

pub fn paths() -> Vec<String> {
    Files::iter().map(|name| path(&name)).collect()
}

fn path(file: &str) -> String {
    format!("/{}", file.trim_end_matches("index.html"))
}

fn send(file: EmbeddedFile, request: &HeaderMap) -> Response {
    let [a, b, c, d, e, f, g, h, ..] = file.metadata.sha256_hash();
    let tag = format!("W/\"{:x}\"", u64::from_be_bytes([a, b, c, d, e, f, g, h]));
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::ETAG, &tag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    if request.get(header::IF_NONE_MATCH).is_some_and(|held| *held == tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, file.data).into_response()
}
