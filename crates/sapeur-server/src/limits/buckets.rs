//! A token bucket for each client. It may be overdrawn, since what a request costs is often known only afterwards.
//!
//! An invited entrant has a bucket of its own, so that teams behind one address do not share one. It also draws on a pool
//! for all the entrants of its organiser's address, so that inviting oneself many times gains little. When the pool is
//! empty, it draws on its own address instead.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Client;

/// An organiser's pool is as much as this many clients have.
const CLIENTS_A_POOL: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Payer {
    Address(Option<IpAddr>),
    Entrant(u64),
    Pool(u64),
}

type Buckets = HashMap<Payer, Instant>;

pub struct TokenBuckets {
    tokens_a_second: f64,
    /// How long an empty bucket takes to fill.
    fill_time: Duration,
    /// When each bucket that is not full will be.
    full_at: Mutex<Buckets>,
}

impl TokenBuckets {
    /// Buckets that fill at that rate, or none if it is 0.
    pub fn new(tokens_a_second: f64, fill_time: Duration) -> Option<Self> {
        (tokens_a_second > 0.0).then(|| Self { tokens_a_second, fill_time, full_at: Mutex::default() })
    }

    /// Buckets that hold so many tokens, and take that long to fill.
    pub fn per(tokens: u32, period: Duration) -> Self {
        Self { tokens_a_second: f64::from(tokens) / period.as_secs_f64(), fill_time: period, full_at: Mutex::default() }
    }

    /// If a bucket that the client draws on is empty, the whole seconds until none is.
    pub fn wait_seconds(&self, client: Client) -> Option<u64> {
        let (now, buckets) = (Instant::now(), &*self.full_at.lock());
        self.payers(client, buckets, now)
            .filter_map(|payer| self.wait(payer, buckets, now))
            .max()
            .map(|wait| wait.as_secs() + 1)
    }

    pub fn charge(&self, client: Client, tokens: f64) {
        let (now, buckets) = (Instant::now(), &mut *self.full_at.lock());
        for payer in self.payers(client, buckets, now) {
            let tokens = if matches!(payer, Payer::Pool(_)) { tokens / CLIENTS_A_POOL } else { tokens };
            let full_at = buckets.entry(payer).or_insert(now);
            *full_at = now.max(*full_at) + Duration::from_secs_f64(tokens / self.tokens_a_second);
        }
    }

    /// Charges the client, unless it must wait so many seconds.
    pub fn take(&self, client: Client, tokens: f64) -> Result<(), u64> {
        self.wait_seconds(client).map_or(Ok(()), Err).map(|()| self.charge(client, tokens))
    }

    fn payers(&self, client: Client, buckets: &Buckets, now: Instant) -> impl Iterator<Item = Payer> + use<> {
        let address = Payer::Address(client.address);
        let pool_or_address = |pool| if self.wait(pool, buckets, now).is_none() { pool } else { address };
        let payers = client.allowance.map_or([Some(address), None], |allowance| {
            [Some(Payer::Entrant(allowance.entrant)), allowance.organiser.map(Payer::Pool).map(pool_or_address)]
        });
        payers.into_iter().flatten()
    }

    fn wait(&self, payer: Payer, buckets: &Buckets, now: Instant) -> Option<Duration> {
        buckets.get(&payer)?.checked_duration_since(now)?.checked_sub(self.fill_time)
    }

    /// Forgets the clients whose buckets are full.
    pub fn tidy(&self) {
        let (now, buckets) = (Instant::now(), &mut *self.full_at.lock());
        buckets.retain(|_, full_at| *full_at > now);
        buckets.shrink_to_fit();
    }
}
