use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::id::{WatchId, short_hash};

/// Who is asking, as far as limits go.
#[derive(Clone, Copy)]
pub struct Client {
    /// `None` is a local caller, to whom only the totals apply.
    pub address: Option<IpAddr>,
    /// Here if the request is an invited entrant's.
    pub allowance: Option<Allowance>,
}

/// The rates that an invited entrant has to itself. It is stored with the entrant's games.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Allowance {
    pub(super) entrant: u64,
    /// Whose pool it also draws on, unless a local caller made the contest.
    pub(super) organiser: Option<u64>,
}

impl Client {
    pub const LOCAL: Self = Self::at(None);

    pub const fn at(address: Option<IpAddr>) -> Self {
        Self { address, allowance: None }
    }

    /// What stands for its address in a stored contest.
    pub fn address_hash(self) -> Option<u64> {
        Some(u64::from_le_bytes(short_hash(self.address?.to_string())))
    }
}

impl Allowance {
    pub fn new(entrant: WatchId, organiser: Option<u64>) -> Self {
        Self { entrant: entrant.0.as_u64_pair().1, organiser }
    }
}
