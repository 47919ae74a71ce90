//! What the game says, before it is put into a language. It only ever becomes text, never markup.

/// The key of a text in the language files. All of them are in [`words`](crate::words).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub &'static str);

/// Something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    /// A text of the language files, with a value for each `{name}` in it.
    Keyed(Key, Vec<(&'static str, Text)>),
    /// The same in every language: a number, or a player's name.
    Plain(String),
    /// Several, with this between them.
    Joined(&'static str, Vec<Text>),
}

impl Key {
    /// As in `table.key`.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Its text with `{name}` filled in.
    pub fn with(self, name: &'static str, value: impl Into<Text>) -> Text {
        Text::from(self).with(name, value)
    }
}

impl Text {
    /// Fills in one more `{name}`.
    pub fn with(mut self, name: &'static str, value: impl Into<Text>) -> Text {
        if let Text::Keyed(_, values) = &mut self {
            values.push((name, value.into()));
        }
        self
    }

    /// In the language of `look_up`. A value is never searched for more names.
    pub fn spell(&self, look_up: &dyn Fn(&str) -> String) -> String {
        let mut spelled = String::new();
        match self {
            Text::Plain(text) => spelled += text,
            Text::Keyed(key, values) => {
                for (index, piece) in look_up(key.0).split(['{', '}']).enumerate() {
                    match values.iter().find(|(name, _)| index % 2 == 1 && *name == piece) {
                        Some((_, value)) => spelled += &value.spell(look_up),
                        None => spelled += piece,
                    }
                }
            }
            Text::Joined(separator, parts) => {
                for (index, part) in parts.iter().enumerate() {
                    spelled += if index == 0 { "" } else { separator };
                    spelled += &part.spell(look_up);
                }
            }
        }
        spelled
    }
}

impl From<Key> for Text {
    fn from(key: Key) -> Text {
        Text::Keyed(key, Vec::new())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text::Plain(text)
    }
}

impl From<u32> for Text {
    fn from(number: u32) -> Text {
        Text::Plain(number.to_string())
    }
}
