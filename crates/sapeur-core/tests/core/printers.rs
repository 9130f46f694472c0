use sapeur_core::{Minesweeper, PrettyPrinter, SimplePrinter, Symbols};

use crate::games::on;

/// Lost, with a right flag, a wrong flag and a mine that was never found.
fn lost() -> Minesweeper {
    let mut game = on(&["*.*........*", ".*.........."]);
    assert!(game.flag(0, 0) && game.flag(1, 0) && game.play(5, 1) && game.play(2, 0));
    game
}

#[test]
fn the_simple_printer_shows_every_mine_only_with_xray() {
    let print = |xray| SimplePrinter::default().print(&lost().board_state(xray));
    assert_eq!(print(false), "FF#1      1.\n...1      1.\n");
    assert_eq!(print(true), "#F#1      1#\n.#.1      1.\n");
}

#[test]
fn the_symbols_can_be_replaced() {
    let symbols = Symbols { closed: '■', empty: '_', mine: '💣', numbers: ['①'; 8], ..Symbols::distinct() };
    assert_eq!(SimplePrinter { symbols }.print(&lost().board_state(true)), "FX@①______①💣\n■💣■①______①■\n");
}

#[test]
fn the_final_print_shows_the_outcome_the_mines_and_the_wrong_flags() {
    let lines = [
        "                        1 1",
        "    0 1 2 3 4 5 6 7 8 9 0 1",
        "  ┌─────────────────────────┐",
        "0 │ F X @ 1             1 * │",
        "1 │ · * · 1             1 · │",
        "  └─────────────────────────┘",
        "You lost, with 16 of 20 safe cells open.   @ opened mine   * mine   F flagged mine   X wrong flag\n",
    ];
    assert_eq!(PrettyPrinter { colour: false }.print_final(&lost().board_state(true)), lines.join("\n"));
}

#[test]
fn colour_adds_nothing_but_escape_codes() {
    let print = |colour| PrettyPrinter { colour }.print_final(&lost().board_state(true));
    let coloured = print(true);
    let (first, rest) = coloured.split_once('\x1b').unwrap();
    let rest: String = rest.split('\x1b').map(|part| part.split_once('m').unwrap().1).collect();
    assert_eq!(first.to_owned() + &rest, print(false));
}
