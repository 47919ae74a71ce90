//! What a key or a paste means.

use crate::event::Action;

/// A key that goes down, as the browser's event has it.
pub struct Shortcut<'a> {
    /// What it types.
    pub key: &'a str,
    /// Where it lies.
    pub code: &'a str,
    /// Ctrl, or a Mac's Command.
    pub has_control: bool,
    pub has_shift: bool,
    pub has_alt: bool,
}

/// The letters up to here are Latin ones.
const LAST_LATIN: char = '\u{24f}';

impl Shortcut<'_> {
    /// It follows the letter on a Latin keyboard, and the key's place on any other.
    pub fn action(&self) -> Option<Action> {
        // Windows reports AltGr as Ctrl and Alt, and Polish types ż with it.
        if !self.has_control || self.has_alt {
            return None;
        }
        let is_latin = self.key.chars().all(|letter| letter <= LAST_LATIN);
        let letter = if is_latin { self.key } else { self.code.strip_prefix("Key")? };
        match (letter, self.has_shift) {
            ("z" | "Z", false) => Some(Action::Undo),
            ("z" | "Z" | "y" | "Y", _) => Some(Action::Redo),
            _ => None,
        }
    }
}

/// Whether the files on a clipboard with these `types` are what the maker meant to paste. Office
/// programs put a picture of copied text beside the text.
pub fn pastes_files(types: &[String], is_in_text_field: bool) -> bool {
    let has = |wanted: &str| types.iter().any(|kind| kind == wanted);
    // A file manager adds a file's name as plain text, and a browser adds a picture's HTML.
    let is_formatted_text = has("text/plain") && (has("text/html") || has("text/rtf"));
    has("Files") && !is_in_text_field && !is_formatted_text
}
