//! What lasts from one activity to the next: the clock, the save, the picture's motion.

use super::cues::sound_of;
use super::effect::{EmbedderMessage, PlayfieldEffect};
use super::input::{Button, Input, Intent, KeyRole, PressGuard, System, time_of};
use super::language;
use super::options::Options;
use super::save::Save;
use super::settings::Settings;
use super::status::{Mode, PlayfieldView, Status};
use super::toasts::Toasts;
use super::uncounted::UncountedRun;
use crate::run_list::RunList;
use crate::storage::{Storage, StorageError, Stored};
use crate::text::Text;
use crate::time::Now;
use crate::words::game;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wingbeat_game::motion::progress;
use wingbeat_game::{Clock, Demo, EndlessCourse, Happening, Millis, Moment, Phase, Span};
use wingbeat_scene::{Animator, Scene, Sight, counted_score};
use wingbeat_sim::Ruleset;
use wingbeat_sound::Sound;

const CRASH_BUZZ_MILLIS: u32 = 60;
/// A screen that is left alone this long slows to a stop, and then draws nothing more.
const REST_AFTER: Millis = 22_000.0;
const SLOWING_DOWN: Millis = 3000.0;

/// What the page gives a model to start with.
pub struct Launch {
    /// `localStorage`.
    pub storage: Rc<dyn Storage>,
    /// Gives a seed of at most 40 bits, which keeps links short.
    pub random: Box<dyn Fn() -> u64>,
    /// The page's whole address.
    pub address: String,
    /// The tags of the languages that the site has.
    pub languages: Vec<String>,
    /// What the theme starts with.
    pub ruleset: Ruleset,
    /// The player's preferences outside the game.
    pub system: System,
    /// The time.
    pub now: Now,
}

impl Launch {
    /// The place among its languages of the one that the game would speak.
    pub fn language(&self) -> usize {
        let (linked, save) =
            (Options::read(&self.address).language, Stored::<Save>::open(&self.storage));
        let wanted = linked.iter().chain(&save.get().settings.language);
        language::choose(wanted.chain(&self.system.languages), &self.languages)
    }
}

pub struct Playfield {
    /// When the event in hand came.
    pub now: Now,
    clock: Clock,
    pub random: Box<dyn Fn() -> u64>,
    pub save: Stored<Save>,
    pub uncounted: Stored<RunList<UncountedRun>>,
    pub options: Options,
    languages: Vec<String>,
    system: System,
    pub presses: PressGuard,
    pub session: Session,
    /// Filled in the course of an update, and emptied by its end.
    effects: Vec<PlayfieldEffect>,
    sounds: Vec<Sound>,
    toasts: Toasts,
    last_screen: Option<(Phase, Mode)>,
}

/// What the starter hands over to the client as it is.
#[derive(Default, Serialize, Deserialize)]
pub struct Session {
    /// What Play on the title flies.
    pub ruleset: Ruleset,
    pub animator: Animator,
    pub last_score: Option<u32>,
    /// When the player last gave a sign of life.
    stirred_at: Millis,
    told_error: Option<StorageError>,
}

#[derive(Serialize, Deserialize)]
pub struct PlayfieldHandover {
    session: Session,
    clock: Millis,
    /// The save and the uncounted runs, if storage has failed to take them.
    documents: [Option<String>; 2],
    has_unread_toasts: bool,
}

impl Playfield {
    /// Goes on from where the starter's base was, if there was one.
    pub fn new(launch: Launch, handover: Option<PlayfieldHandover>) -> Playfield {
        let options = Options::read(&launch.address);
        let save = Stored::<Save>::open(&launch.storage);
        let ruleset = options.ruleset.or(save.get().settings.ruleset).unwrap_or(launch.ruleset);
        let mut playfield = Playfield {
            now: launch.now,
            clock: Clock::at(launch.now.page),
            random: launch.random,
            save,
            uncounted: Stored::open(&launch.storage),
            options,
            languages: launch.languages,
            system: launch.system,
            presses: PressGuard::default(),
            session: Session { ruleset, stirred_at: launch.now.page, ..Session::default() },
            effects: Vec::new(),
            sounds: Vec::new(),
            toasts: Toasts::default(),
            last_screen: None,
        };
        let owes_toasts = handover.is_some_and(|handover| playfield.take_over(handover));
        if let Some(trouble) = playfield.session.told_error.filter(|_| owes_toasts) {
            playfield.toast(trouble.message());
        }
        playfield
    }

    pub fn hand_over(self) -> PlayfieldHandover {
        PlayfieldHandover {
            clock: self.clock.now(),
            documents: [self.save.unsaved_text(), self.uncounted.unsaved_text()],
            has_unread_toasts: self.toasts.has_unread(self.now.page),
            session: self.session,
        }
    }

    /// Deals with what it can of `event`, and returns what is left for the activity.
    pub fn interpret(&mut self, event: Input, status: &Status) -> Option<Intent> {
        let now = self.now;
        if !matches!(event, Input::Frame(_) | Input::StorageChanged) {
            self.stir();
        }
        match event {
            Input::Frame(at) => return Some(Intent::Frame(at)),
            Input::Key(key) => {
                let role = self.presses.key(&key)?;
                self.cause(PlayfieldEffect::KeepFromBrowser);
                match role {
                    _ if key.repeats => {}
                    KeyRole::Press => {
                        self.presses.press(now);
                        return Some(Intent::Press(time_of(key.at, now)));
                    }
                    KeyRole::Pause => return Some(Intent::TogglePause),
                    KeyRole::Mute => self.toggle_mute(),
                }
            }
            Input::Touch(touch) if !self.presses.touch(touch, now, status) => {}
            Input::Touch(touch) if !touch.on_control => {
                self.cause(PlayfieldEffect::FocusGame);
                return Some(Intent::Press(time_of(touch.at, now)));
            }
            Input::Touch(touch) if touch.is_second_finger => {
                self.cause(PlayfieldEffect::ClickTouched)
            }
            Input::Click(_) if !self.presses.use_control(now) => {}
            Input::Click(Button::Press) => return Some(Intent::Press(now.page)),
            Input::Click(Button::NextRuleset) => {
                let next = (self.session.ruleset as usize + 1) % Ruleset::ALL.len();
                self.choose_ruleset(Ruleset::ALL[next]);
                return Some(Intent::ShowTitle);
            }
            Input::Click(Button::Home) => return Some(Intent::ShowTitle),
            Input::Click(Button::Pause) => return Some(Intent::TogglePause),
            Input::Click(Button::Mute) => self.toggle_mute(),
            Input::LookedAway => return Some(Intent::Pause),
            Input::StorageChanged => {
                self.save.refresh();
                self.uncounted.refresh();
            }
            Input::SystemChanged(system) => self.system = system,
            Input::RestFailed => self.toast(game::EXTRAS_FAILED),
            Input::Touch(_) | Input::LookedBack | Input::Resized => {}
        }
        None
    }

    /// Moves the clock as far as `order` needs. Idle scenery stands still while it is `covered`.
    pub fn pass_time(&mut self, intent: Option<Intent>, status: &Status, covered: bool) -> Span {
        let time = match (intent, status.phase) {
            (Some(Intent::Frame(at)), _) | (Some(Intent::Press(at)), Phase::Playing) => at,
            (_, Phase::Playing) => self.clock.now(),
            // With nothing moving there are no frames, and the clock may be far behind.
            _ => self.now.page,
        };
        let span = self.clock.advance(time);
        Span { elapsed: span.elapsed * self.pace(status, covered), ..span }
    }

    /// Gives each happening its picture and its sound.
    pub fn present(&mut self, news: &[Happening], moment: Moment, status: &Status) {
        for &happening in news {
            self.session.animator.react(happening, moment);
            self.sounds.extend(sound_of(happening, status));
            if happening == Happening::Crashed && self.settings().vibration {
                self.cause(PlayfieldEffect::Vibrate(CRASH_BUZZ_MILLIS));
            }
        }
    }

    /// If `status` is of another screen than the last, moves the focus there, reads it out, and
    /// returns true.
    pub fn announce_screen(&mut self, status: &Status) -> bool {
        let screen = (status.phase, status.mode);
        let has_changed = self.last_screen.replace(screen).is_some_and(|last| last != screen);
        if has_changed {
            self.stir();
        }
        // The viewer's buttons stay on screen as its phase changes, and keep the focus.
        if has_changed && status.mode != Mode::Watch {
            self.cause(PlayfieldEffect::FocusGame);
            self.cause(PlayfieldEffect::Announce(status.announcement(self.best(status.ruleset))));
        }
        has_changed
    }

    /// Ends an update that has led to `status`.
    pub fn take_effects(&mut self, status: &Status) -> Vec<PlayfieldEffect> {
        let error = self.save.take_error().or(self.uncounted.take_error());
        self.report(error);
        self.effects.extend(self.toasts.due(status.is_under_way(), self.now.page));
        std::mem::take(&mut self.effects)
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    pub fn play(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    /// Returns whether a control that was just worked should act.
    pub fn use_control(&mut self) -> bool {
        self.stir();
        self.presses.use_control(self.now)
    }

    pub fn view(&self, status: &Status, covered: bool) -> PlayfieldView {
        let Status { phase, mode, ruleset, score, countdown, .. } = *status;
        let (settings, has_ended) = (self.settings(), phase == Phase::Over);
        let wanted = self.options.language.iter().chain(&settings.language);
        PlayfieldView {
            phase,
            mode,
            ruleset,
            score,
            board_score: match status.ended_at {
                Some(at) if !self.reduced_motion() => counted_score(score, self.time() - at),
                _ => score,
            },
            last_score: self.session.last_score.filter(|_| phase == Phase::Ready),
            best: self.best(ruleset),
            new_best: status.new_best && has_ended,
            medal: status.medal().filter(|_| has_ended),
            countdown,
            is_moving: status.is_moving && self.pace(status, covered) > 0.0,
            muted: settings.muted,
            reduced_motion: self.reduced_motion(),
            high_contrast: settings.high_contrast.unwrap_or(self.system.high_contrast),
            language: language::choose(wanted.chain(&self.system.languages), &self.languages),
        }
    }

    pub fn scene(&self, moment: Moment, sight: Sight) -> Scene {
        self.session.animator.scene(moment, self.time(), sight, self.reduced_motion())
    }

    /// The time that the game has been brought to.
    pub fn time(&self) -> Millis {
        self.clock.now()
    }

    pub fn random_course(&self) -> EndlessCourse {
        EndlessCourse::seeded(self.session.ruleset, (self.random)())
    }

    /// The course that `?seed=` asks for.
    pub fn linked_course(&self) -> Option<EndlessCourse> {
        Some(EndlessCourse::seeded(self.session.ruleset, self.options.seed?))
    }

    pub fn new_demo(&self) -> Demo {
        Demo::new(self.random_course().level(), !self.reduced_motion())
    }

    pub fn best(&self, ruleset: Ruleset) -> u32 {
        self.save.get().best[ruleset]
    }

    pub fn settings(&self) -> &Settings {
        &self.save.get().settings
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.save.update(|save| change(&mut save.settings));
    }

    pub fn choose_ruleset(&mut self, ruleset: Ruleset) {
        self.change_settings(|settings| settings.ruleset = Some(ruleset));
        (self.session.ruleset, self.options.ruleset) = (ruleset, None);
    }

    pub fn reduced_motion(&self) -> bool {
        self.settings().reduced_motion.unwrap_or(self.system.reduced_motion)
    }

    pub fn cause(&mut self, effect: PlayfieldEffect) {
        self.effects.push(effect);
    }

    pub fn toast(&mut self, text: impl Into<Text>) {
        self.toasts.add(text.into());
    }

    /// Tells the player of trouble with storage, once.
    pub fn report(&mut self, trouble: Option<StorageError>) {
        if let Some(trouble) = trouble.filter(|_| trouble != self.session.told_error) {
            self.session.told_error = Some(trouble);
            self.toast(trouble.message());
        }
    }

    pub fn tell_embedder(&mut self, kind: &'static str, ruleset: Ruleset, mode: Mode, score: u32) {
        let best = self.best(ruleset);
        self.cause(PlayfieldEffect::TellEmbedder(EmbedderMessage {
            kind,
            ruleset,
            mode,
            score,
            best,
        }));
    }

    /// Wakes a screen that has come to rest.
    pub fn stir(&mut self) {
        self.session.stirred_at = self.now.page;
    }

    /// Returns whether the player has yet to read what the starter said.
    fn take_over(&mut self, handover: PlayfieldHandover) -> bool {
        let PlayfieldHandover { session, clock, documents: [save, uncounted], has_unread_toasts } =
            handover;
        self.options.ruleset.take_if(|linked| *linked != session.ruleset);
        (self.session, self.clock) = (session, Clock::at(clock));
        save.into_iter().for_each(|text| self.save.adopt(&text));
        uncounted.into_iter().for_each(|text| self.uncounted.adopt(&text));
        has_unread_toasts
    }

    fn toggle_mute(&mut self) {
        let muted = !self.settings().muted;
        self.change_settings(|settings| settings.muted = muted);
    }

    /// The share of real time at which the picture moves.
    fn pace(&self, status: &Status, covered: bool) -> f64 {
        match status.is_idle() {
            false => 1.0,
            true if covered => 0.0,
            true => 1.0 - progress(self.time(), self.session.stirred_at + REST_AFTER, SLOWING_DOWN),
        }
    }
}
