use crate::crowd::{Aim, Crowd};
use crate::harness::{Game, HOUR, TODAY, length};
use crate::pilot::{nudged, shifted};
use wingbeat_protocol::Reason;
use wingbeat_sim::{Replay, Ruleset, Ruleset::Classic, daily_seed};

#[tokio::test]
async fn a_copy_is_refused_even_when_altered_and_after_its_owner_has_improved() {
    let game = Game::start().await;
    let (mut ada, mut bo) = (game.player(1).await, game.player(2).await);
    let ticket = bo.ticket(Classic, Some(TODAY)).await.unwrap();
    let (short, _) = game.play(&mut ada, Some(TODAY), 6).await;
    let (long, _) = game.play(&mut ada, Some(TODAY), 25).await;
    game.play(&mut ada, Some(TODAY), 26).await;

    let cut_short = Replay::new(long.level.clone(), long.flaps[..25].to_vec());
    let few_moved = nudged(&long, |index| i32::from(index % 9 == 0));
    assert_ne!(few_moved, long);
    for (what, copy) in [
        ("the short run", short),
        ("the long run", long.clone()),
        ("its first part", cut_short),
        ("a few flaps moved", few_moved),
    ] {
        assert_eq!(bo.submit(&ticket, &copy).await, Err(Reason::AnotherPlayersRun), "{what}");
    }
    assert_eq!(bo.board(Some(TODAY)).await.players, 1);

    let own_ticket = ada.ticket(Classic, Some(TODAY)).await.unwrap();
    game.wait(HOUR);
    assert_eq!(ada.submit(&own_ticket, &long).await.unwrap().daily.unwrap().best, 26);
}

#[tokio::test]
async fn a_copy_is_refused_with_every_flap_moved_along() {
    let game = Game::start().await;
    let (mut ada, mut bo) = (game.player(1).await, game.player(2).await);
    let ticket = ada.ticket(Classic, Some(TODAY)).await.unwrap();
    let bos_ticket = bo.ticket(Classic, Some(TODAY)).await.unwrap();
    let run = Crowd::new(Classic, ticket.seed, Aim::BySight, 0.0, 15).run_of(0);
    game.wait(HOUR);
    ada.submit(&ticket, &run).await.unwrap();
    for ticks in [-2, -1, 1] {
        assert_eq!(
            bo.submit(&bos_ticket, &shifted(&run, ticks)).await,
            Err(Reason::AnotherPlayersRun),
            "{ticks}"
        );
    }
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
async fn a_crowd_with_one_strategy_and_sharp_timing_is_not_taken_for_copies() {
    for aim in [Aim::BySight, Aim::ByHeart] {
        let game =
            Game::with(|config| config.limits.players_per_address = 1000.try_into().unwrap()).await;
        let crowds = [Ruleset::Classic, Ruleset::Drift]
            .map(|ruleset| Crowd::new(ruleset, daily_seed(ruleset, TODAY), aim, 8.0, 15));
        let mut scored = 0;
        for number in 0..200 {
            let mut player = game.player(number).await;
            for run in crowds.iter().map(|crowd| crowd.run_of(number)) {
                let ticket = player.ticket(run.level.physics(), Some(TODAY)).await.unwrap();
                game.wait(length(&run));
                match player.submit(&ticket, &run).await {
                    Ok(_) => scored += 1,
                    Err(reason) => assert_eq!(reason, Reason::NoScore, "{aim:?} {number}"),
                }
            }
        }
        assert!(scored > 300, "{aim:?}: {scored}");
    }
}
