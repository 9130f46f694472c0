//! The solver through its public API, checked against the plain methods in `plain`.

#![allow(clippy::unwrap_used, clippy::panic)]

mod analysis;
mod boards;
mod effort;
mod hints;
mod plain;
mod player;
mod proofs;
mod reviews;
mod strength;

use sapeur_core::{Board, Cell, FirstClick, Options, Random, Size, Tile, View};

fn view(mines: usize, rows: &[&str]) -> View {
    View::from_rows(mines, rows).unwrap()
}

fn at(row: usize, col: usize) -> Cell {
    Cell::new(col, row)
}

fn board(width: usize, height: usize, mines: usize, seed: u64) -> Board {
    let options = Options { first_click: FirstClick::Any, seed: Some(seed), ..Options::new(width, height, mines) };
    Board::random(&options, at(0, 0)).unwrap()
}

/// The board with the chosen cells open where they are safe.
fn showing(board: &Board, mut open: impl FnMut(Cell) -> bool) -> View {
    let tile =
        |cell| if open(cell) && !board.is_mine(cell) { Tile::Open(board.mines_around(cell)) } else { Tile::Closed };
    View::new(board.size(), board.mines(), board.size().cells().map(tile)).unwrap()
}

/// A possible position of any shape, small enough to list its layouts.
fn small_position(seed: u64) -> View {
    let mut random = Random::from_seed(seed);
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    loop {
        let size = Size::new(1 + below(7), 1 + below(6)).unwrap();
        let board = board(size.width(), size.height(), below(size.area() / 2 + 1), below(1 << 30) as u64);
        let percent = 10 + below(80);
        let view = showing(&board, |_| below(100) < percent);
        if size.area() - view.opened() <= 18 {
            return view;
        }
    }
}

fn with_tile(view: &View, cell: Cell, tile: Tile) -> View {
    View::new(view.size(), view.mines(), view.tiles().map(|(other, old)| if other == cell { tile } else { old }))
        .unwrap()
}

/// The view with a flag on each of the chosen closed cells.
fn with_flags(view: &View, mut flag: impl FnMut(Cell) -> bool) -> View {
    let tiles = view.tiles().map(|(cell, tile)| if tile == Tile::Closed && flag(cell) { Tile::Flagged } else { tile });
    View::new(view.size(), view.mines(), tiles).unwrap()
}
