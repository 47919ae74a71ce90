//! UTC days, which are the same for the whole world. Times are milliseconds since 1970.

const DAY: u64 = 24 * 60 * 60 * 1000;

pub fn day_of(time: u64) -> u32 {
    (time / DAY) as u32
}

pub fn until_next_day(time: u64) -> u64 {
    DAY - time % DAY
}

/// `m:ss`, or `h:mm:ss` from one hour.
pub fn duration(millis: u64) -> String {
    let seconds = millis / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
