//! `wingbeat export`

use std::path::PathBuf;

use anyhow::Result;

use crate::progress::spinner;
use crate::site::{self, SiteOptions};

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, or an earlier export to update
    out: PathBuf,
    #[command(flatten)]
    site: SiteOptions,
}

pub fn run(args: Args) -> Result<()> {
    site::for_static_hosts(&args.site, spinner("Building the site"))?.export(&args.out)?;
    println!("Wrote the site to {}. Any static host can serve it.", args.out.display());
    Ok(())
}
