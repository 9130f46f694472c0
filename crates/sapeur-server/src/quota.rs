//! A limit on how much of something may be held at once, in all and by each client.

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

/// A part of a quota, given back when it is dropped.
pub struct Share {
    client: Client,
    amount: usize,
    held: Arc<Mutex<Held>>,
}

impl Quota {
    pub fn new(total: usize, each: usize) -> Self {
        Self { total, each, held: Arc::default() }
    }

    /// That amount, or `Busy` if it is not there, or `past_own` if the client would have more than its part.
    pub fn take(&self, client: Client, amount: usize, past_own: Error) -> Result<Share, Error> {
        let held = &mut *self.held.lock();
        let own = held.by_client.get(&client).unwrap_or(&0) + amount;
        if held.total + amount > self.total {
            return Err(Error::Busy);
        }
        if client.0.is_some() && own > self.each {
            return Err(past_own);
        }
        held.by_client.insert(client, own);
        held.total += amount;
        Ok(Share { client, amount, held: Arc::clone(&self.held) })
    }

    pub fn held(&self) -> usize {
        self.held.lock().total
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let held = &mut *self.held.lock();
        held.total -= self.amount;
        if let Some(own) = held.by_client.remove(&self.client).filter(|&own| own > self.amount) {
            held.by_client.insert(self.client, own - self.amount);
        }
    }
}
