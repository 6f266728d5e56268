//! RMV, from Viennasweeper, in versions 1 and 2.

use super::FormatError;
use super::bytes::Bytes;
use super::recording::{Mouse, Recording, Sample};

pub(super) fn parse(all: &[u8]) -> Result<Recording, FormatError> {
    let mut bytes = Bytes::at(all, 0, "its header");
    if bytes.take(4)? != b"*rmv" {
        return Err(bytes.error("not RMV: it does not begin with *rmv"));
    }
    let is_first = match bytes.number(2)? {
        version @ (1 | 2) => version == 1,
        other => {
            return Err(bytes.error(format!("RMV version {other} is unknown: we read 1 and 2")));
        }
    };
    bytes.take(if is_first { 4 } else { 2 + 4 })?;
    // The lengths of the sections, which follow in this order.
    let sizes = [if is_first { 2 } else { 0 }, 2, 2, 2, 2, 2, if is_first { 0 } else { 2 }, 4, 2];
    let lengths =
        sizes.into_iter().map(|size| bytes.number(size)).collect::<Result<Vec<_>, _>>()?;
    let parts = [
        "its result",
        "its program's name",
        "its player",
        "its board",
        "its early flags",
        "its properties",
        "its extensions",
        "its events",
        "its checksum",
    ];
    let mut sections = Vec::new();
    for (len, part) in lengths.into_iter().zip(parts) {
        let start = bytes.offset;
        bytes.part = part;
        bytes.take(len)?;
        sections.push(Bytes::at(&all[..bytes.offset], start, part));
    }
    let [_, _, _, board, flags, properties, _, events, _] = &mut sections[..] else {
        unreachable!("there are nine")
    };

    board.take(4)?;
    let (place, field) = (board.place(), board.board(0)?);
    let [question_marks, _, mode] = properties.array()?;
    properties.check_mode(mode.into())?;
    let cell_size =
        if is_first { 16 } else { properties.take(3).and_then(|_| properties.cell_size())? };
    let mut recording = Recording::new(field, cell_size, question_marks != 0, place);
    for _ in 0..if flags.rest().is_empty() { 0 } else { flags.number(2)? } {
        let [x, y] = flags.array()?.map(|it| i32::from(it) * cell_size + cell_size / 2);
        recording.push_early_flag(0, x, y)?;
    }

    // The first version counts pixels from the window's corner.
    let (left, top) = if is_first { (12, 56) } else { (0, 0) };
    let mut latest = Sample { ms: 0, mouse: Mouse::Move, x: 0, y: 0 };
    loop {
        match events.byte()? {
            0 if is_first => _ = events.take(4)?,
            code @ 1..=7 => {
                let (ms, _buttons) = (events.number(3)? as i64, events.byte()?);
                latest = Sample {
                    ms,
                    mouse: Mouse::CODED[usize::from(code) - 1],
                    x: events.signed()? - left,
                    y: events.signed()? - top,
                };
                recording.push(latest)?;
            }
            28 if !is_first => {
                let [ms, step] = events.array()?;
                let (dx, dy) = (i32::from(step as i8 >> 4), i32::from((step << 4) as i8 >> 4));
                latest = Sample {
                    ms: latest.ms + i64::from(ms),
                    mouse: Mouse::Move,
                    x: latest.x + dx,
                    y: latest.y + dy,
                };
                recording.push(latest)?;
            }
            9..=14 | 18..=27 => _ = events.take(2)?,
            15..=17 => return Ok(recording),
            code => {
                return Err(events
                    .error(format!("the file is damaged: {code} is not the code of an event")));
            }
        }
    }
}
