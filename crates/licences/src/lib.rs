//! Writes the notices that other people's licences ask for. Build scripts call it, so the notices
//! always match the lock file and the target.

mod package;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;

use crate::package::Package;

const OWN_LICENCE: &str = include_str!("../../../LICENSE");

/// The lock file doesn't list the crates that the standard library is made with.
const STANDARD_LIBRARY: &str = "Rust's standard library, with its own copies of addr2line, \
    dlmalloc, gimli, hashbrown, memchr, miniz_oxide, object and rustc-demangle";
const STANDARD_LIBRARY_AUTHORS: &str = "The Rust Project Contributors, The gimli Developers, \
    Alex Crichton, Amanieu d'Antras, Andrew Gallant, Frommi, oyvindln, Rich Geldreich and \
    Tenacious Software LLC, and RAD Game Tools and Valve Software";

/// Other people's code in one package, when it is built for one target.
#[derive(Clone)]
pub struct Contents(BTreeSet<Package>);

impl Contents {
    /// Leaves out what only builds or tests the package.
    pub fn of(package: &str, target: &str) -> Result<Self> {
        let mut packages = package::dependencies(package, target)?;
        packages.insert(Package::runtime(STANDARD_LIBRARY, STANDARD_LIBRARY_AUTHORS, "MIT"));
        if target.ends_with("windows-gnu") {
            packages.insert(Package::runtime("MinGW-w64", "The mingw-w64 project", "ZPL-2.1"));
        }
        Ok(Self(packages))
    }

    /// What the two hold together.
    pub fn and(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    /// Our own licence, a list of the others' code, and each of their texts once.
    pub fn notices(&self) -> Result<String> {
        let mut notices = format!(
            "Wingbeat\n\n{OWN_LICENCE}\nA site's theme may have other terms for its art and sounds.\n\n\
             Wingbeat holds the following code by others, unchanged. The source of each crate is \
             on https://crates.io under its name and version.\n\n"
        );
        let mut texts = BTreeMap::new();
        for package in &self.0 {
            writeln!(notices, "{package}: {}", package.licence())?;
            for text in package.licence_texts()? {
                let words: String = text.split_whitespace().collect();
                texts.entry(words).or_insert((text, BTreeSet::new())).1.insert(package.to_string());
            }
        }
        let mut texts = Vec::from_iter(texts.into_values());
        texts.sort_by(|a, b| a.1.cmp(&b.1));
        let rule = "=".repeat(80);
        for (text, packages) in texts {
            let packages = Vec::from_iter(packages).join("\n");
            writeln!(notices, "\n{rule}\n{packages}\n{rule}\n\n{}", text.trim_end())?;
        }
        Ok(notices)
    }
}
