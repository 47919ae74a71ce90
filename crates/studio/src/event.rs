//! What goes into the studio, and what comes out.

use crate::art::ArtAction;
use crate::course::CourseAction;
use crate::game::GameAction;
use crate::look::LookAction;
use crate::sounds::SoundAction;
use wingbeat_client::{Cue, Text};
use wingbeat_draft::{Job, JobError, Outcome, ZipKind};

pub enum Event {
    Act(Action),
    /// A file has been chosen, dropped or pasted.
    Received(IncomingFile),
    /// The job in hand is done. The flag says whether the draft's files will survive a reload.
    Worked(Result<Outcome, JobError>, bool),
    /// The workshop didn't arrive, or has crashed.
    WorkshopFailed,
    /// The page was left, which ended the workshop, and has been gone back to.
    Returned,
    /// The preview has loaded, maybe not for the first time.
    PreviewReady,
    /// With the code of the run that has finished a level in the preview.
    Finished(String),
    SoundEnded,
    /// Whether the clipboard took the link.
    Copied(bool),
    /// Another tab has stored something.
    StorageChanged,
    /// With the page's address, which is new or has been gone back to.
    Addressed(String),
}

#[derive(Clone, Debug)]
pub enum Action {
    Open(Tab),
    Undo,
    Redo,
    /// A drag, a slide or a spell of typing is over. Undo takes each back as a whole.
    Release,
    /// A finger on a slider has turned out to be scrolling, and what it set is taken back.
    Abandon,
    /// Puts the notice away, and tries the workshop again if that was its subject.
    Dismiss,
    /// Gives the preview the whole of a small screen, until [`Action::Shrink`] or Back.
    Enlarge,
    Shrink,
    Download(ZipKind),
    StartAgain,
    Art(ArtAction),
    Look(LookAction),
    Game(GameAction),
    Sound(SoundAction),
    Course(CourseAction),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Art,
    Look,
    Game,
    Sounds,
    Courses,
    Download,
}

/// A file, whose bytes stay with the page.
pub struct IncomingFile {
    /// What the page knows it by.
    pub number: usize,
    pub name: String,
    /// As the browser guesses it from the name, such as `audio/ogg`.
    pub media_type: String,
    pub bytes: u64,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Work(JobRequest),
    /// Keeps what the last job handed out, as the outfit of the draft.
    KeepPreviewTheme,
    /// Gives the preview that outfit, or says that there is none.
    UpdatePreview,
    Cue(Cue),
    FocusPreview,
    /// Plays what the last job handed out.
    Play,
    StopSound,
    /// Downloads what the last job handed out, under this name.
    SaveOutput(String),
    /// With its name and its content.
    SaveText(String, String),
    Copy(String),
    SelectLink,
    Toast(Text),
    /// With what follows the `#`.
    ReplaceFragment(&'static str),
    /// Makes a second entry for this address in the browser's history.
    PushAddress,
    GoBack,
}

/// A job, and what the workshop needs for it.
#[derive(Debug, PartialEq)]
pub struct JobRequest {
    pub job: Job,
    /// The number of an [`IncomingFile`].
    pub file: Option<usize>,
    /// The ids of the draft's files.
    pub needs: Vec<String>,
    /// Whether all other stored files may go.
    pub sweeps: bool,
}

impl Tab {
    pub const ALL: [Tab; 6] =
        [Tab::Art, Tab::Look, Tab::Game, Tab::Sounds, Tab::Courses, Tab::Download];

    /// In the page, and in its address.
    pub fn name(self) -> &'static str {
        ["art", "look", "game", "sounds", "courses", "download"][self as usize]
    }
}
