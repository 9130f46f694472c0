//! What the process counts and times, for `/metrics`.

use std::sync::LazyLock;

use prometheus::core::Collector;
use prometheus::{Histogram, HistogramVec, IntCounter, IntCounterVec, IntGauge, Registry, TextEncoder};
use prometheus::{histogram_opts, opts};

const BUCKETS: [f64; 6] = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5];

#[expect(clippy::expect_used, reason = "only a mistake in a name below can fail it")]
pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics::new().expect("the metrics' names are valid"));

pub struct Metrics {
    registry: Registry,
    /// By route and status.
    pub request_seconds: HistogramVec,
    pub commit_seconds: Histogram,
    pub appends: IntCounter,
    pub storage_failures: IntCounter,
    pub damaged_reads: IntCounter,
    pub games_made: IntCounter,
    pub games_loaded: IntCounter,
    pub games_won: IntCounter,
    pub games_lost: IntCounter,
}

impl Metrics {
    fn new() -> prometheus::Result<Self> {
        let registry = Registry::new();
        let counter = |name, help| add(&registry, IntCounter::new(name, help)?);
        let build = opts!("sapeur_build_info", "The version").const_label("version", env!("CARGO_PKG_VERSION"));
        add(&registry, IntGauge::with_opts(build)?)?.set(1);
        let requests = histogram_opts!("sapeur_request_seconds", "The time to answer a request", BUCKETS.into());
        let commits = histogram_opts!("sapeur_commit_seconds", "The time to commit", BUCKETS.into());
        let ended = add(&registry, IntCounterVec::new(opts!("sapeur_games_ended_total", "Games ended"), &["status"])?)?;
        Ok(Self {
            request_seconds: add(&registry, HistogramVec::new(requests, &["route", "status"])?)?,
            commit_seconds: add(&registry, Histogram::with_opts(commits)?)?,
            appends: counter("sapeur_appends_total", "The writes that commits carried")?,
            storage_failures: counter("sapeur_storage_failures_total", "Reads and writes that failed")?,
            damaged_reads: counter("sapeur_damaged_reads_total", "Reads that found their game damaged")?,
            games_made: counter("sapeur_games_made_total", "Games made")?,
            games_loaded: counter("sapeur_games_loaded_total", "Games read from the database")?,
            games_won: ended.get_metric_with_label_values(&["won"])?,
            games_lost: ended.get_metric_with_label_values(&["lost"])?,
            registry,
        })
    }

    /// Prometheus text, with each of those gauges that has a value. A gauge is its name, its meaning and its value.
    pub fn render(&self, gauges: &[(&str, &str, Option<u64>)]) -> prometheus::Result<String> {
        let now = Registry::new();
        for &(name, help, value) in gauges {
            if let Some(value) = value {
                add(&now, IntGauge::new(name, help)?)?.set(value as i64);
            }
        }
        TextEncoder::new().encode_to_string(&[self.registry.gather(), now.gather()].concat())
    }
}

fn add<M: Collector + Clone + 'static>(registry: &Registry, metric: M) -> prometheus::Result<M> {
    registry.register(Box::new(metric.clone())).map(|()| metric)
}
