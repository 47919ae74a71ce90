//! Builds `wingbeat`. Its build script makes the WebAssembly.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

/// The modules are optimised in every profile, so this one plays just as well.
pub fn debug(shell: &Shell) -> Result<PathBuf> {
    program(&build(cmd!(shell, "cargo build --package wingbeat"))?)
}

/// Builds the tests, and the program and the Python module with them. [`debug`] picks other
/// features of the dependencies, and so would build many of them again.
pub fn with_tests(shell: &Shell) -> Result<(PathBuf, PathBuf)> {
    let built = build(cmd!(shell, "cargo build --locked --workspace --lib --bins --tests"))?;
    let module = built.iter().find(|it| it["target"]["name"] == "wingbeat_python");
    let module = module.and_then(|it| it["filenames"][0].as_str());
    Ok((program(&built)?, module.context("cargo built no Python module")?.into()))
}

pub fn release(shell: &Shell) -> Result<PathBuf> {
    // Panic messages name source files, and must not tell the world about the builder's machine.
    let remap = format!("--remap-path-prefix={}=cargo", home::cargo_home()?.display());
    let cargo = cmd!(shell, "cargo build --package wingbeat --release --locked");
    program(&build(cargo.env("CARGO_ENCODED_RUSTFLAGS", remap))?)
}

/// Returns cargo's messages. They say where its files are, which settings can change.
fn build(cargo: Cmd) -> Result<Vec<Value>> {
    eprintln!("Building Wingbeat. The first time takes a few minutes.");
    let mut cargo =
        std::process::Command::from(cargo.arg("--message-format=json-render-diagnostics"));
    let output = cargo.stderr(std::process::Stdio::inherit()).output()?;
    anyhow::ensure!(output.status.success(), "the build failed");
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect())
}

fn program(built: &[Value]) -> Result<PathBuf> {
    built
        .iter()
        .filter(|it| it["target"]["name"] == "wingbeat" && it["profile"]["test"] == false)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no program")
}
