//! What each command does, and the way from one screen to the next.

use super::{Demo, Game, RESTART_GUARD, RESUME_COUNTDOWN};
use crate::messages::{Command, Cue, Millis, Mode, Notice, Phase, Plan};
use crate::settings::Settings;
use wingbeat_sim::Ruleset;

/// Room for some minutes of flaps, so that a run seldom has to allocate.
const EXPECTED_FLAPS: usize = 2048;

impl Game {
    /// Carries out `command`. One that makes no sense on this screen does nothing.
    pub fn obey(&mut self, command: Command, now: Millis) {
        if self.phase != Phase::Playing {
            // With nothing moving there are no frames, and the clock may be far behind.
            self.advance(now);
        }
        match command {
            Command::Hello => self.introduce(),
            Command::SendMissedRuns => {
                for outcome in self.missed_runs.take().unwrap_or_default() {
                    self.notices.push(Notice::MissedRun(outcome));
                }
            }
            Command::Press { at } => self.press(at.min(now)),
            Command::TogglePause => self.toggle_pause(),
            Command::ShowTitle => self.show_title(),
            Command::Fly(plan) => self.get_ready(plan),
            Command::OfferSeed { ruleset, seed } => self.accept_seed(ruleset, seed),
            Command::AddGhosts(ghosts) if self.phase != Phase::Title => {
                for ghost in ghosts {
                    self.flock.add(ghost, self.track.world());
                }
                self.advance_flock(0.0);
            }
            Command::AddGhosts(_) => {}
            Command::GhostFlaps { id, ticks } => self.flock.add_flaps(id, &ticks, self.race_time()),
            Command::RemoveGhost { id } => self.flock.remove(id),
            Command::StartRace { at, flying } => self.start_race(at, flying),
            Command::LeaveRace => self.leave_race(),
            Command::RetryFromPipe => self.retry_from_pipe(),
            Command::Watch { replay, lead_in } => self.watch(replay, lead_in),
            Command::Viewer(control) => self.control_viewer(control),
            Command::ChangeSettings(settings) => self.change_settings(|old| *old = settings),
            Command::MergeBest { ruleset, score } => {
                self.save.update(|save| save.raise_best(ruleset, score));
            }
        }
    }

    /// The choice on the title screen.
    pub fn choose_ruleset(&mut self, ruleset: Ruleset) {
        self.change_settings(|settings| settings.ruleset = ruleset);
        self.solo.ruleset = ruleset;
        self.show_title();
    }

    pub fn toggle_mute(&mut self) {
        let muted = !self.settings().muted;
        self.change_settings(|settings| settings.muted = muted);
    }

    /// The player has left the page. A race goes on without them.
    pub fn look_away(&mut self) {
        let under_way = self.phase == Phase::Playing || self.resume_at.is_some();
        if under_way && self.plan.mode != Mode::Race {
            self.enter(Phase::Paused);
        }
    }

    /// Another tab has written to storage.
    pub fn reload_save(&mut self) {
        self.save.refresh();
        self.tell_settings();
    }

    pub fn set_reduced_motion(&mut self, reduced: bool) {
        let changed = std::mem::replace(&mut self.reduced_motion, reduced) != reduced;
        if changed && self.phase == Phase::Title {
            self.show_title();
        }
    }

    fn press(&mut self, at: Millis) {
        match (self.phase, self.plan.mode) {
            (Phase::Title, _) => self.get_ready(self.solo),
            (Phase::Over, _) if at - self.phase_began < RESTART_GUARD => {}
            (_, Mode::Watch) => self.toggle_pause(),
            (Phase::Ready, Mode::Race) => {}
            (Phase::Ready, _) => self.take_off(),
            (Phase::Playing, _) => self.flap(at),
            (Phase::Paused, _) => self.count_down(),
            (Phase::Over, Mode::Race) => self.notices.push(Notice::PressedAfterRace),
            (Phase::Over, _) => self.get_ready(self.plan),
        }
    }

    fn toggle_pause(&mut self) {
        match (self.phase, self.plan.mode) {
            (Phase::Paused | Phase::Over, Mode::Watch) => self.resume_viewer(),
            (Phase::Paused, _) if self.resume_at.is_none() => self.count_down(),
            _ => self.look_away(),
        }
    }

    pub(super) fn count_down(&mut self) {
        self.resume_at.get_or_insert(self.clock + RESUME_COUNTDOWN);
    }

    pub(super) fn show_title(&mut self) {
        let seed = (self.random_seed)();
        self.lay_out(self.solo, seed, Vec::new());
        self.demo = (!self.reduced_motion).then(|| Demo::new(*self.track.world()));
        self.change_screen(Phase::Title);
    }

    fn get_ready(&mut self, plan: Plan) {
        let offered = &mut self.offered_seeds[plan.ruleset];
        let chosen = plan.seed.or_else(|| offered.take_if(|_| plan.mode == Mode::Solo));
        let seed = chosen.unwrap_or_else(&mut self.random_seed);
        self.course_is_random = chosen.is_none();
        self.lay_out(plan, seed, Vec::with_capacity(EXPECTED_FLAPS));
        self.change_screen(Phase::Ready);
        self.tell_course();
    }

    pub(super) fn change_screen(&mut self, phase: Phase) {
        if phase != self.phase {
            self.notices.push(Notice::Cue(Cue::Swoosh));
        }
        self.enter(phase);
    }

    fn accept_seed(&mut self, ruleset: Ruleset, seed: u64) {
        self.offered_seeds[ruleset] = Some(seed);
        let waiting = self.phase == Phase::Ready && self.course_is_random;
        if waiting && self.plan.ruleset == ruleset && self.plan.mode == Mode::Solo {
            self.get_ready(self.plan);
        }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.save.update(|save| change(&mut save.settings));
        self.tell_settings();
    }

    fn introduce(&mut self) {
        self.tell_settings();
        self.notices.push(Notice::Screen { phase: self.phase, mode: self.plan.mode });
        let flying = matches!(self.phase, Phase::Ready | Phase::Playing | Phase::Paused);
        if flying && self.plan.mode != Mode::Watch {
            self.tell_course();
        }
    }

    pub(super) fn tell_settings(&mut self) {
        self.notices.push(Notice::Settings(self.settings().clone()));
    }

    fn tell_course(&mut self) {
        let Plan { ruleset, mode, .. } = self.plan;
        self.notices.push(Notice::Ready { ruleset, seed: self.track.world().course().0, mode });
    }
}
