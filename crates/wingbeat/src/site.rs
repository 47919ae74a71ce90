//! The embedded site.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use wingbeat_site::{Module, Program, PublicAddress, Site, Theme};

const MODULES: [Module; 5] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));

/// The options of the commands that build the site.
#[derive(clap::Args)]
pub struct SiteOptions {
    /// A theme's folder or zip, as `wingbeat theme new` or the studio makes it
    #[arg(long, value_name = "DIR_OR_ZIP")]
    theme: Option<PathBuf>,
    /// Keep the studio in a site that has a theme
    #[arg(long, overrides_with = "no_studio")]
    studio: bool,
    /// Leave the studio out
    #[arg(long)]
    no_studio: bool,
    /// Where players find the game, for shared links and their previews. Overrides the theme's `address`
    #[arg(long, value_name = "URL")]
    public_address: Option<PublicAddress>,
}

impl SiteOptions {
    pub fn are_default(&self) -> bool {
        self.theme.is_none() && self.public_address.is_none() && !self.no_studio
    }

    /// For when no option names one.
    pub fn default_address(&mut self, address: Option<&str>) -> Result<()> {
        if let (None, Some(address)) = (&self.public_address, address) {
            self.public_address = Some(address.parse().map_err(anyhow::Error::msg)?);
        }
        Ok(())
    }

    fn build(&self, is_online: bool, spinner: ProgressBar) -> Result<Site> {
        let mut theme = Theme::built_in();
        if let Some(path) = &self.theme {
            theme = Theme::load(path)?;
            theme.store_runs(path);
            if let Some(note) = theme.ensure_id(path)? {
                spinner.suspend(|| eprintln!("note: {note}"));
            }
        }
        theme
            .warnings()
            .iter()
            .for_each(|warning| spinner.suspend(|| eprintln!("warning: {warning}")));
        let [starter, client, host, studio, workshop] = MODULES;
        let has_studio = self.studio || !self.no_studio && self.theme.is_none();
        let (host, studio) = (is_online.then_some(host), has_studio.then_some([studio, workshop]));
        let address = self.public_address.as_ref();
        Site::build(&theme, &Program { starter, client, host, studio, address })
    }
}

pub fn for_our_server(options: &SiteOptions, spinner: ProgressBar) -> Result<Site> {
    options.build(true, spinner)
}

/// Has no races and leaderboards, which need our server.
pub fn for_static_hosts(options: &SiteOptions, spinner: ProgressBar) -> Result<Site> {
    options.build(false, spinner)
}
