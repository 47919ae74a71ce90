use crate::CLASSIC_AND_DRIFT;
use wingbeat_sim::{Level, PIXEL, Ruleset, daily_seed};

fn gap_top(ruleset: Ruleset, seed: u64, index: u32) -> i32 {
    (Level::endless(ruleset, seed).pipe(index, 0).unwrap().gap.top / PIXEL) as i32
}

#[test]
fn gaps_follow_the_published_outputs_of_splitmix64() {
    let outputs_of_seed_1234567: [u64; 5] = [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ];
    for (index, output) in (0..).zip(outputs_of_seed_1234567) {
        assert_eq!(gap_top(Ruleset::Classic, 1234567, index), 50 + (output % 216) as i32);
        assert_eq!(gap_top(Ruleset::Drift, 1234567, index), 85 + (output % 163) as i32);
    }
}

#[test]
fn released_courses_never_change() {
    let gaps = |ruleset, seed| {
        [0, 1, 2, 3, 33, 9_999, u32::MAX].map(|index| gap_top(ruleset, seed, index))
    };
    assert_eq!(gaps(Ruleset::Classic, 42), [231, 69, 68, 158, 144, 87, 119]);
    assert_eq!(gaps(Ruleset::Drift, u64::MAX), [243, 85, 116, 132, 154, 214, 132]);
}

#[test]
fn released_daily_seeds_never_change() {
    let seeds = |ruleset| [0, 20_000, 20_001].map(|day| daily_seed(ruleset, day));
    assert_eq!(seeds(Ruleset::Classic), [256088272521087, 169238988415520, 35061215658405]);
    assert_eq!(seeds(Ruleset::Drift), [122420268911695, 55073214047281, 109543901003352]);
}

#[test]
fn every_gap_in_the_range_is_equally_likely() {
    const EXPECTED: u32 = 1000;
    for ruleset in CLASSIC_AND_DRIFT {
        let rules = ruleset.rules();
        let choices = (rules.lowest_gap_top - rules.highest_gap_top + 1) as u32;
        let along_a_course = |number: u32| gap_top(ruleset, 7, number);
        let across_seeds = |number: u32| gap_top(ruleset, number.into(), 0);
        for sample in [&along_a_course as &dyn Fn(u32) -> i32, &across_seeds] {
            let mut counts = vec![0; choices as usize];
            for number in 0..choices * EXPECTED {
                counts[(sample(number) - rules.highest_gap_top) as usize] += 1;
            }
            let squares: u32 = counts.iter().map(|&count| EXPECTED.abs_diff(count).pow(2)).sum();
            // Chi-squared has the mean `choices - 1`, and a deviation of about a tenth of that.
            assert!(squares / EXPECTED < choices * 13 / 10, "{ruleset}: {counts:?}");
        }
    }
}
