//! A request that is made again and again, but never twice at once.

use wingbeat_game::Millis;

#[derive(Default)]
pub struct Polling {
    is_out: bool,
    due: Millis,
}

impl Polling {
    /// If it says yes, the caller must make the request.
    pub fn begin_if_due(&mut self, now: Millis) -> bool {
        let is_due = !self.is_out && now >= self.due;
        self.is_out |= is_due;
        is_due
    }

    /// The reply has come, or has been given up on.
    pub fn rest_until(&mut self, due: Millis) {
        *self = Polling { is_out: false, due };
    }

    pub fn hurry(&mut self) {
        self.due = 0.0;
    }
}
