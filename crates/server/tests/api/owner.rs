//! What only the person at the server's computer may do.
// Elsewhere, loopback has only one address.
#![cfg(target_os = "linux")]

use crate::client::Client;
use crate::harness::Game;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;
use wingbeat_protocol::{Invitations, OwnersView, Reason};

const ROUTE: &str = "/api/invitations";
const NETWORK: [u8; 4] = [127, 0, 0, 2];

/// A code has the true time.
async fn start() -> Game {
    let game = Game::with(|config| config.network = Some(Arc::new(|| vec![NETWORK.into()]))).await;
    game.set_time(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64);
    game
}

/// One of the game's pages, in a browser that was opened at `path`.
async fn browser_opened_at(game: &Game, path: &str) -> Client {
    let mut client = game.visitor(1);
    let reply = client.send("GET", &format!("/{path}"), Vec::new()).await.unwrap();
    assert_eq!(reply.headers()["location"], "../../");
    let cookie = reply.headers().get("set-cookie").map_or("", |it| it.to_str().unwrap());
    client.headers = vec![
        ("cookie", format!("other=1; {}", cookie.split(';').next().unwrap())),
        ("sec-fetch-site", "same-origin".into()),
    ];
    client
}

async fn let_network_in(client: &mut Client) -> Result<Invitations, Reason> {
    client.call("POST", ROUTE, None::<()>).await
}

async fn gets_the_key(client: &mut Client) -> bool {
    let reply = client.send("GET", &format!("{ROUTE}/host"), Vec::new()).await.unwrap();
    reply.headers()["location"].to_str().unwrap().contains("#key=")
}

#[tokio::test]
async fn the_owner_lets_the_network_in_and_hears_of_the_first_visitor() {
    let game = start().await;
    let mut owner = browser_opened_at(&game, &game.admin().way_in_for_owner().unwrap()).await;
    let outside = SocketAddr::from((NETWORK, game.address.port()));
    let view = |is_private, has_visitors| Some(OwnersView { is_private, has_visitors });
    assert_eq!(owner.get::<Invitations>(ROUTE).await.unwrap().owner, view(true, false));
    assert_eq!(Client::new(outside, 2).set_name("Bo").await, Err(Reason::Unknown));

    let addresses = vec![format!("http://{outside}/")];
    let open = Ok(Invitations { addresses, owner: view(false, false) });
    assert_eq!(
        [let_network_in(&mut owner).await, let_network_in(&mut owner).await],
        [open.clone(), open]
    );
    Client::new(outside, 2).set_name("Bo").await.unwrap();
    assert_eq!(owner.get::<Invitations>(ROUTE).await.unwrap().owner, view(false, true));
    assert!(gets_the_key(&mut owner).await);
}

#[tokio::test]
async fn nobody_else_does_though_they_come_from_this_computer() {
    let game = start().await;
    let path = game.admin().way_in_for_owner().unwrap();
    let forged = browser_opened_at(&game, &path.replacen("/1", "/01", 1)).await;
    game.wait(180_000);
    let late = browser_opened_at(&game, &path).await;
    game.set_time(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64);
    let mut owner = browser_opened_at(&game, &path).await;
    let second = browser_opened_at(&game, &path).await;
    let mut other_port = game.visitor(1);
    other_port.headers = vec![owner.headers[0].clone(), ("sec-fetch-site", "same-site".into())];
    for mut client in [game.visitor(1), forged, late, second, other_port] {
        assert_eq!(let_network_in(&mut client).await, Err(Reason::BadHostKey));
        assert!(!gets_the_key(&mut client).await);
    }
    assert_eq!(owner.get::<Invitations>(ROUTE).await.unwrap().addresses, [""; 0]);
    assert!(gets_the_key(&mut owner).await);
    game.admin().replace_host_key().unwrap();
    assert!(!gets_the_key(&mut owner).await);
}
