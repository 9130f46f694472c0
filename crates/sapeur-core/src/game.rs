use std::fmt;

use crate::clock::{Clock, Phase};
use crate::history::History;
use crate::{
    Board, Cell, Event, Minelayer, Move, NoGuessSearch, Options, Origin, Played, Record, Refusal, SetupError, State,
    Status, Tile, View,
};

/// One game: its [`State`] and its [`Record`]. `x` is the column and `y` the row.
///
/// Every move goes through [`Self::apply_at`]. A front end with a clock calls [`Self::attempt`], which also counts a
/// click that the rules refuse. [`Self::apply`] is for callers with no clock, and [`Self::play`], [`Self::flag`] and
/// [`Self::chord`] are short for it.
#[derive(Clone)]
pub struct Minesweeper {
    pub(crate) state: State,
    /// Every event, even a wasted click or a move that was taken back. It is what is saved.
    pub(crate) record: Record,
    /// Only the moves that stand, with the cells that each changed.
    history: History,
}

impl Minesweeper {
    /// A game whose first click is safe, or an error that names the bad number.
    pub fn new(width: usize, height: usize, mines: usize) -> Result<Self, SetupError> {
        Self::with_options(Options::new(width, height, mines))
    }

    /// A game with those options. Its mines are laid at the first reveal.
    ///
    /// For a no-guess game use `sapeur_solver::new_game`, since laying its mines takes a solver.
    pub fn with_options(options: Options) -> Result<Self, SetupError> {
        Minelayer::new(options).map(Self::with_minelayer)
    }

    /// A game whose mines are laid in that way at the first reveal.
    pub fn with_minelayer(minelayer: Minelayer) -> Self {
        let origin = if minelayer.options().seed.is_some() { Origin::Seed } else { Origin::Random };
        Self { state: State::unreserved(minelayer), record: Record::new(origin), history: History::default() }
    }

    /// A game on that layout, whose mines never move: the first click may hit one.
    pub fn from_board(board: Board) -> Self {
        Self { state: State::from_board(board), record: Record::new(Origin::Layout), history: History::default() }
    }

    /// A game on a layout that comes with its start cell. That cell is then known to be safe, unless it is a mine. It
    /// is left for the caller to open.
    pub fn from_board_and_start(board: Board, start: Cell) -> Self {
        let mut game = Self::from_board(board);
        game.give_start(start);
        game
    }

    pub(crate) fn give_start(&mut self, start: Cell) {
        self.record.given_start = self.state.set_safe_start(start).then_some(start);
    }

    /// The same game, able to lay a no-guess board. A loaded game needs this if it has no mines yet.
    pub fn with_search(mut self, search: NoGuessSearch) -> Self {
        *self.state.minelayer_mut() = self.state.minelayer().with_search(search);
        self
    }

    /// The same game, with its mines to come from that [key](crate::Random::from_key) unless it has a seed. A build with
    /// no system randomness needs this for a game that has no mines yet.
    pub fn with_key_unless_seeded(mut self, key: [u8; 32]) -> Self {
        if self.options().seed.is_none() {
            *self.state.minelayer_mut() = self.state.minelayer().with_key(Some(key));
        }
        self
    }

    /// Opens a closed, unflagged cell of a game in progress, and says whether it did.
    #[inline]
    pub fn play(&mut self, x: usize, y: usize) -> bool {
        self.apply(Move::Reveal(Cell::new(x, y))).is_ok()
    }

    /// Adds a flag to a closed cell or removes one, and says whether it did.
    pub fn flag(&mut self, x: usize, y: usize) -> bool {
        self.apply(self.flag_move(Cell::new(x, y))).is_ok()
    }

    /// The move that puts a flag on that cell, or takes off the one that is there.
    pub fn flag_move(&self, cell: Cell) -> Move {
        if self.view().tile(cell) == Some(Tile::Flagged) { Move::Unflag(cell) } else { Move::Flag(cell) }
    }

    /// Opens the neighbours of a number that has all its flags, and says whether it did. A wrong flag loses the game.
    pub fn chord(&mut self, x: usize, y: usize) -> bool {
        self.apply(Move::Chord(Cell::new(x, y))).is_ok()
    }

    /// Gives up a game in progress, which is then lost, and says whether it did.
    pub fn resign(&mut self) -> bool {
        self.apply(Move::Resign).is_ok()
    }

    /// False once the game is won or lost.
    pub fn still_playing(&self) -> bool {
        !self.status().is_over()
    }

    /// True only when the game is over and won.
    pub fn victory(&self) -> bool {
        self.status() == Status::Won
    }

    /// What the player sees. With `xray` it also shows every mine and wrong flag, but only once the game is over.
    pub fn board_state(&self, xray: bool) -> View {
        self.board().filter(|_| xray).map_or_else(|| self.view().clone(), |board| self.view().xray(board))
    }

    /// Makes a move with no time passing, and tells what it changed or why it was refused.
    #[inline(always)]
    pub fn apply(&mut self, action: Move) -> Result<Played<'_>, Refusal> {
        self.apply_at(action, self.record.latest_ms())
    }

    /// Makes a move at `now_ms`, in milliseconds from any fixed moment, such as the Unix epoch.
    #[inline(always)]
    pub fn apply_at(&mut self, action: Move, now_ms: u64) -> Result<Played<'_>, Refusal> {
        self.check_pause(action)?;
        self.state.apply(action, |index| self.history.changed.push(index as u32))?;
        self.record.add(Event::Move(action), now_ms, self.phase(action == Move::Pause));
        self.history.push(action, self.record.clock.now, self.record.clock.elapsed);
        Ok(self.history.played(self.history.len() - 1, self.state.view()))
    }

    /// Makes a player's move as [`Self::apply_at`] does. If it is a click that changes nothing, the record keeps it as
    /// wasted, and it counts in the [score](Self::score).
    pub fn attempt(&mut self, action: Move, now_ms: u64) -> Result<Played<'_>, Refusal> {
        if let Err(refusal) = self.check(action) {
            if refusal.wastes_a_click() {
                self.waste(action, now_ms);
            }
            return Err(refusal);
        }
        self.apply_at(action, now_ms)
    }

    pub(crate) fn waste(&mut self, action: Move, now_ms: u64) {
        self.record.add(Event::Wasted(action), now_ms, self.record.clock.phase);
    }

    /// Records that the player has had help, such as a hint, and says whether that is news. A finished game needs none.
    pub fn assist(&mut self, now_ms: u64) -> bool {
        let is_news = self.still_playing() && !self.record.assisted();
        if is_news {
            self.record.add(Event::Help, now_ms, self.record.clock.phase);
        }
        is_news
    }

    /// Takes back the last move that was not a pause or a resume, even one that ended the game, and says whether there
    /// was one. The mines stay where they are, and the game counts as assisted.
    pub fn undo(&mut self) -> bool {
        self.undo_at(self.record.latest_ms())
    }

    /// The same at `now_ms`. The clock gives no time back, unless the board is closed again.
    pub fn undo_at(&mut self, now_ms: u64) -> bool {
        let is_on_board = |&number: &usize| !matches!(self.history.action(number), Move::Pause | Move::Resume);
        let Some(last) = (0..self.history.len()).rfind(is_on_board) else { return false };
        self.state.undo(self.history.action(last), self.history.changed_by(last));
        self.history.truncate(last);
        self.record.add(Event::Undo, now_ms, self.phase(self.paused()));
        if self.status() == Status::Ready {
            self.record.clock = Clock { now: self.record.clock.now, ..Clock::default() };
        }
        true
    }

    #[inline(always)]
    fn phase(&self, paused: bool) -> Phase {
        match self.status() {
            Status::Playing if paused => Phase::Paused,
            Status::Playing => Phase::Running,
            Status::Ready | Status::Won | Status::Lost => Phase::Stopped,
        }
    }

    /// The refusal that the rules would give a move, without making it.
    pub fn check(&self, action: Move) -> Result<(), Refusal> {
        self.check_pause(action).and_then(|()| self.state.check(action))
    }

    #[inline(always)]
    fn check_pause(&self, action: Move) -> Result<(), Refusal> {
        match action {
            Move::Pause if self.paused() => Err(Refusal::AlreadyPaused),
            Move::Resume if !self.paused() && self.still_playing() => Err(Refusal::NotPaused),
            _ => Ok(()),
        }
    }

    /// The start cell, if that move would have the mines laid: the moment to call [`Self::lay`].
    pub fn lays_mines(&self, action: Move) -> Option<Cell> {
        self.state.lays_mines(action)
    }

    /// Gives a game that has no mines yet the layout that its [`Minelayer`] made elsewhere.
    pub fn lay(&mut self, board: Board) -> Result<(), SetupError> {
        self.state.lay(board)
    }

    /// The layout, the view and the rules on them.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What happened, and whether the game counts.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The options that the game was made with.
    pub fn options(&self) -> &Options {
        self.state.minelayer().options()
    }

    /// What the player sees, without the copy that [`Self::board_state`] makes.
    #[inline]
    pub fn view(&self) -> &View {
        self.state.view()
    }

    /// How far the game has come.
    #[inline]
    pub fn status(&self) -> Status {
        self.state.status()
    }

    /// The layout, once the game is over.
    pub fn board(&self) -> Option<&Board> {
        self.state.board()
    }

    /// The first cell revealed, if there is one yet.
    pub fn start(&self) -> Option<Cell> {
        self.history().find(|played| matches!(played.action, Move::Reveal(_)))?.action.cell()
    }

    /// Whether the last move was a pause.
    pub fn paused(&self) -> bool {
        self.history.len().checked_sub(1).is_some_and(|last| self.history.action(last) == Move::Pause)
    }

    /// The game's clock at `now_ms`. It runs from the first reveal to the end, except during pauses.
    pub fn elapsed_ms(&self, now_ms: u64) -> u64 {
        self.record.clock.at(now_ms).elapsed
    }

    /// The time that pauses have kept off the clock by `now_ms`.
    pub fn paused_ms(&self, now_ms: u64) -> u64 {
        self.record.clock.at(now_ms).paused
    }

    /// Every move that stands, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Played<'_>> + DoubleEndedIterator {
        self.history_from(0)
    }

    /// The moves that stand after the first `skipped`, oldest first.
    pub fn history_from(&self, skipped: usize) -> impl ExactSizeIterator<Item = Played<'_>> + DoubleEndedIterator {
        (skipped..self.history.len()).map(|number| self.history.played(number, self.view()))
    }

    /// The memory that the game holds beside its own size, in bytes, for a cache to budget by.
    pub fn heap_bytes(&self) -> usize {
        self.state.heap_bytes() + self.record.heap_bytes() + self.history.heap_bytes()
    }
}

/// Shows neither the layout nor the seed.
impl fmt::Debug for Minesweeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minesweeper").field("view", self.view()).finish_non_exhaustive()
    }
}
