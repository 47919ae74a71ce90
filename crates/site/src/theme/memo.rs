//! Remembers slow work, so that the studio can read a theme again after each small change.

use anyhow::Result;
use wingbeat_sim::Replay;

use crate::art::Picture;

/// Enough for every picture of a theme.
const MOST_ENTRIES: usize = 48;

/// What earlier readings of a theme have worked out.
#[derive(Default)]
pub struct Memo {
    pub(super) pictures: Recent<Picture>,
    pub(super) runs: Recent<Replay>,
    /// From an earlier start. None is trusted before it has been flown.
    pub(super) stored_runs: Vec<Replay>,
}

/// Results by a name and the bytes that they were made from, with the latest used last.
pub struct Recent<T>(Vec<(&'static str, Vec<u8>, T)>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Recent<T> {
    /// The result for these, from `make` if it is not known.
    pub fn get(
        &mut self,
        name: &'static str,
        bytes: Vec<u8>,
        make: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        let result = match self.0.iter().position(|known| known.0 == name && known.1 == bytes) {
            Some(place) => self.0.remove(place).2,
            None => make(&bytes)?,
        };
        self.0.drain(..self.0.len().saturating_sub(MOST_ENTRIES));
        self.0.push((name, bytes, result.clone()));
        Ok(result)
    }
}
