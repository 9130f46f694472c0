//! The stored form of a game: a log of entries, each in postcard's encoding, one after another.
//!
//! Postcard writes no names, only positions. Stored games must keep opening, so add variants at the end, and never
//! reorder or change what is here. The core's types are mirrored for the same reason.

use sapeur_core::{Cell, FirstClick, Move, Options};
use serde::{Deserialize, Serialize};

use crate::id::BatchId;

#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// Always the first entry.
    Created {
        at_ms: u64,
        #[serde(with = "StoredOptions")]
        options: Options,
        /// The caller's own layout, as [`sapeur_core::Board::bits`].
        layout: Option<Vec<u8>>,
    },
    /// The layout made for the first reveal.
    Laid(Vec<u8>),
    /// A batch as it was sent. Its refused moves are kept too: they count as clicks, and replay refuses them again.
    Moves { at_ms: u64, batch_id: Option<BatchId>, moves: Vec<StoredMove> },
    /// The first hint or analysis.
    Assisted { at_ms: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Options")]
struct StoredOptions {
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
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cell")]
struct StoredCell {
    x: usize,
    y: usize,
}
