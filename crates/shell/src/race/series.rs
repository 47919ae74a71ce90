//! What racers and big screens both say of a series.

use crate::names::in_sentence;
use crate::text::Text;
use crate::words::race;
use wingbeat_protocol::{Hosting, Standing};

/// Which round is under way, or has just been flown.
pub fn round_line(hosting: &Hosting, is_flown: bool) -> Text {
    let key = if is_flown && hosting.is_decided() { race::FINAL } else { race::ROUND };
    let round = if is_flown { hosting.flown } else { hosting.flown % hosting.rounds + 1 };
    key.with("round", u32::from(round)).with("rounds", u32::from(hosting.rounds))
}

/// Who has won the series, or until that is decided, the race.
pub fn winner(standings: &[Standing], hosting: Option<&Hosting>, you: Option<u32>) -> Option<Text> {
    let first: Vec<_> = match hosting.filter(|hosting| hosting.is_decided()) {
        Some(series) => {
            series.totals.iter().filter(|it| it.place == 1).map(|it| (it.id, &it.name)).collect()
        }
        None => standings.iter().filter(|it| it.place == 1).map(|it| (it.id, &it.name)).collect(),
    };
    let (yours, theirs) = match hosting.is_none_or(Hosting::is_decided) {
        true => (race::YOU_WIN, race::WINNER),
        false => (race::YOU_WIN_ROUND, race::ROUND_WINNER),
    };
    Some(match first[..] {
        [] => return None,
        [(id, _)] if Some(id) == you => yours.into(),
        [(_, name)] => theirs.with("name", in_sentence(name)),
        _ => race::TIE.into(),
    })
}
