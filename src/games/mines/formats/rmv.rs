//! RMV, from Viennasweeper, in versions 1 and 2.

use super::FormatError;
use super::bytes::Bytes;
use super::recording::{Mouse, Recording, Sample};

pub(super) const SIGNATURE: &[u8] = b"*rmv";

pub(super) fn parse(all: &[u8]) -> Result<Recording, FormatError> {
    let mut bytes = Bytes::at(all, 0, "its header");
    if bytes.take(SIGNATURE.len())? != SIGNATURE {
        return Err(bytes.error("not RMV: it does not begin with *rmv"));
    }
    let is_version_1 = match bytes.number(2)? {
        version @ (1 | 2) => version == 1,
        other => {
            return Err(bytes.error(format!("RMV version {other} is unknown: we read 1 and 2")));
        }
    };
    bytes.take(if is_version_1 { 4 } else { 2 + 4 })?;
    let [_, _, _, mut board, mut flags, mut properties, _, mut events, _] =
        sections(all, &mut bytes, is_version_1)?;

    board.take(4)?;
    let (place, field) = (board.place(), board.board(0)?);
    let [question_marks, _, mode] = properties.array()?;
    properties.check_mode(mode.into())?;
    let cell_size =
        if is_version_1 { 16 } else { properties.take(3).and_then(|_| properties.cell_size())? };
    let mut recording = Recording::new(field, cell_size, question_marks != 0, place);
    let early_flags = if flags.rest().is_empty() { 0 } else { flags.number(2)? };
    for _ in 0..early_flags {
        let [x, y] = flags.array()?.map(|it| i32::from(it) * cell_size + cell_size / 2);
        recording.push_early_flag(0, x, y)?;
    }
    read_events(&mut events, is_version_1, &mut recording)?;
    Ok(recording)
}

/// Reads the table of lengths, and gives a reader for each of the sections that follow it.
fn sections<'a>(
    all: &'a [u8],
    bytes: &mut Bytes,
    is_version_1: bool,
) -> Result<[Bytes<'a>; 9], FormatError> {
    // Each section, and the bytes that its length takes. One that this version lacks takes none.
    let table = [
        ("its result", if is_version_1 { 2 } else { 0 }),
        ("its program's name", 2),
        ("its player", 2),
        ("its board", 2),
        ("its early flags", 2),
        ("its properties", 2),
        ("its extensions", if is_version_1 { 0 } else { 2 }),
        ("its events", 4),
        ("its checksum", 2),
    ];
    let mut lengths = [0; 9];
    for (len, (_, size)) in lengths.iter_mut().zip(table) {
        *len = bytes.number(size)?;
    }
    let mut sections = table.map(|(part, _)| Bytes::at(&[], 0, part));
    for (section, len) in sections.iter_mut().zip(lengths) {
        let start = bytes.offset;
        bytes.part = section.part;
        bytes.take(len)?;
        *section = Bytes::at(&all[..bytes.offset], start, section.part);
    }
    Ok(sections)
}

fn read_events(
    events: &mut Bytes,
    is_version_1: bool,
    recording: &mut Recording,
) -> Result<(), FormatError> {
    // The first version counts pixels from the window's corner.
    let (left, top) = if is_version_1 { (12, 56) } else { (0, 0) };
    let mut latest = Sample { ms: 0, mouse: Mouse::Move, x: 0, y: 0 };
    loop {
        match events.byte()? {
            0 if is_version_1 => _ = events.take(4)?,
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
            // A short move, with four signed bits each for x and y.
            28 if !is_version_1 => {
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
            // A cell changes its look.
            9..=14 | 18..=27 => _ = events.take(2)?,
            // The game ends.
            15..=17 => return Ok(()),
            code => return Err(events.unknown_event(code)),
        }
    }
}
