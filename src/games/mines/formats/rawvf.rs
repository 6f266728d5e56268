//! RAWVF, the text that the ranked programs' recordings are converted to.

use super::{FormatError, Line, Place, grid, lines};
use crate::game::{Button, ms_to_ticks, ticks_to_ms};
use crate::games::mines::{Action, Board, Cell, Event, Grid, Minefield, Mines, Setup};
use crate::replay::{MAX_TICKS, Replay};

/// Reads a RAWVF recording as a replay of our own.
pub fn parse_rawvf(text: &str) -> Result<Replay<Mines>, FormatError> {
    let mut lines = lines(text);
    let header = Header::read(&mut lines)?;
    let is_row = |line: &Line| {
        line.text.starts_with(['*', '0', '.']) && !line.text.contains(char::is_alphabetic)
    };
    let height = lines.clone().take_while(is_row).take(256).count();
    let field = grid::parse_rows(lines.by_ref().take(height), header.board)?;
    header.check(&field)?;

    let mut hand = Hand::new(field.grid(), header.square_size);
    lines.try_for_each(|line| hand.read(line).map_err(|problem| line.place.error(problem)))?;
    let events = hand.finish();
    let board = Board::new(field).try_into().map_err(|error| header.board.error(error))?;
    let setup =
        Setup { question_marks: header.marks, left_chord: header.super_click, ..Setup::on(board) };
    Ok(Replay {
        ticks: events.last().map_or(1, |&(tick, _)| tick + 1),
        events,
        ..Replay::new(setup)
    })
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

impl Header {
    /// Reads up to and including the `Board:` line.
    fn read<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Self, FormatError> {
        let mut header = Self {
            board: Place::Line(1),
            claims: [None; 3],
            square_size: 16,
            marks: false,
            super_click: false,
        };
        for Line { place, text } in lines {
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
                _ if let Some(n) = CLAIMS.iter().position(|&it| it == key) => {
                    header.claims[n] = Some((place, number(0)?))
                }
                _ => {}
            }
        }
        Err(header
            .board
            .error("neither a JSON replay nor RAWVF: the file ends with no \"Board:\" line"))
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

/// Follows the mouse through the event lines.
struct Hand {
    grid: Grid,
    square_size: usize,
    pointer: Option<Cell>,
    /// What the left button stands for, once it has been seen to go down.
    left: Option<Button>,
    /// Stamps count from the start of the clock, so those before it are negative.
    actions: Vec<(i64, Action)>,
}

impl Hand {
    fn new(grid: Grid, square_size: usize) -> Self {
        Self { grid, square_size, pointer: None, left: None, actions: Vec::new() }
    }

    fn read(&mut self, line: Line) -> Result<(), String> {
        const KINDS: [&str; 8] = ["mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc"];
        let (before_pixels, pixels) =
            line.text.split_once('(').map_or((line.text, None), |(a, b)| (a, Some(b)));
        let mut words = before_pixels.split_whitespace();
        let (stamp, kind) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let Some(&kind) = KINDS.iter().find(|known| known.eq_ignore_ascii_case(kind)) else {
            return Ok(());
        };

        let ms = parse_stamp(stamp)?;
        let pointer = match pixels {
            Some(pixels) => pair(pixels.split_once(')').map_or("", |it| it.0).split_whitespace())
                .map(|xy| xy.map(|pixel| pixel.div_euclid(self.square_size.min(1 << 30) as i32))),
            None => pair(words).map(|xy| xy.map(|from_one| from_one.saturating_sub(1))),
        };
        let [x, y] = pointer.ok_or("expected the pointer's pixels, such as (24 18)")?;
        let mut act = |action| self.actions.push((ms, action));
        let pointer = self.grid.cell(x, y);
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            act(Action::Point(pointer));
        }
        match kind {
            "lc" => act(Action::Press(*self.left.insert(Button::Left))),
            "sc" => act(Action::Press(*self.left.insert(Button::Middle))),
            "lr" => {
                // Some programs begin recording at the first release.
                if self.left.is_none() {
                    act(Action::Press(Button::Left));
                }
                act(Action::Release(*self.left.get_or_insert(Button::Left)));
            }
            "rc" => act(Action::Press(Button::Right)),
            "rr" => act(Action::Release(Button::Right)),
            "mc" => act(Action::Press(Button::Middle)),
            "mr" => act(Action::Release(Button::Middle)),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Vec<(u32, Event)> {
        if let Some(zero) = self.actions.iter().position(|&(ms, _)| ms >= 0) {
            self.actions.insert(zero, (0, Action::StartClock));
        }
        let origin = self.actions.iter().map(|&(ms, _)| ms).min().unwrap_or(0);
        // Events keep the order of the file even where their stamps do not.
        let mut tick = 0;
        let timed = self.actions.into_iter().map(|(ms, action)| {
            tick = ms_to_ticks((ms - origin) as u64).max(tick);
            (tick, Event((ms - origin) as u32, action))
        });
        timed.collect()
    }
}

fn parse_stamp(seconds: &str) -> Result<i64, String> {
    // Half on either side of the clock's start keeps the whole within a replay's limit.
    let limit = ticks_to_ms(MAX_TICKS / 2) / 1000 - 1;
    match seconds.parse::<f64>() {
        Ok(seconds) if seconds.abs() <= limit as f64 => Ok((seconds * 1000.0).round() as i64),
        Ok(_) => Err(format!("the time {seconds:.20} is beyond the limit of {limit} seconds")),
        Err(_) => Err(format!("expected a time in seconds, such as 1.25, found \"{seconds:.20}\"")),
    }
}

fn pair<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<[i32; 2]> {
    Some([words.next()?.parse().ok()?, words.next()?.parse().ok()?])
}
