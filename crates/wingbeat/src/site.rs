//! The embedded site.

use std::path::PathBuf;

use anyhow::Result;
use wingbeat_site::{Module, Site, Theme};

const MODULES: &[Module] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));

/// The `--theme` option of the commands that build the site.
#[derive(clap::Args)]
pub struct ThemeOption {
    /// A theme's folder, as `wingbeat theme new` makes it
    #[arg(long, value_name = "DIR")]
    theme: Option<PathBuf>,
}

impl ThemeOption {
    fn load(&self) -> Result<Theme> {
        self.theme.as_deref().map_or_else(|| Ok(Theme::built_in()), Theme::load)
    }
}

pub fn for_our_server(theme: &ThemeOption) -> Result<Site> {
    Site::build(&theme.load()?, MODULES)
}

/// Leaves out races and leaderboards, which need our server.
pub fn for_static_hosts(theme: &ThemeOption) -> Result<Site> {
    let modules: Vec<_> =
        MODULES.iter().copied().filter(|module| module.name != "online").collect();
    Site::build(&theme.load()?, &modules)
}
