//! Grading each move of a game by what was visible when it was made.

#[cfg(feature = "replays")]
mod file;
mod full;
mod grader;
mod hesitation;
mod words;

pub use full::{Blame, FullMetrics, FullMove, FullReview};
use grader::Grader;
pub use hesitation::Hesitation;
use sapeur_core::text::{Language, Phrase, reviews};
use sapeur_core::{Cell, Minesweeper, Move, Played, State, Status};
use serde::Serialize;

use crate::PLAYER_VERSION;

/// What a reveal or a chord was, by what could be known then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// The first reveal, made with nothing to go on.
    FirstClick,
    /// Provably safe.
    Safe,
    /// A guess when no cell was provably safe.
    ForcedGuess,
    /// A guess when some cell was provably safe.
    NeedlessGuess,
    /// It opened a provable mine, or was a chord that could not have been safe.
    Mine,
    /// Not graded: the position was too complex, or the review's budget was spent.
    TooComplex,
}

impl Grade {
    /// Its name in JSON, such as `forced_guess`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FirstClick => "first_click",
            Self::Safe => "safe",
            Self::ForcedGuess => "forced_guess",
            Self::NeedlessGuess => "needless_guess",
            Self::Mine => "mine",
            Self::TooComplex => "too_complex",
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Every safe cell was opened.
    Won,
    /// The first click was a mine.
    FirstClick,
    /// A guess that had to be made was a mine.
    ForcedGuess,
    /// A guess was a mine, when a safe cell could have been found.
    NeedlessGuess,
    /// A provable mine was opened.
    Mine,
    /// A chord opened a mine because a flag was wrong.
    WrongFlag,
    /// A mine was opened in a position too complex to grade.
    TooComplex,
    /// The player gave up.
    Resigned,
    /// It has not ended. Only the review of a game so far has this.
    Unfinished,
    /// A mine was opened in a replay whose mode has other rules.
    Ungraded,
}

impl Ending {
    /// Its name in JSON, such as `wrong_flag`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::FirstClick => Grade::FirstClick.name(),
            Self::ForcedGuess => Grade::ForcedGuess.name(),
            Self::NeedlessGuess => Grade::NeedlessGuess.name(),
            Self::Mine => Grade::Mine.name(),
            Self::WrongFlag => "wrong_flag",
            Self::TooComplex => Grade::TooComplex.name(),
            Self::Resigned => "resigned",
            Self::Unfinished => "unfinished",
            Self::Ungraded => "ungraded",
        }
    }
}

/// A cell that could have been opened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Alternative {
    /// Where it is.
    #[serde(flatten)]
    pub cell: Cell,
    /// Its chance of being a mine.
    pub probability: f64,
}

/// One move of a reviewed game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// `reveal`, `flag`, `unflag`, `chord`, `pause`, `resume` or `resign`.
    pub action: &'static str,
    /// The cell that it was made on, if it has one.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = MaybeCell))]
    pub cell: Option<Cell>,
    /// What the game's clock showed.
    pub elapsed_ms: u64,
    /// The grade of a reveal or a chord.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub grade: Option<Grade>,
    /// The chance that it would open a mine.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub probability: Option<f64>,
    /// Unless it was safe or the first click: the nearest cell that was safe, or else the best guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub best: Option<Alternative>,
    /// Beside `best`, the lowest chance of a mine anywhere on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub safest: Option<f64>,
    /// Beside `best`, the move's chance of a mine less that of `best`, and never below 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub regret: Option<f64>,
    /// Whether it put a flag on a cell that was provably safe. In JSON it is there only if true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub wrong_flag: bool,
    /// Beside `best` or `wrong_flag`, what there is to say about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<Phrase>,
}

impl ReviewedMove {
    fn ungraded(action: Move, elapsed_ms: u64) -> Self {
        Self {
            action: action.name(),
            cell: action.cell(),
            elapsed_ms,
            grade: None,
            probability: None,
            best: None,
            safest: None,
            regret: None,
            wrong_flag: false,
            advice: Vec::new(),
        }
    }
}

/// The cell of a move. A pause, a resume or a resignation has neither key.
#[cfg(feature = "openapi")]
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes JSON")]
struct MaybeCell {
    #[schema(nullable = false)]
    row: Option<usize>,
    #[schema(nullable = false)]
    col: Option<usize>,
}

/// A game, move by move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Review {
    /// Every move, oldest first.
    pub moves: Vec<ReviewedMove>,
    /// Why the game ended.
    pub ending: Ending,
    /// The same in English.
    pub text: String,
    /// The same sentences, for any language.
    pub sentences: Vec<Phrase>,
    /// The chance of surviving every guess that was made, a fatal one included, unless some move has no odds.
    pub survival: Option<f64>,
    /// The longest waits between moves, longest first.
    pub hesitations: Vec<Hesitation>,
    /// The version of the player that chose the best guesses. Another may advise others.
    pub player_version: u32,
}

/// The review of a game, once it is over.
pub fn review(game: &Minesweeper) -> Option<Review> {
    (!game.still_playing()).then(|| review_so_far(game))
}

/// The review of the moves made so far. It tells nothing of the layout that the player could not have worked out, but
/// it is help all the same.
pub fn review_so_far(game: &Minesweeper) -> Review {
    let first_risk = game.start().map(|start| game.state().first_click_risk(start));
    let (mut grader, length) = (Grader::new(&game.view().all_closed(), first_risk), game.history().len());
    let mut hesitations = hesitation::longest(game);
    let review = |(number, played): (usize, Played)| {
        if let Some(hesitation) = hesitations.iter_mut().find(|hesitation| hesitation.before_move == number) {
            hesitation.describe(grader.survey(), played.action.cell());
        }
        if number + 1 == length { grader.review_last(played) } else { grader.review(played) }
    };
    let moves: Vec<ReviewedMove> = game.history().enumerate().map(review).collect();
    let (ending, sentences) = match game.loss().zip(moves.last()) {
        Some((loss, last)) => words::defeat(&loss, last),
        None if game.victory() => (Ending::Won, vec![words::victory(&moves)]),
        None if game.still_playing() => (Ending::Unfinished, vec![reviews::unfinished()]),
        None => (Ending::Resigned, vec![reviews::resigned()]),
    };
    let risked = moves.iter().filter(|reviewed| reviewed.grade.is_some_and(|grade| grade != Grade::Mine));
    let survival = risked.map(|reviewed| reviewed.probability.map(|risk| 1.0 - risk)).product();
    let text = Phrase::paragraph(&sentences, Language::English);
    Review { moves, ending, text, sentences, survival, hesitations, player_version: PLAYER_VERSION }
}

/// What a review would say of revealing that cell now, unless the rules refuse it.
pub fn grade_reveal(state: &State, cell: Cell) -> Option<ReviewedMove> {
    state.check(Move::Reveal(cell)).ok()?;
    let first_risk = (state.status() == Status::Ready).then(|| state.first_click_risk(cell));
    Some(Grader::new(state.view(), first_risk).judge(Move::Reveal(cell), 0))
}
