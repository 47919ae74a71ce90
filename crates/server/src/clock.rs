//! The server's two kinds of time, in milliseconds.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Instant, SystemTime};

pub(crate) const MINUTE: u64 = 60_000;
pub(crate) const HOUR: u64 = 60 * MINUTE;
pub(crate) const DAY: u64 = 24 * HOUR;

/// The system's clock, or one that a test moves by hand.
#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    System { started: Instant },
    Manual(Arc<AtomicU64>),
}

impl Clock {
    pub(crate) fn system() -> Self {
        Clock(Source::System { started: Instant::now() })
    }

    /// A clock that shows whatever is in `millis`, counted from 1970.
    pub fn manual(millis: Arc<AtomicU64>) -> Self {
        Clock(Source::Manual(millis))
    }

    /// Since 1970. Tickets use this, as they outlive the process.
    pub(crate) fn wall(&self) -> u64 {
        match &self.0 {
            Source::System { .. } => {
                SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
            }
            Source::Manual(millis) => millis.load(Ordering::SeqCst),
        }
    }

    /// Never jumps when the system's time is set. Races use this.
    pub(crate) fn steady(&self) -> u64 {
        match &self.0 {
            Source::System { started } => started.elapsed().as_millis() as u64,
            Source::Manual(millis) => millis.load(Ordering::SeqCst),
        }
    }
}
