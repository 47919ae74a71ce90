//! Tells the host which limit players have met, and what to do about it.

use governor::{DefaultDirectRateLimiter, Quota as Rate, RateLimiter};
use std::num::NonZeroU32;

/// For every limit on one address.
pub const RAISE_PLAYERS_PER_ADDRESS: &str = "If that many players share a network, raise \
    --players-per-address. If they come through your proxy, name it with --trust-proxy.";

pub const ADD_A_SERVER: &str = "Move some players to a second server, with its own --data.";

pub const RAISE_OPEN_FILES: &str =
    "Raise the system's limit on open files: `ulimit -n`, or LimitNOFILE for systemd.";

/// One limit's voice in the log. It speaks once a minute at most, so a flood can't fill the disk.
pub struct LimitLog {
    limit: String,
    remedy: &'static str,
    warnings: DefaultDirectRateLimiter,
}

impl LimitLog {
    pub fn new(limit: String, remedy: &'static str) -> LimitLog {
        let warnings = RateLimiter::direct(Rate::per_minute(NonZeroU32::MIN));
        LimitLog { limit, remedy, warnings }
    }

    /// Returns what to tell the one who was refused.
    pub fn reached(&self) -> &str {
        if self.warnings.check().is_ok() {
            tracing::warn!("Players are being turned away. {} {}", self.limit, self.remedy);
        }
        &self.limit
    }
}
