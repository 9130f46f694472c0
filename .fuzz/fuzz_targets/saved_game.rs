//! Any text is refused in one printable line, or gives a game that saves and loads again unchanged.
#![no_main]

use sapeur_core::Minesweeper;

libfuzzer_sys::fuzz_target!(|text: &str| match Minesweeper::load(text) {
    Ok(game) => {
        let again = Minesweeper::load(&game.save()).unwrap();
        assert_eq!((again.save(), again.score(1), again.loss()), (game.save(), game.score(1), game.loss()));
        assert_eq!(again.elapsed_ms(u64::MAX), game.elapsed_ms(u64::MAX));
    }
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
