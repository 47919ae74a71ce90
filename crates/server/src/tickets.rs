//! Tickets say which course went to whom, and when. They are signed and not stored, so asking for
//! one costs no write and leaves no trace of a player who never picks a name.

use crate::clock::{DAY, HOUR};
use crate::secret::SecretHash;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use wingbeat_protocol::{MAX_TICKETS, Reason, Refusal, Ticket, TicketRequest};
use wingbeat_sim::{Ruleset, daily_seed};

const VERSION: u8 = 1;
const SIGNATURE_BYTES: usize = 32;

/// Long enough for a run that was flown offline to go in on the next day's visit.
const RANDOM_COURSE_LIFE: u64 = 48 * HOUR;

/// How long past midnight a daily run may be held up on its way.
const DAILY_GRACE: u64 = HOUR;

/// What a ticket says.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TicketClaims {
    version: u8,
    holder: u64,
    pub ruleset: Ruleset,
    pub seed: u64,
    pub day: Option<u32>,
    /// No run on this ticket can have begun earlier.
    pub from: u64,
}

impl TicketClaims {
    /// The day of a daily course whose ticket was fetched before that day began.
    pub fn day_awaited(&self) -> Option<u32> {
        self.day.filter(|&day| self.from == u64::from(day) * DAY)
    }

    pub fn expires(&self) -> u64 {
        match self.day {
            Some(day) => (u64::from(day) + 1) * DAY + DAILY_GRACE,
            None => self.from + RANDOM_COURSE_LIFE,
        }
    }
}

/// Signs tickets and checks them. It is kept in the database, so tickets outlive a restart.
pub struct TicketKey(Hmac<Sha256>);

impl TicketKey {
    pub fn new(key: &[u8]) -> Self {
        TicketKey(Hmac::new_from_slice(key).expect("HMAC takes a key of any length"))
    }

    pub fn issue(
        &self,
        TicketRequest { ruleset, day, count }: TicketRequest,
        secret: SecretHash,
        now: u64,
        new_seed: impl Fn() -> u64,
    ) -> Result<Vec<Ticket>, Refusal> {
        let holder = holder(secret);
        let ticket = |seed, from| {
            self.sign(TicketClaims { version: VERSION, holder, ruleset, seed, day, from })
        };
        let today = (now / DAY) as u32;
        match (day, count.unwrap_or(1)) {
            // Tomorrow's is given out so that a run at midnight needn't wait for it.
            (Some(day), _) if day == today || day == today + 1 => {
                Ok(vec![ticket(daily_seed(ruleset, day), now.max(u64::from(day) * DAY))])
            }
            (Some(day), _) => Err(Reason::WrongDay.because(format!(
                "It is day {today} on the server, not day {day}. Check this device's clock."
            ))),
            (None, count @ 1..=MAX_TICKETS) => {
                Ok((0..count).map(|_| ticket(new_seed(), now)).collect())
            }
            (None, _) => {
                Err(Reason::Malformed.because(format!("Ask for 1 to {MAX_TICKETS} courses.")))
            }
        }
    }

    /// What a token says, if this server gave it to this player.
    pub fn read(&self, token: &str, secret: SecretHash) -> Result<TicketClaims, Refusal> {
        let claims = self.verify(token).ok_or_else(|| {
            Reason::CourseNotIssued.because("This server didn't issue the run's ticket.")
        })?;
        if claims.holder != holder(secret) {
            return Err(Reason::AnotherPlayersRun.because("The course went to another player."));
        }
        Ok(claims)
    }

    fn sign(&self, claims: TicketClaims) -> Ticket {
        let mut bytes = serde_json::to_vec(&claims).expect("claims are plain data");
        bytes.extend(self.0.clone().chain_update(&bytes).finalize().into_bytes());
        let token = URL_SAFE_NO_PAD.encode(bytes);
        Ticket { seed: claims.seed, token, expires: claims.expires() }
    }

    fn verify(&self, token: &str) -> Option<TicketClaims> {
        let bytes = URL_SAFE_NO_PAD.decode(token).ok()?;
        let (json, signature) = bytes.split_last_chunk::<SIGNATURE_BYTES>()?;
        self.0.clone().chain_update(json).verify_slice(signature).ok()?;
        serde_json::from_slice(json).ok().filter(|claims: &TicketClaims| claims.version == VERSION)
    }
}

fn holder(secret: SecretHash) -> u64 {
    u64::from_le_bytes(*secret.0.first_chunk().expect("a hash has 32 bytes"))
}
