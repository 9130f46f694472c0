use std::ops::RangeInclusive;

use sapeur_core::{Move, Refusal, Size};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Update;
use crate::games::{Batch, Receipt, Sight};
use crate::http::error::Error;
use crate::http::input::{self, Whole};
use crate::id::{BatchId, NameHash};
use crate::limits::{MOVES_A_BATCH, NAME_CHARACTERS};

const COUNTS: RangeInclusive<usize> = 0..=i32::MAX as usize;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Batch)]
#[schema(example = json!({"moves": [{"action": "reveal", "row": 4, "col": 4}, {"action": "flag", "row": 0, "col": 0}]}))]
pub struct BatchRequest {
    #[schema(max_items = 10_000)]
    moves: Vec<MoveRequest>,
    /// A batch with an id that this game has seen is not played again, and gets the first result.
    #[schema(max_length = 128)]
    batch_id: Option<String>,
    /// The batch is refused with 409 unless the game is at this version.
    #[schema(value_type = Option<u32>)]
    if_version: Whole,
    /// In place of `batch_id`: a name under which moves are numbered. Each number is played once, and in order.
    #[schema(max_length = 128)]
    sender: Option<String>,
    /// The number of the first of these moves among that sender's, counted from 0.
    #[schema(value_type = Option<u32>)]
    first_move: Whole,
    /// Who is playing, for the game's count of `players`.
    #[schema(max_length = 128)]
    player: Option<String>,
    /// The reply then shows the game as it is now, with every cell that has changed after this version.
    #[schema(value_type = Option<u32>)]
    since_version: Whole,
}

/// `pause`, `resume` and `resign` take no cell.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Move)]
struct MoveRequest {
    action: Action,
    #[schema(value_type = Option<u32>)]
    row: Whole,
    #[schema(value_type = Option<u32>)]
    col: Whole,
    /// How long before this batch was sent the player made the move.
    #[schema(value_type = Option<u32>)]
    ago_ms: Whole,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Reveal,
    Flag,
    Unflag,
    Chord,
    Pause,
    Resume,
    Resign,
}

impl BatchRequest {
    /// The batch for a board of that size.
    pub fn checked(&self, size: Size) -> Result<Batch, Error> {
        if self.moves.len() > MOVES_A_BATCH {
            return Err(Error::TooLong { field: "moves", max: MOVES_A_BATCH });
        }
        for (field, given) in [("batch_id", self.batch_id.is_some()), ("if_version", !self.if_version.is_missing())] {
            if given && self.sender.is_some() {
                return Err(Error::Conflict { field, other: "sender" });
            }
        }
        if self.sender.is_none() && !self.first_move.is_missing() {
            return Err(Error::invalid("first_move", "it needs a sender"));
        }
        self.since_version.optional(COUNTS, "since_version")?;
        let moves = self.moves.iter().enumerate().map(|(number, action)| action.checked(number, size));
        Ok(Batch {
            id: name(self.batch_id.as_deref(), "batch_id")?.map(BatchId::new),
            sender: name(self.sender.as_deref(), "sender")?.map(NameHash::new),
            player: name(self.player.as_deref(), "player")?.map(NameHash::new),
            first_move: self.sender.as_ref().map_or(Ok(0), |_| self.first_move.within(COUNTS, "first_move"))?,
            if_version: self.if_version.optional(COUNTS, "if_version")?,
            moves: moves.collect::<Result<_, _>>()?,
            ago_ms: self.ago_ms()?,
        })
    }

    /// Empty if no move has one.
    fn ago_ms(&self) -> Result<Vec<u32>, Error> {
        if self.moves.iter().all(|action| action.ago_ms.is_missing()) {
            return Ok(Vec::new());
        }
        // A longer wait than fits is seven weeks or more, and counts as that.
        let checked = |(number, action): (usize, &MoveRequest)| match action.ago_ms.0 {
            Ok(ms) => Ok(u32::try_from(ms).unwrap_or(u32::MAX)),
            Err(_) => action.ago_ms.optional(COUNTS, format_args!("moves[{number}].ago_ms")).map(|_| 0),
        };
        self.moves.iter().enumerate().map(checked).collect()
    }
}

fn name<'a>(name: Option<&'a str>, field: &'static str) -> Result<Option<&'a str>, Error> {
    match name {
        Some(name) if name.chars().count() > NAME_CHARACTERS => Err(Error::TooLong { field, max: NAME_CHARACTERS }),
        _ => Ok(name),
    }
}

impl MoveRequest {
    fn checked(&self, number: usize, size: Size) -> Result<Move, Error> {
        let cell = || input::cell(self.row, self.col, size, format_args!("moves[{number}]."));
        Ok(match self.action {
            Action::Reveal => Move::Reveal(cell()?),
            Action::Flag => Move::Flag(cell()?),
            Action::Unflag => Move::Unflag(cell()?),
            Action::Chord => Move::Chord(cell()?),
            Action::Pause => Move::Pause,
            Action::Resume => Move::Resume,
            Action::Resign => Move::Resign,
        })
    }
}

#[derive(Serialize, ToSchema)]
pub struct BatchResult {
    #[serde(flatten)]
    update: Update,
    /// For each move, `applied` or why it was refused.
    results: Vec<MoveResult>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum MoveResult {
    Applied(Applied),
    Refused(Refusal),
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Applied {
    Applied,
}

impl BatchResult {
    pub fn new(request: &BatchRequest, receipt: &Receipt, sight: Sight) -> Self {
        let result =
            |refusal: &Option<Refusal>| refusal.map_or(MoveResult::Applied(Applied::Applied), MoveResult::Refused);
        let update = match request.since_version.0 {
            Ok(version) => Update::since(version, sight),
            Err(_) if receipt.changed_the_game => Update::to(receipt.version, sight),
            Err(_) => Update::unchanged(receipt, sight),
        };
        Self { update, results: receipt.refusals.iter().map(result).collect() }
    }
}
