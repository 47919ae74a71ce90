use crate::client::{Socket, secret};
use crate::{folder::empty_folder, harness::Game, tls};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use wingbeat_protocol::{Reason, RoomChoice};
use wingbeat_sim::Ruleset::Classic;

#[tokio::test]
async fn the_site_is_left_alone_and_the_api_is_never_cached() {
    let game = Game::start().await;
    let mut client = game.visitor(1);
    let site = client.send("GET", "/", vec![]).await.unwrap();
    assert_eq!((&site.body()[..], site.headers().get("cache-control")), (&b"the site"[..], None));
    assert_eq!(client.get("/healthz").await, Ok(json!({"writable": true})));

    for (method, path, status, reason) in [
        ("GET", "/api/boards/drift", 200, None),
        ("GET", "/api/boards/chess", 400, Some("malformed")),
        ("GET", "/api/boards/drift?day=soon", 400, Some("malformed")),
        ("GET", "/api/boards/drift?after=5", 200, None),
        ("GET", "/api/boards/drift?after=-1", 400, Some("malformed")),
        ("GET", "/api/runs/99999999999999999999", 400, Some("malformed")),
        ("GET", "/api/race", 400, Some("malformed")),
        ("GET", "/api/nothing/here", 404, Some("not_found")),
        ("PATCH", "/api/player", 405, Some("not_found")),
    ] {
        let response = client.send(method, path, vec![]).await.unwrap();
        let body: Value = serde_json::from_slice(response.body()).unwrap();
        assert_eq!(
            (response.status().as_u16(), body["reason"].as_str()),
            (status, reason),
            "{path}"
        );
        assert_eq!(response.headers()["cache-control"], "no-store", "{path}");
    }
}

#[tokio::test]
async fn the_description_has_every_route_and_every_schema_that_it_names() {
    let game = Game::start().await;
    let description: Value = game.visitor(1).get("/api/openapi.json").await.unwrap();
    let paths: Vec<&String> = description["paths"].as_object().unwrap().keys().collect();
    let expected = "/api/boards/{ruleset} /api/flocks/{ruleset} /api/player /api/race /api/runs \
                    /api/runs/{run} /api/tickets /healthz /api/event /api/events/{event}/board \
                    /api/invitations /api/visitors /api/host /api/host/events \
                    /api/host/events/{id} /api/host/events/{id}/kiosks /api/host/export \
                    /api/host/key /api/host/kiosks/{id} /api/host/players /api/host/players/{id} \
                    /api/host/screening /api/host/changes/{id} \
                    /api/rooms /api/rooms/{id}/results /api/rooms/{id}/reopen";
    assert_eq!(paths.len(), expected.split(' ').count());
    assert!(expected.split(' ').all(|path| description["paths"].get(path).is_some()), "{paths:?}");

    let header = &description["components"]["securitySchemes"]["secret_header"];
    assert_eq!(*header, json!({"type": "apiKey", "in": "header", "name": "Wingbeat-Secret"}));
    let needed = json!([{"secret_header": []}]);
    assert_eq!(description["paths"]["/api/runs"]["post"]["security"], needed);

    let text = description.to_string();
    assert!(text.contains("another_players_run"));
    for reference in text.split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(description.pointer(pointer).is_some(), "{pointer}");
    }
}

#[tokio::test]
async fn stopping_tells_racers_and_finishes_the_request_under_way() {
    let game = Game::start().await;
    let address = game.address;
    let mut racer = Socket::join(address, RoomChoice::New(Classic), 0).await;
    racer.welcome().await;
    let mut request = TcpStream::connect(address).await.unwrap();
    let head = format!(
        "PUT /api/player HTTP/1.1\r\nWingbeat-Secret: {}\r\n\
         Expect: 100-continue\r\nContent-Length: 14\r\n\r\n",
        secret(1)
    );
    request.write_all(head.as_bytes()).await.unwrap();
    request.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).await.unwrap();

    let stopped = tokio::spawn(game.stop());
    assert_eq!(racer.refusal().await, Reason::ShuttingDown);
    drop(racer);
    assert!(TcpStream::connect(address).await.is_err());
    request.write_all(br#"{"name":"Ada"}"#).await.unwrap();
    let mut reply = String::new();
    request.read_to_string(&mut reply).await.unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");

    let data = stopped.await.unwrap();
    assert!(!data.path().join("wingbeat.db-wal").exists(), "the database is still open");
}

#[tokio::test]
async fn the_first_visitor_after_a_restart_gets_the_stored_certificate() {
    let (data, (certificate, connector)) = (empty_folder(), tls::new_certificate());
    let https = tls::store(&certificate, data.path()).await;
    let game = Game::in_folder(data, |config| config.https = Some(https)).await;
    // It connects without yielding, so it is waiting before the server runs.
    let early = std::net::TcpStream::connect(game.address).unwrap();
    early.set_nonblocking(true).unwrap();
    let name = "localhost".try_into().unwrap();
    connector.connect(name, TcpStream::from_std(early).unwrap()).await.unwrap();
}
