//! What the page is asked to do.

use wingbeat_draft::Job;
use wingbeat_shell::event::Cue;
use wingbeat_shell::text::Text;

#[derive(Debug, PartialEq)]
pub enum Effect {
    Work(JobRequest),
    /// Keeps the last job's output, as the theme for the preview.
    KeepPreviewTheme,
    /// Gives the preview that theme, or says that there is none.
    UpdatePreview,
    Cue(Cue),
    FocusPreview,
    /// Plays the last job's output.
    Play,
    StopSound,
    /// Downloads the last job's output, under this name.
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
    /// The number of the file that comes with it.
    pub file: Option<usize>,
    /// The ids of the files that the draft has, or that Undo can bring back.
    pub needs: Vec<String>,
    /// Whether stored files that have long been unused may go.
    pub may_delete: bool,
}
