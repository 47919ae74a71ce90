//! JSON for the modules that a player downloads, through serde-json-core. Its errors carry no text,
//! so it makes far less code for each type than serde_json does.
//!
//! It reads and writes what serde derives, but no untagged or flattened types, and it writes no
//! tuple variants. A map's keys must be borrowed strings.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The reader calls itself for each level, and the stack is small.
const MOST_LEVELS: u32 = 128;

/// `None` if the text is no JSON, or not that of a `T`.
pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    if is_nested_too_deeply(text) {
        return None;
    }
    let mut unescaped = vec![0; text.len()];
    let text = with_surrogates_joined(text);
    serde_json_core::from_str_escaped(&text, &mut unescaped).ok().map(|(value, _)| value)
}

/// The same for what the first download reads. It leaves escapes as they are, and can only lend
/// out a string.
pub fn read_plain<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json_core_plain::from_str(text).ok().map(|(value, _)| value)
}

/// The shortest text of `value`.
pub fn write(value: &impl Serialize) -> String {
    let mut buffer = vec![0; 512];
    loop {
        match serde_json_core::to_slice(value, &mut buffer) {
            Ok(length) => return str::from_utf8(&buffer[..length]).unwrap_or_default().into(),
            Err(_) => buffer = vec![0; buffer.len() * 4],
        }
    }
}

/// Other programs save an emoji as two escapes, like `\ud83d\udc26`, which serde-json-core refuses.
fn with_surrogates_joined(text: &str) -> String {
    let (mut joined, mut rest) = (String::new(), text.chars());
    while let Some(character) = rest.next() {
        if character != '\\' {
            joined.push(character);
        } else if let Some((emoji, after)) = surrogate_pair(rest.as_str()) {
            joined.push(emoji);
            rest = after.chars();
        } else {
            // What is escaped may be a backslash, which then starts no escape of its own.
            joined.push('\\');
            joined.extend(rest.next());
        }
    }
    joined
}

/// The character at the start of a text like `ud83d\udc26`, and what follows it.
fn surrogate_pair(text: &str) -> Option<(char, &str)> {
    let ([b'u', _, _, _, _, b'\\', b'u', ..], after) = (text.as_bytes(), text.get(11..)?) else {
        return None;
    };
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 4)?, 16).ok();
    let character = char::decode_utf16([unit(1)?, unit(7)?]).next()?.ok()?;
    (character.len_utf16() == 2).then_some((character, after))
}

fn is_nested_too_deeply(text: &str) -> bool {
    let (mut bytes, mut level, mut is_in_string) = (text.bytes(), 0_u32, false);
    while level <= MOST_LEVELS
        && let Some(byte) = bytes.next()
    {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => level += 1,
            (b']' | b'}', false) => level = level.saturating_sub(1),
            _ => {}
        }
    }
    level > MOST_LEVELS
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::de::IgnoredAny;

    #[test]
    fn any_text_is_written_and_read_as_serde_json_does() {
        let texts = ["", "\"\\", "a\n\t\u{1}\u{7f}", "小鳥 🐦", &"[{".repeat(1000)];
        let texts = texts.map(String::from).to_vec();
        assert_eq!(write(&texts), serde_json::to_string(&texts).unwrap());
        assert_eq!(read(&serde_json::to_string_pretty(&texts).unwrap()), Some(texts));
    }

    #[test]
    fn text_that_another_program_has_escaped_reads_the_same() {
        let saved =
            r#"["\u5c0f\u9ce5 \ud83d\udc26\uD83D\uDC26\n", "\\ud83d\\udc26", "\\\ud83d\udc26"]"#;
        assert_eq!(read::<Vec<String>>(saved), Some(serde_json::from_str(saved).unwrap()));
        assert_eq!(read::<String>(r#""\ud83d!""#), None);
    }

    #[test]
    fn deep_nesting_is_refused_before_it_fills_the_stack() {
        let nested = |levels| r#"["\"]","#.repeat(levels) + "0" + &"]".repeat(levels);
        assert!(read::<IgnoredAny>(&nested(128)).is_some());
        assert!(read::<IgnoredAny>(&nested(129)).is_none());
        assert!(read::<IgnoredAny>(&nested(100_000)).is_none());
    }
}
