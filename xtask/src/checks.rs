//! Every linter and test, the quickest first.

use std::thread;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::toolchain::TARGET;
use crate::{binary, browser, python};

pub fn run(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    // Setting up the browser and Python mostly waits for downloads, so the compiler works meanwhile.
    let script_shell = shell.clone();
    let scripts = thread::spawn(move || check_scripts(&script_shell));
    let rust = check_rust(shell);
    scripts.join().expect("it doesn't panic").and(rust)?;

    let (wingbeat, module) = binary::with_tests(shell)?;
    // Doctests run too.
    cmd!(shell, "cargo test --locked --workspace").run()?;
    python::test(shell, &module, &wingbeat)?;

    let npm = browser::npm()?;
    cmd!(shell, "{npm} exec -- playwright test").env("WINGBEAT_BIN", wingbeat).run()?;
    println!("All checks and tests passed.");
    Ok(())
}

fn check_scripts(shell: &Shell) -> Result<()> {
    browser::set_up(shell)?;
    let npm = browser::npm()?;
    cmd!(shell, "{npm} run --silent lint").run()?;
    cmd!(shell, "{npm} run --silent types").run()?;
    python::lint(shell)
}

fn check_rust(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    let modules = ["--package", "wingbeat-web", "--package", "wingbeat-workshop"];
    Ok(cmd!(shell, "cargo clippy --locked {modules...} --target {TARGET} -- --deny warnings")
        .run()?)
}
