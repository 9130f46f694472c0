use proptest::prelude::*;
use sapeur_core::{Board, BoardFile, Cell, Format, Minesweeper, Options, Position, Preset, Size, View};

use crate::games::{boards, cases, games};

const READABLE: [Format; 5] = [Format::Text, Format::Json, Format::Mbf, Format::Tatham, Format::Link];

fn text(format: Format, board: &Board, start: Option<Cell>) -> String {
    String::from_utf8(format.write(board, start).unwrap()).unwrap()
}

fn layout(bytes: impl AsRef<[u8]>) -> Board {
    match BoardFile::read(bytes.as_ref()) {
        Ok(BoardFile::Layout { board, .. }) => board,
        other => panic!("{:?} gave {other:?}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

fn sample() -> Board {
    Board::from_rows(&["*...", "..*.", "...*"]).unwrap()
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_format_reads_back(board in boards(40), pick in any::<usize>()) {
        let start = board.size().cell(pick % board.size().area());
        for format in READABLE {
            let kept = format == Format::Json || format == Format::Tatham && !board.is_mine(start);
            let file = BoardFile::read(&format.write(&board, Some(start)).unwrap());
            prop_assert_eq!(file, Ok(BoardFile::Layout { board: board.clone(), start: kept.then_some(start) }));
        }
        let pasted: Vec<_> = Format::Mbf.write(&board, None).unwrap().iter().map(|byte| format!("{byte:02x}")).collect();
        prop_assert_eq!(layout(pasted.join(" ")), board);
    }

    #[test]
    fn a_position_reads_back((board, moves) in games()) {
        let mut game = Minesweeper::from_board(board);
        moves.into_iter().take(30).for_each(|action| _ = game.apply(action));
        let view = game.board_state(true);
        prop_assert_eq!(&Position::from(&view).view().unwrap(), &view);
        if game.still_playing() {
            prop_assert_eq!(BoardFile::read(view.to_mine_file().as_bytes()), Ok(BoardFile::Position(view)));
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_in_one_line(board in boards(9), at: usize, byte: u8, cut: bool) {
        for format in READABLE {
            let mut bytes = format.write(&board, Some(Cell::new(0, 0))).unwrap();
            let at = at % bytes.len();
            if cut { bytes.truncate(at) } else { bytes[at] = byte }
            if let Err(error) = BoardFile::read(&bytes) {
                prop_assert!(!error.cause.is_empty() && !error.to_string().contains(char::is_control));
            }
        }
    }
}

#[test]
fn each_format_is_written_as_other_programs_expect() {
    let (board, start) = (sample(), Some(Cell::new(0, 2)));
    assert_eq!(Format::Mbf.write(&board, start).unwrap(), [4, 3, 0, 3, 0, 0, 2, 1, 3, 2]);
    assert_eq!(text(Format::Text, &board, start), "*...\n..*.\n...*\n");
    assert_eq!(text(Format::Link, &board, start), "https://llamasweeper.com/#/game/board-editor?b=43&m=g88\n");
    assert_eq!(
        text(Format::Json, &board, start),
        "{\"width\":4,\"height\":3,\"mines\":3,\"start\":{\"row\":2,\"col\":0},\"rows\":[\"*...\",\"..*.\",\"...*\"]}\n"
    );
    let plain = layout("9x9:4,4,004000007c00010022080");
    assert_eq!(text(Format::Tatham, &plain, Some(Cell::new(4, 4))), "9x9:4,4,mb071b49fbd1cb6a0d5868\n");
    assert!(text(Format::Link, &plain, None).contains("?b=1&m="));
    assert!(text(Format::Link, &Board::new(Size::new(8, 30).unwrap(), []).unwrap(), None).contains("?b=0830&m="));
    assert_eq!(layout("?b=816&m=0000000g0i00000g0001016g80").size(), Size::new(8, 16).unwrap());
}

#[test]
fn files_are_read_as_people_save_and_type_them() {
    let spellings = [
        "*...\n..*.\n...*\n",
        "*211\n12*2\n012*\n",
        "* 0 0 0\n0 0 * 0\n\n0 0 0 *",
        "*,.,.,.\n.,.,*,.\n.,.,.,*\n,,,\n",
        "4x3 / 3, #1\n*...\n..*.\n...*\n",
        "```\n*...\n..*.\n...*\n```\n",
        "04 03 00 03\n03 02 00 00 02 01\n",
        "0x04, 0x03, 0x00, 0x03, 0x03, 0x02, 0x00, 0x00, 0x02, 0x01\n",
        "04030003030200000201\n",
        "4x3:821\n",
        "4x3n3a:1,0,u821\n",
        "Saved at 12:30: <https://example.org/js/mines.html#4x3%3A1%2C0%2C821>.\n",
        "https://example.org/#/editor?m=g88&b=43&zoom=2\n",
        "4x3x3\nmHHH\nh2MH\n01Fm\n",
    ];
    for clean in spellings {
        let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(layout(utf16), sample());
        for file in [
            clean.to_uppercase(),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\r\n\r\n"),
            format!("\u{feff}\n\n{clean}\n\n"),
            format!("# My best board, 2 Jan.\n{clean}\nGood luck!\n"),
        ] {
            assert_eq!(layout(&file), sample(), "{file:?}");
        }
    }
    assert_eq!(layout("Title\r\n```json\r\n{\r\n  \"layout\": [\"*...\", \"..*.\", \"...*\"]\r\n}\r\n```"), sample());
}

#[test]
fn an_mbf_file_that_starts_like_a_byte_order_mark_is_still_mbf() {
    assert_eq!(layout([0xff, 0xfe, 0, 1, 7, 9]).size(), Size::new(255, 254).unwrap());
}

#[test]
fn positions_are_told_from_layouts() {
    let position = Ok(BoardFile::Position(View::from_rows(2, &["01F.", "01.."]).unwrap()));
    let json = r#"{"id": 1, "width": 4, "height": 2, "mines": 2, "rows": ["01F.", "01.."]}"#;
    for file in ["4x2x2\n01FH\n01HH\n", "Hard one\r\n4X2X2\r\n01f?\r\n01hh\r\n", "4 x 2 x 2\n01F.\n01..", json] {
        assert_eq!(BoardFile::read(file.as_bytes()), position, "{file}");
    }
    // The first line is as long as a row, with or without a blank at the end of each.
    let position = Ok(BoardFile::Position(View::from_rows(3, &["1....", "....2"]).unwrap()));
    for file in ["5x2x3\n1HHHH\nHHHH2\n", "5x2x3 \n1HHHH \nHHHH2 \n"] {
        assert_eq!(BoardFile::read(file.as_bytes()), position, "{file}");
    }
}

#[test]
fn a_run_of_boards_is_read_as_several() {
    let board = |seed| Board::random(&Options { seed: Some(seed), ..Preset::Beginner.options() }, Cell::new(0, 0));
    let boards = [1, 2, 3].map(|seed| board(seed).unwrap());
    for format in [Format::Text, Format::Json, Format::Tatham, Format::Link] {
        let file = boards.each_ref().map(|board| text(format, board, None)).join("\n");
        assert_eq!(BoardFile::read_all(file.as_bytes()).unwrap(), boards.clone().map(BoardFile::from));
        assert_eq!(BoardFile::read(file.as_bytes()).unwrap_err().to_string(), "there are 3 boards here; give one");
    }
}

#[test]
fn a_broken_file_gets_its_place_and_cause() {
    let broken: &[(&[u8], &str)] = &[
        (b" \n", "the file is empty"),
        (b"hello", "not a board"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is a picture"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\xa1\x7f", "this is a binary file"),
        (&[0; 100], "this is a binary file"),
        (b"\x04\x03\x00", "byte 3: an MBF file is cut short"),
        (b"\x04\x00\x00\x00", "byte 1: an MBF board cannot be 4"),
        (b"\x04\x03\x00\x02\x01\x01", "byte 6: an MBF file whose mine count is 2 has 8 bytes, not 6"),
        (b"\x04\x03\x00\x01\x01\x03", "byte 4: the mine at row 3, col 1 is off the 4×3 board"),
        (b"\x04\x03\x00\x02\x01\x01\x01\x01", "byte 6: the mine at row 1, col 1 is listed twice"),
        (b"\x01\x01\x00\x01\x00\x00", "byte 2: mines must be from 0 to 0, not 1"),
        (b"04 03 00 01\n01 0g", "line 2: bad MBF hex"),
        (b"9x9n10#12345", "line 1: this Tatham ID holds no layout"),
        (b"9x9:r10,u,8a3f", "line 1: this Tatham ID holds no layout"),
        (b"\n4x3:1,0,82", "line 2: a 4×3 Tatham ID has 3 hex digits, not 2"),
        (b"4x3:4,0,821", "line 1: the start at row 0, col 4 is off the 4×3 board"),
        (b"99999x3:821", "line 1: width must be from 1 to 4096, not 99999"),
        (b"?b=8&m=0", "line 1: the link's b must be"),
        (b"?b=43&m=g8", "line 1: a 4×3 link has 3 digits in its m, not 2"),
        (b"?b=43&m=g8z", "line 1: 'z' in the link's m is not a digit"),
        (b"?b=43&m=g89", "line 1: the last digit of the link's m puts a mine off the board"),
        (b"*...\n..*\n", "line 2: its length is 3, but the board's width is 4"),
        (b"*2..\n....\n", "line 1: the 2 at col 1 should be 1"),
        (b"01..\n01..\n", "line 1: this position does not say how many mines"),
        (b"3x2x1\n01H\n", "line 2: the height is 2, but the number of rows is 1"),
        (b"3x2x1\n01H\n09H\n", "line 3: the numbers do not settle what '9' means"),
        (b"3x1x3\nHHH\n", "line 2: mines must be from 0 to 2, not 3"),
        (b"3x1x2\nmHH\n", "line 2: the mine count is 2, but the rows hold 1"),
        (b"\n{\"rows\": [\"*.\",]}", "bad JSON: expected value at line 2"),
        (b"{\"rows\": [\"*.\"]}\n{\"rows\": [\"*.\", \".\"]}", "line 2: row 1: its length is 1"),
        (b"{\"rows\": [\"1.\"]}", "line 1: this position does not say how many mines"),
    ];
    let errors = broken.iter().map(|(bytes, wanted)| (BoardFile::read(bytes).unwrap_err().to_string(), wanted));
    assert_eq!(errors.filter(|(error, wanted)| !error.starts_with(*wanted)).collect::<Vec<_>>(), []);
    let empty_rows = format!("{{\"rows\": [{}\"\"]}}", "\"\",".repeat(10_000));
    assert!(BoardFile::read(empty_rows.as_bytes()).unwrap_err().to_string().ends_with("not over 4096"));
    let tall = BoardFile::read(&b".\n".repeat(BoardFile::MAX_LINES + 1));
    assert_eq!(tall.unwrap_err().to_string(), "a board file has at most 2000000 lines");
    let layout_as_position = View::from_rows(1, &["..", ".*"]).unwrap_err().to_string();
    assert_eq!(layout_as_position, "row 1: the * at col 1 belongs to a layout or a finished game, not to a position");
}

#[test]
fn discord_messages_hold_every_cell_and_uncover_the_start() {
    let small = text(Format::Discord, &Board::from_rows(&["..*."]).unwrap(), Some(Cell::new(0, 0)));
    assert_eq!(small, "Minesweeper 4×1, mines: 1\n0️⃣1️⃣||💣||||1️⃣||\n");
    for (width, height) in [(30, 16), (1, 500), (99, 3)] {
        let board = Board::random(&Options::new(width, height, 99), Cell::new(0, 0)).unwrap();
        let all = text(Format::Discord, &board, None);
        assert_eq!((all.matches("||").count(), all.matches('💣').count()), (2 * width * height, 99));
        for message in all.split("\n\n") {
            assert!(message.encode_utf16().count() <= 2000 && message.matches("||").count() <= 2 * 99);
        }
    }
}

#[test]
fn a_board_that_a_format_cannot_hold_is_refused() {
    let board = Board::new(Size::new(256, 2).unwrap(), []).unwrap();
    let error = |format: Format, start| format.write(&board, start).unwrap_err().to_string();
    assert_eq!(error(Format::Mbf, None), "an MBF board is at most 255×255, not 256×2");
    assert_eq!(error(Format::Discord, None), "a Discord board is at most 99 wide, not 256");
    assert_eq!(error(Format::Json, Some(Cell::new(0, 2))), "row 2, col 0 is off the 256×2 board");
}
