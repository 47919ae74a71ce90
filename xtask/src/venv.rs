//! Virtual environments for the tools that come from PyPI.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Makes `target/NAME` hold what the file `requirements` lists, and returns its folder of programs.
pub fn set_up(shell: &Shell, name: &str, requirements: &str) -> Result<PathBuf> {
    let folder = shell.current_dir().join("target").join(name);
    let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let (wanted, installed) = (shell.read_file(requirements)?, folder.join("installed.txt"));
    let python = programs.join("python").with_extension(std::env::consts::EXE_EXTENSION);
    if !python.exists() || shell.read_file(&installed).ok().as_ref() != Some(&wanted) {
        let system = which::which(if cfg!(windows) { "python" } else { "python3" })
            .context("Python is missing. Install 3.10 or later (https://www.python.org)")?;
        cmd!(shell, "{system} -m venv --clear {folder}").run()?;
        let quietly = ["--quiet", "--disable-pip-version-check"];
        cmd!(shell, "{python} -m pip install {quietly...} --requirement {requirements}").run()?;
        shell.write_file(installed, wanted)?;
    }
    Ok(programs)
}
