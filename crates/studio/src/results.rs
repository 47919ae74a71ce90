//! What becomes of the workshop's answers.

use crate::effect::Effect;
use crate::import::replace_draft;
use crate::names::{file_name, name_of};
use crate::notices::Notice;
use crate::studio::Studio;
use crate::tab::Tab;
use wingbeat_draft::{Art, Draft, Job, JobError, Outcome, Upload, ZipKind};
use wingbeat_shell::words::studio;

impl Studio {
    pub(crate) fn take_result(&mut self, result: Result<Outcome, JobError>) {
        let Some(job) = self.jobs.finish() else { return };
        match (job, result) {
            (Job::TakePicture(_, slot), Ok(Outcome::Picture(art))) => self.take_picture(slot, art),
            (Job::TakeSound(_, sound), Ok(Outcome::Sound(file))) => self.take_sound(sound, file),
            (Job::Open(name), Ok(Outcome::Theme(draft))) => self.take_theme(name, *draft),
            (_, Ok(Outcome::Course(course))) => {
                let outcome = self.editor.import(course, &mut self.history);
                self.carry_out(outcome);
            }
            (_, Ok(Outcome::Preview(left_out))) => self.take_preview(left_out),
            (Job::BuildPreview(_), Err(error)) => self.preview.left_out = vec![error],
            (Job::Check(flight), Ok(Outcome::Checked(report))) => {
                self.editor.autopilot.take_report(flight, report, &mut self.history);
            }
            (Job::CountFewestFlaps(flight), Ok(Outcome::FewestFlaps(flaps))) => {
                self.editor.autopilot.take_fewest_flaps(flight, flaps);
            }
            (Job::Pack(draft, kind), Ok(Outcome::Packed(left_out))) => {
                let ending = if kind == ZipKind::Site { "site.zip" } else { "theme.zip" };
                let name = file_name(&draft.title, ending);
                self.cause(Effect::Toast(studio::SAVED.with("name", name.clone())));
                self.cause(Effect::SaveOutput(name));
                left_out.into_iter().for_each(|error| self.notify(error.into()));
            }
            (Job::Hear(name, _), Ok(_)) if self.sounds.is_waiting_for(&name) => {
                self.cause(Effect::Play)
            }
            (_, Ok(_)) => {}
            (_, Err(error)) => {
                self.sounds.is_playing = false;
                self.notify(error.into());
            }
        }
    }

    fn take_picture(&mut self, slot: String, art: Art) {
        if self.art.slot.name != slot {
            self.tell_where(&art.file, &slot);
        } else if self.tab != Tab::Art {
            self.open(Tab::Art);
        }
        self.history.edit(|draft| drop(draft.art.insert(slot, art)));
    }

    fn take_sound(&mut self, sound: String, file: Upload) {
        self.history.edit(|draft| drop(draft.sounds.insert(sound.clone(), vec![file.clone()])));
        if self.sounds.sound.name() == sound {
            self.open(Tab::Sounds);
            let job = self.sounds.hear(self.history.draft());
            self.jobs.push(job, None);
        } else {
            self.tell_where(&file, &sound);
        }
    }

    fn tell_where(&mut self, file: &Upload, key: &str) {
        let text = studio::PLACED.with("name", file.name.clone()).with("place", name_of(key));
        self.cause(Effect::Toast(text));
    }

    fn take_theme(&mut self, name: String, theme: Draft) {
        let text = if theme.id.is_empty() { studio::OPENED_AS_NEW } else { studio::OPENED };
        let before = self.draft().clone();
        self.history.edit(|draft| replace_draft(draft, theme));
        self.editor.follow_outside_change(&before, self.history.draft());
        self.cause(Effect::Toast(text.with("name", name)));
    }

    fn take_preview(&mut self, left_out: Vec<JobError>) {
        let before = std::mem::replace(&mut self.preview.left_out, left_out);
        let mended = before.into_iter().filter(|error| !self.preview.left_out.contains(error));
        let mended = Vec::from_iter(mended.map(Notice::from));
        self.notices.retain(|notice| !mended.contains(notice));
        self.cause(Effect::KeepPreviewTheme);
        self.cause(Effect::UpdatePreview);
    }
}
