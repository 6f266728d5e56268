//! EVF, from Metasweeper, in versions 0 to 4.

use super::FormatError;
use super::bytes::Bytes;
use super::recording::{Mouse, Recording, Sample};
use crate::games::mines::Minefield;

/// In version 4, the code of an event that only lets time pass.
pub(super) const PAUSE: u8 = 255;

pub(super) fn parse(all: &[u8]) -> Result<Recording, FormatError> {
    let mut bytes = Bytes::at(all, 0, "its header");
    let version = bytes.byte()?;
    if version > 4 {
        return Err(bytes.error(format!("EVF version {version} is unknown: we read 0 to 4")));
    }
    let summary = bytes.byte()?;
    // The specification has this bit the other way round, but the programs do not follow it.
    let question_marks = version >= 3 && bytes.byte()? & 0x80 != 0;
    let [height, width] = bytes.array()?.map(usize::from);
    let (grid, mines, cell_size) =
        (bytes.grid(width, height)?, bytes.number(2)?, bytes.cell_size()?);
    let mode = bytes.number(2)?;
    bytes.check_mode(mode)?;
    if version == 4 {
        // The 3BV, the time, the country and two dates, and then the names.
        bytes.take(2 + 4 + 2 + 16)?;
        bytes.skip_texts(if summary & 0x08 == 0 { 4 } else { 6 })?;
        bytes.skip_counted(2)?;
    } else {
        // The 3BV and the time.
        bytes.take(2 + 3)?;
        bytes.skip_texts(if version >= 2 { 8 } else { 7 })?;
    }

    bytes.part = "its mines";
    let place = bytes.place();
    let mut bits = bytes
        .take(grid.area().div_ceil(8))?
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| byte << bit & 0x80 != 0));
    let field = Minefield::new(grid, grid.cells().filter(|_| bits.next() == Some(true)));
    if field.mines() != mines {
        return Err(place.error(format!(
            "the file is damaged: its header has {mines} mines, but its board {}",
            field.mines()
        )));
    }

    bytes.part = "its events";
    let mut reader = Reader {
        recording: Recording::new(field, cell_size, question_marks, place),
        held: [false; 3],
    };
    if version == 4 { reader.read_changes(&mut bytes) } else { reader.read_records(&mut bytes) }?;
    Ok(reader.recording)
}

struct Reader {
    recording: Recording,
    /// The left, right and middle buttons.
    held: [bool; 3],
}

impl Reader {
    /// Up to version 3, each event has its own time and place.
    fn read_records(&mut self, bytes: &mut Bytes) -> Result<(), FormatError> {
        loop {
            match bytes.byte()? {
                0 => {
                    bytes.part = "its checksum";
                    return bytes.take(32).map(drop);
                }
                255 => return Ok(()),
                code @ 1..=12 => {
                    self.add(code, bytes.number(3)? as i64, bytes.signed()?, bytes.signed()?)?
                }
                code => return Err(bytes.unknown_event(code)),
            }
        }
    }

    /// In version 4, each has the difference from the one before.
    fn read_changes(&mut self, bytes: &mut Bytes) -> Result<(), FormatError> {
        let measures = bytes.number(2)?;
        bytes.skip_texts(measures)?;
        let (mut ms, mut x, mut y) = (0, 0_i32, 0_i32);
        loop {
            let code = bytes.byte()?;
            ms += match code {
                0 => {
                    bytes.part = "its checksum";
                    return bytes.skip_counted(2);
                }
                PAUSE => bytes.number(2)?,
                1..=12 | 82 | 83 | 99..=121 | 200 | 201 => bytes.number(1)?,
                81 => {
                    return Err(bytes.error(
                        "the game restarts in the middle, and we do not play by that rule",
                    ));
                }
                _ => return Err(bytes.unknown_event(code)),
            } as i64;
            match code {
                1..=12 => {
                    (x, y) = (x.saturating_add(bytes.signed()?), y.saturating_add(bytes.signed()?));
                    self.add(code, ms, x, y)?;
                }
                // The rest tell of the board or of measures, which we work out for ourselves.
                100..=121 => _ = bytes.take(2)?,
                200 => _ = bytes.take(2 + 8)?,
                201 => bytes.take(2).and_then(|_| bytes.skip_texts(1))?,
                _ => {}
            }
        }
    }

    fn add(&mut self, code: u8, ms: i64, x: i32, y: i32) -> Result<(), FormatError> {
        let [left_is_held, ..] = self.held;
        let mouse = match code {
            1..=7 => Mouse::CODED[usize::from(code) - 1],
            8 => return self.recording.push_early_flag(ms, x, y),
            // The second button of a chord.
            9 if left_is_held => Mouse::RightDown,
            9 => Mouse::LeftDown,
            // From 10 to 12, a button changes to whatever it was not.
            _ => {
                let button = usize::from(code) - 10;
                let (down, up) = Mouse::CLICKS[button];
                if self.held[button] { up } else { down }
            }
        };
        for (held, (down, up)) in self.held.iter_mut().zip(Mouse::CLICKS) {
            *held = mouse == down || *held && mouse != up;
        }
        self.recording.push(Sample { ms, mouse, x, y })
    }
}
