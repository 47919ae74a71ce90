use wingbeat_sim::{Length, Level, PIXEL, Rect, Ruleset, daily_seed};

const BREEZE: Ruleset = Ruleset::Breeze;

fn gaps(seed: u64) -> Vec<Rect> {
    let level = Level::endless(BREEZE, seed);
    (0..400).map(|index| level.pipe(index, 0).unwrap().gap).collect()
}

fn height(gap: &Rect) -> Length {
    gap.bottom - gap.top
}

#[test]
fn gaps_only_ever_narrow_and_end_at_the_height_in_the_rules() {
    let heights: Vec<_> = gaps(1).iter().map(height).collect();
    assert!(heights.is_sorted_by(|earlier, later| earlier >= later));
    assert!(heights[0] >= 170 * PIXEL);
    assert_eq!(heights.last(), Some(&BREEZE.rules().gap_height));
    assert!(gaps(2).iter().map(height).eq(heights));
}

#[test]
fn every_gap_lies_within_the_bounds_in_the_rules() {
    let rules = BREEZE.rules();
    let highest = Length::from(rules.highest_gap_top) * PIXEL;
    let lowest = Length::from(rules.lowest_gap_top) * PIXEL + rules.gap_height;
    let last = Level::endless(BREEZE, u64::MAX).pipe(u32::MAX, 0).unwrap().gap;
    for gap in (0..2000).flat_map(gaps).chain([last]) {
        assert!(highest <= gap.top && gap.bottom <= lowest, "{gap:?}");
    }
    assert!(lowest < rules.ground_line);
}

#[test]
fn changes_of_height_start_small_and_grow_to_the_stated_most() {
    let largest_change = |pipes: std::ops::Range<usize>| {
        let changes = (0..2000).map(gaps).flat_map(|gaps| {
            pipes.clone().map(move |pipe| (gaps[pipe + 1].top - gaps[pipe].top).abs())
        });
        (changes.max().unwrap() / PIXEL) as i32
    };
    assert!(largest_change(0..3) <= 40);
    let most = BREEZE.largest_change_of_height();
    assert!((most - 5..=most).contains(&largest_change(0..399)), "{}", largest_change(0..399));
}

#[test]
fn its_daily_course_is_its_own() {
    let seeds: Vec<_> = Ruleset::ALL.iter().map(|&ruleset| daily_seed(ruleset, 20_000)).collect();
    assert!(!seeds[..2].contains(&seeds[2]));
    assert_ne!(gaps(seeds[2]), gaps(daily_seed(BREEZE, 20_001)));
}
