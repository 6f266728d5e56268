//! Writes a game as EVF version 4, for other programs' viewers and analysers.
//!
//! The format has no keyboard, left chord or question mark. So each move is written as the plain
//! click that makes it: the left button to open, the right to flag and the middle to chord.

use super::evf::PAUSE;
use super::recording::{Mouse, Sample};
use crate::game::Game;
use crate::games::mines::{Action, Cover, Event, Grid, Mines, Move, Point, Report, Status};
use crate::replay::Replay;

/// Why a game cannot be written as EVF.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// There is no game in the replay.
    #[error("there is no game to write: no cell was opened")]
    NoGame,
    /// The game begins with cells open or flagged, which EVF has no way to say.
    #[error(
        "EVF cannot hold a game that begins with cells open or flagged; write its board as MBF"
    )]
    NotFromTheStart,
}

/// The last game of a replay in which any cell was opened, as an EVF file.
pub fn to_evf(replay: &Replay<Mines>) -> Result<Vec<u8>, ExportError> {
    let (mut game, mut signals) = (Mines::new(&replay.setup), Vec::new());
    if game.board().opened() + game.board().flags() > 0 {
        return Err(ExportError::NotFromTheStart);
    }
    let (mut samples, mut earlier) = (Samples::default(), None);
    for (_, event) in &replay.events {
        signals.clear();
        if event.1.restarts() {
            let played = std::mem::take(&mut samples);
            if played.start.is_some() {
                earlier = Some((game.clone(), played));
            }
            game.apply(event, &mut signals);
        } else if game.board().status() == Status::Playing {
            let flags = game.board().flags();
            game.apply(event, &mut signals);
            samples.follow(*event, &game, flags);
        }
    }
    let latest = samples.start.map(|_| (game, samples));
    let (game, samples) = latest.or(earlier).ok_or(ExportError::NoGame)?;
    let mut out = Vec::new();
    write_header(&game, samples.cell_size(), &mut out);
    write_events(&samples, game.board().grid(), &mut out);
    Ok(out)
}

/// The mouse's events, with positions in 256ths of a cell.
#[derive(Default)]
struct Samples {
    list: Vec<Sample>,
    /// The latest press, and how long the list was then.
    press: Option<(usize, Sample)>,
    /// The stamp at which the clock started.
    start: Option<i64>,
}

impl Samples {
    /// The size of cell to write for. Positions from larger cells keep more of their detail.
    fn cell_size(&self) -> u8 {
        let is_coarse =
            self.list.iter().all(|it| (it.x | it.y) % (Point::CELL / 16) == 0 || it.x < 0);
        if is_coarse { 16 } else { 32 }
    }

    fn follow(&mut self, Event(ms, action): Event, game: &Mines, flags_before: usize) {
        let sample = |mouse, Point(x, y)| Sample { ms: ms.into(), mouse, x, y };
        let pointer = game.trail.pointer.unwrap_or(Point(-1, -1));
        match action {
            Action::Move(_) | Action::Point(_) => self.list.push(sample(Mouse::Move, pointer)),
            Action::Press(_) => self.press = Some((self.list.len(), sample(Mouse::Move, pointer))),
            _ => {}
        }
        let Some((chosen, _)) = game.latest else { return };
        let (cell, down, up) = match chosen {
            Move::Reveal(cell) => (cell, Mouse::LeftDown, Mouse::LeftUp),
            Move::Chord(cell) => (cell, Mouse::MiddleDown, Mouse::MiddleUp),
            Move::Flag(cell) if game.board().flags() != flags_before => {
                (cell, Mouse::RightDown, Mouse::RightUp)
            }
            Move::Flag(_) => return,
        };
        // A left click on a flag does nothing here, but other programs differ before the start.
        if self.start.is_none()
            && down != Mouse::RightDown
            && game.board().cover(cell) != Cover::Open
        {
            return;
        }
        let at = if game.mouse.pointer == Some(cell) { pointer } else { Point::center_of(cell) };
        // The press keeps its own time and place, if it and its release were both on the board.
        let is_click = matches!(action, Action::Release(_)) && game.mouse.pointer.is_some();
        let is_on_board = |it: &Sample| Point(it.x, it.y).cell(game.board().grid()).is_some();
        let press = self.press.take().filter(|(_, press)| is_click && is_on_board(press));
        let (index, press) = press.unwrap_or((self.list.len(), sample(down, at)));
        self.list.insert(index, Sample { mouse: down, ..press });
        self.list.push(sample(up, at));
        if self.start.is_none() && down == Mouse::LeftDown {
            self.start = Some(i64::from(ms) - i64::from(game.summary().time_ms));
        }
    }
}

fn write_header(game: &Mines, cell_size: u8, out: &mut Vec<u8>) {
    let (field, grid) = (game.board().field(), game.board().grid());
    let Report { measures, result, time_ms, .. } = game.summary();
    let summary = u8::from(result == Status::Won) << 7 | u8::from(game.flags_placed == 0) << 4;

    // The version comes first, and the 0 is for no settings.
    out.extend([4, summary, 0, grid.height(), grid.width()]);
    out.extend((field.mines() as u16).to_be_bytes());
    // The standard mode.
    out.extend([cell_size, 0, 0]);
    out.extend((measures.bbbv as u16).to_be_bytes());
    out.extend(time_ms.to_be_bytes());
    // No country, and dates that only span the game. Then the program, three empty names and no device.
    out.extend(b"XX");
    out.extend([0, u64::from(time_ms) * 1000].map(u64::to_be_bytes).as_flattened());
    out.extend(concat!("blitcade ", env!("CARGO_PKG_VERSION"), "\0\0\0\0\0\0").as_bytes());
    let mined: Vec<bool> = grid.cells().map(|cell| field.is_mine(cell)).collect();
    out.extend(
        mined.chunks(8).map(|bits| {
            (0..).zip(bits).fold(0_u8, |byte, (n, &bit)| byte | u8::from(bit) << (7 - n))
        }),
    );
    // No measures of our own.
    out.extend([0, 0]);
}

fn write_events(samples: &Samples, grid: Grid, out: &mut Vec<u8>) {
    let cell_size = i32::from(samples.cell_size());
    let off_board = (i32::from(grid.width()) * cell_size, i32::from(grid.height()) * cell_size);
    // Readers expect a press first. All that comes before the clock's start is at time 0.
    let first = samples.list.iter().position(|it| it.mouse != Mouse::Move).unwrap_or(0);
    let last = samples.list.iter().rposition(|it| it.mouse != Mouse::Move).unwrap_or(0);
    let (mut now, mut pointer) = (samples.start.unwrap_or(0), (0, 0));
    for &Sample { ms, mouse, x, y } in &samples.list[first..=last] {
        let mut wait = (ms - now).max(0);
        now += wait;
        while wait > 255 {
            let pause = wait.min(u16::MAX.into());
            out.push(PAUSE);
            out.extend((pause as u16).to_be_bytes());
            wait -= pause;
        }
        let pixel = Point(x, y).cell(grid).map_or(off_board, |_| Point(x, y).pixel(cell_size));
        let code = 1 + Mouse::CODED.iter().position(|&it| it == mouse).unwrap_or(0) as u8;
        out.extend([code, wait as u8]);
        out.extend(
            [pixel.0 - pointer.0, pixel.1 - pointer.1]
                .map(|step| (step as i16).to_be_bytes())
                .as_flattened(),
        );
        pointer = pixel;
    }
    // The end of the events, and an empty checksum.
    out.extend([0, 0, 0]);
}
