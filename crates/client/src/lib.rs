//! All that the player can do, as one model that knows no browser.
//!
//! The browser gives the [`Client`] each [`Event`], shows its [`View`], draws its scene and carries
//! out the [`Effect`]s that come back. So anything that can go wrong in the order of events is a
//! native test. The [`Starter`] is the small part of it that plays until the rest has arrived.

mod action;
pub mod activity;
mod api;
mod app;
mod board_news;
mod client;
mod context;
mod daily_flock;
pub mod dialog;
mod effect;
mod environment;
mod event;
mod fingerprint;
pub mod gamepad;
pub mod host;
mod journey_levels;
mod links;
mod names;
mod navigation;
mod online;
mod outcome;
mod per_ruleset;
mod playfield;
mod race;
mod recording;
pub mod records;
mod run_result;
mod seat;
mod shared_text;
mod site_storage;
mod speaker;
mod starter;
mod storage;
mod text;
mod time;
mod update;
mod view;
mod wallet;
pub mod words;

pub use action::{Action, LevelAction};
pub use api::{Call, Reply, Request};
pub use app::{Animated, App};
pub use board_news::BoardNews;
pub use client::Client;
pub use effect::{Card, Effect, ElementId, FocusMove, Headline, Timer};
pub use environment::Environment;
pub use event::{Cue, Event, Message};
pub use race::SocketEvent;

pub use links::explain_bad_link;
pub use online::RankNote;
pub use per_ruleset::PerRuleset;
pub use playfield::{
    Button, DOUBLE_TAP, EmbedderMessage, FALLBACK_LANGUAGE, Focus, Input, KeyPress, Launch, Mode,
    PlayfieldEffect, PlayfieldView, Save, Settings, System, Touch,
};
pub use site_storage::SiteStorage;
pub use speaker::AudioEvent;
pub use starter::Starter;
pub use storage::{Document, Storage, StorageError, Stored, from_json, to_json};
pub use text::{Key, Text};
pub use time::Now;
pub use view::View;
