//! Random boards and games for the property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sapeur_core::{Board, Cell, FirstClick, Minesweeper, Move, Options, Tile};

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn on(rows: &[&str]) -> Minesweeper {
    Minesweeper::from_board(Board::from_rows(rows).unwrap())
}

pub fn rows(game: &Minesweeper, xray: bool) -> Vec<String> {
    game.board_state(xray).rows().map(String::from).collect()
}

/// Boards of every shape, most of them sparse enough to have openings.
pub fn boards(max_side: usize) -> impl Strategy<Value = Board> {
    let percent = prop_oneof![4 => 0..25usize, 1 => 0..100usize];
    (1..=max_side, 1..=max_side, percent, any::<u64>()).prop_map(|(width, height, percent, seed)| {
        let options = Options::new(width, height, width * height * percent / 100);
        Board::random(&Options { first_click: FirstClick::Any, seed: Some(seed), ..options }, Cell::new(0, 0)).unwrap()
    })
}

/// A board and the moves of a player who mostly knows it, so that games last and many chords are valid.
pub fn games() -> impl Strategy<Value = (Board, Vec<Move>)> {
    (boards(12), prop::collection::vec((0..100u8, any::<u8>(), any::<u8>()), 0..200)).prop_map(|(board, picks)| {
        let (size, mut game) = (board.size(), Minesweeper::from_board(board.clone()));
        let moves = picks.into_iter().map(|(kind, x, y)| {
            let cell = Cell::new(usize::from(x) % size.width(), usize::from(y) % size.height());
            let action = match (kind, game.view().tile(cell)) {
                (0, _) => Move::Reveal(cell),
                (1, _) => Move::Reveal(Cell::new(x.into(), y.into())),
                (2..=9, _) => Move::Flag(cell),
                (10..=19, _) => Move::Unflag(cell),
                (20..=24, _) | (_, Some(Tile::Open(_))) => Move::Chord(cell),
                _ if board.is_mine(cell) => Move::Flag(cell),
                _ => Move::Reveal(cell),
            };
            let _ = game.apply(action);
            action
        });
        let moves = moves.collect();
        (board, moves)
    })
}
