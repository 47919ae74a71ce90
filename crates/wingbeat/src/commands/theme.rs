//! `wingbeat theme`

use std::path::PathBuf;

use anyhow::Result;
use wingbeat_site::Theme;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write the built-in theme as files to edit
    New {
        /// A new or empty folder
        dir: PathBuf,
    },
}

pub fn run(Args { action: Action::New { dir } }: Args) -> Result<()> {
    let spinner = crate::progress::spinner("Writing the theme");
    Theme::write_starter(&dir)?;
    drop(spinner);
    println!("Wrote a theme. Start with {}.", dir.join("theme.toml").display());
    println!("Play it with: wingbeat serve --theme \"{}\"", dir.display());
    Ok(())
}
