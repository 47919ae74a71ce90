//! Finds or installs a Rust that can build WebAssembly, and the other targets of a release.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The version that is installed from conda-forge.
const RUST: &str = "1.96.0";

/// Written last, so that an install that was cut short doesn't count.
const COMPLETE: &str = ".complete";

/// Leaves `shell` with such a Rust first on its path.
pub fn set_up(shell: &Shell) -> Result<()> {
    if has_target(shell, TARGET)? {
        return Ok(());
    }
    let cache = dirs::cache_dir().context("this user has no cache folder")?.join("wingbeat");
    let prefix = cache.join(format!("rust-{RUST}"));
    if prefix.join(COMPLETE).exists() || which::which("micromamba").is_ok() {
        install_once(&prefix, || install_with_micromamba(shell, &prefix))?;
        activate(shell, &prefix)?;
    } else if which::which("rustup").is_ok() {
        eprintln!("This Rust has no {TARGET} target. Adding it with rustup.");
        cmd!(shell, "rustup target add {TARGET}").run()?;
    }
    if !has_target(shell, TARGET)? {
        bail!(
            "Wingbeat needs Rust's {TARGET} target. Install Rust with rustup (https://rustup.rs), \
             or install micromamba, or your system's package for that target, and try again."
        );
    }
    Ok(())
}

/// Returns the option that cargo then needs, if any.
pub fn add_target(shell: &Shell, target: &str) -> Result<Option<&'static str>> {
    let sysroot = sysroot(shell)?;
    if has_target(shell, target)? {
        return Ok(None);
    }
    if !sysroot.join(COMPLETE).exists() {
        cmd!(shell, "rustup target add {target}").run()?;
        return Ok(None);
    }
    // conda-forge has few targets, so its Rust compiles the standard library for the others.
    if !sysroot.join("lib/rustlib/src").is_dir() {
        let from_conda_forge = ["--yes", "--quiet", "--channel", "conda-forge"];
        cmd!(shell, "micromamba install {from_conda_forge...} --prefix {sysroot} rust-src={RUST}")
            .run()?;
    }
    shell.set_var("RUSTC_BOOTSTRAP", "1");
    Ok(Some("-Zbuild-std"))
}

pub fn sysroot(shell: &Shell) -> Result<PathBuf> {
    Ok(cmd!(shell, "rustc --print sysroot").read()?.into())
}

fn has_target(shell: &Shell, target: &str) -> Result<bool> {
    Ok(sysroot(shell)?.join("lib/rustlib").join(target).is_dir())
}

fn install_once(prefix: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let cache = prefix.parent().context("the toolchain's folder has no parent")?;
    fs::create_dir_all(cache).with_context(|| format!("can't create {}", cache.display()))?;
    // A second task waits here, instead of clearing away an install that is under way.
    let lock = fs::File::create(cache.join("install.lock"))?;
    lock.lock()?;
    if prefix.join(COMPLETE).exists() {
        return Ok(());
    }
    if prefix.exists() {
        fs::remove_dir_all(prefix)?;
    }
    install()?;
    Ok(fs::write(prefix.join(COMPLETE), "")?)
}

fn install_with_micromamba(shell: &Shell, prefix: &Path) -> Result<()> {
    eprintln!("This Rust has no {TARGET} target. Installing one that has in {}.", prefix.display());
    let packages = [format!("rust={RUST}"), format!("rust-std-{TARGET}={RUST}")];
    Ok(cmd!(
        shell,
        "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}"
    )
    .run()?)
}

fn activate(shell: &Shell, prefix: &Path) -> Result<()> {
    let bin = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
    // Cargo's subcommands would otherwise call back the cargo that started this task.
    shell.set_var("CARGO", bin.join("cargo").with_extension(env::consts::EXE_EXTENSION));
    let path = shell.var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_install_that_was_cut_short_is_done_again_and_a_whole_one_is_not() {
        let cache = tempfile::tempdir().unwrap();
        let prefix = cache.path().join("rust");
        let put = |name: &str| {
            fs::create_dir_all(&prefix)?;
            Ok(fs::write(prefix.join(name), "")?)
        };

        assert!(install_once(&prefix, || put("half").and_then(|()| bail!("no network"))).is_err());
        install_once(&prefix, || put("whole")).unwrap();
        install_once(&prefix, || put("again")).unwrap();

        let present = ["half", "whole", "again"].map(|name| prefix.join(name).exists());
        assert_eq!(present, [false, true, false]);
    }
}
