//! Checks and tests the Python package, in a virtual environment of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::venv;

pub const REQUIREMENTS: &str = "python/requirements-test.txt";

pub fn lint(shell: &Shell) -> Result<()> {
    let python = set_up(shell)?;
    cmd!(shell, "{python} -m ruff format --check --quiet").run()?;
    cmd!(shell, "{python} -m ruff check --quiet").run()?;
    Ok(cmd!(shell, "{python} -m mypy").run()?)
}

/// `module` is the library that cargo has built from `crates/python`.
pub fn test(shell: &Shell, module: &Path, wingbeat: &Path) -> Result<()> {
    let python = set_up(shell)?;
    let name = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    shell.copy_file(module, Path::new("python/wingbeat").join(name))?;
    let pytest = cmd!(shell, "{python} -m pytest --quiet").env("WINGBEAT_BIN", wingbeat);
    Ok(pytest.env("PYTHONPATH", shell.current_dir().join("python")).run()?)
}

/// Returns the environment's interpreter.
fn set_up(shell: &Shell) -> Result<PathBuf> {
    Ok(venv::set_up(shell, "python", REQUIREMENTS)?.join("python"))
}
