//! Medals, and the scores that earn them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Platinum,
}

impl Medal {
    pub const ALL: [Medal; 4] = [Medal::Bronze, Medal::Silver, Medal::Gold, Medal::Platinum];

    pub fn for_score(score: u32) -> Option<Medal> {
        Medal::ALL.into_iter().rfind(|medal| score >= medal.score())
    }

    pub fn score(self) -> u32 {
        10 * (self as u32 + 1)
    }

    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold", "platinum"][self as usize]
    }
}
