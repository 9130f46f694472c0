//! Transport, routes and wire types: the only part of the server that knows HTTP.

mod clients;
mod code;
mod connections;
mod cors;
mod edge;
mod error;
mod failure;
mod head_timer;
mod input;
mod routes;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use self::clients::Clients;
pub use self::connections::serve;
pub use self::routes::Table;
use crate::Config;
use crate::contests::Contests;
use crate::games::{Feeds, Games};
use crate::limits::{
    CONNECTIONS, CONNECTIONS_A_CLIENT, Capacity, RECEIVED_BYTES, RECEIVED_BYTES_A_CLIENT, STREAMS_A_CLIENT,
    UNSENT_BYTES, UNSENT_BYTES_A_CLIENT,
};
use crate::store::Store;

/// What all requests share.
pub struct App {
    pub config: Config,
    pub games: Arc<Games>,
    pub contests: Contests,
    pub stopping: CancellationToken,
    feeds: Arc<Feeds>,
    clients: Clients,
    connections: Capacity,
    streams: Capacity,
    received_bytes: Capacity,
    unsent_bytes: Capacity,
}

type Shared = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(config: Config, store: Store) -> anyhow::Result<Self> {
        let games = Arc::new(Games::new(store, &config)?);
        Ok(Self {
            feeds: Arc::new(Feeds::new(Arc::clone(&games), wire::write_change_event)),
            contests: Contests::new(Arc::clone(&games)),
            games,
            stopping: CancellationToken::new(),
            clients: Clients::new(&config),
            connections: Capacity::new(CONNECTIONS.saturating_add(config.max_streams), CONNECTIONS_A_CLIENT),
            streams: Capacity::new(config.max_streams, STREAMS_A_CLIENT),
            received_bytes: Capacity::new(RECEIVED_BYTES, RECEIVED_BYTES_A_CLIENT),
            unsent_bytes: Capacity::new(UNSENT_BYTES, UNSENT_BYTES_A_CLIENT),
            config,
        })
    }

    /// Keeps the memory of past clients from growing.
    pub async fn keep_tidy(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            self.clients.tidy();
            self.games.tidy();
        }
    }
}
