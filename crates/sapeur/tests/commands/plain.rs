use crate::support::{User, assert_has, with_board};

#[test]
fn a_script_can_win_with_flags_and_chords() {
    let script = "\u{feff}0 3\r\n\r\nF 0,0\r\n1 1\r\nf 2 3\r\nc 2 2\r\nthis is never read";
    let game = with_board().output("play board.txt", script);
    assert_has(&game, "Row 0, col 0 is flagged.");
    assert_has(&game, "mines left 2");
    assert_has(&game, "You won.");
    assert_has(&game, "3BV 8/8");
    assert!(!game.contains('\x1b') && !game.contains("no command"));
}

#[test]
fn a_loss_says_why() {
    let play = |script| with_board().output("play board.txt", script);
    assert_has(&play("0 3\n0 0\n"), "The guess at row 0, col 0, where the chance of a mine was 50%, was not needed.");
    assert_has(&play("0 3\n2 3\n"), "The position proved that row 2, col 3 was a mine.");
    assert_has(&play("0 3\nf 1 0\nc 0 1\n"), "The flag at row 1, col 0 was wrong");
}

#[test]
fn a_bad_line_is_explained_and_the_game_goes_on() {
    let script =
        [b"dance\n9 9\n-1 2\n\xff\xfe\n".as_slice(), &[b'7'; 5000], b"\n0 3\no 0 3\nlook 0 0\nposition\nsimple\n"];
    let game = with_board().output("play board.txt", script.concat());
    assert_eq!(game.matches("That is no command").count(), 3);
    for reply in
        ["off the board", "a row and a column", "already open", "Row 1, col 1 is 1.", "4x4x3\nH100\n", "\n.111\n"]
    {
        assert_has(&game, reply);
    }
}

#[test]
fn hints_and_odds_work_on_a_no_guess_board() {
    let game = User::new().output("play --no-guess --preset expert --seed 1", "8 8\nhint\nodds\n");
    assert_has(&game, "Expert no-guess");
    assert_has(&game, " is safe");
    assert_has(&game, "Proved safe (✓)");
}

#[test]
fn quit_saves_and_resume_goes_on() {
    let user = with_board();
    user.output("play board.txt", "0 3\n");
    assert_eq!(user.files("game").len(), 0);
    assert_has(&user.output("play board.txt", "0 3\nf 0 0\nquit\n"), "Saved.");

    let output = user.run("play", "resume\nposition\n0 0\nf 0 0\n0 0\n");
    assert_has(&String::from_utf8(output.stderr).unwrap(), "A saved game is waiting (4×4/3, mines left 2");
    assert_has(&String::from_utf8(output.stdout).unwrap(), "4x4x3\nF100\n");
    assert_eq!(user.files("game").len(), 0);
}

#[test]
fn a_save_cut_short_resumes_and_a_damaged_one_is_kept() {
    let user = with_board();
    user.output("play board.txt", "0 3\nquit\n");
    let (path, saved) = (&user.files("game")[0], std::fs::read_to_string(&user.files("game")[0]).unwrap());
    std::fs::write(path, saved.clone() + "{\"action\":\"fl").unwrap();
    user.output("play", "resume\nf 0 0\nquit\n");
    assert_has(&user.output("play", "resume\nposition\n"), "F100");

    std::fs::write(path, saved.replace("reveal", "oops")).unwrap();
    assert_has(&String::from_utf8(user.run("play", "").stderr).unwrap(), "A saved game is damaged (line 2");
    assert_eq!((user.files("game").len(), user.files("damaged").len()), (0, 1));
}

#[test]
fn a_game_that_cannot_be_saved_says_so() {
    assert_has(
        &with_board().error("play board.txt --data-dir board.txt", "0 3\nquit\n"),
        "could not be saved: board.txt",
    );
}
