//! A hint as callers get it: the cell, the reason as data, and the reason in words.

use sapeur_core::text::{Language, Phrase};
use sapeur_core::{Cell, Tile, View};
use serde::Serialize;

use super::steps::{self, Rule, Step};
use super::words;
use crate::{Guess, sort};

/// Whether a hint is certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum HintKind {
    /// The cell is provably safe.
    Safe,
    /// No cell is provably safe.
    Guess,
}

/// A cell to open, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hint {
    /// Whether it is certain.
    pub kind: HintKind,
    /// The cell to open.
    #[serde(flatten)]
    pub cell: Cell,
    /// Its chance of being a mine.
    pub probability: f64,
    /// The open numbers that prove it safe. None of them can be dropped.
    pub because: Vec<Cell>,
    /// The mines that the proof passes through.
    pub mines: Vec<Cell>,
    /// The cells to mark on the board. For a count of mines they are far fewer than `because` and `mines`.
    pub highlight: Highlight,
    /// The reasoning in English.
    pub text: String,
    /// The same sentences, for any language.
    pub sentences: Vec<Phrase>,
    /// Whether the cell carries a flag, which must come off first. On a safe cell, the flag is wrong.
    pub flagged: bool,
    /// The proof of a safe cell, mines first.
    pub steps: Vec<Step>,
    /// The reason for a guess.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub guess: Option<Guess>,
}

/// What a reader must look at to follow a proof, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Highlight {
    /// The numbers of its steps and patterns.
    pub numbers: Vec<Cell>,
    /// The mines that its steps prove. Of those taken as found, only the unflagged ones that touch those numbers.
    pub mines: Vec<Cell>,
}

impl Highlight {
    fn of(view: &View, steps: &[Step]) -> Self {
        let in_patterns = steps.iter().flat_map(|step| &step.pattern).flat_map(|pattern| &pattern.numbers);
        let numbers = steps.iter().flat_map(|step| &step.numbers).chain(in_patterns).map(|number| number.cell);
        let numbers = sort::distinct(numbers);
        let touches = |mine: Cell| mine.neighbours(view.size()).any(|cell| numbers.binary_search(&cell).is_ok());
        let matters = |rule, mine| match rule {
            Rule::Flags => touches(mine),
            Rule::Found => touches(mine) && view.tile(mine) != Some(Tile::Flagged),
            _ => true,
        };
        let mines = steps.iter().flat_map(|step| step.mines.iter().copied().filter(|&mine| matters(step.rule, mine)));
        Self { mines: sort::distinct(mines), numbers }
    }
}

impl Hint {
    /// The hint for a cell that the game's rules make safe as a first click.
    pub(crate) fn first_click(view: &View, cell: Cell) -> Self {
        Self::safe(view, cell, Vec::new(), vec![Step { safe: vec![cell], ..Step::new(Rule::FirstClick, Vec::new()) }])
    }

    pub(super) fn safe(view: &View, cell: Cell, because: Vec<Cell>, steps: Vec<Step>) -> Self {
        let hint = Self::worded(view, cell, |flagged| words::proof(view, &steps, cell, flagged));
        Self { because, mines: steps::mines_in(&steps), highlight: Highlight::of(view, &steps), steps, ..hint }
    }

    pub(super) fn guess(view: &View, cell: Cell, probability: f64, guess: Guess) -> Self {
        let hint = Self::worded(view, cell, |flagged| words::guess(&guess, cell, probability, flagged));
        Self { kind: HintKind::Guess, probability, guess: Some(guess), ..hint }
    }

    /// A safe hint with its words and no reason. `word` is told whether the cell is flagged.
    fn worded(view: &View, cell: Cell, word: impl FnOnce(bool) -> Vec<Phrase>) -> Self {
        let flagged = view.tile(cell) == Some(Tile::Flagged);
        let sentences = word(flagged);
        let text = Phrase::paragraph(&sentences, Language::English);
        let (because, mines, highlight, steps, guess) = Default::default();
        Self {
            kind: HintKind::Safe,
            cell,
            probability: 0.0,
            because,
            mines,
            highlight,
            text,
            sentences,
            flagged,
            steps,
            guess,
        }
    }
}
