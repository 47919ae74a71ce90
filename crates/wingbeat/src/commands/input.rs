//! The text that a command reads from a file or a pipe.

use std::io::Read;

use anyhow::{Result, ensure};

/// Reads at most `limit` bytes, as UTF-8 or whatever a byte order mark says.
pub fn read_text(source: impl Read, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "it is too large: the limit is {limit} bytes");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
