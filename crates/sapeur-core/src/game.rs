use std::fmt;

use crate::clock::Clock;
use crate::moves::PackedMove;
use crate::tile::{CLOSED, FLAGGED, ZERO};
use crate::{Board, Cell, FirstClick, Move, Options, Played, Refusal, SetupError, Status, Tile, View, flood};

/// One game: its options, its layout and its timed moves. `x` is the column and `y` the row.
#[derive(Clone)]
pub struct Minesweeper {
    options: Options,
    pub(crate) board: Option<Board>,
    view: View,
    clock: Clock,
    steps: Vec<Step>,
    /// The cells that each step changed, one step after another.
    trail: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Step {
    action: PackedMove,
    at_ms: u64,
    elapsed_ms: u64,
    trail_end: usize,
}

impl Minesweeper {
    /// A game whose first click is safe, or an error that names the bad number.
    pub fn new(width: usize, height: usize, mines: usize) -> Result<Self, SetupError> {
        Self::with_options(Options::new(width, height, mines))
    }

    /// A game with those options. Its mines are laid at the first reveal.
    pub fn with_options(options: Options) -> Result<Self, SetupError> {
        let view = View::closed(options.check()?, options.mines);
        Ok(Self::unplayed(Options { first_click: options.first_click_rule(), ..options }, None, view))
    }

    /// A game on that layout, whose mines never move: the first click may hit one.
    pub fn from_board(board: Board) -> Self {
        let (size, mines) = (board.size(), board.mines());
        let options = Options { first_click: FirstClick::Any, ..Options::new(size.width(), size.height(), mines) };
        Self::unplayed(options, Some(board), View::closed(size, mines))
    }

    fn unplayed(options: Options, board: Option<Board>, view: View) -> Self {
        Self { options, board, view, clock: Clock::default(), steps: Vec::new(), trail: Vec::new() }
    }

    /// Opens a closed, unflagged cell of a game in progress, and says whether it did.
    #[inline]
    pub fn play(&mut self, x: usize, y: usize) -> bool {
        self.apply(Move::Reveal(Cell::new(x, y))).is_ok()
    }

    /// Adds a flag to a closed cell or removes one, and says whether it did.
    pub fn flag(&mut self, x: usize, y: usize) -> bool {
        let cell = Cell::new(x, y);
        let flagged = self.view.tile(cell) == Some(Tile::Flagged);
        self.apply(if flagged { Move::Unflag(cell) } else { Move::Flag(cell) }).is_ok()
    }

    /// Opens the neighbours of a number that has all its flags, and says whether it did. A wrong flag loses the game.
    pub fn chord(&mut self, x: usize, y: usize) -> bool {
        self.apply(Move::Chord(Cell::new(x, y))).is_ok()
    }

    /// False once a mine is opened or every safe cell is open.
    pub fn still_playing(&self) -> bool {
        !self.status().is_over()
    }

    /// True only when the game is over and won.
    pub fn victory(&self) -> bool {
        self.status() == Status::Won
    }

    /// What the player sees. With `xray` it also shows every mine and wrong flag, but only once the game is over.
    pub fn board_state(&self, xray: bool) -> View {
        self.board().filter(|_| xray).map_or_else(|| self.view.clone(), |board| self.view.xray(board))
    }

    /// Makes a move with no time passing, and tells what it changed or why it was refused.
    #[inline(always)]
    pub fn apply(&mut self, action: Move) -> Result<Played<'_>, Refusal> {
        self.apply_at(action, self.clock.now)
    }

    /// Makes a move at `now_ms`, in milliseconds from any fixed moment, such as the Unix epoch.
    #[inline(always)]
    pub fn apply_at(&mut self, action: Move, now_ms: u64) -> Result<Played<'_>, Refusal> {
        self.check(action)?;
        let trail_start = self.trail.len();
        match action {
            Move::Reveal(cell) => {
                if self.board.is_none() {
                    self.board = Some(Board::random(&self.options, cell).map_err(|_| Refusal::NeedsLayout)?);
                }
                self.open(cell);
            }
            Move::Chord(cell) => cell.neighbours(self.view.size()).for_each(|neighbour| self.open(neighbour)),
            Move::Flag(cell) => self.mark(cell, true),
            Move::Unflag(cell) => self.mark(cell, false),
            Move::Pause | Move::Resume => {}
        }
        let clock = self.clock.at(now_ms, self.status() == Status::Playing && action != Move::Pause);
        let step =
            Step { action: action.pack(), at_ms: clock.now, elapsed_ms: clock.elapsed, trail_end: self.trail.len() };
        self.clock = clock;
        self.steps.push(step);
        Ok(self.played(step, trail_start))
    }

    /// The refusal that a move would get, without making it.
    #[inline(always)]
    pub fn check(&self, action: Move) -> Result<(), Refusal> {
        let size = self.view.size();
        let symbol = |cell| size.index(cell).map(|index| self.view.symbols[index]).ok_or(Refusal::OffBoard);
        let refusal = match action {
            _ if self.status().is_over() => Refusal::GameOver,
            Move::Reveal(cell) | Move::Flag(cell) => match symbol(cell)? {
                CLOSED => return Ok(()),
                FLAGGED => Refusal::Flagged,
                _ => Refusal::AlreadyOpen,
            },
            Move::Unflag(cell) => match symbol(cell)? {
                FLAGGED => return Ok(()),
                CLOSED => Refusal::NotFlagged,
                _ => Refusal::AlreadyOpen,
            },
            Move::Chord(cell) => {
                let around = |wanted| cell.neighbours(size).filter(|&other| symbol(other) == Ok(wanted)).count() as u8;
                match symbol(cell)? {
                    CLOSED | FLAGGED => Refusal::NotOpen,
                    digit if digit != ZERO + around(FLAGGED) => Refusal::FlagsMismatch,
                    _ if around(CLOSED) == 0 => Refusal::NothingToOpen,
                    _ => return Ok(()),
                }
            }
            Move::Pause if self.paused() => Refusal::AlreadyPaused,
            Move::Resume if !self.paused() => Refusal::NotPaused,
            Move::Pause | Move::Resume => return Ok(()),
        };
        Err(refusal)
    }

    #[inline(always)]
    fn open(&mut self, cell: Cell) {
        if let (Some(board), Some(index)) = (&self.board, self.view.size().index(cell)) {
            flood::open(board, &mut self.view, index, &mut self.trail);
        }
    }

    fn mark(&mut self, cell: Cell, flagged: bool) {
        if let Some(index) = self.view.size().index(cell) {
            self.view.symbols[index] = if flagged { FLAGGED } else { CLOSED };
            self.view.flags = if flagged { self.view.flags + 1 } else { self.view.flags - 1 };
            self.trail.push(index as u32);
        }
    }

    /// The start cell, if that move is the reveal at which the mines are laid: the moment to call [`Self::lay`].
    pub fn lays_mines(&self, action: Move) -> Option<Cell> {
        match action {
            Move::Reveal(cell) if self.board.is_none() && self.check(action).is_ok() => Some(cell),
            _ => None,
        }
    }

    /// Gives a game that has no mines yet its layout, in place of a random one.
    pub fn lay(&mut self, board: Board) -> Result<(), SetupError> {
        if self.board.is_some() || (board.size(), board.mines()) != (self.view.size(), self.view.mines()) {
            return Err(SetupError::Misfit);
        }
        self.board = Some(board);
        Ok(())
    }

    /// The options that the game was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What the player sees, without the copy that [`Self::board_state`] makes.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// How far the game has come.
    #[inline]
    pub fn status(&self) -> Status {
        self.view.status()
    }

    /// The layout, once the game is over.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref().filter(|_| self.status().is_over())
    }

    /// The first cell revealed, if there is one yet.
    pub fn start(&self) -> Option<Cell> {
        self.steps[self.first_reveal()?].action.unpack().cell()
    }

    /// The first reveal's place in the history.
    pub(crate) fn first_reveal(&self) -> Option<usize> {
        self.history().position(|played| matches!(played.action, Move::Reveal(_)))
    }

    /// Whether the last move was a pause.
    pub fn paused(&self) -> bool {
        self.steps.last().is_some_and(|step| step.action.unpack() == Move::Pause)
    }

    /// The game's clock at `now_ms`. It runs from the first reveal to the end, except during pauses.
    pub fn elapsed_ms(&self, now_ms: u64) -> u64 {
        self.clock.read(now_ms)
    }

    /// Every move made, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Played<'_>> + DoubleEndedIterator {
        self.history_from(0)
    }

    /// The moves made after the first `skipped`, oldest first.
    pub fn history_from(&self, skipped: usize) -> impl ExactSizeIterator<Item = Played<'_>> + DoubleEndedIterator {
        let trail_start = |number: usize| number.checked_sub(1).map_or(0, |before| self.steps[before].trail_end);
        (skipped..self.steps.len()).map(move |number| self.played(self.steps[number], trail_start(number)))
    }

    #[inline]
    fn played(&self, Step { action, at_ms, elapsed_ms, trail_end }: Step, trail_start: usize) -> Played<'_> {
        Played {
            action: action.unpack(),
            at_ms,
            elapsed_ms,
            changed: &self.trail[trail_start..trail_end],
            view: &self.view,
        }
    }
}

/// Shows neither the layout nor the seed.
impl fmt::Debug for Minesweeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minesweeper").field("view", &self.view).finish_non_exhaustive()
    }
}
