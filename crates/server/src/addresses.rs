//! Whom a request counts against, and how often they may ask.

use crate::limit_log::{LimitLog, RAISE_PLAYERS_PER_ADDRESS};
use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota as Rate, RateLimiter};
use ipnet::IpNet;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use wingbeat_protocol::{Reason, Refusal};

/// An IPv4 address or an IPv6 /64, since one home has a whole /64 to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub IpAddr);

impl Address {
    fn of(ip: IpAddr) -> Self {
        Address(match ip {
            IpAddr::V4(_) => ip,
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        })
    }
}

/// Finds the address behind any trusted proxies, and keeps its rate limits.
pub struct AddressRules {
    trusted_proxies: Vec<IpNet>,
    requests: DefaultKeyedRateLimiter<Address>,
    request_burst: NonZeroU32,
    /// Naming a player and joining a room are rarer, which slows spam and the guessing of codes.
    arrivals: DefaultKeyedRateLimiter<Address>,
    request_log: LimitLog,
    arrival_log: LimitLog,
}

impl AddressRules {
    pub fn new(trusted_proxies: Vec<IpNet>, players: NonZeroU32) -> Self {
        let each = |count| players.saturating_mul(NonZeroU32::new(count).expect("not zero"));
        let log = |things| {
            let limit = format!("One address has its limit of {} {things}.", each(2));
            LimitLog::new(limit, RAISE_PLAYERS_PER_ADDRESS)
        };
        AddressRules {
            request_log: log("requests a second"),
            arrival_log: log("new names and joins a minute"),
            trusted_proxies,
            requests: RateLimiter::keyed(Rate::per_second(each(2)).allow_burst(each(20))),
            request_burst: each(20),
            arrivals: RateLimiter::keyed(Rate::per_minute(each(2)).allow_burst(each(5))),
        }
    }

    /// A proxy's connections carry everyone, so they count against nobody.
    pub fn of_connection(&self, peer: IpAddr) -> Option<Address> {
        (!self.trusts(peer)).then(|| Address::of(peer))
    }

    /// Each proxy appends the address that it heard from. So the list is read from its end, and
    /// only for as long as the writer is trusted: a client can put anything at the start.
    pub fn of_request(&self, peer: IpAddr, headers: &HeaderMap) -> Address {
        let mut hops = headers
            .get_all("x-forwarded-for")
            .iter()
            .flat_map(|line| line.as_bytes().split(|&byte| byte == b','))
            .rev();
        let mut client = peer;
        while self.trusts(client)
            && let Some(hop) = hops.next().and_then(parse_hop)
        {
            client = hop;
        }
        Address::of(client)
    }

    /// Counts a request as `weight` ordinary ones.
    pub fn allow_request(&self, address: Address, weight: NonZeroU32) -> Result<(), Refusal> {
        match self.requests.check_key_n(&address, weight.min(self.request_burst)) {
            Ok(Ok(())) => Ok(()),
            _ => Err(Reason::RateLimited.because(self.request_log.reached())),
        }
    }

    pub fn allow_arrival(&self, address: Address) -> Result<(), Refusal> {
        self.arrivals
            .check_key(&address)
            .map_err(|_| Reason::RateLimited.because(self.arrival_log.reached()))
    }

    pub fn forget_quiet(&self) {
        for limiter in [&self.requests, &self.arrivals] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    fn trusts(&self, ip: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&ip))
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let ip = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()));
    Some(ip.ok()?.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        let rules = AddressRules::new(vec!["10.0.0.0/8".parse().unwrap()], NonZeroU32::MIN);
        for (peer, lines, expected) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.66, 192.0.2.2 , 10.0.0.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.66", "192.0.2.2:4711"], "192.0.2.2"),
            ("10.0.0.1", &["ünïcode, 192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.66, unknown"], "10.0.0.1"),
            ("10.0.0.1", &["::ffff:192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
            }
            let address = rules.of_request(peer.parse().unwrap(), &headers);
            assert_eq!(address.0.to_string(), expected, "{lines:?}");
        }
    }
}
