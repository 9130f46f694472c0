//! Sapeur's HTTP server: the classic Minesweeper contract and the game API, on SQLite or PostgreSQL.

mod config;
mod contests;
mod copy;
mod games;
mod http;
mod id;
mod limits;
mod metrics;
mod server;
mod store;

pub use config::Config;
pub use copy::{CopyReport, LeftOut, copy};
pub use server::Server;
pub use store::Location;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
