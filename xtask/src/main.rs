//! `cargo xtask`: builds, tests and packs Wingbeat, and sets up what that needs.

mod binary;
mod browser;
mod checks;
mod python;
mod release;
mod toolchain;
mod venv;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

use crate::release::Platform;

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
    /// Write the program's archive to dist/, and for this computer the program and the site too
    Dist {
        /// Rust's name for another system, such as x86_64-pc-windows-gnu
        #[arg(long)]
        target: Option<String>,
    },
    /// Unpack the program's archive from dist/, and use it from a browser and the command line
    Try {
        /// As it was given to `dist`
        #[arg(long)]
        target: Option<String>,
        /// What runs a program for that system, such as wine
        #[arg(last = true)]
        launcher: Vec<String>,
    },
    /// Write this computer's Python wheel and the source package to dist/, and test the wheel
    Wheel,
    /// Write a container image to dist/ with Docker, after `dist` on Linux
    Image,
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
        Task::Dist { target } => release::write_program(&shell, &Platform::new(&shell, target)?),
        Task::Try { target, launcher } => {
            release::try_program(&shell, &Platform::new(&shell, target)?, &launcher)
        }
        Task::Wheel => release::write_wheel(&shell),
        Task::Image => release::write_image(&shell),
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
