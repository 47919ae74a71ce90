//! Turns CSS values into the plain ones of SVG 1.1, which the icons' renderer knows.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use cssparser::{ParseError, Parser, ParserInput, Token};
use lightningcss::properties::transform::TransformList;
use lightningcss::traits::Parse;
use lightningcss::values::color::{CssColor, RGBA};
use lightningcss::values::length::{Length, LengthValue};

use super::budget::Budget;

/// A browser's, in pixels.
pub const FONT_SIZE: f32 = 16.0;

/// Of brackets, and of variables that name variables. Parsers take stack for each level.
const MAX_NESTING: u32 = 10;

/// Values by name.
pub type Properties = BTreeMap<String, String>;

/// Comes before CSS is parsed. The parser tries each bracket in several ways, at each level.
pub fn check_nesting(css: &str, budget: &mut Budget) -> Result<()> {
    weigh_brackets(&mut Parser::new(&mut ParserInput::new(css)), 1, budget)
}

fn weigh_brackets(css: &mut Parser, level: u32, budget: &mut Budget) -> Result<()> {
    use Token::{CurlyBracketBlock, Function, ParenthesisBlock, SquareBracketBlock};
    while let Ok(token) = css.next() {
        if let Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock = token {
            ensure!(level <= MAX_NESTING, "its styles nest past the limit of {MAX_NESTING}");
            budget.spend(3_usize.pow(level))?;
            let mut verdict = Ok(());
            let _ = css.parse_nested_block(|inside| {
                verdict = weigh_brackets(inside, level + 1, budget);
                Ok::<_, ParseError<()>>(())
            });
            verdict?;
        }
    }
    Ok(())
}

/// Replaces each `var()`. Gives nothing if one has no value, which voids the declaration.
fn substitute(value: &str, variables: &Properties, budget: &mut Budget) -> Result<Option<String>> {
    let mut value = value.to_owned();
    // Each round replaces the outermost. A variable that names itself is left over.
    for _ in 0..=MAX_NESTING {
        if !value.contains("var(") {
            return Ok(Some(value));
        }
        let (mut done, mut rest) = (String::new(), value.as_str());
        while let Some((before, call)) = rest.split_once("var(") {
            let (arguments, after) = split_at_closing_bracket(call);
            let (name, fallback) = arguments.split_once(',').unzip();
            let known = variables.get(name.unwrap_or(arguments).trim()).map(String::as_str);
            let Some(replacement) = known.or(fallback) else { return Ok(None) };
            budget.spend(before.len() + arguments.len() + replacement.len())?;
            done.extend([before, replacement.trim()]);
            rest = after;
        }
        value = done + rest;
    }
    Ok(None)
}

fn split_at_closing_bracket(text: &str) -> (&str, &str) {
    let mut open = 1;
    let closes = |symbol| {
        open += i32::from(symbol == '(') - i32::from(symbol == ')');
        open == 0
    };
    text.split_once(closes).unwrap_or((text, ""))
}

/// Writes variables, newer colours and newer units in old terms.
pub fn plain(
    name: &str,
    value: &str,
    variables: &Properties,
    budget: &mut Budget,
) -> Result<Option<String>> {
    let Some(value) = substitute(value, variables, budget)? else { return Ok(None) };
    let is_function = value.contains('(');
    if is_function {
        check_nesting(&value, budget)?;
    }
    let plain = match name {
        "id" | "href" => None,
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" => {
            is_function.then(|| colour(&value)).flatten().map(|RGBA { red, green, blue, alpha }| {
                format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
            })
        }
        _ if is_function || ["rem", "ch", "Q", "q"].iter().any(|unit| value.ends_with(unit)) => {
            pixels(&value).map(|pixels| pixels.to_string())
        }
        _ => None,
    };
    Ok(plain.or(Some(value)))
}

pub fn colour(value: &str) -> Option<RGBA> {
    match CssColor::parse_string(value).ok()? {
        CssColor::LightDark(light, _) => RGBA::try_from(&*light).ok(),
        colour => RGBA::try_from(&colour).ok(),
    }
}

fn pixels(value: &str) -> Option<f32> {
    match Length::parse_string(value).ok()? {
        Length::Value(LengthValue::Rem(size)) => Some(size * FONT_SIZE),
        Length::Value(LengthValue::Ch(size)) => Some(size * FONT_SIZE / 2.0),
        length => length.to_px(),
    }
}

/// A CSS transform has units, which the attribute doesn't allow.
pub fn matrix(transform: &str) -> Option<String> {
    let matrix = TransformList::parse_string(transform).ok()?.to_matrix()?.to_matrix2d()?;
    let numbers = [matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f];
    Some(format!("matrix({})", numbers.map(|number| number.to_string()).join(" ")))
}
