//! Sets up the Node packages and a Chromium for the browser tests and tools.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// A copy of the lock file that `node_modules` was installed from.
const INSTALLED_LOCK: &str = "node_modules/.installed-lock.json";

pub fn set_up(shell: &Shell) -> Result<()> {
    install_packages(shell)?;
    if has_chromium(shell) {
        return Ok(());
    }
    let installed = install_chromium(shell);
    ensure!(
        has_chromium(shell),
        "Chromium is missing{}. Install it (or Chrome) so that it is on PATH, \
         or set WINGBEAT_CHROMIUM to the program's path.",
        installed
            .err()
            .map(|error| format!(", and installing it failed: {error}"))
            .unwrap_or_default()
    );
    Ok(())
}

/// The full path, because on Windows npm is a script, which a bare name doesn't find.
pub fn npm() -> Result<PathBuf> {
    which::which("npm").context("npm is missing. Install Node.js 20 or later (https://nodejs.org)")
}

fn install_packages(shell: &Shell) -> Result<()> {
    let npm = npm()?;
    let lock = shell.read_file("package-lock.json")?;
    if shell.read_file(INSTALLED_LOCK).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
    Ok(shell.write_file(INSTALLED_LOCK, lock)?)
}

/// Asks the module that the tests use, so that both look in the same places.
fn has_chromium(shell: &Shell) -> bool {
    let probe = "import('./e2e/support/chromium.js').then((chromium) => chromium.launchOptions())";
    cmd!(shell, "node --eval {probe}").quiet().ignore_stderr().run().is_ok()
}

fn install_chromium(shell: &Shell) -> Result<()> {
    if let Some(path) = shell.var_os("WINGBEAT_CHROMIUM") {
        anyhow::bail!("WINGBEAT_CHROMIUM names {path:?}, which is not a program");
    }
    let is_root = cmd!(shell, "id -u").read().is_ok_and(|user| user == "0");
    if is_root && which::which("apt-get").is_ok() {
        eprintln!("Installing Chromium with apt.");
        let _quiet = shell.push_env("DEBIAN_FRONTEND", "noninteractive");
        // Lists that can't all be refreshed may still hold the package.
        cmd!(shell, "apt-get update --quiet").ignore_status().run()?;
        cmd!(
            shell,
            "apt-get install --quiet --yes --no-install-recommends chromium-headless-shell"
        )
        .ignore_status()
        .run()?;
        if has_chromium(shell) {
            return Ok(());
        }
    }
    eprintln!("Downloading Playwright's Chromium.");
    let npm = npm()?;
    // Its libraries need `sudo`, which only a build server gives without asking.
    let libraries = shell.var_os("CI").map(|_| "--with-deps");
    Ok(cmd!(shell, "{npm} exec -- playwright install {libraries...} --no-shell chromium").run()?)
}
