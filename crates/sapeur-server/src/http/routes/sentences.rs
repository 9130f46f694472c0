//! The catalogue of sentences, for clients that put phrases into words themselves.

use std::collections::BTreeMap;

use axum::Json;
use sapeur_core::text::{Language, templates};
use tower_http::compression::CompressionLayer;
use utoipa_axum::routes;

use super::Routes;
use crate::http::error::Error;
use crate::http::input::Param;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_sentences)).layer(CompressionLayer::new())
}

/// Read the catalogue of sentences
///
/// A `Phrase` names one of these templates. In a template, `{name}` stands for a value, and `{n|# mine|# mines}` for the
/// plural form that suits the count `n`, with `#` for the count. Russian has three forms.
#[utoipa::path(
    get, path = "/api/v1/sentences/{language}", tag = "tools",
    params(("language" = String, Path, description = "`en`, `ru` or `pt`", example = "en")),
    responses(
        (status = 200, description = "Each template by its key", body = BTreeMap<String, String>),
        (status = 404, description = "There is no such language"),
    ),
)]
async fn get_sentences(tag: Param<String>) -> Result<Json<BTreeMap<&'static str, &'static str>>, Error> {
    let language = tag.ok().and_then(|tag| Language::from_tag(&tag)).ok_or(Error::NoRoute)?;
    Ok(Json(templates().map(|template| (template.key, template.words(language))).collect()))
}
