//! Counts things that are held for a while: connections, racers and rooms.

use crate::addresses::Address;
use crate::limit_log::{LimitLog, RAISE_PLAYERS_PER_ADDRESS};
use parking_lot::Mutex;
use std::collections::{HashMap, hash_map::Entry};
use std::sync::Arc;
use wingbeat_protocol::{Reason, Refusal};

/// A limit on how many of something there are at once, in all and for each address.
pub struct Quota {
    most: usize,
    most_per_address: usize,
    server_log: LimitLog,
    address_log: LimitLog,
    held: Mutex<SlotCounts>,
}

#[derive(Default)]
struct SlotCounts {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// One of a quota, given back when dropped.
pub struct QuotaSlot {
    quota: Arc<Quota>,
    address: Option<Address>,
}

impl Quota {
    /// `remedy` says what a host can do when the whole server has run out of `things`.
    pub fn new(
        things: &str,
        most: usize,
        most_per_address: usize,
        remedy: &'static str,
    ) -> Arc<Self> {
        let of_address = format!("One address has its limit of {most_per_address} {things}.");
        Arc::new(Quota {
            most,
            most_per_address,
            server_log: LimitLog::new(
                format!("The server has its limit of {most} {things}."),
                remedy,
            ),
            address_log: LimitLog::new(of_address, RAISE_PLAYERS_PER_ADDRESS),
            held: Mutex::default(),
        })
    }

    pub fn is_spent(&self) -> bool {
        self.held.lock().total >= self.most
    }

    /// Whether it is the address's own share that has run out.
    pub fn is_spent_by(&self, address: Address) -> bool {
        self.held.lock().by_address.get(&address).is_some_and(|&held| held >= self.most_per_address)
    }

    pub fn take(self: &Arc<Self>, address: Option<Address>) -> Result<QuotaSlot, Refusal> {
        let mut held = self.held.lock();
        if held.total >= self.most {
            return Err(Reason::Busy.because(self.server_log.reached()));
        }
        if let Some(address) = address {
            let count = held.by_address.entry(address).or_default();
            if *count >= self.most_per_address {
                return Err(Reason::Busy.because(self.address_log.reached()));
            }
            *count += 1;
        }
        held.total += 1;
        Ok(QuotaSlot { quota: self.clone(), address })
    }
}

impl Drop for QuotaSlot {
    fn drop(&mut self) {
        let mut held = self.quota.held.lock();
        held.total -= 1;
        if let Some(address) = self.address
            && let Entry::Occupied(mut count) = held.by_address.entry(address)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
