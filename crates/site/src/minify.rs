//! Drops comments and spaces. `e2e/hosting.spec.js` checks that the meaning stays the same.

use std::sync::LazyLock;

use anyhow::{Error, Result};
use regex_lite::Regex;

pub fn js(source: &str) -> Result<String> {
    Ok(minifier::js::minify(source).map_err(Error::msg)?.to_string())
}

/// Drops only comments and indentation. `minifier` would turn `a ::before` into `a::before`, and
/// after compression the other spaces cost little.
pub fn css(source: &str) -> String {
    static STRING_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|/\*.*?\*/"#)
            .expect("the pattern is valid")
    });
    let code = STRING_OR_COMMENT.replace_all(source, "$string");
    code.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, " "])
        .collect()
}

#[test]
fn css_keeps_strings_and_the_spaces_that_matter() {
    let source = "/* It's\n   gone. */\na\r\n  ::before {\n  content: \"/*  kept */\";\n}\n";
    assert_eq!(css(source), "a ::before { content: \"/*  kept */\"; } ");
}
