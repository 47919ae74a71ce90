//! Where the server's race clock stands on the page's clock.

use wingbeat_game::Millis;

const SAMPLES_KEPT: usize = 16;
/// Both clocks may be rounded.
const ROUNDING: Millis = 5.0;

#[derive(Default)]
pub struct ServerClock {
    samples: Vec<Sample>,
}

#[derive(Clone, Copy)]
struct Sample {
    /// How far the server's clock is ahead.
    offset: Millis,
    /// The most that `offset` can be wrong by: half of the round trip.
    doubt: Millis,
}

impl ServerClock {
    /// The server read `server_time` between `sent` and `received`.
    pub fn observe(&mut self, sent: Millis, server_time: u64, received: Millis) {
        let doubt = (received - sent) / 2.0;
        let offset = server_time as Millis - (sent + doubt);
        // Samples that this one contradicts are from before the device slept.
        self.samples.retain(|old| (old.offset - offset).abs() <= old.doubt + doubt + ROUNDING);
        if self.samples.len() == SAMPLES_KEPT {
            self.samples.remove(0);
        }
        self.samples.push(Sample { offset, doubt });
    }

    pub fn on_page(&self, server_time: u64) -> Millis {
        let surest = self.samples.iter().min_by(|a, b| a.doubt.total_cmp(&b.doubt));
        server_time as Millis - surest.map_or(0.0, |sample| sample.offset)
    }
}
