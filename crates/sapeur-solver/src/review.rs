//! Grading each move of a finished game by what was visible when it was made.
//!
//! The game is replayed on one position that is kept up to date, so a move that simple rules prove safe costs
//! nanoseconds, and the exact counter runs only for the others. All moves share one budget, and the last has its own.

use sapeur_core::{Cell, FirstClick, Loss, Minesweeper, Move, Played, Tile, View};
use serde::Serialize;

use crate::Solver;
use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::hint::percent;
use crate::player;
use crate::position::{Known, Position};

/// The work for grading, and for finding the best guesses, in all the moves but the last.
const GRADING_BUDGET: u64 = 2 * Solver::BUDGET;
const GUESSING_BUDGET: u64 = 200_000_000;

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
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ReviewedMove {
    /// `reveal`, `flag`, `unflag`, `chord`, `pause` or `resume`.
    pub action: &'static str,
    /// The cell that it was made on, if it has one.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = MaybeCell, inline))]
    pub cell: Option<Cell>,
    /// What the game's clock showed.
    pub elapsed_ms: u64,
    /// The grade of a reveal or a chord.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    /// The chance that it would open a mine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    /// Unless it was safe or the first click: the nearest cell that was safe, or else the best guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Alternative>,
    /// Beside `best`, the lowest chance of a mine anywhere on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safest: Option<f64>,
}

/// The cell of a move. A pause or a resume has neither key.
#[cfg(feature = "openapi")]
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes JSON")]
struct MaybeCell {
    row: Option<usize>,
    col: Option<usize>,
}

/// A finished game, move by move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Review {
    /// Every move, oldest first.
    pub moves: Vec<ReviewedMove>,
    /// Why the game ended.
    pub ending: Ending,
    /// The same in English.
    pub text: String,
}

/// The review of a game, once it is over.
pub fn review(game: &Minesweeper) -> Option<Review> {
    let board = game.board()?;
    let position = Position::new(&View::new(board.size(), board.mines(), []).ok()?, false);
    let mut replay = Replay {
        flags: vec![false; position.spots.len()],
        position,
        counter: Counter::default(),
        grading: Budget(GRADING_BUDGET),
        guessing: Budget(GUESSING_BUDGET),
        first_risk: Some(match game.options().first_click {
            FirstClick::Any => board.mines() as f64 / board.size().area() as f64,
            FirstClick::Safe | FirstClick::Opening => 0.0,
        }),
    };
    let mut history = game.history();
    let last = history.next_back()?;
    let mut moves: Vec<ReviewedMove> = history.map(|played| replay.step(played)).collect();
    (replay.grading, replay.guessing) = (Budget(Solver::BUDGET), Budget(Solver::BUDGET));
    let last = replay.step(last);
    moves.push(last);
    let (ending, text) = game.loss().map_or_else(|| victory(&moves), |loss| defeat(&loss, &last));
    Some(Review { moves, ending, text })
}

struct Replay {
    position: Position,
    flags: Vec<bool>,
    counter: Counter,
    grading: Budget,
    guessing: Budget,
    /// The chance that the first click is a mine, until it is made.
    first_risk: Option<f64>,
}

impl Replay {
    fn step(&mut self, played: Played) -> ReviewedMove {
        let Played { action, elapsed_ms, .. } = played;
        let name = match action {
            Move::Reveal(_) => "reveal",
            Move::Flag(_) => "flag",
            Move::Unflag(_) => "unflag",
            Move::Chord(_) => "chord",
            Move::Pause => "pause",
            Move::Resume => "resume",
        };
        let mut reviewed = ReviewedMove {
            action: name,
            cell: action.cell(),
            elapsed_ms,
            grade: None,
            probability: None,
            best: None,
            safest: None,
        };
        let grid = self.position.grid;
        let closed =
            |&spot: &usize| !self.flags[spot] && !matches!(self.position.known(spot), Known::Open | Known::Blank);
        let targets: Vec<usize> = match action {
            Move::Reveal(cell) => vec![grid.spot(cell)],
            Move::Chord(cell) => grid.around(grid.spot(cell), u8::MAX).filter(closed).collect(),
            _ => Vec::new(),
        };
        if !targets.is_empty() {
            reviewed.grade = Some(self.grade(&targets, &mut reviewed).unwrap_or(Grade::TooComplex));
        }
        for (cell, tile) in played.changes() {
            match tile {
                Tile::Open(number) => self.position.open(grid.spot(cell), number),
                tile => self.flags[grid.spot(cell)] = tile == Tile::Flagged,
            }
        }
        reviewed
    }

    /// Grades the opening of those cells, and notes its odds and the best alternative.
    fn grade(&mut self, targets: &[usize], reviewed: &mut ReviewedMove) -> Result<Grade, Halt> {
        if let Some(risk) = self.first_risk.take() {
            reviewed.probability = Some(risk);
            return Ok(Grade::FirstClick);
        }
        let risk = match self.risk(targets) {
            Err(_) if self.all_safe(targets) => 0.0,
            Err(_) if targets.iter().any(|&spot| self.position.known(spot) == Known::Mine) => 1.0,
            risk => risk?,
        };
        reviewed.probability = Some(risk);
        if risk == 0.0 {
            return Ok(Grade::Safe);
        }
        let Position { grid, safe, spots, .. } = &mut self.position;
        safe.retain(|&spot| spots[spot].known == Known::Safe);
        let nearest = safe.iter().min_by_key(|&&spot| (grid.distance(spot, targets[0]), spot)).copied();
        let best = match nearest {
            Some(spot) => Some((spot, 0.0, 0.0)),
            None => self.best_guess(),
        };
        reviewed.best =
            best.map(|(spot, probability, _)| Alternative { cell: self.position.grid.cell(spot), probability });
        reviewed.safest = best.map(|(.., safest)| safest);
        Ok(match nearest {
            _ if risk == 1.0 => Grade::Mine,
            Some(_) => Grade::NeedlessGuess,
            None => Grade::ForcedGuess,
        })
    }

    fn all_safe(&self, targets: &[usize]) -> bool {
        targets.iter().all(|&spot| self.position.known(spot) == Known::Safe)
    }

    /// The chance that any of those cells is a mine. Unless it is 0, all that can be proved is marked.
    fn risk(&mut self, targets: &[usize]) -> Result<f64, Halt> {
        self.position.deduce_singly()?;
        if !self.all_safe(targets) {
            self.grading.spend(4 * self.position.clues.len())?;
            self.position.deduce()?;
        }
        if self.all_safe(targets) {
            return Ok(0.0);
        }
        let (counter, position, budget) = (&mut self.counter, &mut self.position, &mut self.grading);
        let read = counter.read(position, None, budget);
        counter.mark_forced(position);
        if targets.iter().all(|&spot| position.known(spot) == Known::Safe) {
            return Ok(0.0);
        }
        read?;
        budget.spend(4 * position.spots.len())?;
        counter.finish(position, budget)?;
        // The chance that all are safe is the product of each one's, given that those before it are.
        let (mut given, mut risk) = (position.clone(), 0.0);
        for (place, &spot) in targets.iter().enumerate() {
            if place > 0 {
                budget.spend(4 * position.spots.len())?;
                counter.solve(&mut given, budget)?;
            }
            let odds = counter.spot_odds(&given)[spot];
            if odds == 1.0 {
                return Ok(1.0);
            }
            risk = f64::min(risk + (1.0 - risk) * odds, 1f64.next_down());
            given.mark(spot, false);
        }
        Ok(risk)
    }

    /// The best guess, its odds and the lowest odds. Once the budget for searching is spent, that is the safest cell.
    fn best_guess(&mut self) -> Option<(usize, f64, f64)> {
        let choice =
            player::guess(&mut self.counter, &mut self.position, &mut self.grading, &mut self.guessing).ok()?;
        Some((choice.spot, choice.probability, choice.guess.safest))
    }
}

fn victory(moves: &[ReviewedMove]) -> (Ending, String) {
    let count = |grade| moves.iter().filter(|reviewed| reviewed.grade == Some(grade)).count();
    let guesses = |count: usize, kind: &str| format!("{count} {kind} {}", if count == 1 { "guess" } else { "guesses" });
    let text = match (count(Grade::ForcedGuess), count(Grade::NeedlessGuess)) {
        _ if count(Grade::TooComplex) > 0 => "Won. Some moves were too complex to grade.".to_owned(),
        (0, 0) => "Won by logic alone.".to_owned(),
        (forced, 0) => format!("Won, with {}.", guesses(forced, "forced")),
        (0, needless) => format!("Won, with {}.", guesses(needless, "needless")),
        (forced, needless) => format!("Won, with {} and {}.", guesses(forced, "forced"), guesses(needless, "needless")),
    };
    (Ending::Won, text)
}

fn defeat(loss: &Loss, last: &ReviewedMove) -> (Ending, String) {
    let (cell, odds) = (loss.mine, percent(last.probability.unwrap_or(0.0)));
    let (ending, cause) = match last.grade.unwrap_or(Grade::TooComplex) {
        _ if loss.chord.is_some() => (Ending::WrongFlag, loss.to_string()),
        Grade::FirstClick => (Ending::FirstClick, format!("The first click, at {cell}, was a mine.")),
        Grade::ForcedGuess => (
            Ending::ForcedGuess,
            format!("No cell was certainly safe, and {cell}, with a {odds} chance of being a mine, was one."),
        ),
        Grade::NeedlessGuess => (
            Ending::NeedlessGuess,
            format!("The guess at {cell}, with a {odds} chance of being a mine, was not needed."),
        ),
        Grade::Mine => (Ending::Mine, format!("The position proved that {cell} was a mine.")),
        Grade::Safe | Grade::TooComplex => {
            (Ending::TooComplex, format!("There was a mine at {cell}, in a position too complex to grade."))
        }
    };
    let advice = match last.best {
        None => String::new(),
        Some(Alternative { cell, probability: 0.0 }) => format!(" The cell at {cell} was provably safe."),
        Some(best) if best.cell == cell => " It was the best guess.".to_owned(),
        Some(best) => format!(" The solver would have tried {}, at {}.", best.cell, percent(best.probability)),
    };
    (ending, cause + &advice)
}
