use std::fmt;

use crate::tile::{CLOSED, FLAGGED, ZERO};
use crate::{Board, Cell, FirstClick, Minelayer, Move, Random, Refusal, SetupError, Status, View, flood};

/// A layout and a view, with the rules on them. It has no history and no clock.
///
/// It is for programs that play very many games: neither a move nor a reset allocates, unless the board is no-guess.
/// [`Minesweeper`](crate::Minesweeper) adds the record.
///
/// ```
/// use sapeur_core::{Cell, Minelayer, Move, Preset, Random, State};
///
/// let (mut state, mut random) = (State::new(Minelayer::new(Preset::Expert.options())?), Random::from_seed(7));
/// for _ in 0..100 {
///     state.reset(&mut random);
///     let mut opened = 0;
///     state.apply(Move::Reveal(Cell::new(3, 3)), |_index| opened += 1)?;
///     assert_eq!(opened, state.view().opened());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct State {
    minelayer: Minelayer,
    /// Unlaid until the first reveal, unless it was given.
    board: Board,
    view: View,
    /// The rule that holds at `start`. While that is `None`, it holds wherever the first reveal lands.
    first_click: FirstClick,
    start: Option<Cell>,
    /// The flood's work list, kept for its room.
    zeros: Vec<u32>,
}

impl State {
    /// A closed board, whose mines are laid at the first reveal.
    pub fn new(minelayer: Minelayer) -> Self {
        let mut state = Self::unreserved(minelayer);
        state.board.reserve();
        state.zeros.reserve(minelayer.size().area());
        state
    }

    /// The same, taking memory only as it is needed.
    pub(crate) fn unreserved(minelayer: Minelayer) -> Self {
        let (size, options) = (minelayer.size(), minelayer.options());
        let (board, view) = (Board::unlaid(size), View::closed(size, options.mines));
        Self { minelayer, board, view, first_click: options.first_click, start: None, zeros: Vec::new() }
    }

    /// A closed board with that layout.
    pub(crate) fn from_board(board: Board) -> Self {
        let state = Self::unreserved(Minelayer::of(&board));
        Self { board, ..state }
    }

    /// Starts a new game in place. Its mines will come from that generator, and from nothing else.
    pub fn reset(&mut self, random: &mut Random) {
        self.reset_with_key(Some(random.key()));
    }

    /// Starts a new game in place. Its mines will come from that [key](Random::from_key), or else from the system.
    pub fn reset_with_key(&mut self, key: Option<[u8; 32]>) {
        self.minelayer = self.minelayer.with_key(key);
        (self.first_click, self.start) = (self.minelayer.options().first_click, None);
        self.board.unlay();
        self.view.close_all();
    }

    /// Makes a move, and tells `changed` the [index](crate::Size::index) of each cell that it changes. A pause or a
    /// resume does nothing here.
    #[inline(always)]
    pub fn apply(&mut self, action: Move, mut changed: impl FnMut(usize)) -> Result<(), Refusal> {
        self.check(action)?;
        if self.start.is_none() {
            self.begin(action)?;
        }
        let size = self.view.size();
        let mut open = |cell| {
            if let Some(index) = size.index(cell) {
                flood::open(&self.board, &mut self.view, index, &mut self.zeros, &mut changed);
            }
        };
        match action {
            Move::Reveal(cell) => open(cell),
            Move::Chord(cell) => cell.neighbours(size).for_each(open),
            Move::Flag(cell) | Move::Unflag(cell) => {
                if let Some(index) = size.index(cell) {
                    self.view.toggle_flag(index);
                    changed(index);
                }
            }
            Move::Resign => self.view.lost = true,
            Move::Pause | Move::Resume => {}
        }
        Ok(())
    }

    /// The refusal that the rules would give a move, without making it.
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
            Move::Pause | Move::Resume | Move::Resign => return Ok(()),
        };
        Err(refusal)
    }

    /// If the move starts the game: lays the mines, unless they are there, and holds them to the first-click rule.
    #[cold]
    fn begin(&mut self, action: Move) -> Result<(), Refusal> {
        let Some(start) = action.start(self.view.size()) else { return Ok(()) };
        if !self.board.is_laid() {
            let refusal = |error| if error == SetupError::GaveUp { Refusal::GaveUp } else { Refusal::NeedsLayout };
            self.minelayer.lay_into(&mut self.board, start).map_err(refusal)?;
        }
        if self.first_click.clear_cells(start, self.view.size()).all(|cell| !self.board.is_mine(cell)) {
            self.start = Some(start);
        } else if action != Move::Resign {
            return Err(Refusal::BreaksFirstClick);
        }
        Ok(())
    }

    /// Takes back the last move, which changed those cells. The mines stay where they are.
    pub(crate) fn undo(&mut self, action: Move, changed: &[u32]) {
        for index in changed.iter().map(|&index| index as usize) {
            match action {
                Move::Flag(_) | Move::Unflag(_) => self.view.toggle_flag(index),
                _ => self.view.cover(index),
            }
        }
        self.view.lost = false;
    }

    /// Whether its mines have been laid.
    pub fn has_mines(&self) -> bool {
        self.board.is_laid()
    }

    /// The start cell, if that move would have the mines laid: the moment to call [`Self::lay`].
    pub fn lays_mines(&self, action: Move) -> Option<Cell> {
        action.start(self.view.size()).filter(|_| !self.has_mines() && self.check(action).is_ok())
    }

    /// Gives a game that has no mines yet its layout. The first reveal is refused if that breaks the first-click rule.
    pub fn lay(&mut self, board: Board) -> Result<(), SetupError> {
        board.check_fit(self.view.size(), self.view.mines())?;
        if self.board.is_laid() {
            return Err(SetupError::Misfit);
        }
        self.board = board;
        Ok(())
    }

    /// Makes a cell of the layout known as a safe start, if it is one, and says whether it is.
    pub(crate) fn set_safe_start(&mut self, start: Cell) -> bool {
        let is_safe = self.board.is_laid() && self.view.size().contains(start) && !self.board.is_mine(start);
        if is_safe {
            (self.first_click, self.start) = (FirstClick::Safe, Some(start));
        }
        is_safe
    }

    /// What the first reveal is sure to find, and the only cell where that holds if the mines are laid for one.
    pub fn promise(&self) -> (FirstClick, Option<Cell>) {
        (self.first_click, self.start)
    }

    /// The chance that a first reveal on that cell opens a mine, under the rules in force.
    pub fn first_click_risk(&self, cell: Cell) -> f64 {
        let size = self.view.size();
        let clear = self.first_click.clear_cells(self.start.unwrap_or(cell), size);
        if clear.clone().any(|other| other == cell) {
            return 0.0;
        }
        self.view.mines() as f64 / (size.area() - clear.count()) as f64
    }

    /// How its mines are laid.
    pub fn minelayer(&self) -> &Minelayer {
        &self.minelayer
    }

    pub(crate) fn minelayer_mut(&mut self) -> &mut Minelayer {
        &mut self.minelayer
    }

    /// What the player sees.
    #[inline]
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
        self.secret_board().filter(|_| self.status().is_over())
    }

    pub(crate) fn secret_board(&self) -> Option<&Board> {
        self.board.is_laid().then_some(&self.board)
    }

    /// The bytes that it holds on the heap.
    pub(crate) fn heap_bytes(&self) -> usize {
        self.board.symbols.capacity() + self.view.symbols.capacity() + self.zeros.capacity() * size_of::<u32>()
    }
}

/// Shows neither the layout nor the seed.
impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("view", &self.view).finish_non_exhaustive()
    }
}
