//! The sounds that there are, and the one table of their volumes.

/// Something that the game can play, and that a theme can replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Flap,
    Point,
    Hit,
    Fall,
    Swoosh,
    Medal,
    GameOver,
    Music,
}

impl Sound {
    /// Effects first: the order in which a player needs them.
    pub const ALL: [Sound; 8] = [
        Sound::Flap,
        Sound::Point,
        Sound::Hit,
        Sound::Fall,
        Sound::Swoosh,
        Sound::Medal,
        Sound::GameOver,
        Sound::Music,
    ];

    /// The sound's key in a theme and in the page's configuration.
    pub fn name(self) -> &'static str {
        match self {
            Sound::Flap => "flap",
            Sound::Point => "point",
            Sound::Hit => "hit",
            Sound::Fall => "fall",
            Sound::Swoosh => "swoosh",
            Sound::Medal => "medal",
            Sound::GameOver => "game_over",
            Sound::Music => "music",
        }
    }

    /// The volume, from 0 to 1, where a theme gives none.
    pub fn default_volume(self) -> f32 {
        match self {
            Sound::Flap => 0.55,
            Sound::Point => 0.5,
            Sound::Hit => 0.7,
            Sound::Fall => 0.22,
            Sound::Swoosh => 0.3,
            Sound::Medal => 0.6,
            Sound::GameOver => 0.5,
            Sound::Music => 0.25,
        }
    }
}
