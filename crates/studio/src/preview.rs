//! What the game beside the controls has been given, and what it needs next.

use wingbeat_draft::{Draft, ErrorKind, Job, JobError};
use wingbeat_shell::event::Cue;

#[derive(Default)]
pub struct Preview {
    pub is_ready: bool,
    /// Whether it has the whole of a small screen.
    pub is_enlarged: bool,
    /// What it was last told to show.
    pub cued: Option<Cue>,
    /// The draft that it has, or is about to have.
    pub draft: Option<Draft>,
    /// What it does without.
    pub left_out: Vec<JobError>,
}

impl Preview {
    /// A new Journey starts the game afresh, so it can be told to keep the one that it has.
    pub fn next_job(&mut self, draft: &Draft, keeps_journey: bool) -> Option<Job> {
        let mut draft = Draft { id: String::new(), ..draft.clone() };
        // The game has the line to itself first, unless it would start with the wrong theme.
        if !self.is_ready && draft == Draft::default() {
            return None;
        }
        match &self.draft {
            Some(shown) if keeps_journey => draft.courses.clone_from(&shown.courses),
            _ => draft.courses.retain(|course| course.is_in_journey),
        }
        let before = self.draft.replace(draft.clone());
        (before.as_ref() != Some(&draft)).then(|| Job::BuildPreview(draft.into()))
    }

    /// Returns the cue if the game has yet to be told of it.
    pub fn cue(&mut self, cue: Cue) -> Option<Cue> {
        (self.is_ready && self.cued.replace(cue.clone()).as_ref() != Some(&cue)).then_some(cue)
    }

    pub fn lacks(&self, kind: ErrorKind) -> bool {
        self.left_out.iter().any(|error| error.kind == kind)
    }
}
