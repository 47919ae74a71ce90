//! What the workshop is asked to do, one job at a time, and what becomes of its answers.

use crate::event::{Effect, IncomingFile, JobRequest, Tab};
use crate::notices::Notice;
use crate::studio::Studio;
use std::collections::VecDeque;
use wingbeat_client::words::studio;
use wingbeat_draft::{Draft, DraftCourse, ErrorKind, Job, JobError, Outcome, ZipKind};

/// No theme may be larger, and a phone shouldn't try to read a film.
const MOST_MEBIBYTES: u32 = 64;

#[derive(Default)]
pub struct JobQueue {
    /// What the maker has asked for, each with the number of its file. These go first.
    waiting: VecDeque<(Job, Option<usize>)>,
    in_hand: Option<Job>,
    /// The draft that the preview has, or is about to have.
    dressed: Option<Draft>,
    /// What the preview does without.
    pub left_out: Option<JobError>,
    /// Whether the files that only an earlier visit's Undo wanted are yet to be thrown away.
    may_sweep: bool,
    has_failed: bool,
}

impl JobQueue {
    pub fn new(may_sweep: bool) -> JobQueue {
        JobQueue { may_sweep, ..JobQueue::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.in_hand.is_some()
    }

    pub fn is_packing(&self, kind: ZipKind) -> bool {
        let mut jobs = self.in_hand.iter().chain(self.waiting.iter().map(|(job, _)| job));
        jobs.any(|job| matches!(job, Job::Pack(_, other) if *other == kind))
    }
}

impl Studio {
    /// Its kind decides what it is for, so that it can be dropped anywhere.
    pub(crate) fn receive(
        &mut self,
        IncomingFile { number, name, media_type, bytes }: IncomingFile,
    ) {
        if bytes > u64::from(MOST_MEBIBYTES) << 20 {
            self.notice =
                Some(studio::TOO_LARGE.with("name", name).with("most", MOST_MEBIBYTES).into());
            return;
        }
        let is_named = |ending| name.to_lowercase().contains(ending);
        let job = match (media_type.split('/').next(), self.tab) {
            (Some("image"), _) => Job::TakePicture(name, self.art.slot.name.into()),
            _ if is_named(".zip") || is_named(".toml") => Job::Open(name),
            (Some("audio"), _) | (_, Tab::Sounds) => {
                Job::TakeSound(name, self.sounds.sound.name().into())
            }
            (_, Tab::Courses | Tab::Download) => Job::Open(name),
            _ => Job::TakePicture(name, self.art.slot.name.into()),
        };
        self.ask(job, Some(number));
    }

    pub(crate) fn ask(&mut self, job: Job, file: Option<usize>) {
        if !matches!(job, Job::Pack(_, kind) if self.jobs.is_packing(kind)) {
            self.notice.take_if(|_| file.is_some() || matches!(job, Job::Pack(..)));
            self.jobs.has_failed = false;
            self.jobs.waiting.push_back((job, file));
        }
    }

    pub(crate) fn send_next_job(&mut self) {
        if self.jobs.is_busy() || self.jobs.has_failed {
            return;
        }
        let asked = self.jobs.waiting.pop_front();
        let next = asked.or_else(|| Some((self.dress_job().or_else(|| self.check_job())?, None)));
        let Some((mut job, file)) = next else { return };
        // A picture that was chosen just before the tap belongs in the zip.
        if let Job::Pack(draft, _) = &mut job {
            **draft = self.draft().clone();
        }
        let needs = self.draft().files().map(|file| file.id.clone()).collect();
        let sweeps = std::mem::take(&mut self.jobs.may_sweep);
        self.jobs.in_hand = Some(job.clone());
        self.cause(Effect::Work(JobRequest { job, file, needs, sweeps }));
    }

    pub(crate) fn take_result(&mut self, result: Result<Outcome, JobError>) {
        let Some(job) = self.jobs.in_hand.take() else { return };
        match (job, result) {
            (Job::TakePicture(_, slot), Ok(Outcome::Picture(art))) => self.take_picture(slot, art),
            (Job::TakeSound(_, sound), Ok(Outcome::Sound(file))) => self.take_sound(sound, file),
            (Job::Open(name), Ok(Outcome::Theme(draft))) => {
                self.replace_draft(*draft);
                self.cause(Effect::Toast(studio::OPENED.with("name", name)));
            }
            (_, Ok(Outcome::Course(course))) => self.add_course(course),
            (_, Ok(Outcome::Preview(left_out))) => {
                let before = std::mem::replace(&mut self.jobs.left_out, left_out.clone());
                let mended = before.filter(|it| Some(it) != left_out.as_ref()).map(Notice::from);
                self.notice.take_if(|notice| Some(&*notice) == mended.as_ref());
                self.cause(Effect::KeepPreviewTheme);
                self.cause(Effect::UpdatePreview);
            }
            (Job::BuildPreview(_), Err(error)) => self.jobs.left_out = Some(error),
            (Job::Check(blueprint), Ok(Outcome::Checked(report))) => {
                self.take_report(blueprint, report)
            }
            (Job::Pack(draft, kind), Ok(_)) => {
                let name = file_name(
                    &draft.title,
                    if kind == ZipKind::Site { "site.zip" } else { "theme.zip" },
                );
                self.cause(Effect::Toast(studio::SAVED.with("name", name.clone())));
                self.cause(Effect::SaveOutput(name));
            }
            (Job::Hear(name, _), Ok(_)) => self.play(&name),
            (_, Ok(_)) => {}
            (_, Err(error)) => {
                self.sounds.is_playing = false;
                self.notice = Some(error.into());
            }
        }
    }

    pub(crate) fn lose_workshop(&mut self, has_failed: bool) {
        self.jobs = JobQueue { has_failed, ..JobQueue::default() };
        self.editor.forget_check();
        self.sounds.is_playing = false;
    }

    /// The most pressing one. A bad link is told of beside its field.
    pub(crate) fn top_notice(&self) -> Option<Notice> {
        let failure = Notice { offers_retry: true, ..studio::NO_WORKSHOP.into() };
        let left_out = self.jobs.left_out.clone().filter(|it| it.kind != ErrorKind::Link);
        self.jobs
            .has_failed
            .then_some(failure)
            .or(self.notice.clone())
            .or(left_out.map(Notice::from))
    }

    pub(crate) fn dismiss(&mut self) {
        if !std::mem::take(&mut self.jobs.has_failed) {
            self.notice = None;
            self.jobs.left_out.take_if(|it| it.kind != ErrorKind::Link);
        }
    }

    fn dress_job(&mut self) -> Option<Job> {
        let mut draft = self.draft().clone();
        // The preview has the line to itself first, unless it would come in the wrong clothes.
        if !self.has_preview && draft == Draft::default() {
            return None;
        }
        draft.courses = match &self.jobs.dressed {
            // A new Journey starts the preview afresh, which must not happen under a trial.
            Some(dressed) if self.tab == Tab::Courses => dressed.courses.clone(),
            _ => draft.courses.into_iter().filter(|it: &DraftCourse| it.is_in_journey).collect(),
        };
        let before = self.jobs.dressed.replace(draft.clone());
        (before.as_ref() != Some(&draft)).then(|| Job::BuildPreview(draft.into()))
    }
}

/// A name that any system takes, such as `bakery-dash-site.zip`.
pub fn file_name(title: &str, ending: &str) -> String {
    let title = title.to_lowercase();
    let words =
        Vec::from_iter(title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()));
    format!("{}-{ending}", if words.is_empty() { "wingbeat".into() } else { words.join("-") })
}
