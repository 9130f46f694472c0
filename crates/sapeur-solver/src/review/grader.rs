//! Grading a game's moves, one after another.
//!
//! What is known is kept up to date from move to move, so a move that simple rules prove safe costs
//! nanoseconds, and the exact counter runs only for the others. All moves share the budgets, and the last gets more.

use sapeur_core::{Move, Played, Tile, View};

use super::hesitation::Provable;
use super::{Alternative, Grade, ReviewedMove, words};
use crate::Solver;
use crate::budget::{Budget, Halt};
use crate::count::Counter;
use crate::deduce::{Knowledge, Known};
use crate::player::Player;

/// The work for comparing pairs of numbers, for counting, and for finding the best guesses, in all moves but the last.
const DEDUCING_BUDGET: u64 = Solver::BUDGET;
const GRADING_BUDGET: u64 = 2 * Solver::BUDGET;
const GUESSING_BUDGET: u64 = 200_000_000;
/// The work for checking flags, which is apart so that flags never cost a move its grade.
const FLAGGING_BUDGET: u64 = 200_000_000;
/// The work for finding all that one position proves.
const SURVEYING_BUDGET: u64 = 100_000_000;

pub(super) struct Grader {
    knowledge: Knowledge,
    flags: Vec<bool>,
    counter: Counter,
    deducing: Budget,
    grading: Budget,
    guessing: Budget,
    flagging: Budget,
    /// The chance that the first click is a mine, until it is made.
    first_risk: Option<f64>,
}

impl Grader {
    /// For the moves that follow that view. It must have no flag, if a chord is among them.
    pub(super) fn new(view: &View, first_risk: Option<f64>) -> Self {
        let knowledge = Knowledge::new(view, false);
        Self {
            flags: vec![false; knowledge.spots.len()],
            knowledge,
            counter: Counter::default(),
            deducing: Budget(DEDUCING_BUDGET),
            grading: Budget(GRADING_BUDGET),
            guessing: Budget(GUESSING_BUDGET),
            flagging: Budget(FLAGGING_BUDGET),
            first_risk,
        }
    }

    /// The move that ended the game matters most, so it does not depend on what the others left.
    pub(super) fn review_last(&mut self, played: Played) -> ReviewedMove {
        [self.deducing, self.grading, self.guessing] = [Solver::BUDGET; 3].map(Budget);
        self.review(played)
    }

    pub(super) fn review(&mut self, played: Played) -> ReviewedMove {
        let (reviewed, grid) = (self.judge(played.action, played.elapsed_ms), self.knowledge.grid);
        for (cell, tile) in played.changes() {
            match tile {
                Tile::Open(number) => self.knowledge.open(grid.spot(cell), number),
                tile => self.flags[grid.spot(cell)] = tile == Tile::Flagged,
            }
        }
        reviewed
    }

    /// All that can be proved now, and whether the budget was enough for that. It changes no later grade.
    pub(super) fn survey(&mut self) -> Provable {
        let mut knowledge = self.knowledge.clone();
        let complete = self.counter.solve(&mut knowledge, &mut Budget(SURVEYING_BUDGET)).is_ok();
        let unflagged = knowledge.all(Known::Mine).into_iter().filter(|&spot| !self.flags[spot]);
        Provable {
            safe: knowledge.grid.cells(knowledge.all(Known::Safe)),
            mines: knowledge.grid.cells(unflagged),
            complete,
        }
    }

    /// Grades a move by what is known before it.
    pub(super) fn judge(&mut self, action: Move, elapsed_ms: u64) -> ReviewedMove {
        let mut reviewed = ReviewedMove::ungraded(action, elapsed_ms);
        let grid = self.knowledge.grid;
        let closed =
            |&spot: &usize| !self.flags[spot] && !matches!(self.knowledge.known(spot), Known::Open | Known::Blank);
        let targets: Vec<usize> = match action {
            Move::Reveal(cell) => vec![grid.spot(cell)],
            Move::Chord(cell) => grid.around(grid.spot(cell), u8::MAX).filter(closed).collect(),
            _ => Vec::new(),
        };
        if !targets.is_empty() {
            reviewed.grade = Some(self.grade(&targets, &mut reviewed).unwrap_or(Grade::TooComplex));
        }
        if let Move::Flag(cell) = action {
            // What was proved before the budget ran out still holds.
            self.decide(grid.spot(cell)).ok();
            reviewed.wrong_flag = self.knowledge.known(grid.spot(cell)) == Known::Safe;
        }
        reviewed.advice = words::advice(&reviewed);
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
            Err(_) if targets.iter().any(|&spot| self.knowledge.known(spot) == Known::Mine) => 1.0,
            risk => risk?,
        };
        reviewed.probability = Some(risk);
        if risk == 0.0 {
            return Ok(Grade::Safe);
        }
        let Knowledge { grid, safe, spots, .. } = &mut self.knowledge;
        safe.retain(|&spot| spots[spot].known == Known::Safe);
        let nearest = safe.iter().min_by_key(|&&spot| (grid.distance(spot, targets[0]), spot)).copied();
        let best = match nearest {
            Some(spot) => Some((spot, 0.0, 0.0)),
            None => self.best_guess(),
        };
        reviewed.best =
            best.map(|(spot, probability, _)| Alternative { cell: self.knowledge.grid.cell(spot), probability });
        reviewed.regret = best.map(|(_, probability, _)| (risk - probability).max(0.0));
        reviewed.safest = best.map(|(.., safest)| safest);
        Ok(match nearest {
            _ if risk == 1.0 => Grade::Mine,
            Some(_) => Grade::NeedlessGuess,
            None => Grade::ForcedGuess,
        })
    }

    /// Marks a flagged cell if it can be proved to be safe or a mine, by the cheapest means that does.
    fn decide(&mut self, spot: usize) -> Result<(), Halt> {
        let Self { knowledge, counter, flagging, .. } = self;
        knowledge.deduce_singly()?;
        if knowledge.known(spot) == Known::Unknown {
            flagging.spend(2 * knowledge.clues.len())?;
            knowledge.deduce()?;
        }
        if knowledge.known(spot) == Known::Unknown {
            flagging.spend(knowledge.spots.len())?;
            counter.solve(knowledge, flagging)?;
        }
        Ok(())
    }

    fn all_safe(&self, targets: &[usize]) -> bool {
        targets.iter().all(|&spot| self.knowledge.known(spot) == Known::Safe)
    }

    /// The chance that any of those cells is a mine. Unless it is 0, all that can be proved is marked.
    fn risk(&mut self, targets: &[usize]) -> Result<f64, Halt> {
        self.knowledge.deduce_singly()?;
        if !self.all_safe(targets) {
            self.deducing.spend(2 * self.knowledge.clues.len())?;
            self.knowledge.deduce()?;
        }
        if self.all_safe(targets) {
            return Ok(0.0);
        }
        let (counter, knowledge, budget) = (&mut self.counter, &mut self.knowledge, &mut self.grading);
        let read = counter.read(knowledge, None, budget);
        counter.mark_forced(knowledge);
        if targets.iter().all(|&spot| knowledge.known(spot) == Known::Safe) {
            return Ok(0.0);
        }
        read?;
        budget.spend(4 * knowledge.spots.len())?;
        counter.finish(knowledge, budget)?;
        // The chance that all are safe is the product of each one's, given that those before it are.
        let (mut given, mut risk) = (knowledge.clone(), 0.0);
        for (index, &spot) in targets.iter().enumerate() {
            if index > 0 {
                budget.spend(4 * knowledge.spots.len())?;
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
        let choice = Player::standard()
            .guess(&mut self.counter, &mut self.knowledge, &mut self.grading, &mut self.guessing)
            .ok()?;
        Some((choice.spot, choice.probability, choice.guess.safest))
    }
}
