//! The Python packages.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::compiler;
use crate::{python, venv};

/// The tests run on the wheel as it is installed. One of them needs the program from `dist`.
pub fn write_wheel(shell: &Shell) -> Result<()> {
    let program = which::which_in("wingbeat", Some(shell.current_dir().join("dist")), ".")
        .context("dist/ has no program. Run `cargo xtask dist` first")?;
    compiler::build_python_packages(shell)?;

    let python = venv::set_up(shell, "wheel-test", python::REQUIREMENTS)?.join("python");
    let from_dist = ["--no-index", "--no-deps", "--find-links=dist", "--only-binary=:all:"];
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall {from_dist...} wingbeat")
        .run()?;
    let files = cmd!(shell, "{python} -m pip show --files wingbeat").read()?;
    ensure!(files.contains("licences.txt"), "the wheel has no licences");
    Ok(cmd!(shell, "{python} -m pytest --quiet").env("WINGBEAT_BIN", program).run()?)
}
