use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow};
use sapeur_core::{Board, Cell, Minesweeper, Move, Options, Origin, Refusal, Status, Tile, Unranked, View};
use sapeur_solver::{Analysis, Hint, SolveError, Solver};

use super::saves::{SaveFile, Saves, Time};
use crate::{board, story};

/// One game with its clock and its save file.
pub struct Session {
    game: Minesweeper,
    saves: Saves,
    /// Whether a person is playing. A script sets no best time, and is saved only when it says `quit`.
    by_hand: bool,
    /// The game's time goes on from `started_ms` at `started`, so a changed system clock does not count.
    started_ms: u64,
    started: Instant,
    /// The file, and how many of the record's events it has.
    file: Option<(SaveFile, usize)>,
    /// Where the game is kept, once it is over.
    kept: Option<PathBuf>,
    /// Why the last save failed.
    trouble: Option<io::Error>,
    /// The best time from before this game, once it is over.
    best: Option<Time>,
}

impl Session {
    fn of(game: Minesweeper, saves: Saves, by_hand: bool) -> Self {
        let (started_ms, started) = (game.record().latest_ms(), Instant::now());
        Self { game, saves, by_hand, started_ms, started, file: None, kept: None, trouble: None, best: None }
    }

    pub fn new(saves: Saves, by_hand: bool, options: Options) -> Result<Self> {
        Ok(Self::of(sapeur_solver::new_game(options)?, saves, by_hand))
    }

    /// A game on a given layout. Its start cell is opened at once, unless that is a mine.
    pub fn on_board(saves: Saves, by_hand: bool, board: Board, start: Option<Cell>) -> Self {
        let Some(start) = start.filter(|&cell| !board.is_mine(cell)) else {
            return Self::of(Minesweeper::from_board(board), saves, by_hand);
        };
        let mut game = Minesweeper::from_board_and_start(board, start);
        game.play(start.x, start.y);
        Self::of(game, saves, by_hand)
    }

    /// The saved game that was last played, if there is one.
    pub fn saved(&self) -> Result<Option<Self>> {
        let Some((file, text)) = self.saves.latest_game() else { return Ok(None) };
        let mut game = match Minesweeper::load(&text) {
            Ok(game) => game.with_search(sapeur_solver::search_no_guess),
            Err(error) => {
                return Err(anyhow!("A saved game is damaged ({error}). It is kept as {}", file.set_aside().display()));
            }
        };
        // It was killed between its last move and its shelving.
        if !game.still_playing() {
            file.shelve()?;
            return self.saved();
        }
        let (saved_events, away_ms) = (game.record().events().len(), file.age().as_millis() as u64);
        // A game that was killed is still running. The time away is a pause from its last move.
        game.apply(Move::Pause).ok();
        let session = Self::of(game, self.saves.clone(), self.by_hand);
        let started_ms = session.started_ms.saturating_add(away_ms);
        Ok(Some(Self { file: Some((file, saved_events)), started_ms, ..session }))
    }

    /// A new game like this one, or on another board with the same rules.
    pub fn next(&self, board: Option<Options>) -> Result<Self> {
        let like = self.game.options().nth(1);
        let was_given = self.game.record().origin() == Origin::Layout;
        let like = if was_given { Options { first_click: Default::default(), ..like } } else { like };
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
        self.started_ms.saturating_add(self.started.elapsed().as_millis() as u64)
    }

    pub fn elapsed_ms(&self) -> u64 {
        self.game.elapsed_ms(self.now_ms())
    }

    /// What a plain click on the cell means: a chord if it is open.
    pub fn click(&self, cell: Cell) -> Move {
        if matches!(self.game.view().tile(cell), Some(Tile::Open(_))) { Move::Chord(cell) } else { Move::Reveal(cell) }
    }

    /// Makes the move and saves it.
    pub fn play(&mut self, action: Move) -> Result<(), Refusal> {
        let (now_ms, was) = (self.now_ms(), self.game.status());
        let result = self.game.attempt(action, now_ms).map(drop);
        if was == Status::Ready {
            // The time taken to lay the mines is not the player's.
            (self.started_ms, self.started) = (now_ms, Instant::now());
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
        Solver::default().game_analysis(&self.game)
    }

    fn assist(&mut self) {
        if self.game.assist(self.now_ms()) {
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
        if self.kept.is_some() {
            return Ok(());
        }
        if self.game.still_playing() && !self.in_progress() {
            return self.discard();
        }
        let is_new = self.file.is_none();
        let (mut file, text) = match self.file.take() {
            Some((file, events)) => (file, self.game.save_from(events)),
            None => (self.saves.create_game()?, self.game.save()),
        };
        if let Err(error) = file.append(&text) {
            // The file's end is now unknown, so the next save starts another. An old one still holds the earlier moves.
            return if is_new { file.delete().and(Err(error)) } else { Err(error) };
        }
        if self.game.still_playing() {
            self.file = Some((file, self.game.record().events().len()));
        } else {
            self.kept = Some(file.shelve()?);
        }
        Ok(())
    }

    /// Where the finished game is kept.
    pub fn kept(&self) -> Option<&Path> {
        self.kept.as_deref()
    }

    /// Deletes this game's save, unless the game is over.
    pub fn discard(&mut self) -> io::Result<()> {
        self.file.take().map_or(Ok(()), |(file, _)| file.delete())
    }

    /// Stops the clock and saves, and says whether there was a game to save.
    pub fn quit(&mut self) -> Result<bool> {
        self.game.apply_at(Move::Pause, self.now_ms()).ok();
        if !self.game.still_playing() {
            return Ok(false);
        }
        self.save().map_err(|error| anyhow!("the game could not be saved: {error}"))?;
        Ok(self.in_progress())
    }

    pub fn warning(&self) -> Option<String> {
        self.trouble.as_ref().map(|error| format!("This game is not being saved: {error}."))
    }

    /// Why a win here would not count as a best time.
    fn unranked(&self) -> Option<&'static str> {
        match self.game.record().unranked() {
            Some(Unranked::Assisted) => Some("with help"),
            Some(Unranked::KnownBoard) => Some("on a given board"),
            None => (!self.by_hand).then_some("by a script"),
        }
    }

    fn time(&self) -> Time {
        Time { elapsed_ms: self.elapsed_ms(), paused_ms: self.game.paused_ms(self.now_ms()) }
    }

    fn finish(&mut self) {
        let name = board::name(self.game.options());
        self.best = self.saves.best_time(&name);
        if self.game.victory() && self.unranked().is_none() {
            self.trouble = self.saves.add_time(&name, self.time()).err().or(self.trouble.take());
        }
    }

    /// The board, the mines left and the time.
    pub fn progress(&self) -> String {
        format!(
            "{}, mines left {}, time {}",
            board::name(self.game.options()),
            mines_left(self.game.view()),
            clock(self.elapsed_ms())
        )
    }

    /// Once the game is over: why it was lost, the score, and the best time.
    pub fn summary(&self) -> Option<String> {
        let (score, bbbv) = (self.game.score(0)?, self.game.board()?.bbbv());
        let review = if self.game.victory() { None } else { sapeur_solver::review(&self.game) };
        let mut lines = Vec::from_iter(review.map(|review| review.text));
        lines.push(story::score(score, bbbv));

        let exact = |time: Time| story::time(time.elapsed_ms, time.paused_ms);
        let (name, best) = (board::name(self.game.options()), self.best.map_or("none yet".into(), exact));
        lines.push(match (self.game.victory(), self.unranked()) {
            (true, None) if self.best.is_none_or(|best| score.elapsed_ms < best.elapsed_ms) => {
                format!("A new best time for {name}! The last was: {best}.")
            }
            (true, Some(reason)) => format!("Best time for {name}: {best}. A win {reason} does not count."),
            _ => format!("Best time for {name}: {best}."),
        });
        Some(lines.join("\n"))
    }
}

pub fn mines_left(view: &View) -> i64 {
    if view.status() == Status::Won { 0 } else { view.mines() as i64 - view.flags() as i64 }
}

/// Minutes and seconds.
pub fn clock(milliseconds: u64) -> String {
    format!("{}:{:02}", milliseconds / 60_000, milliseconds / 1000 % 60)
}
