//! Durable storage. To a store, a game is a string of bytes that only grows.
//!
//! Requests queue their jobs, and one task serves the queue in rounds: all the appends waiting share one commit, and
//! the reads follow it. So a read sees every append that was queued before it, even one whose request has gone.

mod journal;
mod location;
mod postgres;
mod sqlite;

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

pub use self::location::Location;
use crate::bells::Bells;
use crate::error::Error;
use crate::id::WatchId;

const QUEUE: usize = 16_384;
const ROUND: usize = 1024;
/// The games in one page of [`Database::list`].
const PAGE: usize = 256;

/// What SQLite and PostgreSQL each provide.
trait Database: Send + 'static {
    /// Whether other servers write here too.
    const SHARED: bool;

    /// Commits the appends together. Each gets false, and is left out, if its log does not end at its `start`.
    fn append(&mut self, appends: Vec<Append>) -> impl Future<Output = anyhow::Result<Vec<bool>>> + Send;

    /// Each game's log from that offset on, or `None` if there is no such game or its log is shorter.
    fn read(
        &mut self,
        reads: Vec<(WatchId, usize)>,
    ) -> impl Future<Output = anyhow::Result<Vec<Option<Vec<u8>>>>> + Send;

    /// The next games after that id, in order of id.
    fn list(&mut self, after: WatchId) -> impl Future<Output = anyhow::Result<Vec<Listed>>> + Send;

    /// Removes those of the games that were last written before that time, and counts them.
    fn remove(&mut self, ids: Vec<WatchId>, before_ms: u64) -> impl Future<Output = anyhow::Result<usize>> + Send;
}

#[derive(Serialize, Deserialize)]
struct Append {
    id: WatchId,
    start: usize,
    data: Vec<u8>,
}

pub struct Listed {
    pub id: WatchId,
    pub written_ms: u64,
}

/// A reply that is dropped unsent tells its request that storage failed.
enum Job {
    Append(Append, oneshot::Sender<bool>),
    Probe(oneshot::Sender<()>),
    Read(WatchId, usize, oneshot::Sender<Option<Vec<u8>>>),
    List(WatchId, oneshot::Sender<Vec<Listed>>),
    Remove(Vec<WatchId>, u64, oneshot::Sender<usize>),
}

pub struct Store {
    queue: mpsc::Sender<Job>,
    shared: bool,
}

impl Store {
    /// The store, and a task that ends, with the database closed, after the store is dropped.
    fn start<D: Database>(database: D, bells: Arc<Bells>) -> (Self, JoinHandle<()>) {
        let (queue, jobs) = mpsc::channel(QUEUE);
        (Self { queue, shared: D::SHARED }, tokio::spawn(serve(database, jobs, bells)))
    }

    pub fn is_shared(&self) -> bool {
        self.shared
    }

    /// Adds to a game's log if it still ends at `start`, and says whether it did.
    pub async fn append(&self, id: WatchId, start: usize, data: Vec<u8>) -> Result<bool, Error> {
        self.ask(|reply| Job::Append(Append { id, start, data }, reply)).await
    }

    /// Waits for a commit, to show that commits work.
    pub async fn probe(&self) -> Result<(), Error> {
        self.ask(Job::Probe).await
    }

    pub async fn read(&self, id: WatchId, start: usize) -> Result<Option<Vec<u8>>, Error> {
        self.ask(|reply| Job::Read(id, start, reply)).await
    }

    pub async fn list(&self, after: WatchId) -> Result<Vec<Listed>, Error> {
        self.ask(|reply| Job::List(after, reply)).await
    }

    pub async fn remove(&self, ids: Vec<WatchId>, before_ms: u64) -> Result<usize, Error> {
        self.ask(|reply| Job::Remove(ids, before_ms, reply)).await
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        self.queue.try_send(job(reply)).map_err(|_| Error::Busy)?;
        answer.await.map_err(|_| Error::Storage)
    }
}

async fn serve(mut database: impl Database, mut queue: mpsc::Receiver<Job>, bells: Arc<Bells>) {
    let mut jobs = Vec::new();
    let mut failing = false;
    while queue.recv_many(&mut jobs, ROUND).await > 0 {
        // A commit costs far more than a move, so let every request that is ready to run join this one.
        tokio::task::yield_now().await;
        while !queue.is_empty() && jobs.len() < ROUND {
            queue.recv_many(&mut jobs, ROUND).await;
            tokio::task::yield_now().await;
        }
        let commits = jobs.iter().any(|job| matches!(job, Job::Append(..) | Job::Probe(_)));
        match round(&mut database, &mut jobs, &bells).await {
            Err(error) => {
                metrics::counter!("sapeur_storage_failures_total").increment(1);
                if !std::mem::replace(&mut failing, true) {
                    tracing::error!(error = format!("{error:#}"), "storage is failing");
                }
            }
            Ok(()) if commits && std::mem::take(&mut failing) => tracing::info!("storage works again"),
            Ok(()) => {}
        }
    }
}

async fn round(database: &mut impl Database, jobs: &mut Vec<Job>, bells: &Bells) -> anyhow::Result<()> {
    let (mut appends, mut appended, mut probes) = (Vec::new(), Vec::new(), Vec::new());
    let (mut reads, mut read, mut lists, mut removals) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for job in jobs.drain(..) {
        match job {
            Job::Append(append, reply) => {
                appended.push((append.id, reply));
                appends.push(append);
            }
            Job::Probe(reply) => probes.push(reply),
            Job::Read(id, start, reply) => {
                reads.push((id, start));
                read.push(reply);
            }
            Job::List(after, reply) => lists.push((after, reply)),
            Job::Remove(ids, before_ms, reply) => removals.push((ids, before_ms, reply)),
        }
    }
    if !appends.is_empty() || !probes.is_empty() {
        let began = Instant::now();
        let outcomes = database.append(appends).await?;
        metrics::histogram!("sapeur_commit_seconds").record(began.elapsed());
        metrics::counter!("sapeur_appends_total").increment(outcomes.len() as u64);
        bells.ring(appended.iter().map(|(id, _)| *id));
        answer(appended.into_iter().map(|(_, reply)| reply), outcomes);
        answer(probes, std::iter::repeat(()));
    }
    if !reads.is_empty() {
        answer(read, database.read(reads).await?);
    }
    for (after, reply) in lists {
        answer([reply], [database.list(after).await?]);
    }
    for (ids, before_ms, reply) in removals {
        answer([reply], [database.remove(ids.clone(), before_ms).await?]);
        bells.ring(ids);
    }
    Ok(())
}

fn answer<T>(replies: impl IntoIterator<Item = oneshot::Sender<T>>, answers: impl IntoIterator<Item = T>) {
    for (reply, answer) in replies.into_iter().zip(answers) {
        // A request that has gone needs no answer.
        reply.send(answer).ok();
    }
}
