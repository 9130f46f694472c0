//! The shared store. A round of appends is one statement, and so one commit.
//!
//! An append whose outcome is unknown is reported as failed and never sent again; if it did commit, the next read of
//! that game finds it.

mod address;
mod listener;
mod passfile;
mod pipeline;
mod schema;
mod session;
mod settings;
mod tls;
mod verifier;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio_postgres::Row;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use self::address::Address;
use self::session::{Session, is_damage};
pub use self::settings::Settings;
use super::{Append, Database, Listed, PAGE_GAMES, Purpose, Read, Slice, State, StoreError, now_ms};
use crate::id::WatchId;

/// How long the database may stay silent while a player waits, and while a copy does.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_TO_COPY: Duration = Duration::from_secs(60);
const TIME_TO_REMOVE: Duration = Duration::from_secs(8);
const SILENT: &str = "PostgreSQL did not answer in time";

pub struct Postgres {
    session: Session,
    _listener: Option<AbortOnDropHandle<()>>,
}

impl Postgres {
    pub async fn open(url: &str, purpose: Purpose, state: &Arc<State>) -> anyhow::Result<Self> {
        let address = Address::new(Settings::parse(url)?, purpose != Purpose::CopyFrom)?;
        let patience = if purpose == Purpose::Serve { PATIENCE } else { PATIENCE_TO_COPY };
        let session = Session::start(address.clone(), patience, async |client| {
            if purpose == Purpose::CopyFrom {
                ensure!(schema::stored_format(client).await? > 0, "it has no tables of Sapeur's");
            } else {
                schema::prepare_to_write(client).await?;
                let usage = schema::measure(client).await?;
                *state.usage.lock() = usage;
            }
            Ok(())
        })
        .await?;
        let listen = || AbortOnDropHandle::new(tokio::spawn(listener::keep_listening(address, Arc::clone(state))));
        Ok(Self { session, _listener: (purpose == Purpose::Serve).then(listen) })
    }

    async fn read_together(&self, reads: &[Read]) -> anyhow::Result<Vec<anyhow::Result<Slice>>> {
        let games: Vec<_> = reads.iter().map(|read| read.id.0).collect();
        let (starts, ends): (Vec<_>, Vec<_>) =
            reads.iter().map(|Read { range, .. }| (range.start as i64, range.end as i64)).unzip();
        let sql = "
            SELECT stored, CASE WHEN stored > low THEN (
                SELECT string_agg(
                    substr(data, greatest(low - start, 0)::int + 1, (high - greatest(low, start))::int), '' ORDER BY start
                )
                FROM sapeur_chunks WHERE game = wanted.game AND start < high AND start >= CASE low WHEN 0 THEN 0 ELSE (
                    SELECT start FROM sapeur_chunks WHERE game = wanted.game AND start <= low ORDER BY start DESC LIMIT 1
                ) END
            ) END
            FROM unnest($1::uuid[], $2::bigint[], $3::bigint[]) WITH ORDINALITY AS wanted (game, low, high, place)
            LEFT JOIN LATERAL (
                SELECT start + length(data) FROM sapeur_chunks WHERE game = wanted.game ORDER BY start DESC LIMIT 1
            ) AS last (stored) ON true
            ORDER BY place";
        let longest = reads.iter().map(|read| read.range.len()).max().unwrap_or(0);
        let rows = self.session.query(sql, &[&games, &starts, &ends], time_to_send(longest)).await?;
        let slice = |(row, Read { range, .. }): (&Row, &Read)| {
            let stored = row.try_get::<_, Option<i64>>(0)?.map(|stored| stored as usize);
            let Some(stored) = stored.filter(|&stored| stored >= range.start) else { return Ok(None) };
            let bytes = row.try_get::<_, Option<Vec<u8>>>(1)?.unwrap_or_default();
            // Otherwise a chunk is missing.
            ensure!(range.start + bytes.len() == stored.min(range.end), StoreError::Damaged);
            Ok(Some(bytes))
        };
        Ok(rows.iter().zip(reads).map(slice).collect())
    }
}

/// At 1 Mbit/s.
fn time_to_send(bytes: usize) -> Duration {
    Duration::from_micros(8 * bytes as u64)
}

async fn within<T>(
    wait: Duration,
    work: impl Future<Output = Result<T, impl Into<anyhow::Error>>>,
) -> anyhow::Result<T> {
    tokio::time::timeout(wait, work).await.ok().context(SILENT)?.map_err(Into::into)
}

impl Database for Postgres {
    const SHARED: bool = true;

    fn overlap_after(&self) -> Option<Duration> {
        self.session.overlap_after()
    }

    async fn append(&self, appends: Vec<Append>) -> anyhow::Result<Vec<bool>> {
        // A dropped request's append can share a round with the next one for its game. Only the first may be tried.
        let mut seen = HashSet::with_capacity(appends.len());
        let tried: Vec<_> = appends.iter().filter(|append| seen.insert(append.id)).collect();
        let games: Vec<_> = tried.iter().map(|append| append.id.0).collect();
        let starts: Vec<_> = tried.iter().map(|append| append.start as i64).collect();
        let chunks: Vec<_> = tried.iter().map(|append| &append.data).collect();
        let sending = time_to_send(chunks.iter().map(|chunk| chunk.len()).sum());
        let sql = "SELECT sapeur_append($1, $2, $3, $4)";
        let rows = self.session.query(sql, &[&games, &starts, &chunks, &(now_ms() as i64)], sending).await?;
        let mut added: HashSet<Uuid> = HashSet::from_iter(rows.first().context("no row")?.try_get::<_, Vec<Uuid>>(0)?);
        Ok(appends.iter().map(|append| added.remove(&append.id.0)).collect())
    }

    /// A damaged page fails the whole statement, so then each game is read alone.
    async fn read(&self, reads: Vec<Read>) -> anyhow::Result<Vec<anyhow::Result<Slice>>> {
        match self.read_together(&reads).await {
            Err(error) if is_damage(&error) => {}
            slices => return slices,
        }
        let mut slices = Vec::new();
        for alone in reads.chunks(1) {
            match self.read_together(alone).await {
                Err(error) if is_damage(&error) => slices.push(Err(error.context(StoreError::Damaged))),
                slice => slices.extend(slice?),
            }
        }
        Ok(slices)
    }

    /// Goes from game to game through the index, and looks only at the last chunk of each, however many it has.
    async fn list(&self, after: WatchId) -> anyhow::Result<Vec<Listed>> {
        let sql = "
            WITH RECURSIVE games (id, place) AS (
                SELECT $1::uuid, 0::bigint
                UNION ALL
                SELECT (SELECT game FROM sapeur_chunks WHERE game > id ORDER BY game LIMIT 1), place + 1
                FROM games WHERE id IS NOT NULL AND place < $2
            )
            SELECT id, written_ms, stored FROM games, LATERAL (
                SELECT written_ms, start + length(data) FROM sapeur_chunks WHERE game = id ORDER BY start DESC LIMIT 1
            ) AS last (written_ms, stored)
            WHERE place > 0 ORDER BY place";
        let listed = |row: &Row| {
            let (written_ms, bytes): (i64, i64) = (row.try_get(1)?, row.try_get(2)?);
            Ok(Listed { id: WatchId(row.try_get(0)?), written_ms: written_ms as u64, bytes: bytes as u64 })
        };
        self.session.query(sql, &[&after.0, &(PAGE_GAMES as i64)], Duration::ZERO).await?.iter().map(listed).collect()
    }

    async fn remove(&self, ids: Vec<WatchId>, before_ms: u64) -> anyhow::Result<usize> {
        let games: Vec<_> = ids.iter().map(|id| id.0).collect();
        let rows =
            self.session.query("SELECT sapeur_remove($1, $2)", &[&games, &(before_ms as i64)], TIME_TO_REMOVE).await?;
        Ok(rows.first().context("no row")?.try_get::<_, i64>(0)? as usize)
    }
}
