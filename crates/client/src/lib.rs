//! All that the player can do, as one model that knows no browser.
//!
//! The browser gives the [`Client`] each [`Event`], shows its [`View`], draws its scene and carries
//! out the [`Effect`]s that come back. So anything that can go wrong in the order of events is a
//! native test. The [`Starter`] is the small part of it that plays until the rest has arrived.

#![warn(missing_docs)]

pub mod activity;
mod api;
mod base;
mod board_news;
mod calendar;
mod client;
mod context;
pub mod dialog;
mod effect;
mod event;
mod fingerprint;
pub mod gamepad;
mod handout;
pub mod host;
mod links;
mod names;
mod navigation;
mod online;
mod per_ruleset;
pub mod records;
pub mod room;
mod route;
mod site_storage;
mod speaker;
mod starter;
mod storage;
mod text;
mod update;
mod view;
pub mod words;

pub use api::{Call, Reply, Request};
pub use base::{
    BaseEffect, BaseEvent, BaseView, Button, DOUBLE_TAP, EmbedderMessage, FALLBACK_LANGUAGE, Focus,
    KeyPress, Launch, Mode, Save, Settings, System, Touch,
};
pub use board_news::BoardNews;
pub use calendar::Now;
pub use client::Client;
pub use context::Surroundings;
pub use effect::{Card, Effect, FocusMove, Headline, Spot, Timer};
pub use event::{Action, Cue, Event, LevelAction};
pub use links::explain_bad_link;
pub use online::RankNote;
pub use per_ruleset::PerRuleset;
pub use route::Route;
pub use site_storage::SiteStorage;
pub use speaker::AudioEvent;
pub use starter::Starter;
pub use storage::{Document, Storage, Stored, Trouble, from_json, to_json};
pub use text::{Key, Text};
pub use view::View;
