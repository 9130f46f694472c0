use std::io;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow};
use sapeur_core::{Board, Cell, Minesweeper, Move, Options, Refusal, Status, Tile};
use sapeur_solver::{Analysis, Hint, MoveError, SolveError, Solver};

use super::saves::{SaveFile, Saves};
use crate::board;

// What a save holds beside the game's own lines.
const WASTED: &str = "wasted click\n";
const ASSISTED: &str = "assisted\n";
const KNOWN: &str = "known board\n";

/// One game with its clock, its save file and what counts towards its score.
pub struct Session {
    game: Minesweeper,
    saves: Saves,
    /// Whether a person is playing. A script sets no best time, and is saved only when it says `quit`.
    by_hand: bool,
    /// The game's time goes on from `origin_ms` at `started`, so neither time away nor a changed system clock counts.
    origin_ms: u64,
    started: Instant,
    notes: String,
    /// The file, and how many moves and bytes of notes it has.
    file: Option<(SaveFile, usize, usize)>,
    /// Why the last save failed.
    trouble: Option<io::Error>,
    /// The best time from before this game, once it is over.
    best_ms: Option<u64>,
}

impl Session {
    fn of(game: Minesweeper, saves: Saves, by_hand: bool) -> Self {
        let (origin_ms, started) = (game.history().next_back().map_or(0, |played| played.at_ms), Instant::now());
        Self {
            game,
            saves,
            by_hand,
            origin_ms,
            started,
            notes: String::new(),
            file: None,
            trouble: None,
            best_ms: None,
        }
    }

    pub fn new(saves: Saves, by_hand: bool, options: Options) -> Result<Self> {
        sapeur_solver::check(&options)?;
        Ok(Self::of(Minesweeper::with_options(options)?, saves, by_hand))
    }

    /// A game on a given layout. Its start cell is opened at once, unless that is a mine.
    pub fn on_board(saves: Saves, by_hand: bool, board: Board, start: Option<Cell>) -> Self {
        let start = start.filter(|&cell| !board.is_mine(cell));
        let mut session = Self::of(Minesweeper::from_board(board), saves, by_hand);
        session.notes += KNOWN;
        if let Some(start) = start {
            session.game.play(start.x, start.y);
        }
        session
    }

    /// The saved game that was last played, if there is one.
    pub fn saved(&self) -> Result<Option<Self>> {
        let Some((file, text)) = self.saves.latest_game() else { return Ok(None) };
        let is_note = |line: &&str| [WASTED, ASSISTED, KNOWN].contains(line);
        let moves: String = text.split_inclusive('\n').map(|line| if is_note(&line) { "\n" } else { line }).collect();
        let game = match Minesweeper::load(&moves) {
            Ok(game) => game,
            Err(error) => {
                return Err(anyhow!("A saved game is damaged ({error}). It is kept as {}", file.set_aside().display()));
            }
        };
        let notes: String = text.split_inclusive('\n').filter(is_note).collect();
        let file = Some((file, game.history().len(), notes.len()));
        let mut session = Self { notes, file, ..Self::of(game, self.saves.clone(), self.by_hand) };
        // A game that was killed is still running, from its last move.
        session.game.apply(Move::Pause).ok();
        Ok(Some(session))
    }

    /// A new game like this one, or on another board with the same rules.
    pub fn next(&self, board: Option<Options>) -> Result<Self> {
        let like = board::nth(*self.game.options(), 1);
        let like = if self.notes.contains(KNOWN) { Options { first_click: Default::default(), ..like } } else { like };
        let Options { width, height, mines, .. } = board.unwrap_or(like);
        Self::new(self.saves.clone(), self.by_hand, Options { width, height, mines, ..like })
    }

    /// This board again from the same first click, once the game is over.
    pub fn retry(&self) -> Option<Self> {
        Some(Self::on_board(self.saves.clone(), self.by_hand, self.game.board()?.clone(), self.game.start()))
    }

    pub fn game(&self) -> &Minesweeper {
        &self.game
    }

    fn now_ms(&self) -> u64 {
        self.origin_ms.saturating_add(self.started.elapsed().as_millis() as u64)
    }

    pub fn elapsed_ms(&self) -> u64 {
        self.game.elapsed_ms(self.now_ms())
    }

    /// What a plain click on the cell means: a chord if it is open.
    pub fn click(&self, cell: Cell) -> Move {
        if matches!(self.game.view().tile(cell), Some(Tile::Open(_))) { Move::Chord(cell) } else { Move::Reveal(cell) }
    }

    pub fn toggle_flag(&self, cell: Cell) -> Move {
        if self.game.view().tile(cell) == Some(Tile::Flagged) { Move::Unflag(cell) } else { Move::Flag(cell) }
    }

    /// Makes the move and saves it.
    pub fn play(&mut self, action: Move) -> Result<(), MoveError> {
        let (now_ms, was) = (self.now_ms(), self.game.status());
        let result = sapeur_solver::apply_at(&mut self.game, action, now_ms).map(drop);
        if was == Status::Ready {
            // The time taken to lay the mines is not the player's.
            (self.origin_ms, self.started) = (now_ms, Instant::now());
        }
        if was == Status::Playing
            && action.cell().is_some()
            && result.is_err_and(|error| error != Refusal::OffBoard.into())
        {
            self.notes += WASTED;
        }
        self.autosave();
        if !was.is_over() && !self.game.still_playing() {
            self.finish();
        }
        result
    }

    pub fn hint(&mut self) -> Result<Option<Hint>, SolveError> {
        self.assist();
        Solver::default().game_hint(&self.game)
    }

    pub fn odds(&mut self) -> Result<Analysis, SolveError> {
        self.assist();
        Solver::default().analyze(self.game.view())
    }

    fn assist(&mut self) {
        if self.game.status() == Status::Playing && !self.notes.contains(ASSISTED) {
            self.notes += ASSISTED;
            self.autosave();
        }
    }

    /// Writes the position as a `.mine` file.
    pub fn export(&self) -> io::Result<PathBuf> {
        let mut file = self.saves.create_unique("mine")?;
        file.append(&self.game.view().to_mine_file()).map(|()| file.path)
    }

    /// Whether there is something to lose by dropping this game.
    pub fn in_progress(&self) -> bool {
        self.game.still_playing() && (self.game.status() == Status::Playing || self.game.view().flags() > 0)
    }

    fn autosave(&mut self) {
        if self.by_hand || self.file.is_some() {
            self.trouble = self.save().err();
        }
    }

    fn save(&mut self) -> io::Result<()> {
        if !self.in_progress() {
            return self.discard();
        }
        let is_new = self.file.is_none();
        let (mut file, text) = match self.file.take() {
            Some((file, moves, notes)) => (file, self.game.save_from(moves) + &self.notes[notes..]),
            None => (self.saves.create_game()?, self.game.save() + &self.notes),
        };
        if let Err(error) = file.append(&text) {
            // The file's end is now unknown, so the next save starts another. An old one still holds the earlier moves.
            return if is_new { file.delete().and(Err(error)) } else { Err(error) };
        }
        self.file = Some((file, self.game.history().len(), self.notes.len()));
        Ok(())
    }

    /// Deletes this game's save.
    pub fn discard(&mut self) -> io::Result<()> {
        self.file.take().map_or(Ok(()), |(file, ..)| file.delete())
    }

    /// Stops the clock and saves, and says whether there was a game to save.
    pub fn quit(&mut self) -> Result<bool> {
        self.game.apply_at(Move::Pause, self.now_ms()).ok();
        self.save().map_err(|error| anyhow!("the game could not be saved: {error}"))?;
        Ok(self.in_progress())
    }

    pub fn warning(&self) -> Option<String> {
        self.trouble.as_ref().map(|error| format!("This game is not being saved: {error}."))
    }

    /// Why a win here would not count as a best time.
    fn unranked(&self) -> Option<&'static str> {
        let known = self.notes.contains(KNOWN) || self.game.options().seed.is_some();
        let reasons =
            [(self.notes.contains(ASSISTED), "with help"), (known, "on a given board"), (!self.by_hand, "by a script")];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn finish(&mut self) {
        let name = board::name(self.game.options());
        self.best_ms = self.saves.best_time(&name);
        if self.game.victory() && self.unranked().is_none() {
            self.trouble = self.saves.add_time(&name, self.elapsed_ms()).err();
        }
    }

    /// The board, the mines left and the time.
    pub fn progress(&self) -> String {
        format!(
            "{}, mines left {}, time {}",
            board::name(self.game.options()),
            self.mines_left(),
            clock(self.elapsed_ms())
        )
    }

    pub fn mines_left(&self) -> i64 {
        if self.game.victory() { 0 } else { self.game.view().mines() as i64 - self.game.view().flags() as i64 }
    }

    /// Once the game is over: why it was lost, the score, and the best time.
    pub fn summary(&self) -> Option<String> {
        let (score, bbbv) = (self.game.score(self.notes.matches(WASTED).count())?, self.game.board()?.bbbv());
        let seconds = |milliseconds: u64| format!("{:.2} s", milliseconds as f64 / 1000.0);
        let speed = score.bbbv_per_second.map_or("-".into(), |speed| format!("{speed:.2}"));
        let (time, solved, efficiency) = (seconds(score.elapsed_ms), score.solved_bbbv, score.efficiency * 100.0);
        let review = if self.game.victory() { None } else { sapeur_solver::review(&self.game) };
        let mut lines = Vec::from_iter(review.map(|review| review.text));
        lines.push(format!("Time {time}, 3BV {solved}/{bbbv}, 3BV/s {speed}, efficiency {efficiency:.0}%."));

        let (name, best) = (board::name(self.game.options()), self.best_ms.map_or("none yet".into(), seconds));
        lines.push(match (self.game.victory(), self.unranked()) {
            (true, None) if self.best_ms.is_none_or(|best| score.elapsed_ms < best) => {
                format!("A new best time for {name}! The last was: {best}.")
            }
            (true, Some(reason)) => format!("Best time for {name}: {best}. A win {reason} does not count."),
            _ => format!("Best time for {name}: {best}."),
        });
        Some(lines.join("\n"))
    }
}

/// Minutes and seconds.
pub fn clock(milliseconds: u64) -> String {
    format!("{}:{:02}", milliseconds / 60_000, milliseconds / 1000 % 60)
}

/// An error as a sentence.
pub fn sentence(error: impl std::fmt::Display) -> String {
    let mut text = format!("{error}.");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
