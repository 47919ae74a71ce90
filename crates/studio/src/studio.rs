//! The model's state. `update` takes its events, and `results` the workshop's answers.

use crate::art::ArtTab;
use crate::course::{CourseEditor, CourseOutcome};
use crate::effect::Effect;
use crate::history::History;
use crate::jobs::JobQueue;
use crate::notices::Notice;
use crate::preview::Preview;
use crate::saved::{SavedTab, Selection};
use crate::sounds::SoundsTab;
use crate::tab::Tab;
use wingbeat_draft::Draft;
use wingbeat_shell::event::Cue;
use wingbeat_shell::playfield::Launch;
use wingbeat_shell::storage::{Storage, StorageError};
use wingbeat_shell::words::studio;

pub struct Studio {
    pub(crate) language: usize,
    pub(crate) history: History,
    pub(crate) session: Box<dyn Storage>,
    pub(crate) tab: Tab,
    pub(crate) art: ArtTab,
    pub(crate) sounds: SoundsTab,
    pub(crate) editor: CourseEditor,
    pub(crate) jobs: JobQueue,
    pub(crate) preview: Preview,
    /// The screen of the game that shows what was last touched.
    pub(crate) preview_screen: Cue,
    /// They show one at a time, from the first.
    pub(crate) notices: Vec<Notice>,
    /// No action counts before this.
    pub(crate) deaf_until: f64,
    /// The files of a draft that can't be read may yet be wanted.
    pub(crate) may_delete_files: bool,
    /// The maker is told only once that the draft can't be saved.
    has_warned: bool,
    pub(crate) effects: Vec<Effect>,
}

impl Studio {
    /// `session` is this tab's own storage, and a course's link leads to `game_address`. The first
    /// event should be `Addressed`.
    pub fn new(launch: Launch, session: Box<dyn Storage>, game_address: String) -> Studio {
        let (language, saved) = (launch.language(), SavedTab::read(&*session));
        let selection = saved.as_ref().map(|saved| saved.selection.clone());
        let mut history = History::open(launch.storage, launch.random, saved);
        let Selection { course, slot, sound } = selection
            .unwrap_or_else(|| Selection { course: history.last_course(), ..Selection::default() });
        let trouble = history.take_error();
        let warning =
            |it| if it == StorageError::Full { studio::UNSAVED } else { studio::UNREAD }.into();
        Studio {
            language,
            history,
            session,
            tab: Tab::Art,
            art: ArtTab::new(&slot),
            sounds: SoundsTab::new(&sound),
            editor: CourseEditor::new(course, game_address),
            jobs: JobQueue::default(),
            preview: Preview::default(),
            preview_screen: Cue::Title,
            notices: trouble.map(warning).into_iter().collect(),
            deaf_until: 0.0,
            may_delete_files: trouble.is_none(),
            has_warned: trouble.is_some(),
            effects: Vec::new(),
        }
    }

    pub fn draft(&self) -> &Draft {
        self.history.draft()
    }

    pub(crate) fn selection(&self) -> Selection {
        let (slot, sound) = (self.art.slot.name.into(), self.sounds.sound.name().into());
        Selection { course: self.editor.course_id(), slot, sound }
    }

    pub(crate) fn cause(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn open(&mut self, tab: Tab) {
        self.history.release();
        self.sounds.is_playing = false;
        self.cause(Effect::StopSound);
        self.editor.stop_trial();
        self.preview_screen = if tab == Tab::Art { self.art.preview_screen() } else { Cue::Title };
        (self.tab, self.preview.is_enlarged) = (tab, false);
        self.cause(Effect::ReplaceFragment(tab.name()));
    }

    pub(crate) fn enlarge(&mut self) {
        if !std::mem::replace(&mut self.preview.is_enlarged, true) {
            self.cause(Effect::PushAddress);
        }
        self.cause(Effect::FocusPreview);
    }

    pub(crate) fn carry_out(&mut self, outcome: CourseOutcome) {
        match outcome {
            CourseOutcome::Done => {}
            CourseOutcome::Opened => self.open(Tab::Courses),
            CourseOutcome::TrialStarted => {
                self.preview.cued = None;
                self.enlarge();
            }
            CourseOutcome::Effect(effect) => self.cause(effect),
            CourseOutcome::Refused(text) => self.notify(text.into()),
        }
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub(crate) fn warn_of_storage(&mut self) {
        if !std::mem::replace(&mut self.has_warned, true) {
            self.notices.insert(0, studio::UNSAVED.into());
        }
    }
}
