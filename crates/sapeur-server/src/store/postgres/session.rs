//! The connection that rounds are served on.
//!
//! After a failure the connection is closed and the next round makes a new one. Logging in can take longer than a request
//! should wait, if the host is far or the first of several has frozen. So it goes on in the background while requests fail.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Row};
use tokio_util::task::AbortOnDropHandle;

use super::address::Address;
use super::pipeline::Pipeline;
use super::within;

pub struct Session {
    address: Address,
    /// How long the database may stay silent when little is asked of it.
    patience: Duration,
    open: Mutex<Option<Arc<Pipeline>>>,
    /// A login under way, and when to stop waiting for it.
    opening: tokio::sync::Mutex<Option<(AbortOnDropHandle<anyhow::Result<Pipeline>>, Instant)>>,
}

impl Session {
    /// Connects, and runs `first` on the connection for as long as that takes.
    pub async fn start(
        address: Address,
        patience: Duration,
        first: impl AsyncFnOnce(&mut Client) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut open = Pipeline::connect(address.clone(), patience).await?;
        first(&mut open.link.client).await?;
        Ok(Self { address, patience, open: Some(open.into()).into(), opening: None.into() })
    }

    pub fn overlap_after(&self) -> Option<Duration> {
        self.current()?.overlap_after()
    }

    /// Each row may take `extra` time beside the usual.
    pub async fn query(
        &self,
        sql: &'static str,
        parameters: &[&(dyn ToSql + Sync)],
        extra: Duration,
    ) -> anyhow::Result<Vec<Row>> {
        let open = match self.current() {
            Some(open) => open,
            None => self.reconnect().await?,
        };
        let rows = open.query(sql, parameters, self.patience + extra).await;
        if rows.as_ref().is_err_and(|error| !is_damage(error)) {
            // The statements behind this one fail with it.
            open.link.driver.abort();
            self.open.lock().take_if(|current| Arc::ptr_eq(current, &open));
        }
        rows
    }

    fn current(&self) -> Option<Arc<Pipeline>> {
        self.open.lock().clone().filter(|open| !open.link.client.is_closed())
    }

    async fn reconnect(&self) -> anyhow::Result<Arc<Pipeline>> {
        let mut opening = self.opening.lock().await;
        // A login that ended while nobody waited for it may be old news.
        if let Some((ended, _)) = opening.take_if(|(login, _)| login.is_finished())
            && let Some(Ok(Ok(open))) = tokio::task::unconstrained(ended).now_or_never()
        {
            *self.open.lock() = Some(open.into());
        }
        if let Some(open) = self.current() {
            return Ok(open);
        }
        let (login, deadline) = opening.get_or_insert_with(|| {
            let login = tokio::spawn(Pipeline::connect(self.address.clone(), self.patience));
            (AbortOnDropHandle::new(login), Instant::now() + self.patience)
        });
        let ended = within(deadline.saturating_duration_since(Instant::now()), login.map(anyhow::Ok)).await?;
        *opening = None;
        let open = Arc::new(ended??);
        *self.open.lock() = Some(Arc::clone(&open));
        Ok(open)
    }
}

/// Whether PostgreSQL has found one of its own pages damaged.
pub fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(tokio_postgres::Error::code);
    matches!(code, Some(&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED))
}
