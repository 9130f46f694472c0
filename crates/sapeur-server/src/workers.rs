//! The threads that do the solver's work, so that ordinary moves never wait for it.

use std::time::Instant;

use tokio::sync::oneshot;

use crate::error::Error;
use crate::limits::{SOLVER_JOBS_A_CLIENT, SOLVER_JOBS_A_THREAD, SOLVER_WAIT};
use crate::quota::{Client, Quota, Share};

pub struct Workers {
    pool: rayon::ThreadPool,
    jobs: Quota,
}

/// Room for one job in the queue.
pub struct Place<'a> {
    pool: &'a rayon::ThreadPool,
    share: Share,
}

impl Workers {
    pub fn start() -> anyhow::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .thread_name(|_| "solver".into())
            .start_handler(|_| give_way())
            .panic_handler(|_| tracing::error!("a solver job panicked"))
            .build()?;
        Ok(Self { jobs: Quota::new(SOLVER_JOBS_A_THREAD * pool.current_num_threads(), SOLVER_JOBS_A_CLIENT), pool })
    }

    /// Gives `Busy` if the queue is full, before anything has been spent on preparing the job.
    pub fn reserve(&self, client: Client) -> Result<Place<'_>, Error> {
        Ok(Place { pool: &self.pool, share: self.jobs.take(client, 1, Error::Busy)? })
    }

    pub fn jobs(&self) -> usize {
        self.jobs.held()
    }
}

impl Place<'_> {
    /// Does the work, or gives `Busy` if its turn comes too late.
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        let (share, queued) = (self.share, Instant::now());
        self.pool.spawn_fifo(move || {
            if !reply.is_closed() && queued.elapsed() < SOLVER_WAIT {
                let outcome = work();
                drop(share);
                reply.send(outcome).ok();
            }
        });
        answer.await.map_err(|_| Error::Busy)
    }
}

/// Lowers this thread's priority. Only Linux keeps one for each thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}
