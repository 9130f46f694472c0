//! Every route, by group, and the OpenAPI document that describes them.

mod advice;
mod classic;
mod contests;
mod entrants;
mod events;
mod imports;
mod operations;
mod play;
mod review;
mod sentences;
mod tools;
mod watch;
mod web;

use std::sync::Arc;

use axum::http::{HeaderValue, Request, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use hyper::body::Incoming;
use tower::ServiceExt;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_swagger_ui::SwaggerUi;

use super::error::Error;
use super::{App, failure, wire};
use crate::limits::Client;

const SWAGGER_PATHS: [&str; 4] = ["/openapi.json", "/swagger", "/swagger/", "/swagger/{*rest}"];

type Routes = OpenApiRouter<Arc<App>>;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Sapeur",
        description = "Minesweeper over HTTP. A game is one thing however it was made: either API can play it. Errors are \
                       in English, or in Russian or Portuguese if `Accept-Language` prefers one."
    ),
    servers((url = ".", description = "Beside this document")),
    tags(
        (name = "classic", description = "The classic contract. Both routes also answer without `/api`."),
        (name = "games", description = "Playing, for whoever holds a game's `id`."),
        (name = "watch", description = "Looking, for whoever holds a game's `watch_id`."),
        (name = "contests", description = "Contests, races and the daily board."),
        (name = "tools", description = "Boards and positions, with no game."),
        (name = "operations", description = "For load balancers and monitoring."),
    ),
    components(schemas(events::ServerSentEvent, failure::Failure, wire::Update))
)]
struct Api;

/// The routes that the edge treats alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// The classic contract, where every mistake of the caller's is 400.
    Classic,
    Api,
    /// The game API's routes that take a `watch_id`.
    Watch,
    /// The web client's files, of which one page loads dozens.
    Page,
}

impl Group {
    /// How many requests one counts as.
    pub fn cost(self) -> f64 {
        if self == Self::Page { 0.1 } else { 1.0 }
    }

    /// What its routes call a game's id.
    pub fn id_name(self) -> &'static str {
        match self {
            Self::Classic => "game_id",
            Self::Watch => "watch_id",
            Self::Api | Self::Page => "id",
        }
    }
}

pub struct Route {
    /// What logs and metrics call it. They never have the path, which may hold a game's id.
    pub pattern: String,
    pub group: Group,
}

/// Every route. The edge looks a request's route up before its handler runs, which costs far less than a layer of
/// middleware around each handler would.
pub struct Table {
    routes: matchit::Router<Route>,
    unknown: Route,
    handlers: Router,
}

impl Table {
    pub fn new(app: &Arc<App>) -> anyhow::Result<Self> {
        let api = [
            play::routes(),
            events::routes(),
            advice::routes(),
            review::routes(),
            tools::routes(),
            imports::routes(),
            sentences::routes(),
            operations::routes(),
            contests::routes(),
            entrants::routes(),
        ];
        let groups = [
            (Group::Classic, Routes::with_openapi(classic::Api::openapi()), classic::ALIASES.map(String::from).into()),
            (Group::Api, api.into_iter().fold(Routes::new(), Routes::merge), SWAGGER_PATHS.map(String::from).into()),
            (Group::Watch, watch::routes(), Vec::new()),
            (Group::Page, web::routes(), web::paths()),
        ];
        let (mut routes, mut handlers, mut document) = (matchit::Router::new(), Router::new(), Api::openapi());
        for (group, members, undocumented) in groups {
            let (members, mut part) = members.split_for_parts();
            for pattern in part.paths.paths.keys().cloned().chain(undocumented) {
                routes.insert(pattern.clone(), Route { pattern, group })?;
            }
            failure::document(&mut part, group);
            document.merge(part);
            handlers = handlers.merge(members);
        }
        let handlers = handlers
            .merge(swagger(document))
            .fallback(async || Error::NoRoute)
            .method_not_allowed_fallback(async || Error::WrongMethod)
            .with_state(Arc::clone(app));
        Ok(Self { routes, unknown: Route { pattern: "other".into(), group: Group::Api }, handlers })
    }

    /// The route of that path, and its `id` if it has one.
    pub fn find<'p>(&self, path: &'p str) -> (&Route, Option<&'p str>) {
        self.routes.at(path).map_or((&self.unknown, None), |found| (found.value, found.params.get("id")))
    }

    pub async fn call(&self, route: &Route, app: &App, client: Client, mut request: Request<Incoming>) -> Response {
        // The classic routes take nothing but a body, so they are spared the cost of axum's router and extractors.
        if route.group == Group::Classic {
            return classic::answer(app, client, request).await.into_response();
        }
        request.extensions_mut().insert(client);
        self.handlers.clone().oneshot(request).await.into_response()
    }
}

fn uncached(reply: impl serde::Serialize) -> Response {
    ([(header::CACHE_CONTROL, "no-store")], Json(reply)).into_response()
}

/// Every link is relative, so that it also works under a proxy's sub-path.
fn swagger(document: utoipa::openapi::OpenApi) -> Router<Arc<App>> {
    let config = utoipa_swagger_ui::Config::new(["../openapi.json"]).validator_url("none").use_base_layout();
    let redirect_relatively = async |mut response: Response| {
        if let Some(location) = response.headers_mut().get_mut(header::LOCATION) {
            *location = HeaderValue::from_static("swagger/");
        }
        response
    };
    Router::from(SwaggerUi::new("/swagger").url("/openapi.json", document).config(config))
        .route_layer(map_response(redirect_relatively))
}
