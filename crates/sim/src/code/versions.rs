//! Reads every version of the code, and writes the one that suits the run.

use super::envelope::{CodeError, seal, unseal};
use super::{v1, v2};
use crate::replay::Replay;
use crate::world::{World, after_take_off};

impl Replay {
    /// The one code of this run, in ASCII letters and digits. Flaps that never take effect, such as
    /// those after the crash, are left out.
    pub fn to_code(&self) -> String {
        let flown = &after_take_off(&self.flaps)[..self.fly().flaps() as usize - 1];
        seal(self.to_bytes(&[&[0], flown].concat()))
    }

    /// Reads exactly what [`to_code`](Self::to_code) writes. For text that a person has handled,
    /// use [`verify`](Self::verify).
    pub fn from_code(code: &str) -> Result<Replay, CodeError> {
        Ok(verify_code(code)?.0)
    }

    /// Reads a code that [`from_code`](Self::from_code) has accepted before, many times faster: it
    /// doesn't fly the run to look for flaps after its end.
    pub fn from_trusted_code(code: &str) -> Result<Replay, CodeError> {
        let bytes = unseal(code)?;
        let [v2::VERSION, content @ ..] = bytes.as_slice() else { return v1::read(&bytes) };
        let replay = v2::read(content)?;
        // A run has one code, and any other way to write it is refused.
        if replay.to_bytes(&replay.flaps) == bytes { Ok(replay) } else { Err(CodeError::Altered) }
    }

    fn to_bytes(&self, flaps: &[u32]) -> Vec<u8> {
        let ruleset = self.level.physics();
        match self.level.seed().filter(|_| v1::RULESETS.contains(&ruleset)) {
            Some(seed) => v1::write(ruleset, seed, self.practice, flaps),
            None => v2::write(&self.level, self.practice, flaps),
        }
    }
}

/// A code's run and how it ends. Only flying it shows whether a flap comes after the end.
pub fn verify_code(code: &str) -> Result<(Replay, World), CodeError> {
    let replay = Replay::from_trusted_code(code)?;
    let end = replay.fly();
    if (end.flaps() as usize) < replay.flaps.len() {
        return Err(CodeError::Altered);
    }
    Ok((replay, end))
}
