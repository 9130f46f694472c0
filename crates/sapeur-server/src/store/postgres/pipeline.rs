//! A connection on which a statement is sent without waiting for the answers to earlier ones. They come in order.

use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::future::maybe_done;
use futures_util::{FutureExt, Stream, TryFutureExt, TryStreamExt};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Row, Statement};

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

pub struct Pipeline {
    pub link: Link,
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

impl Pipeline {
    pub async fn connect(address: Address, patience: Duration) -> anyhow::Result<Self> {
        let link = address.connect(drop).await?;
        let set_up = format!("{SET_UP}; SET statement_timeout = {}", 5 * patience.as_millis());
        within(patience, link.client.batch_execute(&set_up)).await?;
        let sent = Instant::now();
        within(patience, link.client.check_connection()).await?;
        let pace = Pace { shortest: sent.elapsed(), latest: Duration::ZERO };
        Ok(Self { link, statements: Mutex::default(), turn: ().into(), pace: pace.into() })
    }

    /// The time that the database itself took over the latest statement, its queue included. A round that is sent that
    /// long after another arrives as the first one ends, so a slow disk gets large commits and no queue of small ones.
    pub fn overlap_after(&self) -> Option<Duration> {
        let Pace { shortest, latest } = *self.pace.lock();
        (shortest >= FAR).then(|| latest.saturating_sub(shortest).max(shortest / ROUNDS_A_ROUND_TRIP))
    }

    pub async fn query(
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
