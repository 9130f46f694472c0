use std::io::Write;

use serde_json::json;

use crate::support::{Pipe, User, assert_has, place, position};

#[test]
fn the_pipe_answers_each_line_before_the_next_and_outlives_bad_ones() {
    let user = User::new();
    let mut pipe = Pipe::open(&user, "");
    let bad = [
        ("hello".to_owned(), "invalid_json", "bad JSON"),
        (r#"{"width": 3, "height": 1"#.to_owned(), "invalid_json", "bad JSON"),
        (r#"{"width": 3, "height": 1, "rows": ["1.."]}"#.to_owned(), "invalid_json", "`mines`"),
        (position(1, &["1..", "?.."]).to_string(), "invalid_position", "row 1: '?' at col 0"),
        (position(1, &["*.."]).to_string(), "invalid_position", "belongs to a layout"),
        (position(1, &["2.."]).to_string(), "impossible", "row 0, col 0"),
    ];
    for (line, code, cause) in bad {
        let answer = pipe.ask(line);
        assert_eq!(answer["code"], code);
        assert_has(answer["error"].as_str().unwrap(), cause);
        assert_eq!(
            pipe.ask(position(1, &[".1.."])),
            json!({"probability": [[0.5, null, 0.5, 0.0]], "safe": [{"row": 0, "col": 3}], "mines": [], "wrong_flags": []})
        );
    }
}

#[test]
fn a_bad_first_line_is_answered_at_once() {
    let user = User::new();
    for line in ["hello", r#"{"width": 3"#, r#"{"rows": 1}"#, "9x9n10#12345"] {
        assert_eq!(Pipe::open(&user, "").ask(line)["code"], "invalid_json", "{line}");
    }
}

#[test]
fn lines_that_may_begin_a_file_are_answered_when_a_position_follows() {
    let user = User::new();
    let mut pipe = Pipe::open(&user, "");
    assert_eq!(pipe.ask(format!("....\n{}", position(1, &["1.."])))["code"], "invalid_json");
    assert_eq!(pipe.ask("....")["safe"], json!([{"row": 0, "col": 2}]));
}

#[test]
fn the_answer_does_not_depend_on_how_the_bytes_arrive() {
    let user = User::new();
    let wanted = user.output("analyze - --json", position(2, &["1...", "...."]).to_string());
    for text in
        ["4x2x2\n1HHH\nHHHH\n", "Mines: 2\n1 ? ? ?\n? ? ? ?\n", "{\n\"mines\": 2,\n\"rows\": [\"1...\", \"....\"]\n}"]
    {
        let mut child = user.start("analyze - --json");
        let mut stdin = child.stdin.take().unwrap();
        for line in text.split_inclusive('\n') {
            stdin.write_all(line.as_bytes()).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        drop(stdin);
        assert_eq!(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(), wanted, "{text}");
    }
}

#[test]
fn a_pasted_grid_is_asked_what_it_leaves_open_and_told_how_it_was_read() {
    let (user, pasted) = (User::new(), "What next?\n. 1 x x\n1 2 x x\nx x x x\n");
    assert_has(&user.error("analyze -", pasted), "give it with --mines N");
    let wanted = user.output("analyze - --json", position(3, &["01..", "12..", "...."]).to_string());
    let output = user.run("analyze - --json --mines 3", pasted);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), wanted);
    assert_has(&String::from_utf8(output.stderr).unwrap(), "'.' is an open zero and 'x' is a closed cell");

    let doubtful = "2 mines\n#2x\n222\nx2#";
    assert_has(&user.error("analyze -", doubtful), "--signs 'MEANING=#,MEANING=x'");
    assert_eq!(user.output("inspect - --format text --signs flag=x", doubtful), "3x3x2\nH2F\n222\nF2H\n");
}

#[test]
fn a_saved_game_is_a_position_to_analyze_and_a_layout_to_inspect() {
    let user = User::new();
    let mut game = sapeur_core::Minesweeper::from_board(sapeur_core::Board::from_rows(&["*...", "...*"]).unwrap());
    game.play(1, 0);
    user.write("save", game.save());
    let wanted = user.json("analyze - --json", position(2, &[".1..", "...."]).to_string());
    assert_eq!(user.json("analyze save --json", ""), wanted);
    assert_eq!(user.json("analyze - --json", game.save()), wanted);
    assert_eq!(user.output("inspect save --format text", ""), "*...\n...*\n");
}

#[test]
fn flags_are_opinions_unless_trusted() {
    let (user, flagged) = (User::new(), position(1, &["F1."]).to_string());
    assert_eq!(user.json("analyze - --json", &flagged)[0]["probability"], json!([[0.5, null, 0.5]]));
    assert_eq!(user.json("analyze - --json --trust-flags", &flagged)[0]["probability"], json!([[1.0, null, 0.0]]));
}

#[test]
fn a_hint_names_a_cell_until_the_game_is_over() {
    let user = User::new();
    let mut pipe = Pipe::open(&user, "--hint");
    let hint = &pipe.ask(position(1, &["1.."]))["hint"];
    assert_eq!((&hint["kind"], place(hint)), (&json!("safe"), (2, 0)));
    assert_eq!(pipe.ask(position(1, &[".1."]))["hint"]["kind"], "guess");
    assert_eq!(pipe.ask(position(1, &["01."])).get("hint"), Some(&json!(null)));
    assert_eq!(pipe.ask(position(1, &["X1."])).get("hint"), Some(&json!(null)));
}

#[test]
fn a_position_gives_the_same_answer_in_any_form() {
    let (user, clean) = (User::new(), position(2, &["1...", "...."]));
    let wanted = user.json("analyze - --json", clean.to_string());
    let utf16 = format!("\u{feff}{clean}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [format!("{clean:#}"), format!("\u{feff}\r\n{clean}\r\n\r\n"), "\u{feff}4X2X2\r\n1hhh\r\nhhhh\r\n".into()];
    let typed = [
        "A hard one:\n\n4x2x2\n1HHH\nHHHH\n".into(),
        "4x2x2\r1HHH\rHHHH\r".into(),
        clean.to_string().replace(',', ",\n"),
    ];
    for form in texts.into_iter().chain(typed).map(String::into_bytes).chain([utf16]) {
        user.write("position", &form);
        assert_eq!(user.json("analyze position --json", ""), wanted);
        assert_eq!(user.json("analyze - --json", form), wanted);
    }
    for titled in ["A hard one\n4x2x2\n1HHH\nHHHH\n".to_owned(), format!("```json\n{clean}\n```\n")] {
        user.write("titled", titled);
        assert_eq!(user.json("analyze titled --json", ""), wanted);
    }
    assert_eq!(user.json("analyze - --json", "4x2:0,0,41"), wanted);
}

#[test]
fn a_file_of_lines_gets_an_answer_for_each() {
    let (user, good) = (User::new(), position(1, &["1.."]));
    for lines in [format!("oops\n{good}\n{good}"), format!("{{\"rows\": 1}}\n{good}\n{good}")] {
        user.write("lines", lines);
        let codes: Vec<_> = user.json("analyze lines --json", "").iter().map(|answer| answer["code"].clone()).collect();
        assert_eq!(codes, [json!("invalid_json"), json!(null), json!(null)]);
    }
}

#[test]
fn the_heat_map_shows_odds_and_certainties() {
    let map = User::new().output("analyze - --hint", "7x1x2\nH1HH1H1\n");
    assert_has(&map, "0 │ 50%   1 50%   ✓   1   *   1 │");
    assert_has(&map, "row 0, col 3 is safe");
}

#[test]
fn a_position_with_no_analysis_is_a_failure() {
    let user = User::new();
    assert_has(&user.error("analyze -", "3x1x1\n2HH"), "impossible position");
    assert_has(&user.error("analyze - --json", "3x1x1\n2HH"), "impossible position");
    assert_has(&user.error("analyze -", "*.."), "sapeur inspect");
    user.write("empty", "");
    assert_eq!(user.error("analyze empty --json", ""), "the file is empty");
    let hard = position(6, &[".....", ".2.2.", ".....", ".2.2.", "....."]).to_string();
    assert_has(&user.error("analyze - --budget 1", &hard), "too complex");
    assert_eq!(Pipe::open(&user, "--budget 1").ask(hard)["code"], "too_complex");
}

#[test]
fn effort_lists_the_candidates_and_marks_an_estimate() {
    let user = User::new();
    let exact = user.output("analyze - --hint --effort 1", position(2, &["1..", "...", "..."]).to_string());
    assert_has(&exact, "Candidate");
    assert_has(&exact, "%  exact\n");
    let rows = ["1........"].into_iter().chain(["........."; 8]);
    let estimated = user.output("analyze - --hint --effort 1", position(10, &Vec::from_iter(rows)).to_string());
    assert_has(&estimated, "the chance of winning is an estimated");
    assert_has(&estimated, "%  an estimate from ");
}
