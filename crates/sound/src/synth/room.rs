//! A small, soft room: Schroeder's reverberator.

/// Lengths in samples of the parallel echoes. They are primes, so no two ring together.
const ECHOES: [usize; 6] = [1201, 1399, 1543, 1723, 1913, 2099];
/// Lengths in samples of the all-pass stages that blur the echoes.
const BLURS: [usize; 3] = [113, 337, 601];
const ECHO_FEEDBACK: f32 = 0.76;
const BLUR_FEEDBACK: f32 = 0.6;
/// Each echo is duller than the last, by this much.
const DULLING: f32 = 0.45;

/// Adds the room's answer to a sound, at the level `wet`. The sound must leave time for it.
pub fn reverberate(samples: &mut [f32], wet: f32) {
    let mut echoes = ECHOES.map(|length| (Delay::new(length), 0.0));
    let mut blurs = BLURS.map(Delay::new);
    for sample in samples {
        let mut answer = 0.0;
        for (delay, dulled) in &mut echoes {
            *dulled = DULLING * *dulled + (1.0 - DULLING) * delay.oldest();
            delay.push(*sample + ECHO_FEEDBACK * *dulled);
            answer += *dulled;
        }
        for delay in &mut blurs {
            let fed = answer + BLUR_FEEDBACK * delay.oldest();
            answer = delay.oldest() - BLUR_FEEDBACK * fed;
            delay.push(fed);
        }
        *sample += answer * wet / ECHOES.len() as f32;
    }
}

struct Delay {
    samples: Vec<f32>,
    position: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Delay { samples: vec![0.0; length], position: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.position]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.position] = sample;
        self.position = (self.position + 1) % self.samples.len();
    }
}
