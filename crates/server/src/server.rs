//! Runs the server, and stops it.

use crate::https::{Renewal, Tls};
use crate::{Config, StoreError, app::App, connections, routes};
use axum::Router;
use futures_util::StreamExt;
use std::{future::pending, sync::Arc, time::Duration};
use tokio::net::TcpListener;
use tokio::sync::mpsc::UnboundedReceiver;

const VERDICT_CHECK: Duration = Duration::from_millis(250);

/// A server whose database is open.
pub struct Server {
    app: Arc<App>,
    /// Those of the local network, once it is let in.
    later_listeners: UnboundedReceiver<TcpListener>,
    https: Option<(Tls, Renewal)>,
    redirect: Option<(TcpListener, Router)>,
}

impl Server {
    /// Opens the database in `config.data`, creating or upgrading it as needed.
    pub fn open(mut config: Config) -> Result<Server, StoreError> {
        let (https, data) = (config.https.take(), config.data.clone());
        let (app, later_listeners) = App::open(config)?;
        let https = https.map(|it| it.set_up(&data)).transpose()?;
        Ok(Server { app: Arc::new(app), later_listeners, https, redirect: None })
    }

    /// It will also answer plain HTTP on `listener`, by sending it on to `address`.
    pub fn redirect(&mut self, listener: TcpListener, address: &str) {
        self.redirect = Some((listener, routes::redirecting(self.app.clone(), address)));
    }

    /// Answers `/healthz` and `/api/`, and leaves every other path to `site`. Once `shutdown`
    /// completes, it finishes the requests under way, tells the racers and closes the database.
    pub async fn serve(self, listener: TcpListener, site: Router, shutdown: impl Future) {
        let Server { app, mut later_listeners, https, redirect } = self;
        let router = routes::router(app.clone()).fallback_service(site);
        if let Err(refusal) = app.rooms.restore().await {
            tracing::error!(why = refusal.message, "not every stored room could be opened");
        }
        let (tls, mut renewal) = https.unzip();
        if let Some(renewal) = &mut renewal {
            renewal.load_stored().await;
        }
        let later = futures_util::stream::poll_fn(|context| later_listeners.poll_recv(context));
        let accept_plain = |listener| connections::accept(listener, None, router.clone(), &app);
        let redirect = redirect.map(|(plain, to)| connections::accept(plain, None, to, &app));
        tokio::select! {
            () = connections::accept(listener, tls, router.clone(), &app) => {}
            () = later.for_each_concurrent(None, accept_plain) => {}
            () = if_any(redirect) => {}
            () = if_any(renewal.map(Renewal::run)) => {}
            _ = shutdown => {}
            () = keep_house(&app) => {}
            () = enforce_verdicts(&app) => {}
        }
        tracing::info!(unfinished = app.tasks.len(), "stopping");
        app.stopping.cancel();
        app.tasks.close();
        app.tasks.wait().await;
    }
}

async fn if_any(job: Option<impl Future<Output = ()>>) {
    match job {
        Some(job) => job.await,
        None => pending().await,
    }
}

async fn keep_house(app: &App) {
    for minute in 0u64.. {
        if minute % 60 == 0 {
            let (backups, now) = (app.store.backups.clone(), app.clock.wall());
            app.store.delete_expired(now);
            app.tasks.spawn_blocking(move || {
                if let Err(error) = backups.keep_up(now) {
                    tracing::error!(%error, "The backup failed. It is tried again in an hour.");
                }
            });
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
