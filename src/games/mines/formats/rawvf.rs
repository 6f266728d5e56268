//! RAWVF, the text that the ranked programs' recordings are converted to.

use super::recording::{Mouse, Recording, Sample};
use super::text::{Line, lines};
use super::{FormatError, Place, grid};
use crate::games::mines::{Minefield, Mines};
use crate::replay::Replay;

/// Words that begin a line which only describes the board or the result.
const REMARKS: [&str; 18] = [
    "events", "number", "closed", "flag", "pressed", "question", "blast", "boom", "won", "lost",
    "reset", "cell", "solved", "opening", "island", "mine", "wrong", "end",
];

/// Whether the text has a header as RAWVF does, and no other format of ours.
pub(super) fn looks_like(text: &str) -> bool {
    let keys = ["rawvf_version", "board", "events", "width"];
    let is_key = |line: Line| {
        line.text
            .split_once(':')
            .is_some_and(|(key, _)| keys.iter().any(|it| key.trim().eq_ignore_ascii_case(it)))
    };
    !text.contains('\0') && lines(text).any(is_key)
}

fn is_row(line: &Line) -> bool {
    line.text.starts_with(['*', '0', '.']) && !line.text.contains(char::is_alphabetic)
}

/// Reads a RAWVF recording as a replay of our own.
pub fn parse_rawvf(text: &str) -> Result<Replay<Mines>, FormatError> {
    let mut lines = lines(text).peekable();
    let header = Header::read(&mut lines)?;
    // One row past the limit is enough to have it refused.
    let height = lines.clone().take_while(is_row).take(256).count();
    let field = grid::parse_rows(lines.by_ref().take(height), header.board)?;
    header.check(&field)?;

    let mut recording =
        Recording::new(field, header.square_size.min(1 << 20) as i32, header.marks, header.board);
    recording.left_chord = header.super_click;
    let mut start = None;
    for line in lines {
        let sample = read_event(line.text, recording.cell_size, &mut start);
        if let Some(sample) = sample.map_err(|problem| line.place.error(problem))? {
            recording.push(sample)?;
        }
    }
    recording.clock_start = Some(start.unwrap_or(0));
    recording.into_replay()
}

struct Header {
    /// The `Board:` line.
    board: Place,
    /// What the header says of the width, the height and the mines, and where.
    claims: [Option<(Place, usize)>; 3],
    square_size: usize,
    marks: bool,
    super_click: bool,
}

const CLAIMS: [&str; 3] = ["width", "height", "mines"];
/// Settings that would make it another game.
const RULES: [&str; 5] = ["elmartechnique", "nono", "superflag", "cheat", "lives"];

impl Header {
    /// Reads up to the rows. They follow a `Board:` line, or else the header itself.
    fn read<'a>(
        lines: &mut std::iter::Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<Self, FormatError> {
        let mut header = Self {
            board: Place::Line(1),
            claims: [None; 3],
            square_size: 16,
            marks: false,
            super_click: false,
        };
        while let Some(Line { place, text }) = lines.next_if(|line| !is_row(line)) {
            header.board = place;
            let Some((key, value)) = text.split_once(':') else { continue };
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
            let wrong = |expected| {
                place.error(format!("expected {expected} for {key}, found \"{value:.20}\""))
            };
            let number = |least| {
                value.parse().ok().filter(|&it| it >= least).ok_or_else(|| wrong("a whole number"))
            };
            let switch = || match value.to_ascii_lowercase().as_str() {
                "on" => Ok(true),
                "off" | "" => Ok(false),
                _ => Err(wrong("On or Off")),
            };
            match key.as_str() {
                "board" => return Ok(header),
                "squaresize" => header.square_size = number(1)?,
                "marks" => header.marks = switch()?,
                "superclick" => header.super_click = switch()?,
                "mode" if value.to_ascii_lowercase().contains("recursive") => {
                    return Err(wrong("a mode whose rules we have"));
                }
                _ if RULES.contains(&key.as_str()) && !matches!(switch(), Ok(false)) => {
                    return Err(place
                        .error(format!("{key} changes the rules, and we do not play by those")));
                }
                _ if let Some(n) = CLAIMS.iter().position(|&it| it == key) => {
                    header.claims[n] = Some((place, number(0)?))
                }
                _ => {}
            }
        }
        match lines.peek() {
            Some(_) => Ok(header),
            None => Err(header.board.error("not RAWVF: the file ends with no board")),
        }
    }

    fn check(&self, field: &Minefield) -> Result<(), FormatError> {
        let facts = [field.grid().width().into(), field.grid().height().into(), field.mines()];
        for ((claim, fact), name) in self.claims.into_iter().zip(facts).zip(CLAIMS) {
            if let Some((place, claimed)) = claim.filter(|&(_, claimed)| claimed != fact) {
                return Err(
                    place.error(format!("{name} is {claimed}, but the board below has {fact}"))
                );
            }
        }
        Ok(())
    }
}

/// A line's event, if it has one. `start` is the stamp at which the clock starts.
fn read_event(
    line: &str,
    cell_size: i32,
    start: &mut Option<i64>,
) -> Result<Option<Sample>, String> {
    const KINDS: [(&str, Mouse); 9] = [
        ("mv", Mouse::Move),
        ("lc", Mouse::LeftDown),
        ("lr", Mouse::LeftUp),
        ("rc", Mouse::RightDown),
        ("rr", Mouse::RightUp),
        ("mc", Mouse::MiddleDown),
        ("mr", Mouse::MiddleUp),
        ("sc", Mouse::ShiftLeftDown),
        ("mt", Mouse::ToggleMarks),
    ];
    let starts_with = |word: &str, prefix: &str| {
        word.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
    };
    let is_remark = |word: &str| REMARKS.iter().any(|remark| starts_with(word, remark));
    let (before_pixels, pixels) = line.split_once('(').map_or((line, None), |(a, b)| (a, Some(b)));
    let mut words = before_pixels.split_whitespace();
    let (stamp, kind) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    if starts_with(stamp, "board")
        || starts_with(stamp, "rawvf")
        || kind.eq_ignore_ascii_case("nonstandard")
    {
        return Err(
            "the file goes on with another board or other rules, but we play only one game from it"
                .into(),
        );
    }
    if is_remark(stamp) {
        return Ok(None);
    }
    let ms = parse_stamp(stamp)?;
    let Some(&(_, mouse)) = KINDS.iter().find(|known| known.0.eq_ignore_ascii_case(kind)) else {
        return match kind.eq_ignore_ascii_case("start") {
            true if start.replace(ms).is_some() => Err("the clock is started a second time".into()),
            false if !is_remark(kind) => Err(format!("the event \"{kind:.20}\" is unknown")),
            _ => Ok(None),
        };
    };
    // With no pixels, a column and a row counted from 1 stand for the middle of that cell.
    let middle = |at: i32| at.saturating_mul(cell_size).saturating_sub((cell_size + 1) / 2);
    let place = match pixels {
        Some(pixels) => pair(pixels.split_once(')').map_or("", |it| it.0).split_whitespace()),
        None if mouse == Mouse::ToggleMarks => Some([0, 0]),
        None => pair(words).map(|cell| cell.map(middle)),
    };
    let [x, y] = place.ok_or("expected the pointer's pixels, such as (24 18)")?;
    Ok(Some(Sample { ms, mouse, x, y }))
}

fn parse_stamp(seconds: &str) -> Result<i64, String> {
    // Times can be negative, so half of the limit is on each side of zero.
    let limit = Recording::LONGEST_MS / 1000 / 2;
    match seconds.parse::<f64>() {
        Ok(seconds) if seconds.abs() <= limit as f64 => Ok((seconds * 1000.0).round() as i64),
        Ok(_) => Err(format!("the time {seconds:.20} is beyond the limit of {limit} seconds")),
        Err(_) => Err(format!("expected a time in seconds, such as 1.25, found \"{seconds:.20}\"")),
    }
}

fn pair<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<[i32; 2]> {
    Some([words.next()?.parse().ok()?, words.next()?.parse().ok()?])
}
