//! Which language the client's page speaks. The menus' words come in a file for each language, and
//! the page keeps to the one that it has until the next has arrived.

use crate::dom::word_in;
use crate::{browser, device};
use wingbeat_shell::words;

/// Each is a place among the site's languages.
#[derive(Default)]
pub struct Language {
    wanted: Option<usize>,
    spoken: Option<usize>,
}

impl Language {
    /// Returns the language to speak for now, and asks the loader for `wanted` if it is missing.
    pub fn follow(&mut self, wanted: usize) -> usize {
        let is_new = self.wanted.replace(wanted) != self.wanted;
        if self.spoken != self.wanted {
            let tags = device::languages();
            if has_arrived(&tags[wanted]) {
                self.spoken = self.wanted;
            } else if is_new {
                browser::announce("wantslanguage", &tags[wanted]);
            }
            self.spoken = self.spoken.or_else(|| tags.iter().position(|tag| has_arrived(tag)));
        }
        self.spoken.unwrap_or(wanted)
    }
}

fn has_arrived(tag: &str) -> bool {
    word_in(tag, words::menu::CLOSE.name()).is_some()
}
