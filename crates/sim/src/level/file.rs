//! A level as a TOML file. docs/LEVELS.md describes the format.

use super::blueprint::{Blueprint, Piece, PieceKind};
use super::design::Swing;
use super::limits::{
    FINISH, NEAREST, PAR, STRETCH_LENGTH, SWING_EVERY, SWING_PHASE, TUNNEL_LENGTH, heights,
    percents,
};
use super::model::Level;
use super::parts::ZoneKind;
use crate::ruleset::Ruleset;
use crate::typing_slip::{TypingSlip, line_at};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use toml::{Spanned, Value};

/// The most bytes in a level's file.
pub const MAX_LEVEL_FILE_LEN: usize = 65_536;

const VERSION: i64 = 1;
const KINDS: [PieceKind; 10] = [
    PieceKind::Pipe,
    PieceKind::Gate,
    PieceKind::Tunnel,
    PieceKind::Berry,
    PieceKind::Air(ZoneKind::Updraught),
    PieceKind::Air(ZoneKind::Downdraught),
    PieceKind::Air(ZoneKind::Fast),
    PieceKind::Air(ZoneKind::Slow),
    PieceKind::Air(ZoneKind::Light),
    PieceKind::Air(ZoneKind::Heavy),
];

/// Why a text is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct LevelError {
    /// Counted from 1.
    pub line: usize,
    /// In English.
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "version")]
    _version: u32,
    physics: Option<Ruleset>,
    #[serde(default)]
    scenery: String,
    #[serde(default)]
    sky: String,
    par: Value,
    finish: Value,
    course: Vec<Spanned<BTreeMap<String, Value>>>,
}

/// A piece of the course, as it is being read.
struct Keys {
    unread: BTreeMap<String, Value>,
    places: RangeInclusive<u16>,
    heights: RangeInclusive<u16>,
}

impl PieceKind {
    /// Its key in a level's file.
    pub fn name(self) -> &'static str {
        match self {
            PieceKind::Pipe => "pipe",
            PieceKind::Gate => "gate",
            PieceKind::Tunnel => "tunnel",
            PieceKind::Berry => "berry",
            PieceKind::Air(ZoneKind::Updraught) => "updraught",
            PieceKind::Air(ZoneKind::Downdraught) => "downdraught",
            PieceKind::Air(ZoneKind::Fast) => "fast",
            PieceKind::Air(ZoneKind::Slow) => "slow",
            PieceKind::Air(ZoneKind::Light) => "light",
            PieceKind::Air(ZoneKind::Heavy) => "heavy",
        }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    /// Reads a level's file. Its `sky` and `scenery` may have any name.
    fn from_str(text: &str) -> Result<Level, LevelError> {
        Level::parse_with_choices(text, &[])
    }
}

impl Level {
    /// Reads a level's file in which each of these keys, such as `sky`, must be one of its choices.
    pub fn parse_with_choices(
        text: &str,
        choices: &[(&str, &[&str])],
    ) -> Result<Level, LevelError> {
        let error = |offset: usize, cause: &dyn Display| LevelError {
            line: line_at(text, offset),
            cause: cause.to_string(),
        };
        if text.len() > MAX_LEVEL_FILE_LEN {
            let cause = format!("a level's file has at most {MAX_LEVEL_FILE_LEN} bytes");
            return Err(error(MAX_LEVEL_FILE_LEN, &cause));
        }
        let toml_error =
            |it: toml::de::Error| error(it.span().map_or(0, |span| span.start), &plain_words(&it));
        let syntax_error = |it| match TypingSlip::find(text) {
            Some(TypingSlip { line, cause }) => LevelError { line, cause },
            None => toml_error(it),
        };
        let keys: BTreeMap<String, Spanned<Value>> = toml::from_str(text).map_err(syntax_error)?;
        let offset_of = |key| keys.get(key).map_or(0, |value: &Spanned<Value>| value.span().start);
        let version = keys.get("version").map(Spanned::get_ref);
        check_version(version).map_err(|cause| error(offset_of("version"), &cause))?;
        for &(key, names) in choices {
            let name = keys.get(key).and_then(|value| value.get_ref().as_str());
            if let Some(name) = name.filter(|name| !name.is_empty() && !names.contains(name)) {
                let cause = format!("there is no {key} {name:?}: choose from {}", names.join(", "));
                return Err(error(offset_of(key), &cause));
            }
        }

        let File { physics, scenery, sky, par, finish, course, .. } =
            toml::from_str(text).map_err(toml_error)?;
        let physics = physics.unwrap_or(Ruleset::Breeze);
        let read = |key, value, range| {
            number(key, value, range).map_err(|cause| error(offset_of(key), &cause))
        };
        let (par, finish) = (read("par", &par, PAR)?, read("finish", &finish, FINISH)?);

        let offsets = Vec::from_iter(course.iter().map(|keys| keys.span().start));
        let read = |(keys, &offset): (Spanned<_>, _)| {
            let (places, heights) = (NEAREST..=finish, heights(physics));
            Keys { unread: keys.into_inner(), places, heights }
                .read()
                .map_err(|cause| error(offset, &cause))
        };
        let pieces = course.into_iter().zip(&offsets).map(read).collect::<Result<_, _>>()?;
        let level = Blueprint { physics, scenery, sky, par, finish, pieces }.build();
        level.map_err(|it| error(it.piece.map_or(offset_of(it.key), |place| offsets[place]), &it))
    }
}

impl Display for Blueprint {
    fn fmt(&self, file: &mut fmt::Formatter) -> fmt::Result {
        writeln!(file, "version = {VERSION}\nphysics = \"{}\"", self.physics)?;
        for (key, word) in [("scenery", &self.scenery), ("sky", &self.sky)] {
            if !word.is_empty() {
                writeln!(file, "{key} = {word:?}")?;
            }
        }
        writeln!(file, "par = {}\nfinish = {}\ncourse = [", self.par, self.finish)?;
        let mut pieces = self.pieces.clone();
        pieces.sort_by_key(|piece| piece.x);
        for Piece { kind, x, y, gap, swing, length, percent } in pieces {
            let keys = match kind {
                PieceKind::Pipe | PieceKind::Gate => format!("gap = {gap:?}"),
                PieceKind::Tunnel => format!("length = {length}, gap = {gap:?}"),
                PieceKind::Berry => format!("y = {y}"),
                PieceKind::Air(_) => format!("length = {length}, percent = {percent}"),
            };
            write!(file, "  {{ {} = {x}, {keys}", kind.name())?;
            if let Some(Swing { to, every, phase }) = swing.filter(|_| kind.is_wall()) {
                write!(file, ", to = {to:?}, every = {every}, phase = {phase}")?;
            }
            writeln!(file, " }},")?;
        }
        writeln!(file, "]")
    }
}

/// It is checked first, since a newer file may have any other keys.
fn check_version(version: Option<&Value>) -> Result<(), String> {
    match version {
        None | Some(Value::Integer(VERSION)) => Ok(()),
        Some(&Value::Integer(newer)) if newer > VERSION => {
            Err(format!("this Wingbeat reads version {VERSION} of the format: update it"))
        }
        Some(_) => Err(format!("version must be the number {VERSION}")),
    }
}

/// Serde calls what it expects by the names of Rust's types.
fn plain_words(error: &toml::de::Error) -> String {
    error
        .message()
        .replace("expected a sequence", "expected a list in [ ]")
        .replace("expected a map", "expected a piece in { }")
}

fn number(key: &str, value: &Value, range: RangeInclusive<u16>) -> Result<u16, String> {
    let (least, most) = (range.start(), range.end());
    let found = match value {
        &Value::Integer(whole) => {
            let fitting = u16::try_from(whole).ok().filter(|it| range.contains(it));
            return fitting.ok_or(format!("{key} must be from {least} to {most}, not {whole}"));
        }
        Value::Float(fraction) => format!("{fraction:?}"),
        Value::String(text) => format!("the text {text:?}"),
        other => format!("this {}", other.type_str()),
    };
    Err(format!("{key} must be a whole number from {least} to {most}, not {found}"))
}

impl Keys {
    fn read(mut self) -> Result<Piece, String> {
        let piece = self.piece()?;
        match self.unread.keys().next() {
            Some(key) => Err(format!("{key:?} doesn't belong in this piece")),
            None => Ok(piece),
        }
    }

    fn piece(&mut self) -> Result<Piece, String> {
        let kind = KINDS.into_iter().find(|kind| self.unread.contains_key(kind.name()));
        let kind = kind.ok_or_else(|| {
            format!("a piece needs one of the keys {}", KINDS.map(PieceKind::name).join(", "))
        })?;
        let mut piece = Piece::new(kind, self.number(kind.name(), self.places.clone())?);
        if kind == PieceKind::Tunnel {
            piece.length = self.number("length", TUNNEL_LENGTH)?;
        }
        match kind {
            PieceKind::Berry => piece.y = self.number("y", self.heights.clone())?,
            PieceKind::Air(air) => {
                piece.length = self.number("length", STRETCH_LENGTH)?;
                piece.percent = self.number("percent", percents(air))? as u8;
            }
            _ => (piece.swing, piece.gap) = (self.swing()?, self.gap("gap")?),
        }
        Ok(piece)
    }

    fn swing(&mut self) -> Result<Option<Swing>, String> {
        if !self.unread.contains_key("to") && !self.unread.contains_key("every") {
            return Ok(None);
        }
        let mut swing = Swing::new(self.gap("to")?, self.number("every", SWING_EVERY)?);
        if self.unread.contains_key("phase") {
            swing.phase = self.number("phase", SWING_PHASE)? as u8;
        }
        Ok(Some(swing))
    }

    fn gap(&mut self, key: &str) -> Result<[u16; 2], String> {
        let value = self.take(key)?;
        let Some([top, bottom]) = value.as_array().map(Vec::as_slice) else {
            return Err(format!("{key} is two numbers: [top, bottom]"));
        };
        let edge = |name, value| number(name, value, self.heights.clone());
        Ok([edge("a gap's top", top)?, edge("a gap's bottom", bottom)?])
    }

    fn number(&mut self, key: &str, range: RangeInclusive<u16>) -> Result<u16, String> {
        number(key, &self.take(key)?, range)
    }

    fn take(&mut self, key: &str) -> Result<Value, String> {
        self.unread.remove(key).ok_or_else(|| format!("this piece needs {key:?}"))
    }
}
