use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, ensure};
use etcetera::BaseStrategy;
use tokio::task::JoinHandle;

use super::postgres::{Postgres, Settings};
use super::sqlite::Sqlite;
use super::{Purpose, Store};

/// Where games are kept. It prints without any password.
#[derive(Clone)]
pub enum Location {
    /// A SQLite file.
    File(PathBuf),
    /// A `postgres://` URL.
    Postgres(String),
    /// Nowhere that outlasts the server.
    Memory,
}

impl Location {
    /// `sapeur.db` in the user's data folder, which is made if need be.
    pub(crate) fn usual() -> anyhow::Result<Self> {
        let home = etcetera::choose_base_strategy().context("there is no home folder: use --database")?;
        let folder = home.data_dir().join("sapeur");
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        Ok(Self::File(folder.join("sapeur.db")))
    }

    /// The store, made or migrated if need be, and a task that ends once it has been dropped and closed.
    pub(crate) async fn open(&self, purpose: Purpose) -> anyhow::Result<(Store, JoinHandle<()>)> {
        ensure!(!matches!(self, Self::File(path) if path.as_os_str().is_empty()), "the database's name is empty");
        let state = Arc::default();
        let open = async {
            anyhow::Ok(match self {
                Self::File(path) => Store::start(Sqlite::open(Some(path), purpose, &state)?, state),
                Self::Memory => Store::start(Sqlite::open(None, purpose, &state)?, state),
                Self::Postgres(url) => Store::start(Postgres::open(url, purpose, &state).await?, state),
            })
        };
        let verb = if purpose == Purpose::CopyFrom { "read" } else { "use" };
        open.await.with_context(|| format!("cannot {verb} {self}"))
    }
}

/// Never fails, because the argument parser would print a bad value, password and all.
impl FromStr for Location {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            ":memory:" => Self::Memory,
            _ if ["://", "host=", "dbname=", "password="].iter().any(|sign| text.contains(sign)) => {
                Self::Postgres(text.into())
            }
            _ => Self::File(std::path::absolute(text).unwrap_or_else(|_| text.into())),
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Memory => f.write_str(":memory:"),
            Self::Postgres(url) => match Settings::parse(url) {
                Ok(settings) => settings.fmt(f),
                Err(_) => f.write_str("the database URL"),
            },
        }
    }
}
