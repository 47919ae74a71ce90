//! Makes scripts and styles smaller. `e2e/hosting.spec.js` checks that scripts mean the same.

use anyhow::{Error, Result, anyhow};
use lightningcss::stylesheet::{ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::targets::Browsers;

pub fn js(source: &str) -> Result<String> {
    Ok(minifier::js::minify(source).map_err(Error::msg)?.to_string())
}

/// Writes each declaration in its shortest form. Merging them as well would drop our fallbacks.
pub fn css(source: &str) -> Result<String> {
    let sheet = StyleSheet::parse(source, ParserOptions::default())
        .map_err(|error| anyhow!("invalid CSS: {error}"))?;
    let options =
        PrinterOptions { minify: true, targets: oldest_browsers().into(), ..Default::default() };
    Ok(sheet.to_css(options)?.code)
}

/// No syntax is written that these don't know.
fn oldest_browsers() -> Browsers {
    let version = |major: u32, minor: u32| Some(major << 16 | minor << 8);
    Browsers {
        safari: version(16, 4),
        ios_saf: version(16, 4),
        firefox: version(121, 0),
        chrome: version(108, 0),
        ..Browsers::default()
    }
}

#[test]
fn css_keeps_prefixes_and_fallbacks_and_gets_no_newer_syntax() {
    for css in [
        "a{-webkit-user-select:none;user-select:none}",
        "a{height:100vh;height:100dvh;overflow:hidden;overflow:clip}",
        "a{transform:none;translate:0 3px;scale:1 -1}",
        "@media (width<=600px){a{top:0}}",
    ] {
        assert_eq!(self::css(&css.replace(';', "; /* Gone. */\n")).unwrap(), css);
    }
}
