//! Zips: written the same way each time, and read within limits. None is ever unpacked to a disk.

use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, ensure};
use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252, WINDOWS_1258,
};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::paths::leaves_folder;
use crate::File;

const MAX_ZIP_BYTES: u64 = 64 << 20;
const MAX_UNPACKED_BYTES: u64 = 128 << 20;
const MAX_ENTRIES: usize = 1000;
const MAX_PATH_BYTES: usize = 255;

/// Those that Windows uses for names, besides the ones of DOS.
const CODE_PAGES: [&Encoding; 8] =
    [UTF_8, GBK, BIG5, SHIFT_JIS, EUC_KR, WINDOWS_1251, WINDOWS_1252, WINDOWS_1258];

pub struct Entry {
    /// Each way to read its name. Windows writes names in the local code page, and doesn't say which.
    pub paths: Vec<String>,
    pub bytes: Vec<u8>,
}

/// A zip of these files.
pub fn zip<'a>(files: impl IntoIterator<Item = &'a File>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn ensure_small_enough(zip_bytes: u64) -> Result<()> {
    ensure!(zip_bytes <= MAX_ZIP_BYTES, "a zip may be {} MiB at most", MAX_ZIP_BYTES >> 20);
    Ok(())
}

pub fn unpack(zip: &[u8]) -> Result<Vec<Entry>> {
    ensure_small_enough(zip.len() as u64)?;
    let mut zip =
        ZipArchive::new(Cursor::new(zip)).ok().context("it is no zip, or is cut short")?;
    ensure!(
        zip.len() <= MAX_ENTRIES,
        "it holds {} files, and the limit is {MAX_ENTRIES}",
        zip.len()
    );
    let too_much = || format!("it unpacks to more than {} MiB", MAX_UNPACKED_BYTES >> 20);
    ensure!(zip.decompressed_size().unwrap_or(0) <= MAX_UNPACKED_BYTES.into(), too_much());

    let (mut entries, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for index in 0..zip.len() {
        let file = zip.by_index(index).context("zip it again plainly, with no password")?;
        let paths = readings(file.name_raw(), &file.name()?);
        let path = &paths[0];
        ensure!(
            file.name_raw().len() <= MAX_PATH_BYTES,
            "a path in it is longer than {MAX_PATH_BYTES} bytes"
        );
        ensure!(!leaves_folder(path), "its file {path:?} lies outside the theme's folder");
        if file.is_symlink()
            || paths.iter().all(|path| path.ends_with('/'))
            || path.starts_with("__MACOSX/")
        {
            continue;
        }
        // The sizes that a zip states may be false.
        let mut bytes = Vec::new();
        file.take(room + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("its file {path:?} is damaged"))?;
        room = room.checked_sub(bytes.len() as u64).with_context(too_much)?;
        entries.push(Entry { paths, bytes });
    }
    Ok(entries)
}

/// A name is too short for its encoding to be guessed, but `theme.toml` says which name is wanted.
fn readings(raw: &[u8], as_marked: &str) -> Vec<String> {
    let mut paths = vec![as_marked.to_owned()];
    if !raw.is_ascii() {
        let decode =
            |page: &'static Encoding| page.decode_without_bom_handling_and_without_replacement(raw);
        paths.extend(CODE_PAGES.into_iter().filter_map(decode).map(String::from));
        paths.extend(
            DECODING_TABLE_CP_MAP.values().filter_map(|page| page.decode_string_checked(raw)),
        );
    }
    paths.iter().map(|path| path.replace('\\', "/")).collect()
}
