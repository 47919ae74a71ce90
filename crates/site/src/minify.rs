//! Drops comments and spaces. `e2e/hosting.spec.js` checks that the meaning stays the same.

use anyhow::{Error, Result};

pub fn js(source: &str) -> Result<String> {
    Ok(minifier::js::minify(source).map_err(Error::msg)?.to_string())
}

pub fn css(source: &str) -> Result<String> {
    Ok(minifier::css::minify(source).map_err(Error::msg)?.to_string())
}
