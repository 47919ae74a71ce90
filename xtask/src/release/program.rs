//! The program's archive, and the site that the program exports.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use super::{Platform, RELEASE, archive, compiler};
use crate::browser;

/// If it is for this computer, the program is also left unpacked, with its site.
pub fn write_program(shell: &Shell, platform: &Platform) -> Result<()> {
    let built = compiler::build_program(shell, platform)?;
    let (dist, folder) = (shell.create_dir("dist")?, folder_name(platform));
    let entries = [
        (format!("{folder}/{}", platform.program_name()), built.program.clone()),
        (format!("{folder}/licences.txt"), built.licences),
    ];
    archive::write(&archive_path(shell, platform), &entries)?;

    if platform.is_this_one {
        let program = dist.join(platform.program_name());
        // A program that is running can be removed, but not written over.
        shell.remove_path(&program)?;
        shell.copy_file(built.program, &program)?;
        write_site(shell, &program, &dist)?;
    }
    Ok(())
}

pub fn try_program(shell: &Shell, platform: &Platform, launcher: &[String]) -> Result<()> {
    let unpacked = shell.create_temp_dir()?;
    archive::unpack(&archive_path(shell, platform), unpacked.path())?;
    browser::set_up(shell)?;
    let program = unpacked.path().join(folder_name(platform)).join(platform.program_name());
    shell.set_var("WINGBEAT_BIN", program);
    shell.set_var("WINGBEAT_LAUNCHER", serde_json::to_string(launcher)?);
    Ok(cmd!(shell, "node e2e/release.js").run()?)
}

fn folder_name(platform: &Platform) -> String {
    format!("{RELEASE}-{}", platform.name())
}

fn archive_path(shell: &Shell, platform: &Platform) -> PathBuf {
    let ending = if platform.is_windows() { "zip" } else { "tar.gz" };
    shell.current_dir().join(format!("dist/{}.{ending}", folder_name(platform)))
}

/// The page is at the top of the zip, where itch.io and other hosts look for it.
fn write_site(shell: &Shell, program: &Path, dist: &Path) -> Result<()> {
    let site = dist.join("site");
    cmd!(shell, "{program} export {site}").run()?;
    let mut entries = Vec::new();
    for entry in WalkDir::new(&site).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(&site)?.to_string_lossy().replace('\\', "/");
        if path.is_file() && !name.starts_with('.') {
            entries.push((name, path));
        }
    }
    archive::write(&dist.join(format!("{RELEASE}-site.zip")), &entries)
}
