//! What an operator may set.

use std::net::{AddrParseError, IpAddr};
use std::time::Duration;

use anyhow::ensure;
use axum::http::HeaderValue;
use ipnet::IpNet;

use crate::Location;

/// The options of `sapeur serve`.
#[derive(clap::Args)]
pub struct Config {
    /// The address and port to listen on
    #[arg(long, env = "SAPEUR_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub listen: String,

    /// A SQLite file, a postgres:// URL, or :memory: to keep nothing [default: sapeur.db in your data folder]
    #[arg(long, env = "SAPEUR_DATABASE", hide_env_values = true)]
    pub database: Option<Location>,

    /// Remove games that have been idle this long, such as 30d [default: keep every game]
    #[arg(long, env = "SAPEUR_RETAIN", value_parser = duration, value_name = "DURATION")]
    pub retain: Option<Duration>,

    /// Megabytes of memory for games in play; the rest are read from the database when they are wanted
    #[arg(long, env = "SAPEUR_CACHE_MB", default_value_t = 64, value_name = "N")]
    pub cache_mb: usize,

    /// The only origins whose pages may read the API's replies, such as `https://example.com` [default: any]
    #[arg(long, env = "SAPEUR_CORS_ORIGIN", value_delimiter = ',', value_parser = origin, value_name = "ORIGIN")]
    pub cors_origin: Vec<HeaderValue>,

    /// The proxies, as addresses or networks, whose X-Forwarded-For is believed [default: none]
    #[arg(long, env = "SAPEUR_TRUSTED_PROXY", value_delimiter = ',', value_parser = network, value_name = "NETWORK")]
    pub trusted_proxy: Vec<IpNet>,

    /// Requests a second for each client, with bursts of four seconds' worth; 0 lifts the limit
    #[arg(long, env = "SAPEUR_RATE_LIMIT", default_value_t = 400, value_name = "N")]
    pub rate_limit: u16,

    /// Kilobytes a minute that each client may store, with bursts of eight minutes' worth; 0 lifts the limit
    #[arg(long, env = "SAPEUR_WRITE_LIMIT_KB", default_value_t = 2500, value_name = "N")]
    pub write_limit_kb: u32,

    /// Make no new games while the disk has fewer megabytes free than this [default: 250, or less on a small disk]
    #[arg(long, env = "SAPEUR_MIN_FREE_MB", value_name = "N")]
    pub min_free_mb: Option<u32>,

    /// Make no new games while the database holds more megabytes than this [default: no limit]
    #[arg(long, env = "SAPEUR_MAX_DATABASE_MB", value_name = "N")]
    pub max_database_mb: Option<u32>,

    /// Serve no daily board
    #[arg(long, env = "SAPEUR_NO_DAILY", value_parser = clap::builder::BoolishValueParser::new())]
    pub no_daily: bool,

    /// Event streams open at once
    #[arg(long, env = "SAPEUR_MAX_STREAMS", default_value_t = 10_000, value_name = "N")]
    pub max_streams: usize,

    /// How long a client may take to send its headers or its body, or leave a reply unread
    #[arg(long, env = "SAPEUR_REQUEST_TIMEOUT", default_value = "15s", value_parser = duration, value_name = "DURATION")]
    pub request_timeout: Duration,

    /// How long a connection stays open between requests; keep it above a load balancer's own limit
    #[arg(long, env = "SAPEUR_IDLE_TIMEOUT", default_value = "75s", value_parser = duration, value_name = "DURATION")]
    pub idle_timeout: Duration,
}

fn duration(text: &str) -> anyhow::Result<Duration> {
    let duration = humantime::parse_duration(text)?;
    ensure!((1..=u128::from(u32::MAX) * 1000).contains(&duration.as_millis()), "it must be from 1ms to 136 years");
    Ok(duration)
}

/// An origin as browsers send it, so that a trailing slash or capital letters still match.
fn origin(text: &str) -> anyhow::Result<HeaderValue> {
    let origin = url::Url::parse(text).map(|url| url.origin()).ok().filter(url::Origin::is_tuple);
    let origin = origin.ok_or_else(|| anyhow::anyhow!("an origin looks like https://example.com"))?;
    Ok(origin.ascii_serialization().try_into()?)
}

fn network(text: &str) -> Result<IpNet, AddrParseError> {
    text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
}
