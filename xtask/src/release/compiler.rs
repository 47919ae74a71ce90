//! Compiles code that is to run on other people's computers.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Platform;
use crate::{binary, toolchain, venv};

/// The oldest that Rust supports, from 2012. Wheels call it manylinux2014.
const GLIBC: &str = "2.17";

pub fn build_program(shell: &Shell, platform: &Platform) -> Result<binary::Built> {
    let mut target = platform.target.clone();
    let option = toolchain::add_target(shell, &target)?;
    if platform.has_glibc() {
        target = format!("{target}.{GLIBC}");
    }
    set_flags(shell, platform)?;
    let cargo = match platform.is_built_with_zig() {
        true => shell.cmd(tools(shell)?.join("cargo-zigbuild")).arg("zigbuild"),
        false => cmd!(shell, "cargo build"),
    };
    let cargo = cargo.args(["--package=wingbeat", "--release", "--locked", "--target", &target]);
    binary::program(cargo.args(option))
}

/// Writes the source package to `dist/`, and this computer's wheel, which is built from that.
pub fn build_python_packages(shell: &Shell) -> Result<()> {
    let platform = Platform::new(shell, None)?;
    set_flags(shell, &platform)?;
    let maturin = tools(shell)?.join("maturin");
    let old_glibc = if platform.has_glibc() { &["--zig", "--manylinux=2014"][..] } else { &[] };
    Ok(cmd!(shell, "{maturin} build --release --sdist --out dist {old_glibc...}").run()?)
}

fn set_flags(shell: &Shell, platform: &Platform) -> Result<()> {
    // Panic messages name source files, and must not tell the world about the builder's machine.
    let remaps = [(home::cargo_home()?, "cargo"), (toolchain::sysroot(shell)?, "rust")];
    let remap = |(from, to): (PathBuf, _)| format!("--remap-path-prefix={}={to}", from.display());
    let mut flags = Vec::from(remaps.map(remap));
    if platform.target.ends_with("msvc") {
        // Otherwise it needs Microsoft's runtime, which Windows doesn't come with.
        flags.push("-Ctarget-feature=+crt-static".into());
    }
    shell.set_var("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(())
}

fn tools(shell: &Shell) -> Result<PathBuf> {
    let tools = venv::set_up(shell, "release-tools", "xtask/requirements.txt")?;
    shell.set_var("CARGO_ZIGBUILD_PYTHON_PATH", tools.join("python"));
    Ok(tools)
}
