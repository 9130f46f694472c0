use sapeur_core::text::Phrase;
use sapeur_core::{Board, Cell, Change, Loss, Metrics, Minesweeper, Origin, Played, Score, Status};
use serde::Serialize;

use super::{Ending, Grade, Hesitation, Review, ReviewedMove, review_so_far};

/// A review with all that it takes to show the game again, as JSON carries it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ReviewSoFar))]
#[non_exhaustive]
pub struct FullReview {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of mines.
    pub mines: usize,
    /// How far the game has come.
    pub status: Status,
    /// Who chose the mines.
    pub origin: Origin,
    /// Whether the player had help.
    pub assisted: bool,
    /// Whether the game counts towards a player's records.
    pub ranked: bool,
    /// Rows of `*` for a mine and `.` for a safe cell, unless the game can still be played on.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub layout: Option<Vec<String>>,
    /// The first cell revealed, if there is one.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub start: Option<Cell>,
    /// Every move, oldest first.
    pub moves: Vec<FullMove>,
    /// The layout's measures and the score, unless the game can still be played on.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub metrics: Option<FullMetrics>,
    /// Why the game ended.
    pub ending: Ending,
    /// The same in English.
    pub text: String,
    /// The same sentences, for any language.
    pub sentences: Vec<Phrase>,
    /// The mine that was opened, if one was.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub loss: Option<Loss>,
    /// The chance of surviving every guess that was made, a fatal one included, unless some move has no odds.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub survival: Option<f64>,
    /// The longest waits between moves, longest first.
    pub hesitations: Vec<Hesitation>,
    /// The version of the player that chose the best guesses. Another may advise others.
    pub player_version: u32,
    /// Only for a replay: where it came from.
    #[cfg(feature = "replays")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub replay: Option<sapeur_core::Replay>,
}

/// A graded move with what it changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ReviewMove))]
pub struct FullMove {
    /// The move and its grade.
    #[serde(flatten)]
    pub graded: ReviewedMove,
    /// The cells that the move changed.
    pub changes: Vec<Change>,
}

/// The measures of a layout and of the play on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ReviewMetrics))]
pub struct FullMetrics {
    /// How much work the layout is.
    #[serde(flatten)]
    pub layout: Metrics,
    /// How it was played.
    #[serde(flatten)]
    pub play: Score,
}

/// Whose fault a loss was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blame {
    /// The mine was opened when no cell was provably safe.
    BadLuck,
    /// Some cell was provably safe, or the mine was provable.
    Avoidable,
}

impl FullReview {
    /// The review of the moves made so far.
    pub fn new(game: &Minesweeper) -> Self {
        Self::around(game, review_so_far(game), game.board().zip(game.score(0)))
    }

    /// Whose fault it was that a mine was opened, by the grade of the reveal or the chord that opened it.
    pub fn blame(&self) -> Option<Blame> {
        match self.loss.as_ref().and(self.moves.last())?.graded.grade? {
            Grade::FirstClick | Grade::ForcedGuess => Some(Blame::BadLuck),
            Grade::NeedlessGuess | Grade::Mine => Some(Blame::Avoidable),
            Grade::Safe | Grade::TooComplex => None,
        }
    }

    pub(super) fn around(game: &Minesweeper, review: Review, shown: Option<(&Board, Score)>) -> Self {
        let Review { moves, ending, text, sentences, survival, hesitations, player_version } = review;
        let with_changes =
            |(graded, played): (_, Played)| FullMove { graded, changes: played.changes().map(Change::from).collect() };
        let (view, record) = (game.view(), game.record());
        Self {
            width: view.size().width(),
            height: view.size().height(),
            mines: view.mines(),
            status: game.status(),
            origin: record.origin(),
            assisted: record.assisted(),
            ranked: record.unranked().is_none(),
            layout: shown.map(|(board, _)| board.rows()),
            start: game.start(),
            moves: moves.into_iter().zip(game.history()).map(with_changes).collect(),
            metrics: shown.map(|(board, play)| FullMetrics { layout: board.metrics(), play }),
            ending,
            text,
            sentences,
            loss: game.loss(),
            survival,
            hesitations,
            player_version,
            #[cfg(feature = "replays")]
            replay: None,
        }
    }
}
