//! All that the page shows.

use crate::art::ArtView;
use crate::course::CourseView;
use crate::game::{self, GameView};
use crate::look::{self, LookView};
use crate::notices::{Notice, is_shown_beside_field};
use crate::sounds::SoundsView;
use crate::studio::Studio;
use crate::tab::Tab;
use wingbeat_draft::{ErrorKind, ZipKind};
use wingbeat_shell::words::studio;

pub struct View {
    /// Its place among the site's languages.
    pub language: usize,
    pub tab: Tab,
    pub panel: Panel,
    pub notice: Option<Notice>,
    /// Whether the preview has the whole of a small screen.
    pub is_enlarged: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether the workshop has a job.
    pub is_busy: bool,
}

/// The open tab.
pub enum Panel {
    Art(ArtView),
    Look(LookView),
    Game(GameView),
    Sounds(SoundsView),
    Course(Box<CourseView>),
    Download(DownloadView),
}

pub struct DownloadView {
    /// The game's own, as it was typed.
    pub address: String,
    pub has_bad_address: bool,
    pub is_packing_site: bool,
    pub is_packing_theme: bool,
}

impl Studio {
    pub(crate) fn to_view(&self) -> View {
        let draft = self.draft();
        View {
            language: self.language,
            tab: self.tab,
            panel: match self.tab {
                Tab::Art => Panel::Art(self.art.view(draft)),
                Tab::Look => Panel::Look(look::view(draft)),
                Tab::Game => Panel::Game(game::view(draft, self.preview.lacks(ErrorKind::Link))),
                Tab::Sounds => Panel::Sounds(self.sounds.view(draft)),
                Tab::Courses => Panel::Course(self.editor.view(draft).into()),
                Tab::Download => Panel::Download(DownloadView {
                    address: draft.address.clone(),
                    has_bad_address: self.preview.lacks(ErrorKind::Address),
                    is_packing_site: self.jobs.is_packing(ZipKind::Site),
                    is_packing_theme: self.jobs.is_packing(ZipKind::Theme),
                }),
            },
            notice: self.most_pressing_notice(),
            is_enlarged: self.preview.is_enlarged,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            is_busy: self.jobs.is_busy(),
        }
    }

    fn most_pressing_notice(&self) -> Option<Notice> {
        if self.jobs.has_failed {
            return Some(Notice { offers_retry: true, ..studio::NO_WORKSHOP.into() });
        }
        let left_out = self.preview.left_out.iter().find(|error| !is_shown_beside_field(error));
        self.notices.first().cloned().or(left_out.cloned().map(Notice::from))
    }
}
