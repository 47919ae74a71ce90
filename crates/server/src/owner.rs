//! Tells the browser of the person at the server's computer from all others.
//!
//! No address or header can show that, since a proxy on this computer looks the same. So the program
//! opens that browser with a code, which the browser trades for a cookie. Other users of the computer
//! may see the code in the list of processes, so it works only once, and only briefly.

use crate::clock::MINUTE;
use axum::http::{HeaderMap, header};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use std::sync::atomic::{AtomicU64, Ordering};

const CODE_LIFE: u64 = 2 * MINUTE;
const COOKIE: &str = "wingbeat-owner-";

pub struct Owner {
    /// No code of this time or earlier works any more.
    spent: AtomicU64,
}

impl Owner {
    pub fn new(now: u64) -> Owner {
        Owner { spent: now.saturating_sub(1).into() }
    }

    /// The value of `Set-Cookie`, if the code is good.
    pub fn redeem(&self, code: &str, host_key: &str, now: u64) -> Option<String> {
        let (time, signature) = code.split_once('-')?;
        let made: u64 = time.parse().ok()?;
        let is_good = is_signed(host_key, time, signature)
            && made.abs_diff(now) < CODE_LIFE
            && self.spent.fetch_max(made, Ordering::SeqCst) < made;
        // Servers on other ports share the browser's cookies, so each has a name of its own.
        let (name, value) = (&sign(host_key, "name")[..8], sign(host_key, "cookie"));
        is_good.then(|| format!("{COOKIE}{name}={value}; HttpOnly; SameSite=Strict"))
    }
}

pub fn code(host_key: &str, now: u64) -> String {
    format!("{now}-{}", sign(host_key, &now.to_string()))
}

/// Whether one of the game's own pages asks, in the owner's browser.
pub fn is_asking(headers: &HeaderMap, host_key: &str) -> bool {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let cookies = lines.flat_map(|line| line.split(';'));
    let mut ours = cookies.filter_map(|it| it.trim().strip_prefix(COOKIE)?.split_once('='));
    // To `SameSite`, a page on another port is the same site.
    headers.get("sec-fetch-site").is_some_and(|it| it == "same-origin")
        && ours.any(|(_, value)| is_signed(host_key, "cookie", value))
}

fn sign(host_key: &str, text: &str) -> String {
    hex::encode(mac(host_key, text).finalize().into_bytes())
}

fn is_signed(host_key: &str, text: &str, signature: &str) -> bool {
    hex::decode(signature).is_ok_and(|bytes| mac(host_key, text).verify_slice(&bytes).is_ok())
}

fn mac(host_key: &str, text: &str) -> Hmac<Sha256> {
    Hmac::new_from_slice(host_key.as_bytes()).expect("a key has any length").chain_update(text)
}
