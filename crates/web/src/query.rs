//! The options in the page's address.

use wasm_bindgen::UnwrapThrowExt;
use web_sys::UrlSearchParams;
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::page;

pub struct Query {
    pub ruleset: Option<Ruleset>,
    pub seed: Option<u64>,
    pub language: Option<String>,
    /// The key of a message about an option that made no sense.
    pub complaint: Option<&'static str>,
}

impl Query {
    pub fn read() -> Query {
        let search = page::window().location().search().unwrap_throw();
        let params = UrlSearchParams::new_with_str(&search).unwrap_throw();
        let get = |name| params.get(name).map(|value| without_trailing_punctuation(&value));
        let ruleset = get("rules").map(|name| name.parse::<Ruleset>());
        let seed = get("seed").map(|digits| digits.parse::<u64>());
        Query {
            complaint: match (&ruleset, &seed) {
                (Some(Err(_)), _) => Some("game.bad_rules"),
                (_, Some(Err(_))) => Some("game.bad_seed"),
                _ => None,
            },
            ruleset: ruleset.and_then(Result::ok),
            seed: seed.and_then(Result::ok),
            language: get("lang"),
        }
    }
}

/// A link at the end of a sentence often takes the full stop with it.
fn without_trailing_punctuation(value: &str) -> String {
    value.trim_ascii().trim_end_matches(|last: char| !last.is_ascii_alphanumeric()).into()
}
