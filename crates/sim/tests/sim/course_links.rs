//! Blueprints, and the link that carries a course.

use wingbeat_sim::{
    Blueprint, CodeError, Effort, Level, Link, LinkKind, Piece, PieceKind, Replay, Swing, ZoneKind,
    solve_level,
};

/// Forty walls of these kinds in turn, with a berry after every fourth and air after every eighth.
fn forty(kinds: &[(PieceKind, bool)]) -> Level {
    let mut blueprint = Blueprint::new(12_000);
    blueprint.scenery = "clockwork".into();
    for (place, &(kind, moves)) in (0..40).zip(kinds.iter().cycle()) {
        let (x, top) = (450 + 280 * place, 130 + place * 37 % 70);
        let mut wall = Piece::new(kind, x);
        (wall.gap, wall.length) = ([top, top + 170], 130);
        wall.swing = moves.then(|| Swing::new([top + 30, top + 200], 400));
        blueprint.pieces.push(wall);
        let mut berry = Piece::new(PieceKind::Berry, x + 200);
        berry.y = top + 80;
        blueprint.pieces.extend((place % 4 == 0).then_some(berry));
        let mut air = Piece::new(PieceKind::Air(ZoneKind::Light), x + 140);
        (air.length, air.percent) = (130, 30);
        blueprint.pieces.extend((place % 8 == 0).then_some(air));
    }
    blueprint.build().unwrap()
}

const EVERY_WALL: [(PieceKind, bool); 5] = [
    (PieceKind::Pipe, false),
    (PieceKind::Pipe, true),
    (PieceKind::Gate, true),
    (PieceKind::Tunnel, false),
    (PieceKind::Tunnel, true),
];

#[test]
fn a_level_comes_back_from_its_blueprint_and_from_that_as_a_file() {
    let fixture: Level = include_str!("../fixtures/level-v1.toml").parse().unwrap();
    for level in [fixture, forty(&EVERY_WALL)] {
        let blueprint = level.blueprint().unwrap();
        assert_eq!(blueprint.build().as_ref(), Ok(&level));
        assert_eq!(blueprint.to_string().parse(), Ok(level));
    }
}

#[test]
fn a_blueprint_names_the_piece_that_is_wrong_in_its_own_order() {
    let mut blueprint = Blueprint::new(900);
    blueprint.pieces = [430, 700, 400].map(|x| Piece::new(PieceKind::Pipe, x)).into();
    let error = blueprint.build().unwrap_err();
    assert_eq!((error.piece, error.cause.contains("overlaps")), (Some(0), true));
}

#[test]
fn the_code_of_forty_walls_with_berries_and_air_fits_in_a_thousand_characters() {
    let run = solve_level(&forty(&EVERY_WALL), Effort::Bounded);
    let link = format!("https://example.org/games/wingbeat/#c={}", run.to_code());
    assert!(run.to_code().len() <= 1000, "{}", run.to_code().len());
    assert_eq!(Link::find(&link).unwrap().replay, Ok(run));
}

#[test]
fn a_course_is_a_challenge_however_its_link_is_pasted() {
    let run = solve_level(&forty(&EVERY_WALL[..1]), Effort::Bounded);
    let code = run.to_code();
    let (first, second) = code.split_at(70);
    for text in [
        format!("Try it: <https://example.org/#c={code}>."),
        format!("https://example.org/%23c%3D{code}&utm=chat"),
        format!("https://example.org/#c={first}\r\n> {second}"),
    ] {
        let link = Link::find(&text).unwrap();
        assert_eq!((link.kind, link.replay.as_ref()), (LinkKind::Challenge, Ok(&run)));
        assert_eq!(Replay::verify(&text).unwrap().0, run);
    }
    assert_eq!(Replay::verify(&format!("#c={first}")), Err(CodeError::CutOff));
    assert_eq!(Replay::verify(&format!("#c={first}A{second}")), Err(CodeError::Altered));
}

#[test]
fn a_course_needs_a_run_that_finishes_without_aids() {
    let mut practice = solve_level(&forty(&EVERY_WALL[..1]), Effort::Bounded);
    let crash = Replay::new(practice.level.clone(), practice.flaps[..9].into());
    let endless = Replay::new(Level::endless(practice.level.physics(), 1), vec![0]);
    practice.practice = true;
    for code in [practice, crash, endless].map(|run| run.to_code()) {
        assert_eq!(Replay::verify(&format!("#c={code}")), Err(CodeError::Unfinished));
        assert!(Replay::verify(&format!("#r={code}")).is_ok());
    }
}
