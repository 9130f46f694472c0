//! The threads that do the solver's work, so that ordinary moves never wait for it.

use std::time::Instant;

use tokio::sync::oneshot;

use crate::error::Error;
use crate::limits::{SOLVER_JOBS_A_CLIENT, SOLVER_JOBS_A_THREAD, SOLVER_WAIT};
use crate::quota::{Client, Quota};

pub struct Workers {
    pool: rayon::ThreadPool,
    jobs: Quota,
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

    /// Does the work, or gives `Busy` if the queue is full or the job's turn comes too late.
    pub async fn run<T: Send + 'static>(
        &self,
        client: Client,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let share = self.jobs.take(client, Error::Busy)?;
        let (reply, answer) = oneshot::channel();
        let queued = Instant::now();
        self.pool.spawn_fifo(move || {
            if !reply.is_closed() && queued.elapsed() < SOLVER_WAIT {
                let outcome = work();
                drop(share);
                reply.send(outcome).ok();
            }
        });
        answer.await.map_err(|_| Error::Busy)
    }

    pub fn jobs(&self) -> usize {
        self.jobs.held()
    }
}

/// Lowers this thread's priority. Only Linux keeps one for each thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}
