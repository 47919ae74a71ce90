//! `wingbeat export`

use std::path::PathBuf;

use anyhow::Result;

use crate::site::SiteOptions;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, or an earlier export to update
    out: PathBuf,
    #[command(flatten)]
    site: SiteOptions,
}

pub fn run(args: Args) -> Result<()> {
    args.site.load()?.for_static_hosts()?.export(&args.out)?;
    println!("Wrote the site to {}. Any static host can serve it.", args.out.display());
    Ok(())
}
