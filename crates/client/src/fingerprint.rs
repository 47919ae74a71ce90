//! Short names for levels and runs. The history stores them, so they never change.

use sha2::{Digest, Sha256};

pub fn fingerprint(content: impl AsRef<[u8]>) -> u32 {
    let hash = Sha256::digest(content);
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}
