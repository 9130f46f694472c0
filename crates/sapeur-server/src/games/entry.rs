//! The stored form of a game: a log of entries, each in postcard's encoding, one after another.
//!
//! Postcard writes no names, only positions. Stored games must keep opening, so add variants at the end, and never
//! reorder or change what is here. The core's types are mirrored for the same reason. An older server cannot read a new
//! variant, so one that follows a release also takes a migration, which makes that server refuse the database.

use sapeur_core::{Cell, FirstClick, Move, Options};
use serde::{Deserialize, Serialize};

use super::{Batch, Membership};
use crate::id::{BatchId, NameHash, SealedId, WatchId};

/// The first bytes of the store's other kinds of log. No entry starts with either.
pub const CONTEST_LOG: u8 = 100;
pub const ENTRANT_LOG: u8 = 101;

#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// This or [`Entry::CreatedWithStart`] is the first entry.
    Created {
        at_ms: u64,
        #[serde(with = "StoredOptions")]
        options: Options,
        /// The caller's own layout, as [`sapeur_core::Board::bits`].
        layout: Option<Vec<u8>>,
    },
    /// The layout made for the first reveal.
    Laid(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A batch as it was sent. Its refused moves are kept too: they may count as clicks, and replay refuses them again.
    Moves { at_ms: u64, batch_id: Option<BatchId>, moves: Vec<StoredMove> },
    /// The first hint or analysis.
    Assisted { at_ms: u64 },
    /// A game on the caller's own layout, which came with its start cell.
    CreatedWithStart {
        at_ms: u64,
        #[serde(with = "StoredOptions")]
        options: Options,
        layout: Vec<u8>,
        #[serde(with = "StoredCell")]
        start: Cell,
    },
    /// The start cell, opened as the game was made, and so by no player.
    Started {
        at_ms: u64,
        #[serde(with = "StoredCell")]
        start: Cell,
    },
    /// A batch that says more than [`Entry::Moves`] can hold, less any moves that had been played before.
    DetailedMoves {
        at_ms: u64,
        batch_id: Option<BatchId>,
        sender: Option<NameHash>,
        player: Option<NameHash>,
        moves: Vec<StoredMove>,
        ago_ms: Vec<u32>,
    },
    /// A player went on to another game.
    Next { at_ms: u64, next: NextGame },
    /// The second entry of a contest's game.
    InContest(Membership),
    /// Its contest closed, or its entrant was removed, while it was in progress.
    Stopped { at_ms: u64 },
}

/// The game that follows another.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NextGame {
    pub watch_id: WatchId,
    /// Here if the other players may play it too.
    pub id: Option<SealedId>,
}

impl Entry {
    pub fn of_batch(batch: &Batch, at_ms: u64) -> Self {
        let (batch_id, moves) = (batch.id, batch.moves.iter().copied().map(StoredMove).collect());
        match *batch {
            Batch { sender: None, player: None, .. } if batch.ago_ms.is_empty() => {
                Self::Moves { at_ms, batch_id, moves }
            }
            Batch { sender, player, .. } => {
                Self::DetailedMoves { at_ms, batch_id, sender, player, moves, ago_ms: batch.ago_ms.clone() }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Options")]
pub struct StoredOptions {
    width: usize,
    height: usize,
    mines: usize,
    #[serde(with = "StoredFirstClick")]
    first_click: FirstClick,
    no_guess: bool,
    seed: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "FirstClick")]
enum StoredFirstClick {
    Any,
    Safe,
    Opening,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StoredMove(#[serde(with = "StoredAction")] pub Move);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Move")]
enum StoredAction {
    Reveal(#[serde(with = "StoredCell")] Cell),
    Flag(#[serde(with = "StoredCell")] Cell),
    Unflag(#[serde(with = "StoredCell")] Cell),
    Chord(#[serde(with = "StoredCell")] Cell),
    Pause,
    Resume,
    Resign,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cell")]
pub struct StoredCell {
    x: usize,
    y: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The variants that each format of the database may hold. A released format's line never changes.
    const FORMATS: [(&str, &str); 2] = [
        ("Created Laid Moves Assisted", "Reveal Flag Unflag Chord Pause Resume"),
        (
            "Created Laid Moves Assisted CreatedWithStart Started DetailedMoves Next InContest Stopped",
            "Reveal Flag Unflag Chord Pause Resume Resign",
        ),
    ];

    /// serde lists an enum's variants when it is given none of them.
    fn variants<T: serde::de::DeserializeOwned>() -> String {
        let error = serde_json::from_str::<T>(r#""?""#).err().unwrap().to_string();
        error.split('`').skip(3).step_by(2).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_new_kind_of_entry_raises_the_format() {
        let (entries, moves) = FORMATS[FORMATS.len() - 1];
        assert_eq!((variants::<Entry>().as_str(), variants::<StoredMove>().as_str()), (entries, moves));
        assert!(FORMATS.iter().all(|older| entries.starts_with(older.0) && moves.starts_with(older.1)));
        for store in ["sqlite", "postgres"] {
            assert_eq!(std::fs::read_dir(format!("migrations/{store}")).unwrap().count(), FORMATS.len());
        }
    }
}
