//! Packs files for download, with a checksum.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use zip::ZipArchive;
use zip::write::{SimpleFileOptions, ZipWriter};

/// A name in an archive, and the file to put there.
pub type Entry = (String, PathBuf);

/// Writes a `.zip` or a `.tar.gz`, as `path` ends. Neither tells of the builder's user or times.
pub fn write(path: &Path, entries: &[Entry]) -> Result<()> {
    let file = File::create(path)?;
    if is_zip(path) {
        let mut zip = ZipWriter::new(file);
        for (name, file) in entries {
            zip.start_file(name, SimpleFileOptions::DEFAULT)?;
            io::copy(&mut File::open(file)?, &mut zip)?;
        }
        zip.finish()?;
    } else {
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::best()));
        tar.mode(tar::HeaderMode::Deterministic);
        for (name, file) in entries {
            tar.append_path_with_name(file, name)?;
        }
        tar.into_inner()?.finish()?;
    }
    write_checksum(path)
}

pub fn write_checksum(path: &Path) -> Result<()> {
    fs::write(path.with_added_extension("sha256"), checksum(path)?)?;
    println!("Wrote {} and its checksum.", path.display());
    Ok(())
}

/// Refuses one that doesn't match its checksum.
pub fn unpack(path: &Path, into: &Path) -> Result<()> {
    let expected = fs::read_to_string(path.with_added_extension("sha256"))
        .with_context(|| format!("{} is missing. `cargo xtask dist` writes it", path.display()))?;
    ensure!(checksum(path)? == expected, "{} doesn't match its checksum", path.display());
    let file = File::open(path)?;
    match is_zip(path) {
        true => Ok(ZipArchive::new(file)?.extract(into)?),
        false => Ok(tar::Archive::new(GzDecoder::new(file)).unpack(into)?),
    }
}

/// In the form that `sha256sum --check` reads.
fn checksum(path: &Path) -> Result<String> {
    let name = path.file_name().context("an archive has no name")?.display();
    Ok(format!("{}  {name}\n", hex::encode(Sha256::digest(fs::read(path)?))))
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "zip")
}

#[test]
fn an_archive_of_either_kind_unpacks_unless_it_was_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("file"), folder.path().join("out"));
    for name in ["a.zip", "a.tar.gz"] {
        let path = folder.path().join(name);
        fs::write(&file, name).unwrap();
        write(&path, &[("top/inner".into(), file.clone())]).unwrap();
        unpack(&path, &out).unwrap();
        assert_eq!(fs::read_to_string(out.join("top/inner")).unwrap(), name);

        fs::write(&path, "changed").unwrap();
        assert!(unpack(&path, &out).unwrap_err().to_string().contains("doesn't match"));
    }
}
