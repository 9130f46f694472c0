//! Who a request is from, and how often they may ask.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;

use axum::http::{HeaderMap, header};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use url::{Host, Url};

use super::web;
use crate::Config;
use crate::error::Error;
use crate::quota::Client;

const BURST_SECONDS: u32 = 4;
/// A request costs as much as this many of the web client's files, of which one page loads dozens.
const REQUEST_COST: NonZeroU32 = NonZeroU32::new(10).unwrap();

pub struct Clients {
    proxies: Vec<IpNet>,
    rates: Option<DefaultKeyedRateLimiter<IpAddr>>,
}

impl Clients {
    pub fn new(config: &Config) -> Self {
        let rate = u32::from(config.rate_limit) * REQUEST_COST.get();
        let quota = NonZeroU32::new(rate).zip(NonZeroU32::new(rate * BURST_SECONDS));
        let rates = quota.map(|(rate, burst)| RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst)));
        Self { proxies: config.trusted_proxy.clone(), rates }
    }

    /// A proxy's connections carry many clients, so they are not counted against it.
    pub fn connecting(&self, peer: IpAddr) -> Client {
        Client((!peer.is_loopback() && !self.is_proxy(peer)).then(|| household(peer)))
    }

    pub fn asking(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        if peer.is_loopback() && !was_forwarded(headers) && !has_foreign_origin(headers) {
            return Client(None);
        }
        // Each proxy adds the address that it saw, so the chain is true from its end back to the first stranger.
        let lines = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).rev().map_while(address);
        let mut client = peer;
        while self.is_proxy(client)
            && let Some(hop) = hops.next()
        {
            client = hop;
        }
        Client(Some(household(client)))
    }

    pub fn admit(&self, client: Client, route: &str) -> Result<(), Error> {
        let (Some(rates), Client(Some(address))) = (&self.rates, client) else { return Ok(()) };
        let cost = if web::serves(route) { NonZeroU32::MIN } else { REQUEST_COST };
        let verdict = rates.check_key_n(&address, cost).map_err(anyhow::Error::from)?;
        verdict.map_err(|until| Error::RateLimited { seconds: until.wait_time_from(rates.clock().now()).as_secs() + 1 })
    }

    pub fn forget_idle(&self) {
        if let Some(rates) = &self.rates {
            rates.retain_recent();
            rates.shrink_to_fit();
        }
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|network| network.contains(&address))
    }
}

fn address(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    let address = text.parse().or_else(|_| text.parse().map(|socket: SocketAddr| socket.ip()));
    address.ok().map(|address| address.to_canonical())
}

/// An IPv6 subscriber has a whole /64 to pick addresses from.
fn household(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

fn was_forwarded(headers: &HeaderMap) -> bool {
    let forwarding = |name: &str| name.contains("forwarded") || name.ends_with("-ip") || name == "via";
    headers.keys().any(|name| forwarding(name.as_str()))
}

/// Whether a page other than this server's own made the request. A foreign name that resolves to loopback is foreign.
fn has_foreign_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return false };
    let is_own = || {
        let origin = origin.to_str().ok()?;
        let local = match Url::parse(origin).ok()?.host()? {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        };
        Some(local && origin.strip_prefix("http://")? == headers.get(header::HOST)?)
    };
    is_own() != Some(true)
}
