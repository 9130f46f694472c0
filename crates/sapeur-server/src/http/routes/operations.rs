//! `/health` and `/metrics`.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa_axum::routes;

use super::Routes;
use crate::games::GameError;
use crate::http::Shared;
use crate::http::error::Error;
use crate::metrics::METRICS;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(health)).routes(routes!(metrics))
}

#[derive(Serialize, utoipa::ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Check that moves can be stored
#[utoipa::path(
    get, path = "/health", tag = "operations",
    responses((status = 200, description = "A commit has just succeeded", body = Health)),
)]
async fn health(State(app): Shared) -> Result<Json<Health>, Error> {
    app.games.store().probe().await.map_err(GameError::Store)?;
    Ok(Json(Health { status: "ok" }))
}

/// Read the metrics
#[utoipa::path(
    get, path = "/metrics", tag = "operations",
    responses((status = 200, description = "Prometheus text", body = String)),
)]
async fn metrics(State(app): Shared) -> Result<String, Error> {
    let usage = app.games.store().usage();
    let gauges = [
        ("sapeur_connections", "Connections open", Some(app.connections.held() as u64)),
        ("sapeur_streams", "Event streams open", Some(app.streams.held() as u64)),
        ("sapeur_solver_jobs", "The solver's jobs, waiting or running", Some(app.games.workers.solver_jobs() as u64)),
        ("sapeur_cached_bytes", "The size of the games in memory", Some(app.games.cached_bytes() as u64)),
        ("sapeur_database_bytes", "The size of the database that is in use", Some(usage.used_bytes)),
        ("sapeur_free_bytes", "The room left for the database", usage.free_bytes),
    ];
    Ok(METRICS.render(&gauges).map_err(anyhow::Error::from)?)
}
