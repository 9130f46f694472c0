//! `generate` and `inspect`.

use serde_json::json;

use crate::referee::Referee;
use crate::support::{Pipe, User, assert_has, place, position, rows};

#[test]
fn a_run_of_boards_counts_up_from_the_seed() {
    let user = User::new();
    let run = user.json("generate --preset expert --seed 40 --count 3000 --format json", "");
    assert_eq!(run.len(), 3000);
    assert_eq!(run[2999], user.json("generate --preset expert --seed 3039 --format json", "")[0]);
    assert_eq!((&run[2]["width"], &run[2]["mines"], place(&run[2]["start"])), (&json!(30), &json!(99), (15, 8)));
    let pinned = include_str!("../../../sapeur-core/tests/core/seeds.txt").lines().last().unwrap();
    assert_eq!(rows(&run[2]), rows(&user.json("inspect - --json", pinned)[0]));
    assert_ne!(user.output("generate --preset expert", ""), user.output("generate --preset expert", ""));
}

#[test]
fn the_start_is_a_row_and_then_a_column() {
    let board = User::new().output("generate --width 4 --height 2 --mines 7 --start 1,3", "");
    assert_eq!(board, "****\n***.\n");
}

#[test]
fn inspect_reads_and_converts_whatever_generate_writes() {
    let (user, generate) = (User::new(), "generate --width 11 --height 7 --mines 12 --seed 1");
    let text = user.output(generate, "");
    for format in ["text", "json", "mbf", "tatham", "link"] {
        user.write("board", user.run(&format!("{generate} --format {format}"), "").stdout);
        assert_eq!(user.output("inspect board --format text", ""), text);
    }
    let run = user.output(&format!("{generate} --count 3"), "");
    assert_eq!(user.output("inspect - --format text", &run), run);
    assert_eq!(
        user.output("inspect - --format json", "3x1x1\n1HF"),
        "{\"width\":3,\"height\":1,\"mines\":1,\"rows\":[\"1.F\"]}\n"
    );
    assert_has(&user.error("inspect -", "3x1x1\n1HF"), "is a position");
    assert_eq!(
        user.error("inspect -", "*..\n.."),
        "standard input: line 2: its length is 2, but the board's width is 3"
    );
}

#[test]
fn inspect_draws_a_layout_with_its_metrics() {
    let (user, layout) = (User::new(), "....\n...*\n....\n");
    assert_eq!(
        user.json("inspect - --json", layout),
        [
            json!({"width": 4, "height": 3, "mines": 1, "rows": ["....", "...*", "...."], "bbbv": 3, "openings": 1, "islands": 2, "zini": 3})
        ]
    );
    let drawn = user.output("inspect -", layout);
    assert_has(&drawn, "1 │     1 * │");
    assert_has(&drawn, "3BV 3, openings 1, islands 2, ZiNi 3");
}

#[test]
fn no_guess_boards_are_cleared_by_safe_cells_alone() {
    let user = User::new();
    let mut pipe = Pipe::open(&user, "");
    for board in
        user.json("generate --preset intermediate --no-guess --start 15,2 --seed 1 --count 5 --format json", "")
    {
        let mut game = Referee::new(&rows(&board));
        assert_eq!((game.apply("reveal", 2, 15), game.number(2, 15)), ("applied", 0));
        while !game.is_over() {
            let safe = pipe.ask(position(40, &game.rows(false)))["safe"].as_array().unwrap().clone();
            assert!(!safe.is_empty());
            safe.iter().map(place).for_each(|(x, y)| _ = game.apply("reveal", x, y));
        }
        assert_eq!(game.status(), "won");
    }
}

#[test]
fn a_no_guess_board_whose_format_has_no_start_is_told_where_to_start() {
    let note = |options| String::from_utf8(User::new().run(&format!("generate {options}"), "").stderr).unwrap();
    assert_has(&note("--no-guess"), "start at row 4, col 4");
    assert_eq!([note("--no-guess --format json"), note("--no-guess --start 0,0"), note("--seed 1")], ["", "", ""]);
}
