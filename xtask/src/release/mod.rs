//! Writes the files of a release to `dist/`, and tries them.

mod archive;
mod compiler;
mod image;
mod platform;
mod program;
mod wheel;

pub use image::write_image;
pub use platform::Platform;
pub use program::{try_program, write_program};
pub use wheel::write_wheel;

/// How the name of each file starts.
const RELEASE: &str = concat!("wingbeat-", env!("CARGO_PKG_VERSION"));
