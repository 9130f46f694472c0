//! A limit on how many of something may be held at once, in all and by each client.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::Error;

/// Who is asking, as far as limits go. `None` is a local caller, to whom only the totals apply.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(pub Option<IpAddr>);

pub struct Quota {
    total: usize,
    each: usize,
    held: Arc<Mutex<Held>>,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// One unit of a quota, given back when it is dropped.
pub struct Share {
    client: Client,
    held: Arc<Mutex<Held>>,
}

impl Quota {
    pub fn new(total: usize, each: usize) -> Self {
        Self { total, each, held: Arc::default() }
    }

    /// A share, or `Busy` if none is left, or `past_own` if the client has had its part.
    pub fn take(&self, client: Client, past_own: Error) -> Result<Share, Error> {
        let held = &mut *self.held.lock();
        if held.total >= self.total {
            return Err(Error::Busy);
        }
        let own = held.by_client.entry(client).or_default();
        if client.0.is_some() && *own >= self.each {
            return Err(past_own);
        }
        *own += 1;
        held.total += 1;
        Ok(Share { client, held: Arc::clone(&self.held) })
    }

    pub fn held(&self) -> usize {
        self.held.lock().total
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let held = &mut *self.held.lock();
        held.total -= 1;
        if let Some(own @ 2..) = held.by_client.remove(&self.client) {
            held.by_client.insert(self.client, own - 1);
        }
    }
}
