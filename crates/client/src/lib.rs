//! All that the player can do, as one [`App`](wingbeat_shell::app::App) that knows no browser.
//!
//! The browser gives the [`Client`] each event and [`Action`], shows its [`View`], draws its scene
//! and carries out the effects that come back. So anything that can go wrong in the order of events
//! is a native test. The [`Starter`] is the small part of it that plays until the rest has arrived.

mod action;
pub mod activity;
mod board_news;
mod client;
mod context;
mod daily_flock;
pub mod dialog;
mod fingerprint;
mod journey_levels;
mod navigation;
mod online;
mod recording;
pub mod records;
mod run_result;
mod seat;
mod shared_text;
mod starter;
mod travel;
mod update;
mod view;

pub use action::{Action, LevelAction};
pub use board_news::BoardNews;
pub use client::Client;
pub use online::RankNote;
pub use starter::Starter;
pub use travel::Travel;
pub use view::View;
