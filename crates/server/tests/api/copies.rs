use crate::harness::{Game, HOUR, TODAY};
use crate::pilot;
use wingbeat_protocol::Reason;
use wingbeat_sim::{Replay, Ruleset, Ruleset::Classic};

/// Moves each flap by its `nudge`, wherever that costs no point.
fn nudged(run: &Replay, nudge: impl Fn(usize) -> i32) -> Replay {
    let mut copy = run.clone();
    for index in 1..run.flaps.len() {
        copy.flaps[index] = run.flaps[index].saturating_add_signed(nudge(index));
        if copy.fly().score() != run.fly().score() {
            copy.flaps[index] = run.flaps[index];
        }
    }
    assert_ne!(copy.flaps, run.flaps);
    copy
}

#[tokio::test]
async fn a_copy_is_refused_even_when_altered_and_after_its_owner_has_improved() {
    let game = Game::start().await;
    let (mut ada, mut bo) = (game.player(1).await, game.player(2).await);
    let ticket = bo.ticket(Classic, Some(TODAY)).await.unwrap();
    let (short, _) = game.play(&mut ada, Some(TODAY), 4).await;
    let (long, _) = game.play(&mut ada, Some(TODAY), 25).await;
    game.play(&mut ada, Some(TODAY), 26).await;

    let cut_short = Replay { flaps: long.flaps[..25].to_vec(), ..long.clone() };
    for (what, copy) in [
        ("the short run", short),
        ("the long run", long.clone()),
        ("its first part", cut_short),
        ("a few flaps moved", nudged(&long, |index| i32::from(index % 9 == 0))),
        ("every flap later", nudged(&long, |_| 2)),
        ("every flap shaken", nudged(&long, |index| [1, -1][index % 2])),
    ] {
        assert_eq!(bo.submit(&ticket, &copy).await, Err(Reason::AnotherPlayersRun), "{what}");
    }
    assert_eq!(bo.board(Some(TODAY)).await.players, 1);

    let own_ticket = ada.ticket(Classic, Some(TODAY)).await.unwrap();
    game.wait(HOUR);
    assert_eq!(ada.submit(&own_ticket, &long).await.unwrap().daily.unwrap().best, 26);
}

#[tokio::test]
async fn two_people_may_fly_the_same_tiny_run() {
    let game = Game::start().await;
    let (mut ada, mut bo) = (game.player(1).await, game.player(2).await);
    let ticket = bo.ticket(Classic, Some(TODAY)).await.unwrap();
    let (run, _) = game.play(&mut ada, Some(TODAY), 1).await;
    assert_eq!(bo.submit(&ticket, &run).await.unwrap().daily.unwrap().rank, 2);
}

#[tokio::test]
async fn a_crowd_on_one_course_is_not_taken_for_copies() {
    let game = Game::start().await;
    for number in 0..200 {
        let mut player = game.player(number).await;
        for ruleset in Ruleset::ALL {
            let ticket = player.ticket(ruleset, Some(TODAY)).await.unwrap();
            game.wait(60_000);
            let run = pilot::fly(ruleset, ticket.seed, 20, number);
            assert_eq!(player.submit(&ticket, &run).await.map(|receipt| receipt.score), Ok(20));
        }
    }
}
