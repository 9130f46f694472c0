//! No-guess boards: solvable by logic alone from the first cell.
//!
//! Dealing random boards until one is solvable is exactly uniform, so that comes first wherever it has a fair chance.
//! Beyond that, one random board is [`repair`]ed.
//!
//! A seed gives the same board in every release. Every draw decides it, and so do the tables in [`limits`] and, for a
//! repaired board, the order of [`Knowledge::clues`](crate::deduce::Knowledge). `tests/data/seeds.txt` guards them.

#[cfg(feature = "lab")]
pub(crate) mod densities;
mod error;
mod layout;
mod limits;
mod repair;

pub use error::{LayError, MoveError};
pub(crate) use layout::Layout;
use limits::{deals, most_mines};
use repair::Repair;
use sapeur_core::{Board, Cell, Minelayer, Minesweeper, Move, Options, Played, Random, Size};

use crate::budget::Budget;
use crate::count::Counter;
use crate::grid::Grid;

/// The most work for a repair: this, or as much as 20 passes over a board too large for that.
const BUDGET: u64 = 1_000_000_000;

/// The board's size, if [`generate`] can serve these options wherever the first click lands.
pub fn check(options: &Options) -> Result<Size, LayError> {
    if options.no_guess {
        let size = Size::new(options.width, options.height)?;
        let (mines, max) = (options.mines, most_mines(size));
        if mines > max {
            return Err(LayError::TooDense { mines, max, size });
        }
    }
    Ok(options.check()?)
}

/// A game that can lay its own mines whatever the options, so that a no-guess one is played like any other.
///
/// ```
/// use sapeur_core::{Options, Preset};
///
/// let mut game = sapeur_solver::new_game(Options { no_guess: true, ..Preset::Expert.options() })?;
/// assert!(game.play(15, 8));
/// # Ok::<(), sapeur_solver::LayError>(())
/// ```
pub fn new_game(options: Options) -> Result<Minesweeper, LayError> {
    minelayer(options).map(Minesweeper::with_minelayer)
}

/// The way to lay mines for those options, no-guess or plain, if they can be served.
pub fn minelayer(options: Options) -> Result<Minelayer, LayError> {
    check(&options)?;
    Ok(Minelayer::new(options)?.with_search(search_no_guess))
}

/// A board for a game that starts at `start`: one that needs no guess if the options ask for that, or else a plain one.
pub fn generate(options: &Options, start: Cell) -> Result<Board, LayError> {
    Ok(minelayer(*options)?.lay(start)?)
}

/// Makes a move as [`Minesweeper::apply_at`] does, in a game that need not come from [`new_game`]. If the mines cannot
/// be laid, it says why.
pub fn apply_at(game: &mut Minesweeper, action: Move, now_ms: u64) -> Result<Played<'_>, MoveError> {
    if let Some(start) = game.lays_mines(action) {
        check(game.options())?;
        let board = game.state().minelayer().with_search(search_no_guess).lay(start);
        board.and_then(|board| game.lay(board)).map_err(LayError::from)?;
    }
    Ok(game.apply_at(action, now_ms)?)
}

/// The [`NoGuessSearch`](sapeur_core::NoGuessSearch), to give to a game that was loaded before its first reveal.
pub fn search_no_guess(options: &Options, start: Cell, random: &mut Random) -> Option<Board> {
    let size = check(&Options { no_guess: true, ..*options }).ok().filter(|size| size.contains(start))?;
    search(size, options.mines, start, random)
}

fn search(size: Size, mines: usize, start: Cell, random: &mut Random) -> Option<Board> {
    let grid = Grid::new(size);
    let first = grid.spot(start);
    let near = |spot: usize| spot == first || grid.steps.contains(&(spot.wrapping_sub(first) as isize));
    let mut cells: Vec<usize> = grid.rows().flatten().filter(|&spot| !near(spot)).collect();
    let mut layout = Layout::empty(grid);
    let mut deal = |layout: &mut Layout| {
        layout.wipe();
        random.sample(&mut cells, mines).iter().for_each(|&spot| layout.flip(spot));
    };

    deal(&mut layout);
    let mut opening = layout.closed().ok()?;
    opening.mark(first, false);
    let (mut knowledge, mut counter) = (opening.clone(), Counter::default());
    for _ in 0..deals(size, mines) {
        if layout.clear(&mut knowledge, &mut counter, &mut Budget(BUDGET / 100)) == Ok(true) {
            return layout.board().ok();
        }
        knowledge.copy(&opening);
        deal(&mut layout);
    }
    let mut repair = Repair { layout: &mut layout, cells: &cells, random };
    repair.run(&opening, &mut Budget(BUDGET.max(1000 * size.area() as u64))).ok()?;
    layout.board().ok()
}
