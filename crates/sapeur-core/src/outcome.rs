use std::fmt;

use serde::Serialize;

use crate::{Cell, Minesweeper, Move, Tile};

/// How fast and how economically a finished game was played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Score {
    /// The time from the first reveal to the end, less pauses.
    pub elapsed_ms: u64,
    /// The part of the layout's 3BV that was cleared: all of it in a win.
    pub solved_bbbv: usize,
    /// Every reveal, flag, unflag and chord, wasted ones included.
    pub clicks: usize,
    /// Solved 3BV a second, unless no time passed.
    pub bbbv_per_second: Option<f64>,
    /// Solved 3BV a click. Chords can take it past 1.
    pub efficiency: f64,
}

/// Why a game was lost. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Loss {
    /// The mine that was opened, or the first of them if a chord opened several.
    pub mine: Cell,
    /// The number that was chorded, if a chord opened the mine.
    pub chord: Option<Cell>,
    /// The flags on safe cells that let that chord through.
    pub wrong_flags: Vec<Cell>,
}

impl Minesweeper {
    /// The score, once the game is over: before then it would tell about closed cells.
    ///
    /// A game keeps no refused move, so the caller says how many clicks were wasted on those.
    pub fn score(&self, wasted_clicks: usize) -> Option<Score> {
        let solved_bbbv = self.board()?.solved_bbbv(self.view());
        let clicks = self.history().filter_map(|played| played.action.cell()).count().saturating_add(wasted_clicks);
        let elapsed_ms = self.elapsed_ms(0);
        Some(Score {
            elapsed_ms,
            solved_bbbv,
            clicks,
            bbbv_per_second: (elapsed_ms > 0).then(|| solved_bbbv as f64 * 1000.0 / elapsed_ms as f64),
            efficiency: solved_bbbv as f64 / clicks as f64,
        })
    }

    /// Why the game was lost, if it was.
    ///
    /// ```
    /// use sapeur_core::{Board, Minesweeper};
    ///
    /// let mut game = Minesweeper::from_board(Board::from_rows(&["*.."])?);
    /// game.play(0, 0);
    /// assert_eq!(game.loss().unwrap().to_string(), "There was a mine at row 0, col 0.");
    /// # Ok::<(), sapeur_core::ReadError>(())
    /// ```
    pub fn loss(&self) -> Option<Loss> {
        let (board, last) = (self.board()?, self.history().next_back()?);
        let (mine, _) = last.changes().find(|&(_, tile)| tile == Tile::Exploded)?;
        let chord = last.action.cell().filter(|&cell| last.action == Move::Chord(cell));
        let around = chord.into_iter().flat_map(|cell| cell.neighbours(board.size()));
        let wrong_flags = around.filter(|&cell| self.view().tile(cell) == Some(Tile::Flagged) && !board.is_mine(cell));
        Some(Loss { mine, chord, wrong_flags: wrong_flags.collect() })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(chord) = self.chord else { return write!(f, "There was a mine at {}.", self.mine) };
        let cells = self.wrong_flags.iter().map(Cell::to_string).collect::<Vec<_>>().join(" and at ");
        let (flags, were) = if self.wrong_flags.len() == 1 { ("flag", "was") } else { ("flags", "were") };
        write!(f, "The {flags} at {cells} {were} wrong, so the chord at {chord} opened the mine at {}.", self.mine)
    }
}
