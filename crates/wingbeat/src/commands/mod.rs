//! One file for each command, with its `Args` and its `run`.

pub mod admin;
pub mod difficulty;
pub mod export;
pub mod fairness;
mod input;
pub mod level;
mod level_source;
pub mod serve;
pub mod simulate;
pub mod solve;
mod summary;
pub mod theme;
pub mod verify;

use std::path::PathBuf;

use anyhow::{Context, Result};

/// The `--data` option of the commands that use the server's data.
#[derive(clap::Args)]
pub struct DataOption {
    /// The folder for the leaderboards [default: "wingbeat" in your data folder]
    #[arg(long, value_name = "DIR", env = "WINGBEAT_DATA")]
    data: Option<PathBuf>,
}

impl DataOption {
    pub fn folder(&self) -> Result<PathBuf> {
        self.data
            .clone()
            .or_else(|| Some(dirs::data_local_dir()?.join("wingbeat")))
            .context("this user has no data folder; name one with --data")
    }
}
