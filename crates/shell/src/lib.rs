//! What every page needs, and no feature: the [`App`](app::App) trait, time, text and storage. The
//! pages that have a playfield also share that, their events and effects, and the way to the server.

pub mod api;
pub mod app;
pub mod effect;
pub mod environment;
pub mod event;
pub mod gamepad;
pub mod json;
pub mod links;
pub mod names;
pub mod outcome;
pub mod per_ruleset;
pub mod playfield;
pub mod race;
pub mod run_list;
pub mod site_storage;
pub mod speaker;
pub mod storage;
pub mod text;
pub mod time;
pub mod wallet;
pub mod words;
