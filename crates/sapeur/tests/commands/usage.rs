use crate::support::{User, assert_has};

#[test]
fn every_example_in_the_help_uses_real_options() {
    let user = User::new();
    assert_eq!(user.output("--version", ""), format!("sapeur {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["serve", "play", "generate", "inspect", "analyze", "selfplay", "copy", "completions"] {
        let help = user.output(&format!("{command} --help"), "");
        let (options, examples) = help.split_once("Examples:").unwrap();
        let uses = examples.split(['\n', '|']).filter(|part| part.contains(&format!("sapeur {command}")));
        assert_ne!(uses.clone().count(), 0);
        uses.flat_map(str::split_whitespace)
            .filter(|word| word.starts_with("--"))
            .for_each(|used| assert_has(options, used));
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&User::new().output(&format!("completions {shell}"), ""), "trust-flags");
    }
}

#[test]
fn a_mistake_is_one_line_that_names_it() {
    let mistakes = [
        ("generate --preset hard", "beginner, intermediate, expert"),
        ("generate --width 5", "--mines"),
        ("generate --preset expert --mines 5", "cannot be used with"),
        ("generate --width 0 --height 5 --mines 1", "width must be from 1 to 4096, not 0"),
        ("generate --width 5 --height 5 --mines 17 --first-click opening", "from 0 to 16"),
        ("generate --width 30 --height 16 --mines 400 --no-guess", "at most"),
        ("generate --start 9,0", "row 9, col 0 is off the 9×9 board"),
        ("generate --start 4", "a row and a column"),
        ("generate --count 2 --format mbf", "one board"),
        ("genrate", "generate"),
        ("inspect missing.mbf", "missing.mbf: "),
        ("inspect -", "standard input: the file is empty"),
        ("inspect \x1b[2J", " [2J: "),
        ("play board.mbf --preset expert", "cannot be used with"),
        ("selfplay", "--games"),
        ("selfplay --games 0", "--games"),
    ];
    for (arguments, wanted) in mistakes {
        assert_has(&User::new().error(arguments, ""), wanted);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let position = "3x1x1\n1HH\n";
    for (arguments, input) in [
        ("generate --count 1000000000", ""),
        ("inspect - --json", "*.."),
        ("analyze -", position),
        ("analyze - --json", position),
        ("play", &"board\n".repeat(5000)),
    ] {
        let user = User::new();
        let mut child = user.start(arguments);
        drop(child.stdout.take());
        let _ = std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(0), String::new()));
    }
}
