//! `cargo xtask`: builds, tests and packs Wingbeat, and sets up what that needs.

mod binary;
mod browser;
mod checks;
mod dist;
mod python;
mod toolchain;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

/// Builds, tests and packs Wingbeat. Each task sets up what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the game, serve it and open it in the browser
    Play {
        /// Options for `wingbeat serve`
        #[arg(allow_hyphen_values = true)]
        options: Vec<OsString>,
    },
    /// Build a debug `wingbeat` with the site embedded
    Build,
    /// Run the linters, and the tests in Rust, in Python and in a browser
    Test,
    /// Write dist/wingbeat, dist/site/ and an archive of both
    Dist,
    /// Take the manual's screenshots
    Screenshots {
        #[arg(allow_hyphen_values = true)]
        options: Vec<OsString>,
    },
    /// Measure our site, and any others beside it
    Bench {
        /// Folders of other sites to measure in the same run
        #[arg(allow_hyphen_values = true, value_name = "SITE")]
        sites: Vec<OsString>,
    },
    /// Play the game in Chromium, Firefox and WebKit
    Engines {
        #[arg(allow_hyphen_values = true)]
        options: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent")?;
    let shell = Shell::new()?;
    shell.change_dir(root);
    toolchain::set_up(&shell)?;
    match task {
        Task::Play { options } => {
            let wingbeat = binary::debug(&shell)?;
            as_typed(cmd!(shell, "{wingbeat} serve {options...}"))
        }
        Task::Build => {
            println!("Built {}", binary::debug(&shell)?.display());
            Ok(())
        }
        Task::Test => checks::run(&shell),
        Task::Dist => dist::write(&shell),
        Task::Screenshots { options } => run_tool(&shell, "tools/screenshots/main.js", &options),
        Task::Bench { sites } => run_tool(&shell, "tools/bench/main.js", &sites),
        Task::Engines { options } => run_tool(&shell, "tools/engines/main.js", &options),
    }
}

fn run_tool(shell: &Shell, script: &str, arguments: &[OsString]) -> Result<()> {
    browser::set_up(shell)?;
    shell.set_var("WINGBEAT_BIN", binary::debug(shell)?);
    let script = shell.current_dir().join(script);
    as_typed(cmd!(shell, "node {script} {arguments...}"))
}

/// Runs a command where the user typed the task, so that relative paths mean what they meant, and
/// ends with its exit code: it has said what went wrong.
fn as_typed(command: xshell::Cmd) -> Result<()> {
    let mut command = std::process::Command::from(command);
    let status = command.current_dir(std::env::current_dir()?).status()?;
    std::process::exit(status.code().unwrap_or(1))
}
