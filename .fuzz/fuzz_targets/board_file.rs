//! Any bytes are refused in one printable line, or give something that survives every format.
#![no_main]

use sapeur_core::{BoardFile, Format, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = BoardFile::read_all(bytes).inspect_err(|error| assert!(!error.to_string().contains(char::is_control)));
    for file in files.into_iter().flatten().take(2) {
        match file {
            BoardFile::Layout { board, start } if board.size().area() <= 1000 => {
                assert!(board.metrics().bbbv > 0);
                for format in [Format::Text, Format::Json, Format::Mbf, Format::Tatham, Format::Link] {
                    let Ok(written) = format.write(&board, start) else { continue };
                    assert!(
                        matches!(BoardFile::read(&written), Ok(BoardFile::Layout { board: read, .. }) if read == board)
                    );
                }
            }
            BoardFile::Layout { .. } => {}
            BoardFile::Position(view) => {
                assert_eq!(Position::from(&view).view().as_ref(), Ok(&view));
                assert!(matches!(BoardFile::read(view.to_mine_file().as_bytes()), Ok(BoardFile::Position(_))));
            }
        }
    }
});
