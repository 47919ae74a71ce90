//! The options in the page's address.

use crate::text::Key;
use crate::words::link;
use percent_encoding::percent_decode_str;
use wingbeat_sim::Ruleset;

pub struct Options {
    /// It beats the setting until the player chooses another.
    pub ruleset: Option<Ruleset>,
    /// The course of every solo run.
    pub seed: Option<u64>,
    /// It beats the setting until the player chooses another.
    pub language: Option<String>,
}

impl Options {
    /// One that makes no sense is left out.
    pub fn read(address: &str) -> Options {
        Options {
            ruleset: value_of("rules=", address).and_then(|name| name.parse().ok()),
            seed: value_of("seed=", address).and_then(|digits| digits.parse().ok()),
            language: value_of("lang=", address),
        }
    }

    /// What to say of one that was left out.
    pub fn complaint(address: &str) -> Option<Key> {
        match Options::read(address) {
            Options { ruleset: None, .. } if value_of("rules=", address).is_some() => {
                Some(link::BAD_RULES)
            }
            Options { seed: None, .. } if value_of("seed=", address).is_some() => {
                Some(link::BAD_SEED)
            }
            _ => None,
        }
    }
}

/// A link in a message often takes a full stop with it, or the words that follow without a space.
pub fn value_of(prefix: &str, address: &str) -> Option<String> {
    let before_fragment = address.split(['#']).next()?;
    let value = before_fragment.split(['?', '&']).find_map(|part| part.strip_prefix(prefix))?;
    let bytes = percent_decode_str(value).skip_while(|byte| b" +".contains(byte));
    let own = bytes.take_while(|&byte| byte.is_ascii() && byte != b'#');
    let value: String = own.map(char::from).collect();
    Some(value.trim_end_matches(|last: char| !last.is_ascii_alphanumeric()).into())
}
