//! The threads that do whatever takes more than a moment, so that ordinary moves never wait for it.
//!
//! A job cannot be interrupted, so what keeps one client from holding up another is who may start one. Jobs that are
//! known to be slow have queues of their own. In a queue, a client has only so many jobs running or next in line: clients
//! take turns, and the quick queue always has threads that any one of them cannot take.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::{Capacity, Client, Share};

const JOBS: usize = 512;
const JOBS_A_CLIENT: usize = 128;
/// Clients are told apart by a hash, so that nothing is kept for any one. Few share a place among this many.
const CLIENT_PLACES: usize = 1024;
/// A position that takes more steps than this to count, about 5 ms, is hard.
const QUICK_STEPS: u64 = 5_000_000;

pub struct Workers {
    /// Hints, odds, boards and the reviews of ordinary games.
    pub quick: Queue,
    /// Hard positions, and the reviews of very large games. Each may take a second and 250 MB.
    pub slow: Queue,
    /// Replaying the logs of long games.
    pub loading: Queue,
}

pub struct Queue {
    pool: rayon::ThreadPool,
    jobs: Capacity,
    threads: Arc<Semaphore>,
    threads_by_client: Vec<Arc<Semaphore>>,
    hasher: RandomState,
    patience: Duration,
}

/// A thread that is free for one job.
pub struct Worker<'a> {
    pool: &'a rayon::ThreadPool,
    held: (Share, [OwnedSemaphorePermit; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobError {
    /// The queue is full, or the job's turn did not come in time.
    Busy,
    Panicked,
}

impl Workers {
    pub fn start() -> anyhow::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let half = (cores / 2).max(1);
        Ok(Self {
            quick: Queue::start(cores + 2, cores, 10, Duration::from_secs(2))?,
            slow: Queue::start(half, half.div_ceil(2), 19, Duration::from_secs(5))?,
            loading: Queue::start(half.min(2), 1, 5, Duration::from_secs(15))?,
        })
    }

    /// Has a quick worker `attempt` a position with a small budget of steps. If that gives no answer, `job` is a slow one.
    pub async fn solve<I: Send + 'static, T: Send + 'static>(
        &self,
        client: Client,
        input: I,
        attempt: fn(&I, u64) -> Option<T>,
        job: fn(&I) -> T,
    ) -> Result<T, JobError> {
        match self.quick.run(client, move || attempt(&input, QUICK_STEPS).ok_or(input)).await? {
            Ok(answer) => Ok(answer),
            Err(input) => self.slow.run(client, move || job(&input)).await,
        }
    }

    pub fn solver_jobs(&self) -> usize {
        self.quick.jobs.held() + self.slow.jobs.held()
    }
}

impl Queue {
    fn start(threads: usize, threads_a_client: usize, niceness: i32, patience: Duration) -> anyhow::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|_| "worker".into())
            .start_handler(move |_| lower_priority(niceness))
            .panic_handler(drop)
            .build()?;
        Ok(Self {
            pool,
            jobs: Capacity::new(JOBS, JOBS_A_CLIENT),
            threads: Semaphore::new(threads).into(),
            threads_by_client: (0..CLIENT_PLACES).map(|_| Semaphore::new(threads_a_client).into()).collect(),
            hasher: RandomState::new(),
            patience,
        })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        client: Client,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        self.worker(client).await?.run(job).await
    }

    /// Waits for the client's turn. A job whose input is large gets that only now, so that a queue holds no such inputs.
    pub async fn worker(&self, client: Client) -> Result<Worker<'_>, JobError> {
        let share = self.jobs.take(client, 1).map_err(|_| JobError::Busy)?;
        let own = &self.threads_by_client[self.hasher.hash_one(client.address) as usize % CLIENT_PLACES];
        let permits = async {
            Some([Arc::clone(own).acquire_owned().await.ok()?, Arc::clone(&self.threads).acquire_owned().await.ok()?])
        };
        let permits = tokio::time::timeout(self.patience, permits).await.ok().flatten().ok_or(JobError::Busy)?;
        Ok(Worker { pool: &self.pool, held: (share, permits) })
    }
}

impl Worker<'_> {
    pub async fn run<T: Send + 'static>(self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, JobError> {
        let ((reply, answer), held) = (oneshot::channel(), self.held);
        self.pool.spawn(move || {
            let outcome = job();
            drop(held);
            reply.send(outcome).ok();
        });
        answer.await.map_err(|_| JobError::Panicked)
    }
}

/// Only Linux keeps a priority for each thread.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn lower_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    rustix::process::nice(niceness).ok();
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn client(host: u8) -> Client {
        Client::at(Some([192, 0, 2, host].into()))
    }

    #[tokio::test]
    async fn a_panic_is_not_busy_and_frees_its_thread() {
        let queue = Queue::start(1, 1, 0, Duration::from_secs(60)).unwrap();
        assert_eq!(queue.run(client(1), || panic!("on purpose")).await, Err::<(), _>(JobError::Panicked));
        assert_eq!(queue.run(client(1), || 7).await, Ok(7));
    }

    #[tokio::test]
    async fn a_client_with_many_jobs_waiting_delays_another_by_one() {
        let queue = Queue::start(1, 1, 0, Duration::from_secs(60)).unwrap();
        let place = |host| queue.hasher.hash_one(client(host).address) as usize % CLIENT_PLACES;
        let other = (2..).find(|&host| place(host) != place(1)).unwrap();
        let (done, order) = mpsc::channel();
        let job = |host| {
            let done = done.clone();
            queue.run(client(host), move || done.send(host).unwrap())
        };
        let running = queue.worker(client(1)).await.unwrap();
        let waiting = futures_util::future::join_all([1, 1, 1, 1, other].map(job));
        futures_util::future::join(waiting, async { drop(running) }).await;
        assert_eq!(order.try_iter().collect::<Vec<_>>(), [other, 1, 1, 1, 1]);
    }
}
