//! The studio, joined to the real workshop as the page joins them.

mod courses;
mod drafts;
mod files;
mod harness;
mod input;
mod par;
mod pictures;
mod publishing;
mod rough_use;
mod tabs;
mod zips;
