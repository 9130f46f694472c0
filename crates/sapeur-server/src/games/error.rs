//! What can go wrong with a game.

use sapeur_core::SetupError;

use crate::id::WatchId;
use crate::limits::{DiskError, JobError};
use crate::store::StoreError;

/// Why a game cannot be had, made or played.
#[derive(Debug)]
pub enum GameError {
    Unknown,
    /// Other requests have kept the game for too long.
    Busy,
    /// The batch was for another version than this, the present one.
    Stale {
        version: usize,
    },
    /// The batch begins after the last of the moves received from its sender.
    MovesMissing {
        received: usize,
    },
    /// It has all the moves that a game may have.
    TooLong,
    /// Help was asked for after the end.
    Over,
    /// Its contest has not closed, so the viewer may see nothing of it.
    Hidden {
        contest: WatchId,
    },
    /// It takes no more moves, since its contest has closed or its entrant was removed.
    Stopped,
    NoPause,
    NoHints,
    Setup(SetupError),
    Disk(DiskError),
    Job(JobError),
    Store(StoreError),
    Internal(anyhow::Error),
}

impl GameError {
    /// Whether the same request may well succeed in a moment.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Busy | Self::Job(JobError::Busy) | Self::Store(StoreError::Busy | StoreError::Unavailable))
    }
}

impl From<SetupError> for GameError {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}

impl From<DiskError> for GameError {
    fn from(error: DiskError) -> Self {
        Self::Disk(error)
    }
}

impl From<JobError> for GameError {
    fn from(error: JobError) -> Self {
        Self::Job(error)
    }
}

impl From<StoreError> for GameError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<anyhow::Error> for GameError {
    fn from(error: anyhow::Error) -> Self {
        Self::Internal(error)
    }
}
