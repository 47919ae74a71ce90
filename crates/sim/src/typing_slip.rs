//! Explains the slips that people make when they type or paste TOML. A parser names what it
//! expected in their place, which is seldom the cause.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};

const CURLY_QUOTES: [char; 12] = ['“', '”', '„', '‘', '’', '‚', '«', '»', '「', '」', '＂', '″'];
const STRAIGHT_QUOTES: &str = r#"use straight quotes ("), not curly ones"#;
const NOT_UTF_8: &str = "the file is not UTF-8 text: save it again as UTF-8";

/// Something in a TOML file that looks right to a person, but isn't TOML.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct TypingSlip {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong and how to mend it, in English.
    pub cause: String,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
    offset: usize,
}

impl TypingSlip {
    /// The first slip in a `text` that a TOML parser has refused. If there is none, show the
    /// parser's own error.
    ///
    /// ```
    /// let slip = wingbeat_sim::TypingSlip::find("par = 3\nsky = “night”").unwrap();
    /// assert_eq!(slip.to_string(), r#"line 2: use straight quotes ("), not curly ones"#);
    /// ```
    pub fn find(text: &str) -> Option<TypingSlip> {
        let tokens = Source::new(text).lex().filter(|it| it.kind() != Whitespace).map(|it| {
            let (offset, end) = (it.span().start(), it.span().end());
            Token { kind: it.kind(), text: &text[offset..end], offset }
        });
        let tokens: Vec<Token> = tokens.collect();
        let mut before = Newline;
        for (place, token) in tokens.iter().enumerate() {
            let cause = token.slip(before).or_else(|| punctuation(before, &tokens[place..]));
            if let Some(cause) = cause {
                return Some(TypingSlip { line: line_at(text, token.offset), cause });
            }
            before = token.kind;
        }
        None
    }
}

/// Counted from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

impl Token<'_> {
    fn slip(&self, before: TokenKind) -> Option<String> {
        let text = self.text;
        let is_broken = || format!("key = {text}").parse::<toml::Table>().is_err();
        let cause = match self.kind {
            _ if text.contains('\0') => NOT_UTF_8,
            Atom => return self.slip_outside_quotes(before),
            BasicString if text.contains('\\') && is_broken() => {
                r#"between double quotes a backslash starts an escape, so write paths with "/""#
            }
            BasicString | LiteralString if text.contains(CURLY_QUOTES) && is_broken() => {
                STRAIGHT_QUOTES
            }
            Comment if before == Equals => {
                "# starts a comment, so a colour goes between double quotes"
            }
            Newline if text == "\r" => "the lines end in a lone CR: save the file with LF or CRLF",
            _ => return None,
        };
        Some(cause.into())
    }

    fn slip_outside_quotes(&self, before: TokenKind) -> Option<String> {
        let text = self.text;
        if let Some(symbol) = text.chars().find(|symbol| !symbol.is_ascii()) {
            return Some(stray_symbol(symbol));
        }
        let is_key = matches!(before, Newline | Comma | LeftCurlyBracket);
        let unit = text.trim_start_matches(|it: char| it.is_ascii_digit());
        let has_number = unit != text || before == Atom;
        let cause = match text {
            _ if has_number && ["%", "px", "ms", "s"].contains(&unit) => {
                return Some(format!("write the number without \"{unit}\""));
            }
            _ if text.starts_with("```") => "delete the ``` lines, which came with the pasted text",
            _ if text.starts_with("//") => "a comment starts with #",
            _ if text.starts_with('(') => "a list goes in [ ], not in ( )",
            _ if text.contains(';') => "TOML has no \";\": put commas between items",
            _ if is_key && unit == text && text.contains(':') => "write key = value, with \"=\"",
            _ => return None,
        };
        Some(cause.into())
    }

    fn is_digits(&self) -> bool {
        self.kind == Atom && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// Outside quotes and comments, TOML has only ASCII.
fn stray_symbol(symbol: char) -> String {
    let code = u32::from(symbol);
    match symbol {
        _ if CURLY_QUOTES.contains(&symbol) => STRAIGHT_QUOTES.into(),
        _ if symbol.is_whitespace() => format!(
            "the line has a no-break or other special space (U+{code:04X}): type its spaces again"
        ),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{206F}' | '\u{FEFF}' => {
            format!("the line has an invisible character (U+{code:04X}): type it again")
        }
        '‐'..='―' | '−' => format!("use a plain hyphen (-), not \"{symbol}\""),
        '！'..='～' | '、' | '。' | '【' | '】' => {
            format!("\"{symbol}\" is a full-width character: type its plain form")
        }
        char::REPLACEMENT_CHARACTER => NOT_UTF_8.into(),
        _ => format!("\"{symbol}\" can only stand between straight quotes (\")"),
    }
}

/// A comma too many or too few, after the first of these `tokens`.
fn punctuation(before: TokenKind, tokens: &[Token]) -> Option<String> {
    let is_value = before == Equals;
    let cause = match tokens {
        [whole, comma, rest, ..]
            if is_value && whole.is_digits() && comma.kind == Comma && rest.is_digits() =>
        {
            "a number has no comma: write it as in 1200 or 0.5"
        }
        [first, second, ..] if first.is_digits() && second.is_digits() => match is_value {
            true => "a number has no spaces: write it as in 1200",
            false => "put a comma between the numbers",
        },
        [close, rest @ ..] if close.kind == RightCurlyBracket => {
            let next = rest.iter().find(|token| !matches!(token.kind, Newline | Comment))?;
            (next.kind == LeftCurlyBracket).then_some("put a comma after }")?
        }
        _ => return None,
    };
    Some(cause.into())
}
