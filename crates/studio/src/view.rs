//! All that the page shows.

use crate::art::ArtView;
use crate::course::CourseView;
use crate::event::Tab;
use crate::game::GameView;
use crate::look::LookView;
use crate::notices::Notice;
use crate::sounds::SoundsView;
use crate::studio::Studio;
use wingbeat_client::Text;
use wingbeat_client::words::studio_names;
use wingbeat_draft::ZipKind;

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
    /// Whether the site, and the theme, are being packed.
    Download([bool; 2]),
}

/// A picture or a sound, among the others.
pub struct Tile {
    /// Its key in a theme.
    pub key: &'static str,
    pub is_chosen: bool,
    /// Whether the draft has a file for it.
    pub is_own: bool,
}

impl Studio {
    pub fn view(&self) -> View {
        View {
            language: self.language,
            tab: self.tab,
            panel: match self.tab {
                Tab::Art => Panel::Art(self.art_view()),
                Tab::Look => Panel::Look(self.look_view()),
                Tab::Game => Panel::Game(self.game_view()),
                Tab::Sounds => Panel::Sounds(self.sounds_view()),
                Tab::Courses => Panel::Course(self.course_view().into()),
                Tab::Download => Panel::Download(
                    [ZipKind::Site, ZipKind::Theme].map(|it| self.jobs.is_packing(it)),
                ),
            },
            notice: self.top_notice(),
            is_enlarged: self.is_enlarged,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            is_busy: self.jobs.is_busy(),
        }
    }
}

/// What people call the picture, sound, piece or sky with this key.
pub fn name_of(key: &str) -> Text {
    let wanted = format!("studio_names.{}", key.replace('-', "_"));
    let found = studio_names::ALL.iter().find(|word| word.name() == wanted);
    found.map_or_else(|| Text::Plain(key.into()), |&word| word.into())
}
