use std::fmt;

use anyhow::ensure;
use futures_util::future::poll_fn;
use tokio_postgres::config::Host;
use tokio_postgres::{AsyncMessage, Client, Config, Notification};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use super::tls;

/// A PostgreSQL database and how to reach it. It prints without its password.
#[derive(Clone)]
pub struct Address {
    config: Config,
    tls: MakeRustlsConnect,
}

/// An open connection. Dropping it closes the socket, even if the other end has stopped answering.
pub struct Link {
    pub client: Client,
    pub driver: AbortOnDropHandle<()>,
}

impl Address {
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        ensure!(url.starts_with("postgres://") || url.starts_with("postgresql://"), "it must start with postgres://");
        // tokio-postgres knows only some of libpq's TLS settings, so they are taken out for `tls` to read.
        let (base, query) = url.rsplit_once('?').filter(|(_, query)| query.contains('=')).unwrap_or((url, ""));
        // Otherwise part of the password would be taken for the host, and printed.
        ensure!(base.matches('@').count() <= 1, "an @ in its user name or password must be written as %40");
        let setting =
            |name| url::form_urlencoded::parse(query.as_bytes()).find(|pair| pair.0 == name).map(|pair| pair.1);
        let (mode, tls) = tls::configure(setting("sslmode").as_deref(), setting("sslrootcert").as_deref())?;
        let ours = |pair: &&str| pair.starts_with("sslmode=") || pair.starts_with("sslrootcert=");
        let rest = query.split('&').filter(|pair| !ours(pair)).collect::<Vec<_>>().join("&");
        let mut config: Config = format!("{base}?{rest}").parse()?;
        config.ssl_mode(mode);
        if config.get_application_name().is_none() {
            config.application_name("sapeur");
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, tls })
    }

    pub async fn connect(&self, notified: impl Fn(Notification) + Send + 'static) -> anyhow::Result<Link> {
        let (client, mut connection) = self.config.connect(self.tls.clone()).await?;
        let driver = tokio::spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await {
                if let AsyncMessage::Notification(notice) = message {
                    notified(notice);
                }
            }
        });
        Ok(Link { client, driver: AbortOnDropHandle::new(driver) })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.config.get_hosts() {
            [Host::Tcp(name), ..] => name,
            _ => "",
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, "postgres://{host}:{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}
