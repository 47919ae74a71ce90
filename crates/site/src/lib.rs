//! Turns a [`Theme`] and the browser's [`Module`]s into the files of a [`Site`].
//!
//! The modules are a parameter, so this crate builds and is tested without WebAssembly.
//!
//! ```
//! use wingbeat_site::{Module, Site, Theme};
//!
//! let game = Module { name: "game", js: "", wasm: b"\0asm", css: None, worker: None };
//! let site = Site::build(&Theme::built_in(), &[game])?;
//! assert!(site.files().any(|file| file.path == "index.html"));
//! # anyhow::Ok(())
//! ```

#![warn(missing_docs)]

mod art;
mod export;
mod files;
mod install;
mod minify;
mod page;
mod site;
mod theme;
mod words;

pub use files::File;
pub use site::{Module, Site};
pub use theme::Theme;
