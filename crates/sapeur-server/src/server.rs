//! Starting, running and stopping the server.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinHandle;

use crate::games::mark_unfinished_assisted;
use crate::http::{self, App, Table};
use crate::limits::SHUTDOWN_WAIT;
use crate::store::{Purpose, now_ms};
use crate::{Config, Location};

const BACKLOG: u32 = 4096;

/// A server that holds its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    database: Location,
    app: Arc<App>,
    routes: Table,
    store_closed: JoinHandle<()>,
}

impl Server {
    /// Takes the port and then opens the database, so that a port in use leaves the database alone.
    pub async fn open(config: Config) -> anyhow::Result<Self> {
        // The usual limit of 1,024 open files is below the number of watchers allowed.
        rlimit::increase_nofile_limit(u64::MAX).ok();
        let listener = listen(&config.listen).await.with_context(|| format!("cannot listen on {}", config.listen))?;
        let database = config.database.clone().map_or_else(Location::usual, Ok)?;
        let (store, store_closed) = database.open(Purpose::Serve).await?;
        if store.lost_commits() {
            tracing::error!(
                "the journal is damaged and some moves are lost, so unfinished games now count as assisted"
            );
            mark_unfinished_assisted(&store).await.with_context(|| format!("cannot mark the games in {database}"))?;
        }
        let app = Arc::new(App::new(config, store)?);
        Ok(Self { address: listener.local_addr()?, listener, database, routes: Table::new(&app)?, app, store_closed })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where its games are kept.
    pub fn database(&self) -> &Location {
        &self.database
    }

    /// Serves until `stop` resolves, then finishes what is in flight and closes the database.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, app, routes, store_closed, .. } = self;
        tokio::select! {
            () = http::serve(listener, &app, routes) => {}
            () = retire_games(&app) => {}
            () = app.keep_tidy() => {}
            () = app.contests.keep_tidy() => {}
            () = stop => tracing::info!("stopping"),
        }
        app.stopping.cancel();
        // Each connection holds the app, and so the store, until it has sent its last reply.
        drop(app);
        if tokio::time::timeout(SHUTDOWN_WAIT, store_closed).await.is_err() {
            tracing::warn!("some requests did not finish in time");
        }
    }
}

async fn listen(address: &str) -> anyhow::Result<TcpListener> {
    let address = tokio::net::lookup_host(address).await?.next().context("that name has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(BACKLOG)?)
}

async fn retire_games(app: &App) {
    let Some(retain) = app.config.retain else { return std::future::pending().await };
    loop {
        let removed = app.contests.remove_idle(now_ms().saturating_sub(retain.as_millis() as u64)).await;
        let longest_wait = Duration::from_secs(if removed.is_ok() { 3600 } else { 10 });
        match removed {
            Ok(0) => {}
            Ok(games) => tracing::info!(games, "removed idle games"),
            Err(error) => tracing::warn!(?error, "could not remove idle games"),
        }
        tokio::time::sleep((retain / 10).clamp(Duration::from_secs(1), longest_wait)).await;
    }
}
