//! The studio's tabs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Art,
    Look,
    Game,
    Sounds,
    Courses,
    Download,
}

/// A picture or a sound, among the others on its tab.
pub struct Tile {
    /// Its key in a theme.
    pub key: &'static str,
    pub is_chosen: bool,
    /// Whether the draft has a file for it.
    pub is_own: bool,
}

impl Tab {
    pub const ALL: [Tab; 6] =
        [Tab::Art, Tab::Look, Tab::Game, Tab::Sounds, Tab::Courses, Tab::Download];

    /// In the page, and in its address.
    pub fn name(self) -> &'static str {
        ["art", "look", "game", "sounds", "courses", "download"][self as usize]
    }
}
