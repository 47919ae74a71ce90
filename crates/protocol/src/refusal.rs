//! Why the server said no.

use serde::{Deserialize, Serialize};

/// The body of every failed API request, and of a refusal on a race's socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Refusal {
    /// For programs, and to look up a translation.
    pub reason: Reason,
    /// For people, in English, with any details.
    pub message: String,
}

/// The cause of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The request or message can't be read.
    Malformed,
    /// The body or message is over the size limit.
    TooLarge,
    /// There is no such route or run.
    NotFound,
    /// The secret is missing or has the wrong form.
    BadSecret,
    /// The secret has no name yet, or its data was deleted.
    NameNeeded,
    /// The host has banned this player.
    Banned,

    /// Too many requests or messages in a short time.
    RateLimited,
    /// The server, or this address's share of it, is full.
    Busy,
    /// The server can't use its disk. Nothing was changed.
    StorageFailed,
    /// The server is stopping.
    ShuttingDown,
    /// The other side was silent, or slow to send or read, for too long.
    TimedOut,

    /// The name has nothing to see in it.
    NameEmpty,
    /// The name is too long.
    NameTooLong,
    /// The name has an invisible, control or unassigned character.
    NameInvisible,
    /// The name has a character that changes the direction of text.
    NameDirection,
    /// The name piles up accents, or starts with one.
    NameMarks,
    /// The name has a word that this server doesn't show.
    NameRude,

    /// The replay code can't be read.
    BadReplay,
    /// The run was flown with practice aids.
    PracticeRun,
    /// The run passed no pipe.
    NoScore,
    /// The run lasts longer than the time since its course was issued.
    TooFast,
    /// The ticket isn't this server's, or is for another course.
    CourseNotIssued,
    /// The ticket is too old.
    TicketExpired,
    /// The ticket is someone else's, or the run copies someone else's.
    AnotherPlayersRun,
    /// The day is neither today nor tomorrow on the server's clock, or a daily run began before
    /// its day.
    WrongDay,

    /// No room has this code.
    NoSuchRoom,
    /// Every seat is taken.
    RoomFull,
    /// The room has ended, as nothing happened in it.
    RoomIdle,
    /// A newer connection has taken this seat. Reconnecting would take it back.
    SeatTaken,
    /// A race needs two. The socket stays open.
    TooFewRacers,
    /// The flap came after its allowance, and is ignored. The socket stays open.
    FlapTooLate,
    /// The flap's tick has not come yet, and it is ignored. The socket stays open.
    FlapTooEarly,
    /// Only the room's host may do this. The socket stays open.
    NotHost,
    /// The host has locked the room.
    RoomLocked,
    /// The host has ended the room.
    RoomClosed,
    /// The host has put this racer out of the room.
    Removed,

    /// The host's key is wrong, or has been replaced.
    BadHostKey,
    /// The event's name is empty or too long, or has a character that no name may have.
    EventName,
    /// Another event has this name.
    EventNameTaken,
    /// The event's start, end or time zone can't be read, or it ends before it starts.
    EventTimes,
    /// The prize line is too long, or has a character that no name may have.
    EventPrize,
    /// The link is no web address.
    EventLink,
    /// An event that has runs keeps its ruleset.
    EventRuleset,
    /// The event's board would need runs that are no longer stored.
    EventRunsMissing,
    /// A later change must be undone before this one.
    UndoBlocked,
    /// There are as many events, kiosks or words as there may be.
    TooMany,

    /// A reason that a newer server has added.
    #[serde(other)]
    Unknown,
}

impl Reason {
    /// Whether the same request is worth sending again later.
    pub fn is_temporary(self) -> bool {
        use Reason::*;
        matches!(self, RateLimited | Busy | StorageFailed | ShuttingDown | TimedOut)
    }

    /// Whether another name would do.
    pub fn is_about_name(self) -> bool {
        use Reason::*;
        matches!(
            self,
            NameEmpty | NameTooLong | NameInvisible | NameDirection | NameMarks | NameRude
        )
    }

    /// A refusal for this reason.
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}
