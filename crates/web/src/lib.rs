//! The browser layer. It turns what happens into events, shows the view, draws the scene and
//! carries out effects. It decides nothing, and reads nothing back but what the player typed.
//!
//! [`starter`], [`client`], [`host`] and [`studio`] each join models to a page, and each becomes one
//! module.

mod address;
mod audio;
mod backends;
mod browser;
pub mod client;
mod device;
mod dom;
mod gamepad;
pub mod host;
mod id;
mod input;
mod language;
mod net;
mod picture;
mod runner;
mod score_card;
mod screen;
mod sharing;
mod sheets;
mod stage;
pub mod starter;
pub mod studio;
mod wake_lock;

/// The standard allocator is several times this one's size.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
