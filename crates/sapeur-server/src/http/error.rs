//! Everything that a request can fail with, and its code and sentence.

use std::ops::RangeInclusive;

use sapeur_core::text::{Phrase, contests, errors, files};
use sapeur_core::{GameFileError, ReadError, Refusal, SetupError, Size};
use sapeur_solver::{LayError, SolveError};

use super::code::Code;
use crate::contests::ContestError;
use crate::games::GameError;
use crate::limits::{
    BODY_BYTES, DiskError, ENTRANT_NAME_CHARACTERS, Full, JobError, MOVES_A_GAME, SIDE, STREAMS_A_CLIENT,
};
use crate::store::StoreError;

#[derive(Debug)]
pub enum Error {
    InvalidJson {
        line: usize,
        column: usize,
    },
    NotAnObject,
    BodyTooLarge,
    RequestTimeout,
    /// A field that must be a whole number in that range.
    Number {
        field: String,
        range: RangeInclusive<usize>,
        fault: Fault,
    },
    InvalidField {
        field: String,
        cause: String,
    },
    TooLong {
        field: &'static str,
        max: usize,
    },
    TooLarge {
        field: &'static str,
    },
    Conflict {
        field: &'static str,
        other: &'static str,
    },
    InvalidSeed,
    InvalidName,
    NotPlainText {
        field: &'static str,
        max: usize,
    },
    InvalidTime {
        field: &'static str,
    },
    ClosesTooSoon,
    UnreadableFile(ReadError),
    GameFile(GameFileError),
    /// A file holds a board of that size, which is past the server's limit.
    TooLargeFile(Size),
    MissingId,
    MalformedId,
    Refused(Refusal),
    GameNotOver,
    Game(GameError),
    Contest(ContestError),
    NoDaily,
    Lay(LayError),
    Unsolved(SolveError),
    NoRoute,
    WrongMethod,
    RateLimited {
        seconds: u64,
    },
    TooManyStreams,
    Busy,
    Internal(anyhow::Error),
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Missing,
    WrongType,
    OutOfRange,
}

impl Error {
    /// The code and the sentence, in which a game's id is called `id`.
    pub fn describe(&self, id: &str) -> (Code, Phrase) {
        match self {
            &Self::InvalidJson { line, column } => (Code::InvalidJson, errors::invalid_json(line, column)),
            Self::NotAnObject => (Code::NotAnObject, errors::not_an_object()),
            Self::BodyTooLarge => (Code::BodyTooLarge, errors::body_too_large(BODY_BYTES)),
            Self::RequestTimeout => (Code::RequestTimeout, errors::request_timeout()),
            Self::Number { field, range, fault } => {
                let (field, min, max) = (field.as_str(), *range.start(), *range.end());
                match fault {
                    Fault::Missing => (Code::MissingField, errors::missing_field(field, min, max)),
                    Fault::WrongType => (Code::WrongType, errors::wrong_type(field, min, max)),
                    Fault::OutOfRange => (Code::OutOfRange, errors::out_of_range(field, min, max)),
                }
            }
            Self::InvalidField { field, cause } => {
                (Code::InvalidField, errors::invalid_field(field.as_str(), cause.as_str()))
            }
            &Self::TooLong { field, max } => (Code::TooLong, errors::too_long(field, max)),
            &Self::TooLarge { field } => (Code::BoardTooLarge, errors::board_too_large(field, SIDE)),
            &Self::Conflict { field, other } => (Code::ConflictingFields, errors::conflicting_fields(field, other)),
            Self::InvalidSeed => (Code::InvalidSeed, errors::invalid_seed(u64::MAX.to_string())),
            Self::UnreadableFile(error) => (Code::UnreadableFile, error.phrase()),
            Self::GameFile(error @ GameFileError::NotAGame) => (Code::NotAGame, error.phrase()),
            Self::GameFile(error @ GameFileError::UnsupportedMode(_)) => (Code::UnsupportedMode, error.phrase()),
            Self::GameFile(error) => (Code::UnreadableFile, error.phrase()),
            Self::TooLargeFile(size) => (Code::BoardTooLarge, files::board_too_wide(size.to_string(), SIDE)),
            Self::InvalidName => (Code::InvalidField, contests::invalid_name(ENTRANT_NAME_CHARACTERS)),
            &Self::NotPlainText { field, max } => (Code::InvalidField, contests::not_plain_text(field, max)),
            &Self::InvalidTime { field } => (Code::InvalidField, contests::invalid_time(field)),
            Self::ClosesTooSoon => (Code::InvalidField, contests::closes_too_soon()),
            Self::Contest(error) => describe_contest(error, id),
            Self::NoDaily => (Code::NoDaily, contests::no_daily()),
            Self::MissingId => (Code::MissingId, errors::missing_id()),
            Self::MalformedId => (Code::MalformedId, errors::malformed_id(id)),
            Self::Refused(refusal @ Refusal::GameOver) => (Code::GameOver, refusal.phrase()),
            Self::Refused(refusal @ Refusal::AlreadyOpen) => (Code::AlreadyOpen, refusal.phrase()),
            Self::Refused(refusal @ Refusal::Flagged) => (Code::Flagged, refusal.phrase()),
            Self::GameNotOver => (Code::GameNotOver, errors::game_not_over()),
            Self::Game(error) => describe_game(error, id),
            &Self::Lay(error) => describe_laying(error),
            Self::Unsolved(error @ SolveError::TooComplex { .. }) => (Code::TooComplex, error.phrase()),
            Self::Unsolved(error) => (Code::Impossible, error.phrase()),
            Self::NoRoute => (Code::NoSuchRoute, errors::no_such_route()),
            Self::WrongMethod => (Code::WrongMethod, errors::wrong_method()),
            &Self::RateLimited { seconds } => (Code::RateLimited, errors::rate_limited(seconds)),
            Self::TooManyStreams => (Code::TooManyStreams, errors::too_many_streams(STREAMS_A_CLIENT)),
            Self::Busy => (Code::Busy, errors::busy()),
            // Other refusals are results in a batch, never errors.
            Self::Refused(_) | Self::Internal(_) => (Code::Internal, errors::internal()),
        }
    }

    /// How long to wait before trying again, if that can help.
    pub fn retry_seconds(&self) -> u64 {
        match *self {
            Self::RateLimited { seconds }
            | Self::Contest(ContestError::TooMany { wait_seconds: seconds })
            | Self::Game(GameError::Disk(DiskError::TooFast { wait_seconds: seconds })) => seconds,
            Self::Game(GameError::Disk(DiskError::NoRoom)) => 60,
            _ => 1,
        }
    }

    /// Whether it can come before the request's body has been read to its end.
    pub fn may_leave_body_unread(&self) -> bool {
        use Error::{BodyTooLarge, Busy, MalformedId, NoRoute, RateLimited, RequestTimeout, WrongMethod};
        matches!(self, RateLimited { .. } | Busy | BodyTooLarge | RequestTimeout | MalformedId | NoRoute | WrongMethod)
    }

    pub fn invalid(field: impl ToString, cause: impl ToString) -> Self {
        // Either may quote the request, which can be long.
        let short = |text: String| text.chars().take(250).collect();
        Self::InvalidField { field: short(field.to_string()), cause: short(cause.to_string()) }
    }
}

fn describe_game(error: &GameError, id: &str) -> (Code, Phrase) {
    match *error {
        GameError::Unknown => (Code::UnknownGame, errors::unknown_game(id)),
        GameError::Stale { version } => (Code::StaleVersion, errors::stale_version(version)),
        GameError::MovesMissing { received } => {
            (Code::OutOfRange, errors::out_of_range("first_move", 0_usize, received))
        }
        GameError::TooLong => (Code::TooManyMoves, errors::too_many_moves(MOVES_A_GAME)),
        GameError::Over => (Code::GameOver, Refusal::GameOver.phrase()),
        GameError::Hidden { .. } => (Code::ContestNotClosed, contests::contest_not_closed()),
        GameError::Stopped => (Code::ContestClosed, contests::game_stopped()),
        GameError::NoPause => (Code::NoPause, contests::no_pause()),
        GameError::NoHints => (Code::NoHints, contests::no_hints()),
        GameError::Setup(error) => describe_laying(error.into()),
        GameError::Disk(DiskError::TooFast { wait_seconds }) => {
            (Code::RateLimited, errors::stored_too_much(wait_seconds))
        }
        GameError::Disk(DiskError::NoRoom) => (Code::StorageFull, errors::storage_full()),
        GameError::Busy | GameError::Job(JobError::Busy) | GameError::Store(StoreError::Busy) => {
            (Code::Busy, errors::busy())
        }
        GameError::Store(StoreError::Unavailable) => (Code::StorageUnavailable, errors::storage_unavailable()),
        GameError::Store(StoreError::Damaged) => (Code::GameDamaged, errors::game_damaged()),
        GameError::Job(JobError::Panicked) | GameError::Internal(_) => (Code::Internal, errors::internal()),
    }
}

fn describe_contest(error: &ContestError, id: &str) -> (Code, Phrase) {
    match *error {
        ContestError::UnknownContest => (Code::UnknownContest, contests::unknown_contest()),
        ContestError::UnknownEntrant => (Code::UnknownEntrant, contests::unknown_entrant()),
        ContestError::OrganiserOnly => (Code::OrganiserOnly, contests::organiser_only()),
        ContestError::Removed => (Code::EntrantRemoved, contests::entrant_removed()),
        ContestError::NotOpenYet => (Code::ContestNotOpen, contests::contest_not_open()),
        ContestError::Closed => (Code::ContestClosed, contests::contest_closed()),
        ContestError::NotClosed => (Code::ContestNotClosed, contests::contest_not_closed()),
        ContestError::NameTaken => (Code::NameTaken, contests::name_taken()),
        ContestError::Full { most_entrants } => (Code::ContestFull, contests::contest_full(most_entrants)),
        ContestError::NoSuchBoard { boards } => (Code::NoSuchBoard, contests::no_such_board(u64::from(boards) - 1)),
        ContestError::TooMany { wait_seconds } => (Code::RateLimited, contests::too_many_contests(wait_seconds)),
        ContestError::Game(ref error) => describe_game(error, id),
    }
}

fn describe_laying(error: LayError) -> (Code, Phrase) {
    let code = match error {
        LayError::TooDense { .. } => Code::TooDense,
        LayError::GaveUp => Code::NoLayout,
        LayError::Setup(SetupError::Mines { opening: true, .. }) => Code::NoRoomForOpening,
        LayError::Setup(SetupError::Mines { .. }) => Code::OutOfRange,
        LayError::Setup(SetupError::Conflict { .. }) => Code::ConflictingFields,
        // The request's other numbers were checked before it came this far.
        LayError::Setup(_) => return (Code::Internal, errors::internal()),
    };
    (code, error.phrase())
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::Internal(error)
    }
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Self {
        Self::Game(error)
    }
}

impl From<ContestError> for Error {
    fn from(error: ContestError) -> Self {
        match error {
            ContestError::Game(error) => Self::Game(error),
            error => Self::Contest(error),
        }
    }
}

impl From<JobError> for Error {
    fn from(error: JobError) -> Self {
        Self::Game(error.into())
    }
}

impl From<LayError> for Error {
    fn from(error: LayError) -> Self {
        Self::Lay(error)
    }
}

impl From<Full> for Error {
    fn from(_: Full) -> Self {
        Self::Busy
    }
}
