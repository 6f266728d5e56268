//! MVF, from Minesweeper Clone. It holds samples of the mouse's state, and not events.

use super::FormatError;
use super::bytes::Bytes;
use super::recording::{Mouse, Recording, Sample};

/// How a file begins, in most versions from 0.97 on.
pub(super) const SIGNATURE: &[u8] = &[0x11, 0x4d];

/// The time, the pixel, and whether the left, right and middle buttons are down.
#[derive(Clone, Copy, Default)]
struct State {
    ms: i64,
    x: i32,
    y: i32,
    held: [bool; 3],
}

/// Adds the events that lead from each state to the next.
fn add_changes(
    recording: &mut Recording,
    states: impl Iterator<Item = State>,
) -> Result<(), FormatError> {
    let mut before = State { x: i32::MIN, ..State::default() };
    for state @ State { ms, x, y, held } in states {
        let moved = ((x, y) != (before.x, before.y)).then_some(Mouse::Move);
        let buttons = || before.held.into_iter().zip(held).zip(Mouse::CLICKS);
        let presses = buttons().filter_map(|((was, is), (down, _))| (is && !was).then_some(down));
        let releases = buttons().filter_map(|((was, is), (_, up))| (was && !is).then_some(up));
        for mouse in moved.into_iter().chain(presses).chain(releases) {
            recording.push(Sample { ms, mouse, x, y })?;
        }
        before = state;
    }
    Ok(())
}

pub(super) fn parse(all: &[u8]) -> Result<Recording, FormatError> {
    let at = |offset| Bytes::at(all, offset, "its header");
    if all.starts_with(SIGNATURE) {
        let mut version = at(27);
        match version.byte()? {
            b'5' | b'8' => parse_shuffled(at(74), true),
            b'6' | b'7' => parse_shuffled(at(71), false),
            _ => Err(version.error("this version of MVF is unknown")),
        }
    } else if all.starts_with(&[0, 0]) {
        parse_shuffled(at(7), true)
    } else {
        parse_plain(at(0), all)
    }
}

/// Version 0.97, or else 2006 and 2007.
fn parse_shuffled(mut bytes: Bytes, is_097: bool) -> Result<Recording, FormatError> {
    // The date, the level, the mode and the time, and in 0.97 five counts.
    bytes.take(7 + 2 + 3 + if is_097 { 10 } else { 0 })?;
    let question_marks = bytes.byte()? != 0;
    let (place, field) = (bytes.place(), bytes.board(1)?);
    bytes.part = "its samples";
    bytes.skip_counted(1)?;
    let (key, count, len) = (bytes.number(2)?, bytes.number(3)?, if is_097 { 5 } else { 6 });
    let samples = bytes.take(count * len)?;
    bytes.part = "its checksum";
    bytes.take(32)?;

    let order = bit_order(key as f64, 8 * len);
    let state = |sample: &[u8]| {
        let bits = order
            .iter()
            .rev()
            .fold(0_u64, |bits, &from| bits << 1 | u64::from(sample[from / 8] >> (from % 8) & 1));
        let part = |first: u32, len: u32| (bits >> first & ((1 << len) - 1)) as i32;
        let (y, x, ms) = match is_097 {
            true => (part(3, 9), part(12, 9), part(21, 7) * 10 + part(28, 10) * 1000),
            false => (part(3, 11) - 32, part(14, 11) - 32, part(25, 22)),
        };
        State { ms: ms.into(), x, y, held: [2, 0, 1].map(|bit| part(bit, 1) == 1) }
    };
    let mut recording = Recording::new(field, 16, question_marks, place);
    add_changes(&mut recording, samples.chunks(len).map(state))?;
    Ok(recording)
}

/// For each bit of a sample, the bit of the file that holds it. The program shuffles them by the
/// digits of some numbers that it makes from the file's `key`.
fn bit_order(key: f64, bits: usize) -> Vec<usize> {
    let (p, q) = (key.sqrt(), (key + 1000.0).sqrt());
    let (s, t) = ((p + 1000.0).sqrt(), (q + 1000.0).sqrt());
    let values =
        [(s + 1000.0).cos(), q.sqrt().sin(), s.cos(), (p.sqrt() + 1000.0).sin(), t.cos(), t.sin()];
    let digits: String =
        values.iter().map(|value| format!("{:08}", (value.abs() * 1e8).round() as u32)).collect();
    let mut order: Vec<usize> = (0..bits).collect();
    order.sort_by_key(|&position| digits.as_bytes()[position]);
    order
}

/// What follows the time, at the end of a file of 0.96 or earlier.
#[derive(Clone, Copy)]
enum Ending {
    /// A checksum of ten digits.
    Digits,
    /// The player's name, padded with spaces, and then those.
    NameAndDigits,
    /// The name, and a checksum of 20 bytes between two zeros.
    NameAndBytes,
}

impl Ending {
    const TIME: usize = 3;
    const NAME: usize = 100;
    const DIGITS: usize = 10;
    const BYTES: usize = 22;

    fn of(all: &[u8]) -> Self {
        let before_digits = &all[..all.len().saturating_sub(Self::DIGITS)];
        match all.last_chunk::<{ Self::BYTES }>() {
            Some([0, .., 0]) => Self::NameAndBytes,
            _ if before_digits.ends_with(b"   ") => Self::NameAndDigits,
            _ => Self::Digits,
        }
    }

    /// Its bytes, with those of the time.
    fn len(self) -> usize {
        Self::TIME
            + match self {
                Self::Digits => Self::DIGITS,
                Self::NameAndDigits => Self::NAME + Self::DIGITS,
                Self::NameAndBytes => Self::NAME + Self::BYTES,
            }
    }

    /// Whether the bytes after the time look as they should.
    fn fits(self, rest: &[u8]) -> bool {
        match self {
            Self::NameAndBytes => rest[..Self::NAME].iter().all(|&letter| letter >= b' '),
            _ => rest[rest.len() - Self::DIGITS..].iter().all(u8::is_ascii_digit),
        }
    }
}

/// Version 0.96 and earlier.
fn parse_plain(mut bytes: Bytes, all: &[u8]) -> Result<Recording, FormatError> {
    let (place, field) = (bytes.place(), bytes.board(0)?);
    bytes.part = "its samples";
    let [question_marks, _] = bytes.array()?;
    let ending = Ending::of(all);
    let samples_len =
        bytes.rest().len().checked_sub(ending.len()).ok_or_else(|| bytes.cut_short())?;
    let samples = bytes.take(samples_len)?;
    let (seconds, hundredths) = (bytes.number(2)? as i64, bytes.byte()?);
    // Nothing else tells the true end from a cut, which would leave the time to be read from a sample.
    if !ending.fits(bytes.rest()) || hundredths > 99 {
        return Err(bytes.error(
            "the file is cut short, or not MVF: it does not end with a time and a checksum",
        ));
    }

    let (end, mut latest) = (seconds * 1000 + i64::from(hundredths) * 10, State::default());
    let mut states = Vec::new();
    for &[seconds, hundredths, buttons, x_high, x_low, y_high, y_low, _] in samples.as_chunks().0 {
        let ms = i64::from(seconds) * 1000 + i64::from(hundredths) * 10;
        if !(latest.ms..=end).contains(&ms) {
            break;
        }
        let [x, y] = [[x_high, x_low], [y_high, y_low]].map(|it| i16::from_be_bytes(it).into());
        latest = State { ms, x, y, held: [1, 4, 2].map(|bit| buttons & bit != 0) };
        states.push(latest);
    }
    let mut recording = Recording::new(field, 16, question_marks != 0, place);
    add_changes(
        &mut recording,
        states.into_iter().chain([State { ms: end, held: [false; 3], ..latest }]),
    )?;
    Ok(recording)
}
