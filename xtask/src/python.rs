//! Checks and tests the Python package, in a virtual environment of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const REQUIREMENTS: &str = "python/requirements-test.txt";
const ENVIRONMENT: &str = "target/python";
/// A copy of the requirements that the environment was installed from.
const INSTALLED: &str = "target/python/installed.txt";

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
    let inside = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    let python = shell.current_dir().join(ENVIRONMENT).join(inside);
    let wanted = shell.read_file(REQUIREMENTS)?;
    if !python.exists() || shell.read_file(INSTALLED).ok().as_ref() != Some(&wanted) {
        let system = which::which(if cfg!(windows) { "python" } else { "python3" })
            .context("Python is missing. Install 3.10 or later (https://www.python.org)")?;
        cmd!(shell, "{system} -m venv --clear {ENVIRONMENT}").run()?;
        let quietly = ["--quiet", "--disable-pip-version-check"];
        cmd!(shell, "{python} -m pip install {quietly...} --requirement {REQUIREMENTS}").run()?;
        shell.write_file(INSTALLED, wanted)?;
    }
    Ok(python)
}
