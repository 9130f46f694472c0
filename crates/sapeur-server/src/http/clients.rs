//! Who a request is from, and how often they may ask.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;
use std::time::Duration;

use axum::http::{HeaderMap, header};
use ipnet::IpNet;
use url::{Host, Url};

use super::error::Error;
use crate::Config;
use crate::limits::{BYTES_A_REQUEST, Client, TokenBuckets};

/// A client may make this long's worth of requests at once.
const BURST: Duration = Duration::from_secs(4);

pub struct Clients {
    proxies: Vec<IpNet>,
    requests: Option<TokenBuckets>,
}

impl Clients {
    pub fn new(config: &Config) -> Self {
        Self { proxies: config.trusted_proxy.clone(), requests: TokenBuckets::new(config.rate_limit.into(), BURST) }
    }

    /// A proxy's connections carry many clients, so they are not counted against it.
    pub fn connecting(&self, peer: IpAddr) -> Client {
        Client::at((!peer.is_loopback() && !self.is_proxy(peer)).then(|| client_network(peer)))
    }

    pub fn asking(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        if peer.is_loopback() && !was_forwarded(headers) && !has_foreign_origin(headers) {
            return Client::LOCAL;
        }
        // Each proxy adds the address that it saw, so the chain is true from its end back to the first stranger.
        let lines = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).rev().map_while(address);
        if headers.contains_key("x-forwarded-for") && is_near(peer) && !self.is_proxy(peer) {
            static FIRST: Once = Once::new();
            FIRST.call_once(
                || tracing::warn!(%peer, "a proxy's callers all count as one client unless --trusted-proxy names it"),
            );
        }
        let mut client = peer;
        while self.is_proxy(client)
            && let Some(hop) = hops.next()
        {
            client = hop;
        }
        Client::at(Some(client_network(client)))
    }

    /// Lets in a request that counts as so many, unless its client is past the rate limit.
    pub fn admit(&self, client: Client, requests: f64) -> Result<(), Error> {
        let Some(buckets) = self.buckets_for(client) else { return Ok(()) };
        buckets.take(client, requests).map_err(|seconds| Error::RateLimited { seconds })
    }

    /// Counts a large body or reply as further requests.
    pub fn charge_bytes(&self, client: Client, bytes: usize) {
        if let Some(buckets) = self.buckets_for(client).filter(|_| bytes >= BYTES_A_REQUEST) {
            buckets.charge(client, (bytes / BYTES_A_REQUEST) as f64);
        }
    }

    pub fn tidy(&self) {
        self.requests.iter().for_each(TokenBuckets::tidy);
    }

    fn buckets_for(&self, client: Client) -> Option<&TokenBuckets> {
        self.requests.as_ref().filter(|_| client.address.is_some())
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
fn client_network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

/// Whether the address is of this machine or of a private network, where the operator's own proxy would be.
fn is_near(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_loopback() || address.is_private(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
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
