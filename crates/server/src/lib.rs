//! Wingbeat's leaderboards and live races. The server trusts nothing that it didn't simulate.
//!
//! A request comes in through `connections` and `routes`. A submitted run passes `referee`, which
//! checks its ticket and flies it, and then goes to `store`. A race's socket goes to `rooms`.
//! Only `store` knows SQL.
//!
//! ```no_run
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! use wingbeat_server::{Config, Server};
//!
//! let server = Server::open(Config::new("data"))?;
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! server.serve(listener, axum::Router::new(), std::future::pending::<()>()).await;
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod addresses;
mod app;
mod clock;
mod config;
mod connections;
mod copies;
mod https;
mod limit_log;
mod names;
mod network;
mod owner;
mod peer;
mod plans;
mod private;
mod quota;
mod random;
mod referee;
mod rooms;
mod routes;
mod screening;
mod secret;
mod server;
mod sheet;
mod store;
mod tickets;

pub use clock::Clock;
pub use config::{Config, Limits};
pub use https::Https;
pub use ipnet::IpNet;
pub use server::Server;
pub use store::{Admin, PlayerFilter, PlayerSummary, StoreError, wait_for_turn_to_start};
