//! A sound's file. It is served without its tags, and converted if browsers can't play its samples.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_PCM_F32LE, CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S32LE, CODEC_ID_PCM_U8,
};
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::tags;

/// The largest file that is read as a sound.
pub const MAX_BYTES: u64 = 16 << 20;

/// A recording is served under its own ending, so none may be one that a browser runs.
const EXTENSIONS: [&str; 9] = ["ogg", "oga", "opus", "mp3", "wav", "flac", "m4a", "aac", "webm"];

const ADVICE: &str = "export it again as Ogg, MP3 or 16-bit WAV";

/// What every browser plays from a WAV.
const PLAIN_SAMPLES: [AudioCodecId; 5] = [
    CODEC_ID_PCM_U8,
    CODEC_ID_PCM_S16LE,
    CODEC_ID_PCM_S24LE,
    CODEC_ID_PCM_S32LE,
    CODEC_ID_PCM_F32LE,
];

/// A sound's file, as it is served.
#[derive(Clone)]
pub struct Recording {
    /// The ending that it is served under.
    pub extension: &'static str,
    /// The sound alone. It is empty if the file holds none that we can tell from the rest.
    pub bytes: Vec<u8>,
    /// Why browsers may not play it. They then go on to the next file.
    pub warning: Option<String>,
}

impl Recording {
    /// `origin` names the file in a warning.
    pub fn new(path: &str, bytes: Vec<u8>, origin: &str) -> Result<Self> {
        let ending = path.rsplit('.').next().unwrap_or_default();
        let extension = EXTENSIONS
            .into_iter()
            .find(|extension| extension.eq_ignore_ascii_case(ending))
            .with_context(|| {
                format!("a sound's file ends in one of {}; {ADVICE}", EXTENSIONS.join(", "))
            })?;
        let (file, doubt) = match for_browsers(&bytes) {
            Ok((file, doubt)) => {
                (Some(file), doubt.map(|cause| ("browsers may not play it", cause)))
            }
            Err(cause) => (None, Some(("it is left out", cause))),
        };
        let warning =
            doubt.map(|(effect, cause)| format!("{origin}: {effect}, as {cause:#}; {ADVICE}"));
        let bytes = file.unwrap_or_default();
        let extension = if bytes.starts_with(b"RIFF") { "wav" } else { extension };
        Ok(Self { extension, bytes, warning })
    }
}

/// The sound alone, and why browsers may not play it. Goes by the content, as browsers do.
fn for_browsers(file: &[u8]) -> Result<(Vec<u8>, Option<anyhow::Error>)> {
    ensure!(!file.is_empty(), "it is empty");
    let file = tags::unwrapped(file);
    // An MP3 may start at any frame, and a frame with eleven set bits.
    let starts_a_frame = matches!(file, [0xff, 0xe0..=0xfd, ..]);
    let (sound, doubt) = match infer::get(file).map(|kind| kind.extension()) {
        Some("wav") => {
            let wav = tags::wav(file).context("it is damaged or cut short")?;
            let converted = open(&wav).and_then(|(reader, codec)| {
                (!PLAIN_SAMPLES.contains(&codec.codec))
                    .then(|| plain_wav(reader, &codec))
                    .transpose()
            });
            match converted {
                Ok(converted) => (converted.or(Some(wav)), None),
                Err(cause) => (Some(wav), Some(cause)),
            }
        }
        Some("aiff") => {
            (Some(open(file).and_then(|(reader, codec)| plain_wav(reader, &codec))?), None)
        }
        Some("ogg" | "opus") => (tags::ogg(file), None),
        Some("flac") => (tags::flac(file), None),
        Some("m4a" | "mp4" | "m4v" | "mov") => (
            tags::mp4(file),
            is_apple_lossless(file).then(|| anyhow!("its codec is Apple Lossless (ALAC)")),
        ),
        Some("webm" | "mkv") => (tags::webm(file), None),
        _ if starts_a_frame => (Some(file.into()), None),
        Some("wmv") => bail!("its format is WMA"),
        Some(other) => bail!("its format is {}", other.to_uppercase()),
        None => bail!("it doesn't start like any sound file"),
    };
    Ok((sound.context("it is damaged or cut short, or holds no plain track of sound")?, doubt))
}

/// Looks for the codec's box, which is 36 bytes long.
fn is_apple_lossless(mp4: &[u8]) -> bool {
    mp4.array_windows().any(|start| matches!(start, b"\0\0\0\x24alac"))
}

fn open(bytes: &[u8]) -> Result<(Box<dyn FormatReader + '_>, AudioCodecParameters)> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let file = match get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    ) {
        Ok(file) => file,
        Err(Error::Unsupported(_)) => bail!("its codec is an unusual one"),
        Err(_) => bail!("it is damaged or cut short"),
    };
    let track = file.default_track(TrackType::Audio);
    let codec = track.and_then(|track| track.codec_params.as_ref()?.audio().cloned());
    Ok((file, codec.context("it holds no sound of a usual codec")?))
}

fn plain_wav(
    mut file: Box<dyn FormatReader + '_>,
    codec: &AudioCodecParameters,
) -> Result<Vec<u8>> {
    let mut decoder = (get_codecs().make_audio_decoder(codec, &Default::default()))
        .context("its codec is an unusual one")?;
    let spec = WavSpec {
        channels: codec.channels.as_ref().map_or(1, |channels| channels.count() as u16),
        sample_rate: codec
            .sample_rate
            .filter(|rate| (1..=768_000).contains(rate))
            .context("it is damaged")?,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let (mut bytes, mut samples) = (Vec::new(), Vec::<i16>::new());
    let mut wav = WavWriter::new(Cursor::new(&mut bytes), spec)?;
    // A file that is cut short plays as far as it goes.
    while let Ok(Some(packet)) = file.next_packet()
        && let Ok(decoded) = decoder.decode(&packet)
    {
        decoded.copy_to_vec_interleaved(&mut samples);
        let mut writer = wav.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| writer.write_sample(sample));
        writer.flush()?;
        ensure!(
            u64::from(wav.len()) * 2 <= MAX_BYTES,
            "its codec is an unusual one, and as plain samples it would pass {} MiB",
            MAX_BYTES >> 20
        );
    }
    ensure!(wav.len() > 0, "it is damaged or cut short");
    wav.finalize()?;
    Ok(bytes)
}
