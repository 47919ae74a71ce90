//! The model, and where each event goes.

use crate::art::ArtTab;
use crate::course::{CourseAction, Editor, is_same};
use crate::event::{Action, Effect, Event, Tab};
use crate::history::History;
use crate::jobs::JobQueue;
use crate::notices::Notice;
use crate::sounds::SoundsTab;
use wingbeat_client::words::{share, studio};
use wingbeat_client::{Cue, DOUBLE_TAP, Launch};
use wingbeat_draft::{Draft, DraftCourse, Job};

pub struct Studio {
    pub(crate) language: usize,
    /// Where a course's link leads.
    pub(crate) game_address: String,
    pub(crate) history: History,
    pub(crate) tab: Tab,
    pub(crate) art: ArtTab,
    pub(crate) sounds: SoundsTab,
    pub(crate) editor: Editor,
    pub(crate) jobs: JobQueue,
    pub(crate) notice: Option<Notice>,
    /// The screen of the game that shows what was last touched.
    pub(crate) spotlight: Cue,
    /// What the preview was last told.
    pub(crate) cued: Option<Cue>,
    pub(crate) has_preview: bool,
    pub(crate) is_enlarged: bool,
    /// No action counts before this.
    deaf_until: f64,
    /// The maker is told only once that the draft can't be saved.
    has_warned: bool,
    effects: Vec<Effect>,
}

impl Studio {
    /// The first event should be [`Event::Addressed`].
    pub fn new(launch: &Launch, game_address: String) -> Studio {
        let mut history = History::open(&launch.storage);
        let trouble = history.take_trouble();
        Studio {
            language: launch.language(),
            game_address,
            history,
            tab: Tab::Art,
            art: ArtTab::default(),
            sounds: SoundsTab::default(),
            editor: Editor::default(),
            // The files of a draft that can't be read may yet be wanted.
            jobs: JobQueue::new(trouble.is_none()),
            notice: trouble.map(|_| studio::UNREAD.into()),
            spotlight: Cue::Title,
            cued: None,
            has_preview: false,
            is_enlarged: false,
            deaf_until: 0.0,
            has_warned: trouble.is_some(),
            effects: Vec::new(),
        }
    }

    /// `now` is in milliseconds.
    pub fn update(&mut self, event: Event, now: f64) -> Vec<Effect> {
        self.history.refresh();
        self.settle_editor();
        match event {
            Event::Act(_) if now < self.deaf_until => {}
            Event::Act(action) => {
                if matches!(
                    action,
                    Action::Shrink | Action::Course(CourseAction::New | CourseAction::Delete)
                ) {
                    self.deaf_until = now + DOUBLE_TAP;
                }
                self.act(action);
            }
            Event::Received(file) => self.receive(file),
            Event::Worked(result, is_stored) => {
                self.take_result(result);
                if !is_stored {
                    self.warn_of_storage();
                }
            }
            Event::WorkshopFailed => self.lose_workshop(true),
            Event::Returned => self.lose_workshop(false),
            Event::PreviewReady => {
                (self.has_preview, self.cued) = (true, None);
                self.cause(Effect::UpdatePreview);
            }
            Event::Finished(code) => self.take_proof(&code),
            Event::SoundEnded => self.sounds.is_playing = false,
            Event::Copied(true) => self.cause(Effect::Toast(share::COPIED.into())),
            Event::Copied(false) => {
                self.cause(Effect::SelectLink);
                self.cause(Effect::Toast(share::SELECT.into()));
            }
            Event::StorageChanged => {}
            Event::Addressed(address) => self.follow(&address),
        }
        self.settle_editor();
        if self.history.take_trouble().is_some() {
            self.warn_of_storage();
        }
        self.cue_preview();
        self.send_next_job();
        std::mem::take(&mut self.effects)
    }

    pub fn draft(&self) -> &Draft {
        self.history.draft()
    }

    pub(crate) fn cause(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn open(&mut self, tab: Tab) {
        self.history.release();
        self.hush();
        self.editor.stop_trial();
        self.spotlight = if tab == Tab::Art { self.art.spotlight() } else { Cue::Title };
        (self.tab, self.is_enlarged) = (tab, false);
        self.cause(Effect::ReplaceFragment(tab.name()));
    }

    pub(crate) fn enlarge(&mut self) {
        if !std::mem::replace(&mut self.is_enlarged, true) {
            self.cause(Effect::PushAddress);
        }
        self.cause(Effect::FocusPreview);
    }

    /// Courses are not thrown away with the rest.
    pub(crate) fn replace_draft(&mut self, mut new: Draft) {
        self.history.edit(|draft| {
            for course in draft.courses.drain(..) {
                match new
                    .courses
                    .iter_mut()
                    .find(|other| is_same(&other.blueprint, &course.blueprint))
                {
                    Some(same) => same.flaps = course.flaps,
                    None => new.courses.push(DraftCourse { is_in_journey: false, ..course }),
                }
            }
            *draft = new;
        });
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Open(tab) => self.open(tab),
            Action::Undo => self.history.undo(),
            Action::Redo => self.history.redo(),
            Action::Release => self.history.release(),
            Action::Abandon => self.history.abandon(),
            Action::Dismiss => self.dismiss(),
            Action::Enlarge => self.enlarge(),
            Action::Shrink => {
                if self.is_enlarged {
                    self.open(self.tab);
                    self.cause(Effect::GoBack);
                }
            }
            Action::Download(kind) => self.ask(Job::Pack(Box::default(), kind), None),
            Action::StartAgain => {
                self.replace_draft(Draft::default());
                self.cause(Effect::Toast(studio::STARTED_AGAIN.into()));
            }
            Action::Art(action) => self.act_on_art(action),
            Action::Look(action) => self.act_on_look(action),
            Action::Game(action) => self.act_on_game(action),
            Action::Sound(action) => self.act_on_sound(action),
            Action::Course(action) => self.act_on_course(action),
        }
    }

    fn follow(&mut self, address: &str) {
        let fragment = address.split_once('#').map(|(_, fragment)| fragment);
        match Tab::ALL.into_iter().find(|tab| Some(tab.name()) == fragment) {
            Some(tab) => self.open(tab),
            None => self.remix(address),
        }
    }

    fn warn_of_storage(&mut self) {
        if self.notice.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            self.notice = Some(studio::UNSAVED.into());
        }
    }

    fn cue_preview(&mut self) {
        let cue = match self.tab {
            // A level that started afresh with each pixel of a drag would only flicker.
            Tab::Courses if self.history.is_in_gesture() => return,
            Tab::Courses => self.course_cue(),
            _ => Some(self.spotlight.clone()),
        };
        if let Some(cue) = cue.filter(|cue| self.has_preview && self.cued.as_ref() != Some(cue)) {
            self.cued = Some(cue.clone());
            self.cause(Effect::Cue(cue));
        }
    }
}
