//! A whole front end in a page: type `ROW COL` to open a cell, `f ROW COL` to flag it, or `c ROW COL` to chord.

use std::error::Error;
use std::io::{IsTerminal, stdin, stdout};

use sapeur_core::{Cell, Minesweeper, Move, Preset, PrettyPrinter, Tile, View};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Minesweeper::with_options(Preset::Beginner.options())?;
    let printer = PrettyPrinter { colour: stdout().is_terminal() };

    while game.still_playing() {
        println!("{}ROW COL opens, f ROW COL flags, c ROW COL chords:", printer.print(game.view()));
        let Some(line) = stdin().lines().next() else { return Ok(()) };
        match parse(&line?, game.view()).map(|action| game.apply(action)) {
            Some(Ok(played)) => println!("Cells changed: {}", played.changes().len()),
            Some(Err(refusal)) => println!("No: {refusal}."),
            None => println!("That is not a move."),
        }
    }

    print!("{}", printer.print_final(&game.board_state(true)));
    if let Some(loss) = game.loss() {
        println!("{loss}");
    }
    Ok(())
}

fn parse(line: &str, view: &View) -> Option<Move> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (action, [row, col]) = words.split_last_chunk()?;
    let cell = Cell::new(col.parse().ok()?, row.parse().ok()?);
    match action {
        [] => Some(Move::Reveal(cell)),
        ["f"] if view.tile(cell) == Some(Tile::Flagged) => Some(Move::Unflag(cell)),
        ["f"] => Some(Move::Flag(cell)),
        ["c"] => Some(Move::Chord(cell)),
        _ => None,
    }
}
