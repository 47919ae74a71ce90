//! What the mixer knows of an effect's samples.

use crate::Seconds;

const SLICE: Seconds = 0.01;

/// How long an effect lasts, and how loud it can still get from each moment on.
#[derive(Clone, Debug)]
pub struct Outline {
    seconds: Seconds,
    /// For each slice of time, the highest sample in it or after it.
    peaks: Vec<f32>,
}

impl Outline {
    /// Measures an effect from the samples of each of its channels.
    pub fn measure(channels: &[Vec<f32>], sample_rate: f64) -> Self {
        let length = channels.iter().map(Vec::len).max().unwrap_or(0);
        let slice = (SLICE * sample_rate).ceil() as usize;
        let mut peaks = vec![0.0; length.div_ceil(slice)];
        for channel in channels {
            let mut highest: f32 = 0.0;
            for (peak, samples) in peaks.iter_mut().zip(channel.chunks(slice)).rev() {
                highest = samples.iter().fold(highest, |so_far, sample| so_far.max(sample.abs()));
                *peak = highest.max(*peak);
            }
        }
        Outline { seconds: length as f64 / sample_rate, peaks }
    }

    /// For an effect that is too long to measure without a stall: takes it as loud throughout.
    pub fn full_scale(seconds: Seconds) -> Self {
        Outline { seconds, peaks: vec![1.0] }
    }

    pub(super) fn seconds(&self) -> Seconds {
        self.seconds
    }

    pub(super) fn peak_from(&self, time: Seconds) -> f32 {
        let slice = (time.max(0.0) / SLICE) as usize;
        self.peaks.get(slice).or(self.peaks.last()).copied().unwrap_or(0.0)
    }
}
