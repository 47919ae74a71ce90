//! Builds `wingbeat`. Its build script makes the WebAssembly.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

pub struct Built {
    pub program: PathBuf,
    /// What `wingbeat licences` prints, which a program for another computer can't be asked for.
    pub licences: PathBuf,
}

/// The modules are optimised in every profile, so this one plays just as well.
pub fn debug(shell: &Shell) -> Result<PathBuf> {
    Ok(program(cmd!(shell, "cargo build --package wingbeat"))?.program)
}

/// Builds the tests, and the program and the Python module with them. [`debug`] picks other
/// features of the dependencies, and so would build many of them again.
pub fn with_tests(shell: &Shell) -> Result<(PathBuf, PathBuf)> {
    let built = build(cmd!(shell, "cargo build --locked --workspace --lib --bins --tests"))?;
    let module = built.iter().find(|it| it["target"]["name"] == "wingbeat_python");
    let module = module.and_then(|it| it["filenames"][0].as_str());
    Ok((find_program(&built)?.program, module.context("cargo built no Python module")?.into()))
}

pub fn program(cargo: Cmd) -> Result<Built> {
    find_program(&build(cargo)?)
}

/// Returns cargo's messages. They say where its files are, which settings can change.
fn build(cargo: Cmd) -> Result<Vec<Value>> {
    eprintln!("Building Wingbeat. On two cores, the first time takes five to ten minutes.");
    let mut cargo =
        std::process::Command::from(cargo.arg("--message-format=json-render-diagnostics"));
    let output = cargo.stderr(std::process::Stdio::inherit()).output()?;
    anyhow::ensure!(output.status.success(), "the build failed");
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect())
}

fn find_program(messages: &[Value]) -> Result<Built> {
    let mut programs = messages.iter().filter(|it| it["executable"].is_string());
    let program = programs
        .find(|it| it["target"]["name"] == "wingbeat" && it["profile"]["test"] == false)
        .context("cargo built no program")?;
    let mut own = messages.iter().filter(|it| it["package_id"] == program["package_id"]);
    let out_dir = own.find_map(|it| it["out_dir"].as_str()).context("no build script ran")?;
    Ok(Built {
        program: program["executable"].as_str().unwrap_or_default().into(),
        licences: PathBuf::from(out_dir).join("licences.txt"),
    })
}
