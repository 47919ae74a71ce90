//! Runs the server, and stops it.

use crate::{Config, StoreError, app::App, connections, routes};
use axum::Router;
use std::{sync::Arc, time::Duration};
use tokio::net::TcpListener;

const VERDICT_CHECK: Duration = Duration::from_millis(250);

/// A server whose database is open.
pub struct Server(Arc<App>);

impl Server {
    /// Opens the database in `config.data`, creating or upgrading it as needed.
    pub fn open(config: Config) -> Result<Server, StoreError> {
        Ok(Server(Arc::new(App::open(config)?)))
    }

    /// Answers `/healthz` and `/api/`, and leaves every other path to `site`. Once `shutdown`
    /// completes, it finishes the requests under way, tells the racers and closes the database.
    pub async fn serve(self, listener: TcpListener, site: Router, shutdown: impl Future) {
        let app = self.0;
        let router = routes::router(app.clone()).fallback_service(site);
        if let Err(refusal) = app.rooms.restore().await {
            tracing::error!(why = refusal.message, "not every stored room could be opened");
        }
        tokio::select! {
            () = connections::accept(listener, router, &app) => {}
            _ = shutdown => {}
            () = forget_the_past(&app) => {}
            () = enforce_verdicts(&app) => {}
        }
        tracing::info!(unfinished = app.tasks.len(), "stopping");
        app.stopping.cancel();
        app.tasks.close();
        app.tasks.wait().await;
    }
}

async fn forget_the_past(app: &App) {
    for minute in 0u64.. {
        if minute % 60 == 0 {
            app.store.delete_expired(app.clock.wall());
        }
        tokio::time::sleep(Duration::from_secs(60)).await;
        app.addresses.forget_quiet();
    }
}

/// A host's command runs in a process of its own, so the database is the only way to hear of it.
async fn enforce_verdicts(app: &App) {
    loop {
        for (player, verdict) in app.store.take_verdicts().await.unwrap_or_default() {
            app.rooms.enforce(player, verdict).await;
        }
        tokio::time::sleep(VERDICT_CHECK).await;
    }
}
