//! Turns a [`Theme`] and the browser's [`Program`] into the files of a [`Site`].
//!
//! The modules are a parameter, so this crate builds and is tested without WebAssembly.
//!
//! ```
//! use wingbeat_site::{Module, Program, Site, Theme};
//!
//! let (starter, client, licences) = ("", Module { js: "", wasm: b"\0asm" }, "");
//! let program = Program { starter, client, host: None, licences, studio: None, address: None };
//! let site = Site::build(&Theme::built_in(), &program)?;
//! assert!(site.files().any(|file| file.path == "index.html"));
//! # anyhow::Ok(())
//! ```

#![warn(missing_docs)]

mod art;
mod brand;
mod export;
mod files;
mod game;
mod install;
mod minify;
mod new_id;
mod overrides;
mod page;
mod preview;
mod public_address;
mod sheets;
mod site;
mod studio;
mod theme;
mod variables;
mod words;

pub use art::{Medium, Source};
pub use files::File;
pub use game::{Module, Program, Studio};
pub use overrides::Overrides;
pub use page::NOT_FOUND_PAGE;
pub use public_address::PublicAddress;
pub use site::Site;
pub use theme::starter::built_in_wav;
pub use theme::{
    Bundle, MAX_SOUND_BYTES, Memo, Recording, THEME_IN_SITE, THEME_VERSION, Theme, for_publishing,
    parse_colour, parse_level, parse_web_address, zip,
};
