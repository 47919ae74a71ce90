//! Writes the built-in theme as files to edit.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use wingbeat_sound::{SAMPLE_RATE, Sound, render};

use super::Theme;
use super::folder::{BUILT_IN, Folder, THEME_FILE};
use crate::export::{is_new_or_empty, write};

impl Theme {
    /// Writes the built-in theme to a new or empty folder: `theme.toml`, SVG art and WAV sounds.
    pub fn write_starter(folder: &Path) -> Result<()> {
        ensure!(
            is_new_or_empty(folder)?,
            "{} already holds files; choose a new or empty folder",
            folder.display()
        );
        for file in BUILT_IN.get_dir("art").context("the built-in theme has no art")?.files() {
            write(&folder.join(file.path()), file.contents())?;
        }
        for sound in Sound::ALL {
            write(&folder.join(wav_path(sound)), &wav(sound)?)?;
        }
        write(&folder.join(THEME_FILE), theme_file()?.as_bytes())
    }

    /// The browser can make an unchanged WAV of the starter by itself, which saves megabytes.
    pub(super) fn drop_starter_recordings(&mut self) -> Result<()> {
        for sound in Sound::ALL {
            let recordings = &mut self.sounds.get_mut(sound.name()).expect("has all").recordings;
            if let [only] = &recordings[..]
                && only.extension == "wav"
                && only.bytes == wav(sound)?
            {
                recordings.clear();
            }
        }
        Ok(())
    }
}

/// The built-in file leaves its two sound tables empty, since the synthesiser owns those facts.
fn theme_file() -> Result<String> {
    let built_in = String::from_utf8(Folder::BuiltIn.read(THEME_FILE, u64::MAX)?)?;
    let mut text = String::new();
    for line in built_in.lines() {
        writeln!(text, "{line}")?;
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
