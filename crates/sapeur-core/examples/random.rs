//! Plays and flags at random on a board 10 wide and 20 high with 50 mines, shown by both printers.

use std::io::{IsTerminal, stdout};

use rand::{random_bool, random_range};
use sapeur_core::{Cell, Minesweeper, PrettyPrinter, SetupError, SimplePrinter};

fn main() -> Result<(), SetupError> {
    let (width, height) = (10, 20);
    let mut game = Minesweeper::new(width, height, 50)?;
    let (simple, pretty) = (SimplePrinter::default(), PrettyPrinter { colour: stdout().is_terminal() });

    while game.still_playing() {
        let (x, y) = (random_range(0..width), random_range(0..height));
        let (action, valid) = if random_bool(0.3) { ("Flag", game.flag(x, y)) } else { ("Play", game.play(x, y)) };
        if valid {
            let state = game.board_state(false);
            println!("{action} {}\n{}\n{}", Cell::new(x, y), simple.print(&state), pretty.print(&state));
        }
    }

    let xray = game.board_state(true);
    print!("With xray:\n{}\n{}", simple.print(&xray), pretty.print_final(&xray));
    Ok(())
}
