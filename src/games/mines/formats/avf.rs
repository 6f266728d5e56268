//! AVF, from Minesweeper Arbiter.

use super::bytes::{Bytes, unknown_event};
use super::recording::{Mouse, Recording, Sample};
use super::{FormatError, Place};

/// Where the level is.
const LEVEL: usize = 5;
/// Two bytes before the summary, this says that question marks are on.
const QUESTION_MARKS: u8 = 0x11;

/// The summary begins with three bytes such as `[2|`. A bare bracket can come earlier.
fn begins_summary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'[', b'0'..=b'3', b'|'])
}

pub(super) fn looks_like(bytes: &[u8]) -> bool {
    matches!(bytes.get(LEVEL), Some(3..=6)) && bytes.windows(3).any(begins_summary)
}

pub(super) fn parse(all: &[u8]) -> Result<Recording, FormatError> {
    let mut bytes = Bytes::at(all, LEVEL, "its header");
    let [width, height, mines] = match bytes.byte()? {
        3 => [8, 8, 10],
        4 => [16, 16, 40],
        5 => [30, 16, 99],
        6 => [bytes.number(1)? + 1, bytes.number(1)? + 1, bytes.number(2)?],
        other => {
            return Err(
                bytes.error(format!("not AVF: its level is {other}, where 3 to 6 is expected"))
            );
        }
    };
    let (place, grid) = (bytes.place(), bytes.grid(width, height)?);
    let field =
        bytes.mines(grid, mines, |[row, column]| [i32::from(column) - 1, i32::from(row) - 1])?;

    bytes.part = "its summary";
    bytes.skip_to(3, begins_summary)?;
    let mut recording = Recording::new(field, 16, all[bytes.offset - 2] == QUESTION_MARKS, place);
    bytes.skip_to(1, |byte| byte == b"]")?;

    // Nothing marks the first event but that it is near the board and in the first second.
    bytes.part = "its events";
    bytes.skip_to(3, |event| matches!(event, [_, 0 | 1, 1]))?;
    read_events(&mut bytes, &mut recording)?;
    // A damaged event can look like the end of the list, but the checksum follows the real one.
    match bytes.rest().windows(3).position(|it| it == b"cs=") {
        Some(gap) if gap < 256 => Ok(recording),
        Some(_) => Err(bytes.error("the file is damaged: its events break off")),
        None => {
            Err(Place::Byte(all.len()).error("the file is cut short: it ends before its checksum"))
        }
    }
}

/// Seconds are counted from 1, and an event with 0 ends the list.
fn read_events(bytes: &mut Bytes, recording: &mut Recording) -> Result<(), FormatError> {
    loop {
        let place = bytes.place();
        let [code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] =
            bytes.array()?;
        let Some(seconds) = u16::from_be_bytes([seconds_high, seconds_low]).checked_sub(1) else {
            return Ok(());
        };
        let mouse = match code {
            1 => Mouse::Move,
            3 => Mouse::LeftDown,
            5 | 21 => Mouse::LeftUp,
            9 => Mouse::RightDown,
            17 | 145 => Mouse::RightUp,
            33 => Mouse::MiddleDown,
            65 | 193 => Mouse::MiddleUp,
            11 => Mouse::ShiftLeftDown,
            _ => return Err(unknown_event(place, code)),
        };
        let [x, y] = [[x_high, x_low], [y_high, y_low]].map(|it| i16::from_be_bytes(it).into());
        recording.push(Sample {
            ms: i64::from(seconds) * 1000 + i64::from(hundredths) * 10,
            mouse,
            x,
            y,
        })?;
    }
}
