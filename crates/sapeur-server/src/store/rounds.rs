//! Requests queue their jobs, and one task serves the queue in rounds: all the appends waiting share one commit, and
//! the reads follow it. So with one writer, a read sees every append that was queued before it, even one whose request
//! has gone. A shared database needs no such order, since another server's append may come at any time. If it is far
//! away, several rounds are on their way at once.
//!
//! A failure takes only its own jobs with it: on a full disk, games can still be read and removed.

use std::sync::{Arc, Once};
use std::time::Instant;

use futures_util::future::join;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

use super::{Append, Database, Listed, Read, Slice, State, StoreError};
use crate::id::WatchId;
use crate::metrics::METRICS;

const JOBS_A_ROUND: usize = 1024;
const ROUNDS_AT_ONCE: usize = 16;

/// A reply that is dropped unsent means [`StoreError::Unavailable`].
pub type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

pub enum Job {
    Append(Append, Reply<bool>),
    Probe(Reply<()>),
    Read(Read, Reply<Slice>),
    List(WatchId, Reply<Vec<Listed>>),
    Remove(Vec<WatchId>, u64, Reply<usize>),
}

pub async fn serve(database: impl Database, mut queue: mpsc::Receiver<Job>, state: Arc<State>) {
    let (database, mut rounds) = (Arc::new(database), JoinSet::new());
    while let Some(jobs) = gather(&mut queue).await {
        rounds.spawn(round(Arc::clone(&database), jobs, Arc::clone(&state)));
        let all_ended = async { while rounds.join_next().await.is_some() {} };
        match database.overlap_after() {
            None => all_ended.await,
            Some(wait) => drop(tokio::time::timeout(wait, all_ended).await),
        }
        if rounds.len() == ROUNDS_AT_ONCE {
            rounds.join_next().await;
        }
    }
    rounds.join_all().await;
}

/// The next round's jobs. A commit costs far more than a move, so every request that is ready to run may join it.
async fn gather(queue: &mut mpsc::Receiver<Job>) -> Option<Vec<Job>> {
    let mut jobs = Vec::new();
    loop {
        let room = JOBS_A_ROUND - jobs.len();
        queue.recv_many(&mut jobs, room).await;
        tokio::task::yield_now().await;
        if queue.is_empty() || jobs.len() == JOBS_A_ROUND {
            return Some(jobs).filter(|jobs| !jobs.is_empty());
        }
    }
}

async fn round<D: Database>(database: Arc<D>, jobs: Vec<Job>, state: Arc<State>) {
    let (database, state) = (&*database, &*state);
    let (mut appends, mut appended, mut probes) =
        (Vec::with_capacity(jobs.len()), Vec::with_capacity(jobs.len()), Vec::new());
    let (mut reads, mut read, mut lists, mut removals) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for job in jobs {
        match job {
            Job::Append(append, reply) => {
                appended.push((append.id, reply));
                appends.push(append);
            }
            Job::Probe(reply) => probes.push(reply),
            Job::Read(wanted, reply) => {
                reads.push(wanted);
                read.push(reply);
            }
            Job::List(after, reply) => lists.push((after, reply)),
            Job::Remove(ids, before_ms, reply) => removals.push((ids, before_ms, reply)),
        }
    }
    // A request that has gone needs no answer, so a reply that cannot be sent is no error.
    let committing = commit(database, appends, appended, probes, state);
    let reading = async {
        if !reads.is_empty() {
            let slices = report(database.read(reads).await, state).unwrap_or_default();
            read.into_iter().zip(slices).for_each(|(reply, slice)| drop(reply.send(report(slice, state))));
        }
    };
    if D::SHARED {
        join(committing, reading).await;
    } else {
        committing.await;
        reading.await;
    }
    for (after, reply) in lists {
        reply.send(report(database.list(after).await, state)).ok();
    }
    for (ids, before_ms, reply) in removals {
        reply.send(report(database.remove(ids.clone(), before_ms).await, state)).ok();
        state.subscriptions.notify(ids);
    }
}

async fn commit(
    database: &impl Database,
    appends: Vec<Append>,
    replies: Vec<(WatchId, Reply<bool>)>,
    probes: Vec<Reply<()>>,
    state: &State,
) {
    if appends.is_empty() && probes.is_empty() {
        return;
    }
    let began = Instant::now();
    let Ok(outcomes) = report(database.append(appends).await, state) else { return };
    METRICS.commit_seconds.observe(began.elapsed().as_secs_f64());
    METRICS.appends.inc_by(outcomes.len() as u64);
    if state.failure.lock().take().is_some() {
        tracing::info!("storage works again");
    }
    state.subscriptions.notify(replies.iter().map(|(id, _)| *id));
    for ((_, reply), added) in replies.into_iter().zip(outcomes) {
        reply.send(Ok(added)).ok();
    }
    for reply in probes {
        reply.send(Ok(())).ok();
    }
}

/// Counts a failure, logs it unless it is more of the same, and narrows it to what a request may know.
fn report<T>(outcome: anyhow::Result<T>, state: &State) -> Result<T, StoreError> {
    outcome.map_err(|error| {
        let cause = format!("{error:#}");
        if error.downcast_ref() == Some(&StoreError::Damaged) {
            static FIRST: Once = Once::new();
            FIRST.call_once(|| tracing::error!(error = cause, "a game is damaged; `sapeur copy` lists all that are"));
            METRICS.damaged_reads.inc();
            return StoreError::Damaged;
        }
        METRICS.storage_failures.inc();
        if state.failure.lock().replace(cause.clone()).is_none() {
            tracing::error!(error = cause, "storage is failing");
        }
        StoreError::Unavailable
    })
}
