//! Accepts connections, within their limits of number and time.

use crate::app::App;
use crate::https::Tls;
use crate::peer::Peer;
use crate::routes;
use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::{pin::pin, sync::Arc, time::Duration};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;
use tokio_util::sync::CancellationToken;

/// Also how long a connection may sit idle between requests.
const HEADER_TIME: Duration = Duration::from_secs(30);
const MAX_HEADER_BYTES: usize = 32 * 1024;

/// An HTTP connection takes no new request after this, so one that never reads can't stay.
const LIFE: Duration = Duration::from_secs(300);
const TIME_TO_FINISH: Duration = Duration::from_secs(60);
const TIME_TO_FINISH_AT_SHUTDOWN: Duration = Duration::from_secs(5);
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
const TIME_TO_TURN_AWAY: Duration = Duration::from_secs(2);

type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub async fn accept(mut listener: TcpListener, tls: Option<Tls>, router: Router, app: &App) {
    loop {
        // This one waits out errors, such as having no file descriptor left.
        let (stream, address) = axum::serve::Listener::accept(&mut listener).await;
        let (ip, Ok(own)) = (address.ip().to_canonical(), stream.local_addr()) else { continue };
        app.network.note_connection(own, address);
        let stream = prepare(stream, tls.clone(), app.stopping.clone());
        match app.connections.take(app.addresses.of_connection(ip)) {
            Ok(slot) => {
                let peer = Peer { ip, own_port: own.port(), _slot: Arc::new(slot) };
                app.tasks.spawn(converse(stream, peer, router.clone(), app.stopping.clone()));
            }
            Err(refusal) => {
                tracing::debug!(%ip, why = refusal.message, "connection refused");
                if let Ok(permit) = app.excess_connections.clone().try_acquire_owned() {
                    app.tasks.spawn(turn_away(stream, routes::refusing(refusal, permit)));
                }
            }
        }
    }
}

async fn prepare(stream: TcpStream, tls: Option<Tls>, stop: CancellationToken) -> Option<Stream> {
    // Flaps are tiny, and must not wait to share a packet.
    stream.set_nodelay(true).ok()?;
    let Some(tls) = tls else { return Some(Either::Left(stream)) };
    let handshake = stop.run_until_cancelled(timeout(HANDSHAKE_TIME, tls.accept(stream)));
    Some(Either::Right(handshake.await?.ok()??.into()))
}

/// Answers one request, so that the player's screen can say why the game doesn't answer.
async fn turn_away(stream: impl Future<Output = Option<Stream>>, refusing: Router) {
    let Ok(Some(stream)) = timeout(TIME_TO_TURN_AWAY, stream).await else { return };
    let connection = http1::Builder::new()
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(refusing))
        .with_upgrades();
    _ = timeout(TIME_TO_TURN_AWAY, connection).await;
}

async fn converse(
    stream: impl Future<Output = Option<Stream>>,
    peer: Peer,
    router: Router,
    stopping: CancellationToken,
) {
    let Some(stream) = stream.await else { return };
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    tokio::select! {
        _ = &mut connection => return,
        _ = timeout(LIFE, stopping.cancelled()) => connection.as_mut().graceful_shutdown(),
    }
    let cut_off = async {
        stopping.cancelled().await;
        sleep(TIME_TO_FINISH_AT_SHUTDOWN).await;
    };
    tokio::select! {
        _ = connection => {}
        _ = timeout(TIME_TO_FINISH, cut_off) => {}
    }
}
