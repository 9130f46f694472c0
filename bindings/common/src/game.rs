use sapeur_core::text::{Language, Phrase};
use sapeur_core::{Cell, Change, FirstClick, Minesweeper, Move, Origin, Refusal, SetupError, Size, Status};
use sapeur_solver::{Analysis, FullReview, Hint, Solver};
use serde::Serialize;

use crate::{Failure, Request, Result, to_json};

/// A game that keeps to the game API's ways: a refused move is an answer and no error, and help is noted. Its calls
/// are told the time in milliseconds.
#[derive(Clone, Debug)]
pub struct Game {
    /// The game itself.
    pub rules: Minesweeper,
    /// The caller's time when the game was loaded, and the record's latest. The game's time goes on from there, so the
    /// time that it lay saved does not count.
    loaded_ms: (u64, u64),
}

/// A game as the game API shows it, but for its rows.
#[derive(Serialize)]
struct Shown {
    width: usize,
    height: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    origin: Origin,
    status: Status,
    elapsed_ms: u64,
    paused_ms: u64,
    paused: bool,
    assisted: bool,
    ranked: bool,
}

/// The move that has that name in the game API. Those that take no cell ignore the numbers.
pub fn action(name: &str, row: i64, col: i64, size: Size) -> Result<Move> {
    let within = |number: i64, length: usize, field| {
        let number = usize::try_from(number).ok().filter(|&number| number < length);
        number.ok_or_else(|| Failure::out_of_range(field, 0, length - 1))
    };
    let cell = || within(row, size.height(), "row").and_then(|y| Ok(Cell::new(within(col, size.width(), "col")?, y)));
    match name {
        "reveal" => cell().map(Move::Reveal),
        "flag" => cell().map(Move::Flag),
        "unflag" => cell().map(Move::Unflag),
        "chord" => cell().map(Move::Chord),
        "pause" => Ok(Move::Pause),
        "resume" => Ok(Move::Resume),
        "resign" => Ok(Move::Resign),
        _ => Err(Failure::invalid("action", "expected reveal, flag, unflag, chord, pause, resume or resign")),
    }
}

/// The hint with its `text` in that language.
pub fn localised_hint(mut hint: Hint, language: Language) -> Hint {
    hint.text = Phrase::paragraph(&hint.sentences, language);
    hint
}

/// The review with its `text` in that language.
pub fn localised_review(mut review: FullReview, language: Language) -> FullReview {
    review.text = Phrase::paragraph(&review.sentences, language);
    review
}

impl Game {
    /// The game that was asked for, with its start open if it has one. Without a seed its mines come from the key, or
    /// from the system.
    pub fn new(request: Request, key: Option<[u8; 32]>, now_ms: u64) -> Result<Self> {
        let Request { options, layout, start } = request;
        let rules = match (layout, start) {
            (Some(board), Some(start)) => Minesweeper::from_board_and_start(board, start),
            (Some(board), None) => Minesweeper::from_board(board),
            (None, _) => sapeur_solver::new_game(options)?,
        };
        let mut game = Self::keyed(rules, key);
        if let Some(start) = start {
            game.play(Move::Reveal(start), now_ms)?;
        }
        Ok(game)
    }

    /// The game that a save holds.
    pub fn load(saved: &str, key: Option<[u8; 32]>, now_ms: u64) -> Result<Self> {
        let rules = Minesweeper::load(saved)?.with_search(sapeur_solver::search_no_guess);
        Ok(Self { loaded_ms: (now_ms, rules.record().latest_ms()), ..Self::keyed(rules, key) })
    }

    fn keyed(rules: Minesweeper, key: Option<[u8; 32]>) -> Self {
        Self { rules: key.into_iter().fold(rules, Minesweeper::with_key_unless_seeded), loaded_ms: (0, 0) }
    }

    /// The record's time at that time of the caller's.
    fn time(&self, now_ms: u64) -> u64 {
        let (callers, records) = self.loaded_ms;
        records.saturating_add(now_ms.saturating_sub(callers))
    }

    /// Makes a move, and says whether the rules allowed it.
    pub fn play(&mut self, action: Move, now_ms: u64) -> Result<bool> {
        match self.rules.attempt(action, self.time(now_ms)) {
            Err(Refusal::GaveUp) => Err(SetupError::GaveUp.into()),
            made => Ok(made.is_ok()),
        }
    }

    /// Takes back the last move on the board, and says whether there was one.
    pub fn undo(&mut self, now_ms: u64) -> bool {
        self.rules.undo_at(self.time(now_ms))
    }

    /// Notes that the player has had help, and says whether that is news.
    pub fn assist(&mut self, now_ms: u64) -> bool {
        self.rules.assist(self.time(now_ms))
    }

    /// What the game's clock shows.
    pub fn elapsed_ms(&self, now_ms: u64) -> u64 {
        self.rules.elapsed_ms(self.time(now_ms))
    }

    /// The JSON of the refusal that a move would get, which is null if it would be made.
    pub fn refusal(&self, action: Move) -> String {
        to_json(&self.rules.check(action).err())
    }

    /// The rows, a line each. After the end they show the mines and the wrong flags.
    pub fn rows(&self) -> String {
        self.rules.board_state(true).rows().collect::<Vec<_>>().join("\n")
    }

    /// The JSON of the cells that the last move changed.
    pub fn changes(&self) -> String {
        let last = self.rules.history().next_back();
        to_json(&last.iter().flat_map(|played| played.changes()).map(Change::from).collect::<Vec<_>>())
    }

    /// The JSON of all that the player may know but the [rows](Self::rows), so its cost does not grow with the board.
    pub fn json(&self, now_ms: u64) -> String {
        let (rules, options) = (&self.rules, self.rules.options());
        to_json(&Shown {
            width: options.width,
            height: options.height,
            mines: options.mines,
            first_click: options.first_click,
            no_guess: options.no_guess,
            origin: rules.record().origin(),
            status: rules.status(),
            elapsed_ms: self.elapsed_ms(now_ms),
            paused_ms: rules.paused_ms(self.time(now_ms)),
            paused: rules.paused(),
            assisted: rules.record().assisted(),
            ranked: rules.record().unranked().is_none(),
        })
    }

    /// The JSON of a hint, which is null after the end. Like the next two, it is help: see [`Self::assist`].
    pub fn hint(&self, language: Language) -> Result<String> {
        let hint = if self.rules.still_playing() { Solver::default().game_hint(&self.rules)? } else { None };
        Ok(to_json(&hint.map(|hint| localised_hint(hint, language))))
    }

    /// The odds under the game's first-click rule.
    pub fn analysis(&self) -> Result<Analysis> {
        Ok(Solver::default().game_analysis(&self.rules)?)
    }

    /// The JSON of the review so far.
    pub fn review(&self, language: Language) -> String {
        to_json(&localised_review(FullReview::new(&self.rules), language))
    }
}
