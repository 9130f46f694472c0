use serde_json::{Value, json};

use crate::recorder::{ROWS, Recorder};
use crate::support::{User, assert_has, rows, with_board};

/// After the first click the two right cells are a 50/50, and the mine is the upper one.
const FIFTY_FIFTY: [&str; 2] = ["...*", "...."];

/// A win, a loss by luck and one by a chord on luck, an avoidable loss, an ungraded one, an unfinished game and a bad file.
fn collector() -> User {
    let user = User::new();
    std::fs::create_dir_all(user.0.path().join("games/old")).unwrap();
    let blunder = Recorder::new(&ROWS, "lc 0 3, lr 0 3, lc 2 3, lr 2 3");
    let on_luck = |events| Recorder::new(&FIFTY_FIFTY, &format!("lc 0 0, lr 0 0, {events}"));
    user.write("games/a.avf", Recorder { player: b"=1+\"2\"\x1b[2J".into(), ..Recorder::win() }.avf());
    user.write("games/b.rmv", on_luck("lc 0 3, lr 0 3").rmv(2));
    user.write("games/c.rmv", on_luck("rc 1 3, rr 1 3, mc 0 2, mr 0 2").rmv(1));
    user.write("games/d\x1b,.avf", &blunder.avf()[..100]);
    user.write("games/old/e.evf", blunder.evf(4));
    user.write("games/old/f.evf", Recorder { mode: 10, ..blunder }.evf(3));
    user.write("games/z.txt", on_luck("").rawvf(""));
    user.write("games/.hidden", "");
    user
}

#[test]
fn a_story_with_a_forced_guess_names_the_players_version() {
    let version = format!("player, version {}.", sapeur_solver::PLAYER_VERSION);
    assert_has(&collector().output("review games/b.rmv", ""), &version);
}

#[test]
fn one_file_gets_its_story() {
    let user = User::new();
    let mut game = Recorder::new(&ROWS, "lc 0 3, lr 0 3, rc 2 0, rr 2 0, lc 1 0, lr 1 0, lc 2 3, lr 2 3");
    game.events[8..].iter_mut().for_each(|event| event.1 += 2000);
    user.write("game.avf", game.avf());
    let story = user.output("review game.avf", "");
    assert_eq!(user.output("review -", game.avf()), story);
    let wanted = "\
4×4/3, played by Player (AVF replay from Recorder 1)
The position proved that row 2, col 3 was a mine. The cell at row 2, col 2 was provably safe.
Time 2.60 s, 3BV 2/8, 3BV/s 0.77, efficiency 50%.
Clicks 4: left 3, right 1, chords 0.
Openings 1, islands 1, ZiNi 5.

Guesses and mistakes
   0.10 s  move 2    Flag at row 2, col 0. That flag was a mistake: the position proved that row 2, col 0 was safe.
   2.40 s  move 3    Reveal at row 1, col 0: a needless guess, with a risk of 50%. The cell at row 2, col 0 was provably safe.
   2.60 s  move 4    Reveal at row 2, col 3: a provable mine. The cell at row 2, col 2 was provably safe.

Chance of surviving all the guesses: 50%.

Longest hesitations
   2.40 s  move 3    Waited 2.30 s. 3 cells were provably safe, the nearest at row 2, col 0.
   2.60 s  move 4    Waited 0.20 s. 3 cells were provably safe, the nearest at row 2, col 2.
   0.10 s  move 2    Waited 0.10 s. 3 cells were provably safe, the nearest at row 2, col 0.
";
    assert_eq!(story, wanted);
}

#[test]
fn a_folder_gets_a_table_and_totals_past_a_bad_file() {
    let output = collector().run("review games", "");
    let (table, errors) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(output.status.success());
    assert_eq!(errors, "sapeur: games/d ,.avf: byte 100: this AVF replay is cut short\n");
    let wanted = "\
Board         Ending               Time      3BV  3BV/s  Effic.  Guesses  Mistakes  Survival  File
4×4/3         won                2.00 s      8/8   4.00     73%        0         1       50%  games/a.avf
4×2/1         forced guess       0.20 s      1/2   5.00     50%        1         0       50%  games/b.rmv
4×2/1         wrong flag         0.40 s      1/2   2.50     33%        1         0       50%  games/c.rmv
4×4/3         mine               0.20 s      1/8   5.00     50%        0         1      100%  games/old/e.evf
4×4/3         ungraded           0.20 s      1/8   5.00     50%        -         -         -  games/old/f.evf (mode: weak guessable)
4×2/1         unfinished         0.00 s      1/2      -    100%        0         0      100%  games/z.txt

Games 6: won 1, lost 4, unfinished 1.
Losses: bad luck 2, avoidable 1, resigned or not graded 1.
Forced guesses 2, mistakes 2.
Files that could not be reviewed: 1.
";
    assert_eq!(table, wanted);
}

#[test]
fn csv_keeps_names_as_text_and_ends_with_totals() {
    let csv = collector().output("review games --csv", "");
    let lines: Vec<_> = csv.lines().collect();
    assert!(
        lines[0].starts_with("file,player,format,mode,") && lines[0].ends_with(",won,lost,bad_luck,avoidable,error")
    );
    assert_has(lines[1], "\"games/a.avf\",\"'=1+\"\"2\"\"\u{fffd}[2J\",AVF,,4,4,3,won,2000,8,8,4,");
    assert_eq!(lines[4], format!("\"games/d ,.avf\"{}\"byte 100: this AVF replay is cut short\"", ",".repeat(23)));
    assert!(lines[8].starts_with("total,,") && lines[8].ends_with(",1,4,2,1,"), "{csv}");
}

#[test]
fn json_has_a_line_a_file_in_order() {
    let user = collector();
    let lines = user.json("review --json games/z.txt missing games/old", "");
    let column = |key: &str| Value::from_iter(lines.iter().map(|line| line[key].clone()));
    assert_eq!(column("file"), json!(["games/z.txt", "missing", "games/old/e.evf", "games/old/f.evf"]));
    assert_eq!(column("ending"), json!(["unfinished", null, "mine", "ungraded"]));
    assert_eq!(column("code"), json!([null, "unreadable_file", null, null]));
    assert_eq!(column("survival"), json!([1.0, null, 1.0, null]));
    assert_eq!((&lines[0]["layout"], &lines[0]["metrics"]["left_clicks"]), (&json!(FIFTY_FIFTY), &json!(1)));
    assert!(lines[3]["moves"].as_array().unwrap().iter().all(|played| played["grade"].is_null()));
    assert_has(lines[3]["text"].as_str().unwrap(), "“weak guessable”, whose rules are not Sapeur's");

    for number in 0..300 {
        user.write(&format!("games/old/{number:03}"), Recorder::new(&ROWS, &"rc 0 0, rr 0 0,".repeat(number)).avf());
    }
    let lines = user.json("review --json games/old", "");
    assert!((1..300).all(|number| lines[number]["metrics"]["right_clicks"] == number));
}

#[test]
fn it_fails_only_with_nothing_to_review() {
    let user = with_board();
    assert!(user.error("review board.txt", "").starts_with("board.txt: this is no replay (AVF, RMV, EVF or RAWVF)"));
    assert_eq!(user.error("review --json board.txt board.txt", ""), "no file could be reviewed");
    assert_has(&String::from_utf8(user.run("review --json board.txt", "").stdout).unwrap(), r#""code":"not_a_game"}"#);
    assert_has(&user.error("review", ""), "no game has been finished");
    std::fs::create_dir(user.0.path().join("empty")).unwrap();
    assert_eq!(user.error("review empty", ""), "there is no file in empty");
}

#[test]
fn a_saved_game_shows_its_mines_only_once_it_is_over() {
    let user = with_board();
    user.output("play board.txt", "0 3\nquit\n");
    let save = std::fs::read_to_string(&user.files("game")[0]).unwrap();
    let so_far = &user.json("review --json -", &save)[0];
    assert_eq!(
        (&so_far["ending"], &so_far["layout"], &so_far["metrics"]),
        (&json!("unfinished"), &Value::Null, &Value::Null)
    );
    assert_eq!(user.error("inspect - --format rawvf", &save), "standard input is a game that is not over");

    user.output("play", "resume\n0 0\n");
    assert!(user.files("game").is_empty());
    let kept = &user.json("review --json", "")[0];
    let rawvf = user.output(&format!("inspect {} --format RAWVF", kept["file"].as_str().unwrap()), "");
    let converted = &user.json("review --json -", rawvf)[0];
    assert_eq!((&converted["layout"], &converted["loss"]), (&json!(ROWS), &kept["loss"]));
    assert_eq!(converted["metrics"]["elapsed_ms"], kept["metrics"]["elapsed_ms"]);
}

#[test]
fn a_game_that_was_killed_as_it_ended_is_kept_and_not_offered() {
    let (user, mut game) = (User::new(), sapeur_core::Minesweeper::new(2, 2, 3).unwrap());
    game.play(0, 0);
    user.write("last.game", game.save());
    assert!(user.run("play", "").stderr.is_empty());
    assert_has(&user.output("review", ""), "Games 1: won 1, lost 0.");
}

#[test]
fn a_replay_is_a_board_for_every_command() {
    let user = User::new();
    for (name, bytes) in Recorder::new(&ROWS, "lc 0 3, lr 0 3, lc 0 0, lr 0 0").files() {
        user.write(&name, &bytes);
        assert_eq!(rows(&user.json(&format!("inspect {name} --json"), "")[0]), ROWS);
        assert_eq!(user.output(&format!("inspect {name} --format text"), ""), ROWS.join("\n") + "\n");
        assert_has(&user.output(&format!("play {name}"), "position\n"), "H100\nH111\nHHHH\n");
        assert_eq!(user.json("analyze --json -", bytes)[0]["probability"][0][0], 0.5, "{name}");
    }
}
