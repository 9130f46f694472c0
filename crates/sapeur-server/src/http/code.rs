//! The errors' codes, and the status of each.

use axum::http::StatusCode;
use serde::Serialize;

/// An error's stable name, for programs to test.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    InvalidJson,
    NotAnObject,
    MissingField,
    WrongType,
    OutOfRange,
    InvalidField,
    ConflictingFields,
    InvalidSeed,
    TooLong,
    BoardTooLarge,
    NoRoomForOpening,
    TooDense,
    UnreadableFile,
    NotAGame,
    UnsupportedMode,
    MissingId,
    MalformedId,
    UnknownGame,
    UnknownContest,
    UnknownEntrant,
    NoSuchBoard,
    NoDaily,
    NoSuchRoute,
    OrganiserOnly,
    EntrantRemoved,
    NoPause,
    NoHints,
    ContestNotOpen,
    ContestClosed,
    ContestNotClosed,
    ContestFull,
    NameTaken,
    WrongMethod,
    RequestTimeout,
    GameOver,
    AlreadyOpen,
    Flagged,
    StaleVersion,
    TooManyMoves,
    GameNotOver,
    BodyTooLarge,
    Impossible,
    TooComplex,
    RateLimited,
    TooManyStreams,
    GameDamaged,
    Internal,
    NoLayout,
    Busy,
    StorageUnavailable,
    StorageFull,
}

impl Code {
    /// The status that the game API gives.
    pub fn status(self) -> StatusCode {
        match self {
            Self::InvalidJson
            | Self::NotAnObject
            | Self::MissingField
            | Self::WrongType
            | Self::OutOfRange
            | Self::InvalidField
            | Self::ConflictingFields
            | Self::InvalidSeed
            | Self::TooLong
            | Self::BoardTooLarge
            | Self::NoRoomForOpening
            | Self::TooDense
            | Self::UnreadableFile
            | Self::NotAGame
            | Self::UnsupportedMode
            | Self::MissingId => StatusCode::BAD_REQUEST,
            Self::OrganiserOnly | Self::EntrantRemoved | Self::NoPause | Self::NoHints => StatusCode::FORBIDDEN,
            Self::MalformedId
            | Self::UnknownGame
            | Self::UnknownContest
            | Self::UnknownEntrant
            | Self::NoSuchBoard
            | Self::NoDaily
            | Self::NoSuchRoute => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::GameOver
            | Self::AlreadyOpen
            | Self::Flagged
            | Self::StaleVersion
            | Self::TooManyMoves
            | Self::GameNotOver
            | Self::ContestNotOpen
            | Self::ContestClosed
            | Self::ContestNotClosed
            | Self::ContestFull
            | Self::NameTaken => StatusCode::CONFLICT,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Impossible | Self::TooComplex => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited | Self::TooManyStreams => StatusCode::TOO_MANY_REQUESTS,
            Self::GameDamaged | Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::NoLayout | Self::Busy | Self::StorageUnavailable | Self::StorageFull => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }
}
