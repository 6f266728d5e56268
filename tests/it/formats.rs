//! Minesweeper's files.

use blitcade::cabinet::Cabinet;
use blitcade::games::mines::formats::{BoardFile, parse_rawvf};
use blitcade::games::mines::{Clicks, Report, Status};

use crate::support::seen;

/// The same board in each text format.
pub const BOARDS: [(&str, &str); 5] = [
    ("txt", "# a heading\n*...\n..*.\n"),
    ("board", "*211\n12*1\n"),
    ("hex", "04 02 00 02\n02 01 00 00\n"),
    ("ptt", "https://example.com/?b=42&m=g8\n"),
    ("mine", "4x2x2\n?HHH\nHHMH\n"),
];
pub const MBF: &[u8] = &[4, 2, 0, 2, 0, 0, 2, 1];
pub const RAWVF: &str = "RawVF_Version: Rev6\nWidth: 4\nHeight: 2\nMarks: Off\nBoard:\n*000\n00*0\nEvents:\n\
    -0.250 rc 1 1 (3 3)\n-0.200 rr 1 1 (3 3)\n0.000 start\n0.000 lc 2 1 (20 4)\n0.000 lr 1 2 (4 20)\nnumber1 1 2\n\
    0.50 sc (4 20)\n0.610 lr (4 20)\n0.7 mv (-9 400)\n1.000 lc 3 1\n1.005 lr 3 1\n1.1 lc (56 4)\n1.2 lr (56 4)\n\
    1.3 lc (56 20)\n1.337 lr (56 20)\n1.337 won\n";

fn rows(bytes: &[u8], extension: &str) -> Result<String, String> {
    let board = BoardFile::parse(bytes, extension).and_then(BoardFile::into_board);
    board.map(|board| board.field().rows().join(" ")).map_err(|error| error.to_string())
}

/// A text as people and their editors save it.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("\n \n{}\n\n", text.replace('\n', " \t\n\n  ")),
        text.trim_end().into(),
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

fn in_any_case(text: &str) -> impl Iterator<Item = Vec<u8>> {
    as_saved(text)
        .into_iter()
        .chain([text.to_uppercase().into_bytes(), text.to_lowercase().into_bytes()])
}

#[test]
fn every_format_gives_the_same_board_however_it_was_saved() {
    for (extension, text) in BOARDS {
        for bytes in in_any_case(text) {
            for extension in [extension, &extension.to_uppercase(), "", "txt"] {
                assert_eq!(
                    rows(&bytes, extension).as_deref(),
                    Ok("*... ..*."),
                    "{:?}",
                    String::from_utf8_lossy(&bytes)
                );
            }
        }
    }
    assert!(
        ["mbf", "ABF", ""]
            .iter()
            .all(|extension| rows(MBF, extension).as_deref() == Ok("*... ..*."))
    );
}

#[test]
fn a_position_in_mid_game_keeps_its_flags_and_numbers() {
    assert_eq!(seen(&crate::support::board("4x2x2 F2HH 1H?H")), "F2## 1###");
}

#[test]
fn a_malformed_file_is_told_its_line_or_byte() {
    for (bytes, extension, message) in [
        (&b"*..\n\n..\n"[..], "", "line 3: expected 3 cells, as on line 1, found 2"),
        (b"*..\n.x.\n", "", "line 2: cell 2: expected * for a mine"),
        (b"*2\n", "", "line 1: cell 2: it shows 2, but the mines around it make 1"),
        (b"# one\n*.\n# two\n.*\n", "", "line 3: a second board begins here"),
        (b"", "", "line 1: expected the rows of a board"),
        (&[b'.'; 256], "", "line 1: a board of 256x1 is outside the limits"),
        (&[4, 0, 0, 0], "mbf", "byte 1: a board of 4x0"),
        (&[4, 2, 0, 2, 0, 0], "mbf", "byte 6: 2 mines take 8 bytes, but there are 6"),
        (&[4, 2, 0, 1, 4, 0], "mbf", "byte 4: the mine at (4, 0) is off"),
        (&[4, 2, 0, 2, 1, 1, 1, 1], "mbf", "byte 6: the mine at (1, 1) is listed twice"),
        (b"04 02\n00 0G", "hex", "line 2: expected pairs of hex digits"),
        (b"?b=42&m=g", "", "line 1: a board of 4x2 takes 2 digits"),
        (b"?b=42&m=g9", "", "line 1: the last digit after m= has a mine beyond"),
        (b"?b=4&m=g8", "", "line 1: expected 1, 2, 3, or a width and height"),
        (b"4x3x2\nHHHH\nHHHH", "", "line 1: the board should be 4x3"),
        (b"2x1x1\nHH", "", "line 1: there are 1 mines, but F, ? and M mark 0"),
    ] {
        let error = rows(bytes, extension).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

fn ending(rawvf: &str) -> Result<Report, String> {
    let mut cabinet = Cabinet::load(parse_rawvf(rawvf).map_err(|error| error.to_string())?);
    cabinet.seek(cabinet.replay().ticks);
    Ok(cabinet.game().summary())
}

#[test]
fn rawvf_plays_by_the_pixels_however_it_was_saved() {
    for bytes in in_any_case(RAWVF) {
        let Report { result, time_ms, clicks, flags, solved_3bv, .. } =
            ending(&encoding_rs::UTF_8.decode(&bytes).0).unwrap();
        assert_eq!((result, time_ms, flags, solved_3bv), (Status::Won, 1337, 1, 6));
        assert_eq!(clicks, Clicks { left: 4, right: 1, chord: 1 });
    }
}

#[test]
fn a_malformed_rawvf_is_told_its_line() {
    for (old, new, message) in [
        ("Width: 4", "Width: 5", "line 2: width is 5, but the board below has 4"),
        ("Marks: Off", "SquareSize: 0", "line 4: expected a whole number"),
        ("00*0", "00*", "line 7: expected 4 cells"),
        ("0.50 sc", "0,50 sc", "line 15: expected a time in seconds"),
        ("0.50 sc", "1e9 sc", "line 15: the time 1e9 is beyond the limit"),
        ("(-9 400)", "(-9", "line 17: expected the pointer's pixels"),
    ] {
        let error = ending(&RAWVF.replace(old, new)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
