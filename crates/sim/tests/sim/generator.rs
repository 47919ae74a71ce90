use crate::seeded_cases;
use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::prelude::*;
use wingbeat_sim::{CodeError, DIFFICULTIES, Level, Replay};

/// Each line has a seed, a difficulty, the checksum of the level's file, and the code of its run.
const GOLDEN: &str = include_str!("../fixtures/golden-levels.txt");

fn assert_keeps_its_promises(seed: u64, difficulty: u8) {
    let (run, name) = (Replay::generate(seed, difficulty), format!("{seed} at {difficulty}"));
    let end = run.fly();
    assert_eq!(end.stars().count(), 3, "{name}");
    assert!((25_000..=50_000).contains(&end.rules().millis(end.tick())), "{name}");
    assert!(run.flaps.windows(2).all(|pair| pair[1] - pair[0] >= 20), "{name}");
    assert!(run.flaps.iter().all(|tick| tick % 4 == 0), "{name}");
    assert_eq!(run.level.blueprint().unwrap().build().err(), None, "{name}");
}

proptest! {
    #![proptest_config(seeded_cases(2000))]

    #[test]
    fn a_level_is_valid_lasts_25_to_50_s_and_has_three_stars_at_six_flaps_a_second(
        seed: u64,
        difficulty in DIFFICULTIES,
    ) {
        assert_keeps_its_promises(seed, difficulty);
    }
}

#[test]
#[ignore = "takes half a minute"]
fn so_does_each_of_100_000_seeds() {
    for seed in 0..100_000 {
        assert_keeps_its_promises(seed, (seed % 7) as u8 + 1);
    }
}

#[test]
fn golden_levels_never_change() {
    assert!(GOLDEN.lines().count() > 20);
    for line in GOLDEN.lines() {
        let [seed, difficulty, checksum, code] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let run = Replay::generate(seed.parse().unwrap(), difficulty.parse().unwrap());
        let file = run.level.blueprint().unwrap().to_string();
        let found = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(file.as_bytes());
        assert_eq!((format!("{found:08x}"), run.to_code()), (checksum.into(), code.into()));
        assert_eq!(Replay::from_code(code), Ok(run));
    }
}

#[test]
fn its_file_is_the_same_level_and_flies_the_same() {
    let run = Replay::generate(5, 7);
    let copy: Level = run.level.blueprint().unwrap().to_string().parse().unwrap();
    assert_eq!((copy.blueprint(), copy.generated_from()), (run.level.blueprint(), None));
    assert_eq!(Replay::new(copy, run.flaps).fly().stars().count(), 3);
}

#[test]
fn a_code_with_no_such_difficulty_is_refused() {
    // Seed 1 with no flaps, at difficulty 7, 0 and 8.
    assert!(Replay::from_code("WAgIBBwAAKCI5Ow9z").is_ok());
    for code in ["WAgIBAAAArTR2Pg9z", "WAgIBCAAAFWVlMA9z"] {
        assert_eq!(Replay::from_code(code), Err(CodeError::Altered));
    }
}
