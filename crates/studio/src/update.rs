//! Where each event goes, and what follows from the draft afterwards.

use crate::art::ArtAction;
use crate::course::{self, CourseAction};
use crate::effect::{Effect, JobRequest};
use crate::event::{Action, Event};
use crate::history::History;
use crate::import::replace_draft;
use crate::incoming::{self, IncomingFile, Target};
use crate::notices::is_shown_beside_field;
use crate::studio::Studio;
use crate::tab::Tab;
use crate::view::View;
use crate::{game, look};
use wingbeat_draft::{Draft, Job};
use wingbeat_shell::app::App;
use wingbeat_shell::playfield::DOUBLE_TAP;
use wingbeat_shell::time::Now;
use wingbeat_shell::words::{share, studio, studio_course};

impl App for Studio {
    type Event = Event;
    type Effect = Effect;
    type View = View;

    fn update(&mut self, event: Event, Now { page: now, .. }: Now) -> Vec<Effect> {
        let (before, course) = (self.draft().clone(), self.editor.course_id());
        self.history.refresh();
        self.editor.follow_outside_change(&before, self.history.draft());
        self.keep_a_course_open();
        self.handle(event, now);
        self.keep_a_course_open();
        if self.editor.course_id() != course {
            self.history.set_last_course(self.editor.course_id());
        }
        if self.history.take_error().is_some() {
            self.warn_of_storage();
        }
        self.cue_preview();
        self.send_next_job();
        std::mem::take(&mut self.effects)
    }

    fn view(&self) -> View {
        self.to_view()
    }
}

impl Studio {
    fn handle(&mut self, event: Event, now: f64) {
        match event {
            Event::Act(_) if now < self.deaf_until => {}
            Event::Act(action) => {
                if matches!(
                    action,
                    Action::Shrink
                        | Action::StartAgain
                        | Action::Course(
                            CourseAction::New | CourseAction::Surprise | CourseAction::Delete
                        )
                ) {
                    self.deaf_until = now + DOUBLE_TAP;
                }
                self.act(action);
            }
            Event::Received(files) => self.receive(files),
            Event::Worked(result, is_stored) => {
                self.take_result(result);
                if !is_stored {
                    self.warn_of_storage();
                }
            }
            Event::WorkshopFailed => self.lose_workshop(true),
            Event::Hidden => self.history.to_saved_tab(self.selection()).write(&*self.session),
            Event::Returned => self.lose_workshop(false),
            Event::PreviewReady => {
                (self.preview.is_ready, self.preview.cued) = (true, None);
                self.cause(Effect::UpdatePreview);
            }
            Event::Finished(code) => {
                if course::record_finish(&code, &mut self.history) {
                    self.cause(Effect::Toast(studio_course::PROVEN.into()));
                }
            }
            Event::SoundEnded => self.sounds.is_playing = false,
            Event::Copied(true) => self.cause(Effect::Toast(share::COPIED.into())),
            Event::Copied(false) => {
                self.cause(Effect::SelectLink);
                self.cause(Effect::Toast(share::SELECT.into()));
            }
            Event::StorageChanged => self.history.store_again_if_wiped(),
            Event::Addressed(address) => self.follow(&address),
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Open(tab) => self.open(tab),
            Action::Undo => self.step(History::undo),
            Action::Redo => self.step(History::redo),
            Action::Release => self.history.release(),
            Action::Abandon => self.history.abandon(),
            Action::Dismiss => self.dismiss(),
            Action::Enlarge => self.enlarge(),
            Action::Shrink if self.preview.is_enlarged => {
                self.open(self.tab);
                self.cause(Effect::GoBack);
            }
            Action::Download(kind) if !self.jobs.is_packing(kind) => {
                self.notices.clear();
                self.jobs.push(Job::Pack(Box::default(), kind), None);
            }
            Action::StartAgain => {
                self.history.edit(|draft| replace_draft(draft, Draft::default()));
                self.cause(Effect::Toast(studio::STARTED_AGAIN.into()));
            }
            Action::Art(action) => {
                let is_choice = matches!(action, ArtAction::Choose(_));
                self.art.act(action, &mut self.history);
                if is_choice {
                    self.preview_screen = self.art.preview_screen();
                }
            }
            Action::Look(action) => look::act(action, &mut self.history),
            Action::Game(action) => self.preview_screen = game::act(action, &mut self.history),
            Action::Sound(action) => {
                self.cause(Effect::StopSound);
                if let Some(job) = self.sounds.act(action, &mut self.history) {
                    self.jobs.push(job, None);
                }
            }
            Action::Course(action) if self.tab == Tab::Courses => {
                let outcome = self.editor.act(action, &mut self.history);
                self.carry_out(outcome);
            }
            // A second tap, or a slider that has outlived its tab by one event.
            Action::Shrink | Action::Download(_) | Action::Course(_) => {}
        }
    }

    fn step(&mut self, undo_or_redo: fn(&mut History)) {
        let before = self.draft().clone();
        undo_or_redo(&mut self.history);
        self.editor.follow_undo(&before, self.history.draft());
    }

    fn receive(&mut self, files: Vec<IncomingFile>) {
        let (slot, sound) = (self.art.slot.name, self.sounds.sound.name());
        let plan =
            incoming::plan(files, Target { draft: self.draft(), tab: self.tab, slot, sound });
        self.notices = plan.refusals;
        plan.jobs.into_iter().for_each(|(job, file)| self.jobs.push(job, Some(file)));
    }

    fn follow(&mut self, address: &str) {
        let fragment = address.split_once('#').map(|(_, fragment)| fragment);
        match Tab::ALL.into_iter().find(|tab| Some(tab.name()) == fragment) {
            Some(tab) => self.open(tab),
            None => {
                let outcome = self.editor.remix(address, &mut self.history);
                self.carry_out(outcome);
            }
        }
    }

    fn dismiss(&mut self) {
        if self.jobs.has_failed {
            self.jobs.has_failed = false;
        } else if self.notices.is_empty() {
            self.preview.left_out.retain(is_shown_beside_field);
        } else {
            let notice = self.notices.remove(0);
            self.preview
                .left_out
                .retain(|it| is_shown_beside_field(it) || notice != it.clone().into());
        }
    }

    fn lose_workshop(&mut self, has_failed: bool) {
        self.jobs.interrupt(has_failed);
        self.preview.draft = None;
        self.sounds.is_playing = false;
    }

    fn keep_a_course_open(&mut self) {
        if self.tab == Tab::Courses {
            self.editor.keep_a_course_open(&mut self.history);
        }
    }

    fn cue_preview(&mut self) {
        let cue = match self.tab {
            // A level that started afresh with each pixel of a drag would only flicker.
            Tab::Courses if self.history.is_in_gesture() => None,
            Tab::Courses => self.editor.cue(self.draft()),
            _ => Some(self.preview_screen.clone()),
        };
        self.effects.extend(cue.and_then(|cue| self.preview.cue(cue)).map(Effect::Cue));
    }

    /// The maker's own requests go first. No zip or preview is made while a par is stale.
    fn send_next_job(&mut self) {
        if self.jobs.is_busy() || self.jobs.has_failed {
            return;
        }
        let (draft, is_editing) = (self.history.draft(), self.tab == Tab::Courses);
        let par_job = course::stale_par_job(draft);
        let next = self.jobs.pop(par_job.is_none()).or_else(|| {
            let job = par_job.or_else(|| self.preview.next_job(draft, is_editing));
            Some(job.or_else(|| is_editing.then(|| self.editor.next_job(draft))?)?.into())
        });
        let Some(mut next) = next else { return };
        // A picture that was chosen just before the tap belongs in the zip.
        if let Job::Pack(packed, _) = &mut next.job {
            **packed = draft.clone();
        }
        self.jobs.start(next.clone());
        let (needs, may_delete) = (self.history.file_ids(), self.may_delete_files);
        self.cause(Effect::Work(JobRequest { job: next.job, file: next.file, needs, may_delete }));
    }
}
