//! A player is whoever knows a secret. The server keeps only its hash.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wingbeat_protocol::{Reason, Refusal, claim_code, is_secret};

/// Secrets are random, so a fast hash with no salt is enough. With no `Debug`, it stays out of logs.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SecretHash(#[serde(with = "hex")] pub [u8; 32]);

impl SecretHash {
    pub fn claim_code(self) -> String {
        claim_code(&self.0)
    }

    pub fn of(secret: &str) -> Result<Self, Refusal> {
        if is_secret(secret) {
            Ok(SecretHash(Sha256::digest(secret).into()))
        } else {
            Err(Reason::BadSecret
                .because("A secret or seat key is 22 to 128 ASCII letters, digits, - or _."))
        }
    }
}
