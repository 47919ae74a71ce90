//! The workshop's jobs, of which it does one at a time.

use std::collections::VecDeque;
use wingbeat_draft::{Job, ZipKind};

#[derive(Default)]
pub struct JobQueue {
    /// What the maker has asked for.
    waiting: VecDeque<QueuedJob>,
    running: Option<QueuedJob>,
    /// Whether the workshop is down until the maker tries again.
    pub has_failed: bool,
}

#[derive(Clone)]
pub struct QueuedJob {
    pub job: Job,
    /// The number of the file that comes with it.
    pub file: Option<usize>,
    is_retry: bool,
}

impl From<Job> for QueuedJob {
    fn from(job: Job) -> QueuedJob {
        QueuedJob { job, file: None, is_retry: false }
    }
}

impl JobQueue {
    pub fn push(&mut self, job: Job, file: Option<usize>) {
        self.has_failed = false;
        self.waiting.push_back(QueuedJob { file, ..job.into() });
    }

    /// The job that has waited longest, unless it packs a zip and that must wait.
    pub fn pop(&mut self, may_pack: bool) -> Option<QueuedJob> {
        self.waiting.pop_front_if(|next| may_pack || !matches!(next.job, Job::Pack(..)))
    }

    pub fn start(&mut self, job: QueuedJob) {
        self.running = Some(job);
    }

    pub fn finish(&mut self) -> Option<Job> {
        self.running.take().map(|running| running.job)
    }

    /// The maker's files wait for the next workshop. One that may have brought it down is tried
    /// only once more.
    pub fn interrupt(&mut self, has_failed: bool) {
        if let Some(running) = self.running.take().filter(|it| !(has_failed && it.is_retry)) {
            self.waiting.push_front(QueuedJob { is_retry: has_failed, ..running });
        }
        self.waiting.retain(|waiting| waiting.file.is_some());
        self.has_failed = has_failed;
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_packing(&self, kind: ZipKind) -> bool {
        let mut jobs = self.running.iter().chain(&self.waiting);
        jobs.any(|queued| matches!(queued.job, Job::Pack(_, other) if other == kind))
    }
}
