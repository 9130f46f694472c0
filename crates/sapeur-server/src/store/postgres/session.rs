//! The connection that rounds are served on.
//!
//! A statement is sent without waiting for the answers to earlier ones, and PostgreSQL answers them in order.
//!
//! After a failure the connection is closed and the next round makes a new one. Logging in can take longer than a request
//! should wait, if the host is far or the first of several has frozen. So it goes on in the background while requests fail.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::future::maybe_done;
use futures_util::{FutureExt, Stream, TryFutureExt, TryStreamExt};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Row, Statement};
use tokio_util::task::AbortOnDropHandle;

use super::address::{Address, Link};
use super::{SILENT, within};

/// Commits must reach the disk whatever the database's default, and the compare-and-set relies on this isolation level.
/// Every query goes by the primary key, even if it was planned while the table was empty.
const SET_UP: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan; SET jit = off";

/// A database that is nearer than this gains nothing from rounds that overlap, and would spend more on smaller ones.
const FAR: Duration = Duration::from_millis(1);
const ROUNDS_A_ROUND_TRIP: u32 = 8;

pub struct Session {
    address: Address,
    /// How long the database may stay silent when little is asked of it.
    patience: Duration,
    open: Mutex<Option<Arc<Open>>>,
    /// A login under way, and when to stop waiting for it.
    opening: tokio::sync::Mutex<Option<(AbortOnDropHandle<anyhow::Result<Open>>, Instant)>>,
}

struct Open {
    link: Link,
    statements: Mutex<HashMap<&'static str, Statement>>,
    /// Held by the statement whose answer comes next, so that none is timed while it waits behind a long one.
    turn: tokio::sync::Mutex<()>,
    pace: Mutex<Pace>,
}

/// How long answers have taken.
#[derive(Clone, Copy)]
struct Pace {
    /// The network's part of each.
    shortest: Duration,
    latest: Duration,
}

impl Session {
    /// Connects, and runs `first` on the connection for as long as that takes.
    pub async fn start(
        address: Address,
        patience: Duration,
        first: impl AsyncFnOnce(&mut Client) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut open = Open::connect(address.clone(), patience).await?;
        first(&mut open.link.client).await?;
        Ok(Self { address, patience, open: Some(open.into()).into(), opening: None.into() })
    }

    /// The time that the database itself took over the latest statement, its queue included. A round that is sent that
    /// long after another arrives as the first one ends, so a slow disk gets large commits and no queue of small ones.
    pub fn overlap_after(&self) -> Option<Duration> {
        let Pace { shortest, latest } = *self.current()?.pace.lock();
        (shortest >= FAR).then(|| latest.saturating_sub(shortest).max(shortest / ROUNDS_A_ROUND_TRIP))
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

    fn current(&self) -> Option<Arc<Open>> {
        self.open.lock().clone().filter(|open| !open.link.client.is_closed())
    }

    async fn reconnect(&self) -> anyhow::Result<Arc<Open>> {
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
            let login = tokio::spawn(Open::connect(self.address.clone(), self.patience));
            (AbortOnDropHandle::new(login), Instant::now() + self.patience)
        });
        let ended = within(deadline.saturating_duration_since(Instant::now()), login.map(anyhow::Ok)).await?;
        *opening = None;
        let open = Arc::new(ended??);
        *self.open.lock() = Some(Arc::clone(&open));
        Ok(open)
    }
}

impl Open {
    async fn connect(address: Address, patience: Duration) -> anyhow::Result<Self> {
        let link = address.connect(drop).await?;
        let set_up = format!("{SET_UP}; SET statement_timeout = {}", 5 * patience.as_millis());
        within(patience, link.client.batch_execute(&set_up)).await?;
        let sent = Instant::now();
        within(patience, link.client.check_connection()).await?;
        let pace = Pace { shortest: sent.elapsed(), latest: Duration::ZERO };
        Ok(Self { link, statements: Mutex::default(), turn: ().into(), pace: pace.into() })
    }

    async fn query(
        &self,
        sql: &'static str,
        parameters: &[&(dyn ToSql + Sync)],
        wait: Duration,
    ) -> anyhow::Result<Vec<Row>> {
        let (client, prepared) = (&self.link.client, self.statements.lock().get(sql).cloned());
        let statement = match prepared {
            Some(statement) => statement,
            None => {
                let statement =
                    self.receive(client.prepare(sql).into_stream(), wait).await?.pop().context("no statement")?;
                self.statements.lock().entry(sql).or_insert(statement).clone()
            }
        };
        self.receive(client.query_raw(&statement, parameters.iter().copied()).try_flatten_stream(), wait).await
    }

    /// All the parts of an answer. Once the answers before it have come, each part may take that long.
    async fn receive<T>(
        &self,
        answer: impl Stream<Item = Result<T, tokio_postgres::Error>>,
        wait: Duration,
    ) -> anyhow::Result<Vec<T>> {
        let (sent, mut parts) = (Instant::now(), Vec::new());
        let (mut answer, mut turn) = (pin!(answer), pin!(maybe_done(self.turn.lock())));
        loop {
            let part = tokio::select! {
                biased;
                part = answer.try_next() => part?,
                () = turn.as_mut().then(|()| sleep(wait)) => bail!(SILENT),
            };
            let Some(part) = part else { break };
            parts.push(part);
        }
        let (pace, latest) = (&mut *self.pace.lock(), sent.elapsed());
        *pace = Pace { shortest: pace.shortest.min(latest), latest };
        Ok(parts)
    }
}

/// Whether PostgreSQL has found one of its own pages damaged.
pub fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(tokio_postgres::Error::code);
    matches!(code, Some(&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED))
}
