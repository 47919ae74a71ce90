//! A release: the program, the static site, and an archive of both.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use crate::binary;

pub fn write(shell: &Shell) -> Result<()> {
    let dist = shell.create_dir("dist")?;
    let program = dist.join(format!("wingbeat{EXE_SUFFIX}"));
    let site = dist.join("site");

    let built = binary::release(shell)?;
    // A program that is running can be removed, but not written over.
    shell.remove_path(&program)?;
    shell.copy_file(built, &program)?;
    cmd!(shell, "{program} export {site}").run()?;

    let name = format!("wingbeat-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let archive = dist.join(format!("{name}.tar.gz"));
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(&archive)?, Compression::best()));
    // Leaves out the builder's user and times.
    tar.mode(tar::HeaderMode::Deterministic);
    let top = Path::new(&name);
    tar.append_path_with_name(&program, top.join(format!("wingbeat{EXE_SUFFIX}")))?;
    tar.append_path_with_name(shell.current_dir().join("LICENSE"), top.join("LICENSE"))?;
    tar.append_dir_all(top.join("site"), &site)?;
    tar.into_inner()?.finish()?;

    println!("Wrote {} and {}.", program.display(), archive.display());
    Ok(())
}
