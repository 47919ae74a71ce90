//! Watching a replay, which changes no record.

use crate::recording::{Owner, Recording};
use crate::run_result::RunResult;
use wingbeat_game::{Millis, Span, Viewer};
use wingbeat_shell::names::in_sentence;
use wingbeat_shell::playfield::{KeyPress, Mode, Playfield, Status};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::time::duration;
use wingbeat_shell::words::{game, practice, viewer};
use wingbeat_sim::TICKS_PER_FRAME;

/// "Watch that again" starts this long before the crash.
const LEAD_IN_MILLIS: u64 = 2500;
const FRAME: i32 = TICKS_PER_FRAME as i32;

pub struct Watching {
    pub viewer: Viewer,
    pub recording: Recording,
    speed_percent: u16,
    shows_hurtbox: bool,
}

/// One of the viewer's controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewerAction {
    /// Plays or pauses.
    Toggle,
    /// Pauses, and moves by this many frames.
    Step(i32),
    /// Goes to this tick.
    Seek(u32),
    /// In percent.
    Speed(u16),
    /// Shows or hides what can crash.
    ToggleHurtbox,
}

/// The viewer's banner and controls.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewerView {
    /// Whose run it is.
    pub banner: Text,
    /// Where the seek bar stands.
    pub tick: u32,
    /// Where it ends.
    pub total_ticks: u32,
    /// The same two as times.
    pub time: String,
    /// In percent.
    pub speed: u16,
    /// Whether what can crash is outlined.
    pub shows_hurtbox: bool,
    /// What the button that leads back to play says.
    pub fly: Key,
    /// Whether the run is worth sharing.
    pub can_share: bool,
}

impl Watching {
    pub fn new(recording: Recording) -> Watching {
        Watching {
            viewer: Viewer::new(&recording.replay),
            recording,
            speed_percent: 100,
            shows_hurtbox: false,
        }
    }

    pub fn just_before_crash(recording: Recording) -> Watching {
        let lead_in = recording.replay.level.physics().rules().ticks_in(LEAD_IN_MILLIS) as u32;
        let mut watching = Watching::new(recording);
        watching.viewer.seek(watching.viewer.total_ticks().saturating_sub(lead_in));
        watching
    }

    pub fn advance(&mut self, span: Span, playfield: &mut Playfield) {
        let mut news = Vec::new();
        self.viewer.advance(span, &mut news);
        playfield.present(&news, self.viewer.moment(), &self.status(playfield.time()));
    }

    pub fn act(&mut self, action: ViewerAction) {
        match action {
            ViewerAction::Toggle => self.viewer.toggle(),
            ViewerAction::Step(frames) => self.viewer.step(frames * FRAME),
            ViewerAction::Seek(tick) => self.viewer.seek(tick),
            ViewerAction::Speed(percent) => {
                (self.speed_percent, self.viewer.speed) = (percent, f64::from(percent) / 100.0)
            }
            ViewerAction::ToggleHurtbox => self.shows_hurtbox = !self.shows_hurtbox,
        }
    }

    /// The arrows step, whichever control has the focus.
    pub fn is_step(key: &KeyPress) -> bool {
        matches!(key.key.as_str(), "ArrowLeft" | "ArrowRight") && !key.is_shortcut
    }

    pub fn step_by(&mut self, arrow: &KeyPress) {
        let ticks = if arrow.shift { 1 } else { FRAME };
        self.viewer.step(if arrow.key == "ArrowLeft" { -ticks } else { ticks });
    }

    pub fn status(&self, now: Millis) -> Status {
        let waiting = Status::waiting(
            self.viewer.phase(),
            Mode::Watch,
            self.recording.replay.level.physics(),
        );
        Status {
            score: self.viewer.moment().world.score(),
            is_endless: self.recording.replay.level.seed().is_some(),
            is_moving: self.viewer.is_moving(now),
            ..waiting
        }
    }

    /// `leads_back` says that the run was the player's last, and that they will want another.
    pub fn view(&self, leads_back: bool) -> ViewerView {
        let Recording { replay, owner, result, .. } = &self.recording;
        let whose = match owner {
            Owner::You => viewer::YOUR_RUN.into(),
            Owner::Named(name) => viewer::RUN_OF.with("name", in_sentence(name)),
            Owner::Autopilot => viewer::HINT.into(),
            Owner::Unknown => Text::from(viewer::SHARED_RUN),
        };
        let parts = [whose.with("score", *result)]
            .into_iter()
            .chain(replay.practice.then(|| practice::TITLE.into()));
        let (tick, total_ticks) = (self.viewer.tick(), self.viewer.total_ticks());
        ViewerView {
            banner: Text::Joined(" · ", parts.collect()),
            tick,
            total_ticks,
            time: [tick, total_ticks]
                .map(|ticks| duration(replay.level.physics().rules().millis(ticks)))
                .join(" / "),
            speed: self.speed_percent,
            shows_hurtbox: self.shows_hurtbox,
            fly: match owner {
                Owner::Autopilot => viewer::YOUR_TURN,
                _ if leads_back => game::AGAIN,
                _ => viewer::RACE,
            },
            can_share: *result != RunResult::Pipes(0),
        }
    }
}
