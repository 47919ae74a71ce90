//! Writes each built-in sound as a WAV file into a folder, and prints its measurements.

use hound::{SampleFormat, WavSpec, WavWriter};
use std::{error::Error, path::PathBuf, time::Instant};
use wingbeat_sound::{SAMPLE_RATE, Sound, render};

const WAV: WavSpec = WavSpec {
    channels: 1,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 32,
    sample_format: SampleFormat::Float,
};

fn main() -> Result<(), Box<dyn Error>> {
    let folder: PathBuf = std::env::args_os().nth(1).ok_or("name a folder to write to")?.into();
    std::fs::create_dir_all(&folder)?;
    println!("sound      seconds  loudest 100 ms at its volume  made in");
    for sound in Sound::ALL {
        let started = Instant::now();
        let samples = render(sound);
        let made_in = started.elapsed();

        let mut file = WavWriter::create(folder.join(sound.name()).with_extension("wav"), WAV)?;
        samples.iter().try_for_each(|&sample| file.write_sample(sample))?;
        file.finalize()?;

        let seconds = samples.len() as f32 / SAMPLE_RATE as f32;
        let loudest = 20.0 * (loudest_rms(&samples) * sound.default_volume()).log10();
        println!("{:<10} {seconds:>7.2}  {loudest:>25.1} dB  {made_in:>7.1?}", sound.name());
    }
    Ok(())
}

fn loudest_rms(samples: &[f32]) -> f32 {
    let window = SAMPLE_RATE as usize / 10;
    let energy = |part: &[f32]| part.iter().map(|sample| sample * sample).sum::<f32>();
    let most = samples.windows(window).step_by(window / 10).map(energy).fold(0.0, f32::max);
    (most / window as f32).sqrt()
}
