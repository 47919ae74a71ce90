//! What has gone wrong. It stays on the page until it is put away, or mended.

use wingbeat_draft::{ErrorKind, JobError};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::words::studio;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: Text,
    /// The exact cause, in English.
    pub detail: String,
    /// Whether putting it away tries again.
    pub offers_retry: bool,
}

/// Half of an address is no reason for a notice while it is being typed.
pub fn is_shown_beside_field(error: &JobError) -> bool {
    matches!(error.kind, ErrorKind::Link | ErrorKind::Address)
}

impl From<Text> for Notice {
    fn from(text: Text) -> Notice {
        Notice { text, detail: String::new(), offers_retry: false }
    }
}

impl From<Key> for Notice {
    fn from(key: Key) -> Notice {
        Text::from(key).into()
    }
}

impl From<JobError> for Notice {
    fn from(JobError { kind, subject, detail }: JobError) -> Notice {
        let key = match kind {
            ErrorKind::Picture => studio::BAD_PICTURE,
            ErrorKind::Sound => studio::BAD_SOUND,
            ErrorKind::Zip => studio::BAD_ZIP,
            ErrorKind::LevelFile => studio::BAD_LEVEL,
            ErrorKind::Link => studio::BAD_LINK,
            ErrorKind::Address => studio::BAD_ADDRESS,
            ErrorKind::Course => studio::BAD_COURSE,
            ErrorKind::LostFile => studio::LOST_FILE,
            ErrorKind::Theme => studio::BAD_THEME,
        };
        Notice { detail, ..key.with("name", subject).into() }
    }
}
