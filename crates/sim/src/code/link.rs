//! Finds a replay code in a link that has been through mail and chat apps.

use super::envelope::{CodeError, END};
use super::versions::verify_code;
use crate::replay::Replay;
use crate::world::World;
use percent_encoding::percent_decode_str;

/// The most bytes of text that are searched for a link.
pub const MAX_LINK_LEN: usize = 1_000_000;

/// What stands between the `#` and the code in a course's link: a challenge whose run reaches the
/// finish line with no practice aids.
pub const COURSE_PREFIX: &str = "c=";

/// Once by a chat app, and once more by the redirect that a mail filter wraps around that.
const PERCENT_ENCODING_LAYERS: usize = 2;

/// What a link asks the game to do with its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// `#r=CODE`: race against it.
    Challenge,
    /// `#watch=CODE`: play it back.
    Watch,
}

/// A `#r=`, `#c=` or `#watch=` link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// What it asks for.
    pub kind: LinkKind,
    /// Its run, or what is wrong with its code.
    pub replay: Result<Replay, CodeError>,
}

impl LinkKind {
    /// What stands between the `#` and the code.
    pub const fn prefix(self) -> &'static str {
        match self {
            LinkKind::Challenge => "r=",
            LinkKind::Watch => "watch=",
        }
    }
}

impl Link {
    /// The link in a whole address, a fragment or a pasted message, or `None` if there is none.
    /// Of several, the first that can be read wins.
    pub fn find(text: &str) -> Option<Link> {
        let (kind, verdict) = find_link(text)?;
        Some(Link { kind, replay: verdict.map(|(replay, _)| replay) })
    }
}

impl Replay {
    /// The link that opens this run in the game at `address`.
    pub fn to_link(&self, kind: LinkKind, address: &str) -> String {
        format!("{address}#{}{}", kind.prefix(), self.to_code())
    }

    /// Reads a bare code, a fragment or a whole link as people paste them.
    pub fn from_link(text: &str) -> Result<Replay, CodeError> {
        Ok(Replay::verify(text)?.0)
    }

    /// Reads the same, and also returns how the run ends, since reading a code already flies it.
    pub fn verify(text: &str) -> Result<(Replay, World), CodeError> {
        if text.len() > MAX_LINK_LEN {
            return Err(CodeError::TooLarge);
        }
        if let Some((_, verdict)) = find_link(text) {
            return verdict;
        }
        let text = clean(text);
        let bare = text.split(is_separator).find(|part| !part.is_empty());
        verify_code(&code_in(bare.ok_or(CodeError::NotACode)?))
    }
}

type Verdict = Result<(Replay, World), CodeError>;

fn verify_course(code: &str) -> Verdict {
    let (replay, end) = verify_code(code)?;
    let is_proof = end.has_finished() && !replay.practice;
    is_proof.then_some((replay, end)).ok_or(CodeError::Unfinished)
}

fn find_link(text: &str) -> Option<(LinkKind, Verdict)> {
    let too_large = text.len() > MAX_LINK_LEN;
    let text = clean(&text[..text.floor_char_boundary(MAX_LINK_LEN)]);
    let fragment = match text.split_once('#') {
        Some((_, fragment)) => fragment,
        // Without a `#`, what follows a `?` is a query, where `r=` may mean anything.
        None => text.split('?').next()?,
    };

    let runs = [LinkKind::Challenge, LinkKind::Watch].map(|kind| (kind.prefix(), kind));
    let mut first_broken = None;
    for parameter in fragment.split(is_separator) {
        for (prefix, kind) in runs.into_iter().chain([(COURSE_PREFIX, LinkKind::Challenge)]) {
            let Some(value) = parameter.strip_prefix(prefix) else { continue };
            let verdict = match prefix {
                _ if too_large => Err(CodeError::TooLarge),
                COURSE_PREFIX => verify_course(&code_in(value)),
                _ => verify_code(&code_in(value)),
            };
            if verdict.is_ok() {
                return Some((kind, verdict));
            }
            first_broken.get_or_insert((kind, verdict));
        }
    }
    first_broken
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, '#' | '&' | '?')
}

fn clean(text: &str) -> String {
    let mut text = visible_ascii(text.bytes());
    for _ in 0..PERCENT_ENCODING_LAYERS {
        text = visible_ascii(percent_decode_str(&text));
    }
    text
}

/// Drops spaces, line breaks and invisible characters, but keeps a code apart from what follows it.
fn visible_ascii(bytes: impl Iterator<Item = u8>) -> String {
    let mut text = String::new();
    for byte in bytes {
        if byte.is_ascii_graphic() {
            text.push(byte.into());
        } else if text.ends_with(END) {
            text.push(' ');
        }
    }
    text
}

/// A code has no punctuation of its own, and its checksum vouches for what is left without any.
fn code_in(value: &str) -> String {
    let mut code = String::new();
    for word in value.split(|symbol: char| !symbol.is_ascii_alphanumeric()) {
        code.push_str(word);
        if code.ends_with(END) {
            break;
        }
    }
    code
}
