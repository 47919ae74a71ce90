//! The built-in theme as files to edit.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use wingbeat_sound::{SAMPLE_RATE, Sound, render};

use super::folder::Folder;
use super::id;
use super::paths::{BUILT_IN, THEME_FILE};

/// Each file's path and content: SVG art, WAV sounds and `theme.toml`.
pub fn files() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let art = BUILT_IN.get_dir("art").context("the built-in theme has no art")?.files();
    let mut files: Vec<_> = art.map(|file| (file.path().into(), file.contents().into())).collect();
    for sound in Sound::ALL {
        files.push((wav_path(sound).into(), built_in_wav(sound)?));
    }
    files.push((THEME_FILE.into(), theme_file()?.into()));
    Ok(files)
}

/// The built-in file leaves its two sound tables empty, since the synthesiser owns those facts.
/// It has no id either.
fn theme_file() -> Result<String> {
    let built_in = String::from_utf8(Folder::BuiltIn.read(THEME_FILE, u64::MAX)?)?;
    let mut text = String::new();
    for line in built_in.lines() {
        match line {
            "# id = \"my-game\"" => writeln!(text, "id = \"{}\"", id::random()?)?,
            _ => writeln!(text, "{line}")?,
        }
        for sound in Sound::ALL {
            match line {
                "[volumes]" => writeln!(text, "{} = {}", sound.name(), sound.default_volume())?,
                "[sounds]" => writeln!(text, "{} = [\"{}\"]", sound.name(), wav_path(sound))?,
                _ => {}
            }
        }
    }
    Ok(text)
}

fn wav_path(sound: Sound) -> String {
    format!("sounds/{}.wav", sound.name())
}

/// A built-in sound as a file. Each is made only once, since the music is slow to make.
pub fn built_in_wav(sound: Sound) -> Result<Vec<u8>> {
    static MADE: Mutex<BTreeMap<&str, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().expect("making a sound doesn't panic");
    if !made.contains_key(sound.name()) {
        made.insert(sound.name(), wav(sound)?);
    }
    Ok(made[sound.name()].clone())
}

fn wav(sound: Sound) -> Result<Vec<u8>> {
    let spec = WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = WavWriter::new(Cursor::new(&mut bytes), spec)?;
    for sample in render(sound) {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()?;
    Ok(bytes)
}
