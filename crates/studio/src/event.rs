//! What goes into the studio.

use crate::art::ArtAction;
use crate::course::CourseAction;
use crate::game::GameAction;
use crate::incoming::IncomingFile;
use crate::look::LookAction;
use crate::sounds::SoundAction;
use crate::tab::Tab;
use wingbeat_draft::{JobError, Outcome, ZipKind};

pub enum Event {
    Act(Action),
    /// Files have been chosen, dropped or pasted.
    Received(Vec<IncomingFile>),
    /// The running job is done. The flag says whether the draft's files will survive a reload.
    Worked(Result<Outcome, JobError>, bool),
    /// The workshop didn't arrive, or has crashed.
    WorkshopFailed,
    /// The page is out of sight, and may be reloaded or discarded.
    Hidden,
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
