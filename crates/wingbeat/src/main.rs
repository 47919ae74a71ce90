//! The `wingbeat` command: the game's server, its site and its tools in one program.

mod address;
mod commands;
mod console;
mod gzip;
mod hosting;
mod listening;
mod progress;
mod site;
mod site_routes;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));

/// A Flappy style browser game. Without a command, it serves the game and opens it.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: commands::serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game, with races and leaderboards, and open it in the browser
    Serve(commands::serve::Args),
    /// Open the host's page, moderate, export, back up or restore
    Admin(commands::admin::Args),
    /// Write the game as a site for any static host
    Export(commands::export::Args),
    /// Make the game your own
    Theme(commands::theme::Args),
    /// Check a replay code or link, and print the score that it earns
    Verify(commands::verify::Args),
    /// Let the autopilot fly a course, and print the replay code
    Solve(commands::solve::Args),
    /// Print the bird's height at each tick of a run that is given as JSON
    Simulate(commands::simulate::Args),
    /// Let the autopilot fly many courses, to show that each can be passed
    Fairness(commands::fairness::Args),
    /// List, print or generate levels, or check one of your own
    Level(commands::level::Args),
    /// Let a model of a player fly a ruleset or a level, to show how hard it is
    Difficulty(commands::difficulty::Args),
    /// Print the licences of the code in this program
    Licences,
}

fn run(cli: Cli) -> anyhow::Result<()> {
    hosting::survive_file_size_limit()?;
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => commands::serve::run(args),
        Command::Admin(args) => commands::admin::run(args),
        Command::Export(args) => commands::export::run(args),
        Command::Theme(args) => commands::theme::run(args),
        Command::Verify(args) => commands::verify::run(args),
        Command::Solve(args) => commands::solve::run(args),
        Command::Simulate(args) => commands::simulate::run(args),
        Command::Fairness(args) => commands::fairness::run(args),
        Command::Level(args) => commands::level::run(args),
        Command::Difficulty(args) => commands::difficulty::run(args),
        Command::Licences => Ok(console::print_long(LICENCES.trim_end())?),
    }
}

fn main() -> ExitCode {
    let code = match Cli::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("error: {error:#}");
            1
        }
        Err(usage) => {
            _ = usage.print();
            usage.exit_code() as u8
        }
    };
    console::wait_if_the_window_would_close();
    ExitCode::from(code)
}
