//! What things are called, on the page and as files.

use wingbeat_shell::text::Text;
use wingbeat_shell::words::studio_names;

/// What people call the picture, sound, piece or sky with this key.
pub fn name_of(key: &str) -> Text {
    let wanted = format!("studio_names.{}", key.replace('-', "_"));
    let found = studio_names::ALL.iter().find(|word| word.name() == wanted);
    found.map_or_else(|| Text::Plain(key.into()), |&word| word.into())
}

/// What is pasted from a document may have tabs and line ends in it.
pub fn one_line(typed: &str, most: usize) -> String {
    typed.chars().map(|it| if it.is_control() { ' ' } else { it }).take(most).collect()
}

/// A name that any system takes, such as `bakery-dash-site.zip`.
pub fn file_name(title: &str, ending: &str) -> String {
    let words = hyphenated(title);
    format!("{}-{ending}", if words.is_empty() { "wingbeat" } else { &words })
}

/// Its words in small letters, with hyphens between them.
pub fn hyphenated(text: &str) -> String {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}
