//! How soon big screens show a new score, while the server is busy with other things.

use crate::client::{Client, secret};
use crate::{Process, percentiles, pilot};
use futures_util::future::join_all;
use std::cell::{Cell, RefCell};
use std::{path::Path, time::Duration};
use tokio::time::{Instant, sleep};
use wingbeat_protocol::{Board, Event, EventInView, EventPlan, Receipt, Submission, VisitorRun};
use wingbeat_server::Admin;
use wingbeat_sim::Ruleset::Classic;

const SCREENS: u32 = 100;
/// As the page has them: the rest between two requests for the board, with the wait for its timer,
/// and how many of those go to one for the event.
const BOARD_REST: Duration = Duration::from_millis(1150);
const BOARDS_PER_EVENT: usize = 5;
const BETWEEN_VISITORS: Duration = Duration::from_millis(20);
/// How old the kiosk's ticket must be for a run of one pipe.
const ONE_PIPE: Duration = Duration::from_secs(7);

/// Screens watch an event's board and a kiosk sends it visitors, for as long as `work` takes.
pub async fn measure(server: &Process, data: &Path, work: impl Future<Output = ()>) {
    let board = format!("/api/events/{}/board", create_event(server, data).await.id);
    let (is_done, sent) = (Cell::new(false), RefCell::new(Vec::new()));
    let kiosk = async {
        let mut kiosk = Client::new(server.address, 0);
        let ticket = kiosk.ticket(Classic, None).await.unwrap();
        let replay = pilot::fly(Classic, ticket.seed, 1, 0).to_code();
        let run = Submission { ticket: ticket.token, replay, age: None };
        sleep(ONE_PIPE).await;
        while !is_done.get() {
            let visitor = secret(50_000 + sent.borrow().len());
            let run = VisitorRun { visitor, name: "Sam".into(), run: run.clone(), ended: None };
            sent.borrow_mut().push(Instant::now());
            kiosk.call::<Receipt>("POST", "/api/visitors", Some(run)).await.unwrap();
            sleep(BETWEEN_VISITORS).await;
        }
    };
    let screen = async |index| {
        sleep(BOARD_REST * index / SCREENS).await;
        let (mut client, mut delays) = (Client::new(server.address, 0), Vec::new());
        for round in (0..).take_while(|_| !is_done.get()) {
            if round % BOARDS_PER_EVENT == 0 {
                client.get::<EventInView>("/api/event").await.unwrap();
            }
            let players = client.get::<Board>(&board).await.unwrap().players as usize;
            delays.extend(sent.borrow()[delays.len()..players].iter().map(Instant::elapsed));
            sleep(BOARD_REST).await;
        }
        delays
    };
    let work = async {
        work.await;
        is_done.set(true);
    };
    let ((), (), delays) = tokio::join!(work, kiosk, join_all((0..SCREENS).map(screen)));
    let (visitors, delays) = (sent.borrow().len(), percentiles(delays.concat()));
    println!("meanwhile {visitors} visitors' scores reached {SCREENS} screens: {delays}");
}

async fn create_event(server: &Process, data: &Path) -> Event {
    let link = Admin::open(data).unwrap().host_link().unwrap();
    let plan = EventPlan {
        name: "Load".into(),
        ruleset: Classic,
        start: "2000-01-01T00:00".into(),
        end: "2999-01-01T00:00".into(),
        time_zone: "UTC".into(),
        prize: String::new(),
        link: String::new(),
        kiosks_only: false,
        tries: 3,
    };
    let mut host = Client::with_key(server.address, link.split_once("#key=").unwrap().1);
    host.call("POST", "/api/host/events", Some(plan)).await.unwrap()
}
