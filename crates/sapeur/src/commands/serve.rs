use std::io::{self, Write};
use std::num::NonZero;
use std::thread;

use sapeur_server::{Config, Location, Server};
use tokio::runtime::Builder;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// Serve the web client and both HTTP APIs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sapeur serve
  sapeur serve --listen 0.0.0.0:8080 --database games.db --retain 30d
  SAPEUR_DATABASE=postgres://sapeur@db.example.com/sapeur sapeur serve --trusted-proxy 127.0.0.1")]
pub struct Serve {
    #[command(flatten)]
    config: Config,

    /// Threads that answer requests; the database and the solver have their own [default: one for every two cores]
    #[arg(long, env = "SAPEUR_THREADS", value_name = "N")]
    threads: Option<NonZero<u8>>,

    /// What to log to standard error: off, error, warn, info, or debug for a line a request
    #[arg(long, env = "SAPEUR_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: LevelFilter,

    /// How to write each line of the log
    #[arg(long, env = "SAPEUR_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        let half_the_cores = || thread::available_parallelism().map_or(1, |cores| cores.get() / 2);
        let mut runtime = match self.threads.map_or_else(half_the_cores, |threads| threads.get().into()) {
            0 | 1 => Builder::new_current_thread(),
            threads => {
                let mut runtime = Builder::new_multi_thread();
                runtime.worker_threads(threads);
                runtime
            }
        };
        runtime.enable_all().build()?.block_on(self.serve())
    }

    async fn serve(self) -> anyhow::Result<()> {
        self.start_log();
        let stop = stop_signal()?;
        let server = Server::open(self.config).await?;
        let data = match server.database() {
            Location::Memory => "Games are not kept (:memory:)".to_owned(),
            database => format!("Games are kept in {database}"),
        };
        // Nobody reading standard output is no reason to stop serving.
        writeln!(io::stdout(), "Sapeur is listening on http://{}\n{data}", server.address()).ok();
        server.run(stop).await;
        Ok(())
    }

    fn start_log(&self) {
        let lines =
            tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
        let lines = match self.log_format {
            LogFormat::Text => lines.boxed(),
            LogFormat::Json => lines.json().flatten_event(true).boxed(),
        };
        // Only our own lines: a library's may quote a path or a query, and so a game's id or layout.
        tracing_subscriber::registry().with(lines).with(Targets::new().with_target("sapeur", self.log_level)).init();
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Once this is handled, a write past the file size limit is a failed commit and not the end of the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
