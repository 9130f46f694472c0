use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;
use sapeur_core::{Cell, Format};

use crate::board::BoardArgs;
use crate::streams;

/// Boards are made on all cores, in batches of about this many cells.
const BATCH_CELLS: usize = 1 << 19;

/// Write random boards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sapeur generate --preset expert --seed 7
  sapeur generate --preset expert --no-guess --count 100 --format json
  sapeur generate --width 12 --height 8 --mines 15 --no-guess --start 0,0 --format discord
  sapeur generate --format mbf > board.mbf")]
pub struct Generate {
    /// The first click, counted from 0 [default: the centre]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    start: Option<Cell>,
    /// How many boards to write
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// How to write them
    #[arg(long, ignore_case = true, default_value = "text")]
    format: Format,
    #[command(flatten)]
    board: BoardArgs,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(row, col): (&str, &str)| Some(Cell::new(col.trim().parse().ok()?, row.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected a row and a column, as in 3,4")
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let options = self.board.options()?;
        let size = options.check()?;
        let start = self.start.unwrap_or(size.centre());
        streams::check_format(self.format, self.count)?;
        if options.no_guess && self.start.is_none() && !self.format.keeps_start() {
            streams::complain(&format!(
                "start at {start} to need no guess; --format json keeps that cell with the board"
            ));
        }
        let make = |number| {
            let board = sapeur_solver::generate(&options.nth(number), start)?;
            streams::board_in_run(self.format, number, &board, Some(start))
        };

        let mut out = streams::stdout();
        let batch = (BATCH_CELLS / size.area()).max(rayon::current_num_threads());
        for first in (0..self.count).step_by(batch) {
            let numbers = first..self.count.min(first.saturating_add(batch as u64));
            for board in numbers.into_par_iter().map(make).collect::<Vec<_>>() {
                out.write_all(&board?)?;
            }
            out.flush()?;
        }
        Ok(())
    }
}
