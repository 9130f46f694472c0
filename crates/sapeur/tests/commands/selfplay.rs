use serde_json::json;

use crate::referee::Referee;
use crate::support::{Pipe, User, assert_has, place, position, rows};

fn wins(user: &User, options: &str) -> u64 {
    user.json(&format!("selfplay --json {options}"), "")[0]["wins"].as_u64().unwrap()
}

#[test]
fn counts_are_the_same_on_any_number_of_threads_and_add_up() {
    let user = User::new();
    let all = wins(&user, "--games 300 --threads 1");
    assert!((240..300).contains(&all));
    assert_eq!(wins(&user, "--games 300 --threads 5"), all);
    assert_eq!(wins(&user, "--games 113") + wins(&user, "--games 187 --seed 113"), all);
    assert_has(&user.output("selfplay --games 300", ""), &format!("Beginner: won {all} of 300"));
}

#[test]
fn the_interval_is_wilsons() {
    let tally = &User::new().json("selfplay --no-guess --games 20 --seed 5 --json", "")[0];
    assert_eq!([&tally["games"], &tally["wins"], &tally["win_rate"]], [&json!(20), &json!(20), &json!(1.0)]);
    assert_eq!((&tally["interval95"][1], &tally["next_seed"]), (&json!(1.0), &json!("25")));
    assert!((tally["interval95"][0].as_f64().unwrap() - 0.838_875).abs() < 1e-6);
}

#[test]
fn a_referee_that_plays_through_analyze_gets_the_same_moves() {
    let user = User::new();
    let mut pipe = Pipe::open(&user, "--hint");
    for (board, mines, seeds) in [("--width 8 --height 7 --mines 12", 12, 25), ("--preset expert", 99, 3)] {
        for seed in 0..seeds {
            let options = format!("{board} --seed {seed}");
            let shown = user.json(&format!("selfplay --show --json {options}"), "");
            let shown: Vec<_> = shown.iter().map(place).collect();
            let (x, y) = shown[0];
            let layout = user.json(&format!("generate --format json --start {y},{x} {options}"), "");
            let (mut game, mut moves) = (Referee::new(&rows(&layout[0])), Vec::new());
            while !game.is_over() {
                let (x, y) = place(&pipe.ask(position(mines, &game.rows(false)))["hint"]);
                assert_eq!(game.apply("reveal", x, y), "applied");
                moves.push((x, y));
            }
            assert_eq!(moves, shown, "{options}");
            assert_eq!(wins(&user, &format!("--games 1 {options}")), u64::from(game.status() == "won"), "{options}");
        }
    }
}

#[test]
fn a_shown_game_gives_its_reasons_and_its_end() {
    let shown = User::new().output("selfplay --show --no-guess --seed 3", "");
    assert_has(&shown, "\n2. ");
    assert_has(&shown, "You won.");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_says_where_to_go_on_from() {
    use rustix::process::{Pid, Signal, kill_process};

    let user = User::new();
    let child = user.start("selfplay --games 1000000000 --threads 2 --json");
    // The signal is caught, and the first game taken, once a worker has used a tick of processor time.
    let has_worked = || {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().skip(1);
        let stats = tasks.map(|task| std::fs::read_to_string(task.unwrap().path().join("stat")).unwrap());
        stats.into_iter().any(|stat| stat.split(' ').nth(13) != Some("0"))
    };
    while !has_worked() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let tally: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!output.status.success());
    assert_has(&String::from_utf8(output.stderr).unwrap(), &format!("go on with --seed {}", tally["games"]));
    assert_eq!(tally["wins"], wins(&user, &format!("--games {}", tally["games"])));
}
