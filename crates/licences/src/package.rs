//! What cargo knows of a crate, and the licence files that come with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result};
use serde::Deserialize;
use spdx::{Expression, ParseMode};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

/// How the names of such files start.
const LICENCE_FILES: [&str; 4] = ["licen", "copying", "copyright", "notice"];

#[derive(Clone, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: Option<PathBuf>,
    /// The workspace's own crates have none.
    source: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: BTreeSet<Package>,
}

/// Only `cargo tree` resolves one package's features, and only `cargo metadata` has the folders.
pub fn dependencies(package: &str, target: &str) -> Result<BTreeSet<Package>> {
    let (shell, cargo) = (Shell::new()?, std::env::var("CARGO")?);
    let linked = ["--edges=normal,no-proc-macro", "--prefix=none", "--color=never"];
    let tree = cmd!(shell, "{cargo} tree --locked -p {package} --target {target} {linked...}");
    let tree = tree.read()?;
    let tree: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let all =
        cmd!(shell, "{cargo} metadata --locked --format-version=1 --filter-platform={target}");
    let Metadata { mut packages } = serde_json::from_str(&all.read()?)?;
    packages.retain(|it| {
        it.source.is_some() && tree.contains(&*format!("{} v{}", it.name, it.version))
    });
    Ok(packages)
}

impl Package {
    /// What the toolchain links into every program.
    pub fn runtime(name: &str, author: &str, licence: &str) -> Self {
        let (name, license, authors) = (name.into(), Some(licence.into()), vec![author.into()]);
        Self { name, version: String::new(), license, authors, manifest_path: None, source: None }
    }

    pub fn licence(&self) -> &str {
        self.license.as_deref().unwrap_or("see below")
    }

    /// Its files also cover the C code or data that it brings along.
    pub fn licence_texts(&self) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        let folder = self.manifest_path.as_deref().and_then(Path::parent);
        for entry in folder.into_iter().flat_map(|it| WalkDir::new(it).sort_by_file_name()) {
            let path = entry?.into_path();
            if is_a_licence(&path) {
                texts.push(String::from_utf8_lossy(&fs::read(path)?).replace("\r\n", "\n"));
            }
        }
        if texts.is_empty() {
            return self.standard_texts().with_context(|| format!("{self} has no known licence"));
        }
        Ok(texts)
    }

    /// For one that names its licence, but doesn't come with the text.
    fn standard_texts(&self) -> Option<Vec<String>> {
        let expression = Expression::parse_mode(self.licence(), ParseMode::LAX).ok()?;
        let holders = match self.authors.as_slice() {
            [] => format!("the authors of {}", self.name),
            authors => authors.join(", "),
        };
        let text = |id: spdx::LicenseId| {
            let text = id.text().replace("Copyright (c) <year> <copyright holders>\n\n", "");
            format!("Copyright {holders}\n\n{text}")
        };
        expression.requirements().map(|it| it.req.license.id().map(text)).collect()
    }
}

impl fmt::Display for Package {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{} {}", self.name, self.version).trim_end())
    }
}

fn is_a_licence(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    path.is_file() && !name.ends_with(".rs") && LICENCE_FILES.iter().any(|it| name.starts_with(it))
}
