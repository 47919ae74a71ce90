//! The embedded site.

use std::path::PathBuf;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use wingbeat_site::{Module, Program, PublicAddress, Site, Studio, Theme};

use crate::gzip::gzip;
use crate::progress::spinner;

const MODULES: [Module; 5] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));
const GAME_LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/game-licences.txt"));
const STUDIO_LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/studio-licences.txt"));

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

    /// Reads the theme.
    pub fn load(self) -> Result<SitePlan> {
        let mut theme = Theme::built_in();
        if let Some(path) = &self.theme {
            let spinner = spinner("Reading the theme");
            theme = Theme::load(path)?;
            theme.store_runs(path);
            if let Some(note) = theme.ensure_id(path)? {
                spinner.suspend(|| eprintln!("note: {note}"));
            }
        }
        theme.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        let has_studio = self.studio || !self.no_studio && self.theme.is_none();
        Ok(SitePlan { theme, address: self.public_address, has_studio })
    }
}

/// A site that is yet to be built.
pub struct SitePlan {
    theme: Theme,
    /// It overrides the theme's.
    address: Option<PublicAddress>,
    has_studio: bool,
}

impl SitePlan {
    /// For when no option names one.
    pub fn default_address(&mut self, address: Option<&str>) -> Result<()> {
        if let (None, Some(address)) = (&self.address, address) {
            self.address = Some(address.parse().map_err(anyhow::Error::msg)?);
        }
        Ok(())
    }

    pub fn address(&self) -> Option<&PublicAddress> {
        self.address.as_ref().or(self.theme.address())
    }

    pub fn for_our_server(&self) -> Result<Site> {
        self.build(true)
    }

    /// Has no races and leaderboards, which need our server.
    pub fn for_static_hosts(&self) -> Result<Site> {
        self.build(false)
    }

    fn build(&self, is_online: bool) -> Result<Site> {
        let _spinner = spinner("Building the site");
        let [starter, client, host, page, workshop] = MODULES;
        let program = Program {
            starter: &as_one_script(starter),
            client,
            host: is_online.then_some(host),
            licences: GAME_LICENCES,
            studio: self.has_studio.then_some(Studio { page, workshop, licences: STUDIO_LICENCES }),
            address: self.address.as_ref(),
        };
        Site::build(&self.theme, &program)
    }
}

/// The module is gzipped first, because a host's compression does little for its base64.
fn as_one_script(Module { js, wasm }: Module) -> String {
    format!("{js}\nconst packedStarter = \"{}\";", BASE64_STANDARD.encode(gzip(wasm)))
}
