//! From the mouse and keyboard to Minesweeper's events.

use super::layout::Axis;
use super::{Action, Cell, Cover, Event, Mines, Point, Status};
use crate::game::{self, Button, Input, Key};

/// Cells for each notch of the wheel.
const WHEEL_STEP: i32 = 3;
/// Cells for each press of an arrow with Shift held.
const LEAP: i32 = 5;

/// What the left button took hold of when it went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    /// The board, standing for this button: with Shift it is the middle one, and with Ctrl the right.
    Board(Button),
    Face,
    ScrollBar(Axis),
}

/// A person's controls.
#[derive(Debug, Default)]
pub struct Controls {
    pointer: Option<(i32, i32)>,
    hold: Option<Hold>,
    shift: bool,
    ctrl: bool,
    /// Added to each stamp, so that the clock of a resumed game goes on from where it was.
    clock_offset: Option<u32>,
}

impl game::Controls<Mines> for Controls {
    fn input(
        &mut self,
        game: &Mines,
        input: Input,
        clock_ms: u32,
        events: &mut Vec<Event>,
    ) -> bool {
        let offset = *self
            .clock_offset
            .get_or_insert_with(|| game.clock.stamp().map_or(0, |now| now.wrapping_sub(clock_ms)));
        let known = events.len();
        let mut act = |action| events.push(Event(clock_ms.wrapping_add(offset), action));
        match input {
            Input::KeyDown(Key::Shift) | Input::KeyUp(Key::Shift) => {
                self.shift = input == Input::KeyDown(Key::Shift)
            }
            Input::KeyDown(Key::Ctrl) | Input::KeyUp(Key::Ctrl) => {
                self.ctrl = input == Input::KeyDown(Key::Ctrl)
            }
            Input::KeyDown(key) => {
                // The board may have scrolled or restarted under a pointer that stood still.
                let under_pointer = self.pointer.and_then(|(x, y)| game.layout.cell_at(x, y));
                let cell = under_pointer.filter(|_| game.follows_pointer).unwrap_or(game.cursor);
                self.command(game, key, cell).or(self.step(game, key)).into_iter().for_each(act);
            }
            Input::KeyRepeat(key) => self.step(game, key).into_iter().for_each(act),
            Input::KeyUp(_) => {}
            Input::Wheel(right, down) => {
                let (columns, rows) = if self.shift { (down, right) } else { (right, down) };
                let corner = game.layout.scrolled_by(
                    columns.saturating_mul(WHEEL_STEP),
                    rows.saturating_mul(WHEEL_STEP),
                );
                if corner != game.layout.corner() {
                    act(Action::Scroll(corner));
                }
            }
            Input::Blur => {
                *self = Self { clock_offset: self.clock_offset, ..Self::default() };
                act(Action::Cancel);
            }
            Input::Pointer(x, y) => {
                self.pointer = Some((x, y));
                self.track(game, false).into_iter().for_each(act);
            }
            Input::Press(button) => self.press(game, button, &mut act),
            Input::Release(button) => self.release(game, button, &mut act),
        }
        events.len() > known
    }
}

impl Controls {
    /// What the game must be told of the pointer, if that has changed. Short moves within a cell
    /// would only swell the replay, so they are left out unless its place must be `exact`.
    fn track(&self, game: &Mines, exact: bool) -> Option<Action> {
        let ((x, y), layout) = (self.pointer?, &game.layout);
        match (self.hold, layout.cell_at(x, y)) {
            (Some(Hold::Face), _) => {
                let is_pressed = layout.face().contains(x, y);
                (is_pressed != game.face_pressed).then_some(Action::Face(is_pressed))
            }
            (Some(Hold::ScrollBar(axis)), _) => {
                let corner = layout.dragged_to(axis, x, y);
                (corner != layout.corner()).then_some(Action::Scroll(corner))
            }
            (_, None) => game.mouse.pointer.map(|_| Action::Point(None)),
            (_, cell) => {
                let now = layout.point_at(x, y);
                let least_move = if exact { 1 } else { Point::CELL / 2 };
                let is_near = |Point(x, y)| (x - now.0).abs().max((y - now.1).abs()) < least_move;
                let is_told = game.mouse.pointer == cell && game.trail.pointer.is_some_and(is_near);
                (!is_told).then_some(Action::Move(now))
            }
        }
    }

    /// The button that the left one stands for, over this cell.
    fn meaning_of_left(&self, game: &Mines, cell: Option<Cell>) -> Button {
        // In flag mode a click on a number still chords, and the first click still opens.
        let is_covered = cell.is_some_and(|cell| game.board.cover(cell) != Cover::Open);
        if self.shift {
            Button::Middle
        } else if self.ctrl || game.flag_mode && is_covered && game.board.opened() > 0 {
            Button::Right
        } else {
            Button::Left
        }
    }

    fn press(&mut self, game: &Mines, mut button: Button, act: &mut impl FnMut(Action)) {
        let Some((x, y)) = self.pointer else { return };
        if button == Button::Left {
            button = self.meaning_of_left(game, game.layout.cell_at(x, y));
            let bar = game.layout.scroll_bars().find(|bar| bar.track.inset(-2).contains(x, y));
            self.hold = Some(match bar {
                Some(bar) => Hold::ScrollBar(bar.axis),
                None if game.layout.face().contains(x, y) => Hold::Face,
                None => Hold::Board(button),
            });
        }
        self.track(game, true).into_iter().for_each(&mut *act);
        // A stray click beside an untouched board, to focus the window say, is no move.
        let counts = game.clock.is_running() || game.layout.cell_at(x, y).is_some();
        if counts && matches!(self.hold, None | Some(Hold::Board(_))) {
            act(Action::Press(button));
        }
    }

    fn release(&mut self, game: &Mines, button: Button, act: &mut impl FnMut(Action)) {
        self.track(game, true).into_iter().for_each(&mut *act);
        let hold =
            if button == Button::Left { self.hold.take() } else { Some(Hold::Board(button)) };
        match hold {
            Some(Hold::Board(button)) => act(Action::Release(button)),
            Some(Hold::Face)
                if self.pointer.is_some_and(|(x, y)| game.layout.face().contains(x, y)) =>
            {
                act(Action::New);
            }
            _ => {}
        }
    }

    fn command(&self, game: &Mines, key: Key, cell: Cell) -> Option<Action> {
        let playing = game.board.status() == Status::Playing;
        Some(match key {
            Key::Space | Key::Enter if playing => Action::Open(cell),
            Key::Tab | Key::Char('f') if playing => Action::Flag(cell),
            Key::F(1) | Key::Char('h') => Action::Hint,
            Key::F(2) | Key::Char('n') => Action::New,
            Key::F(3) | Key::Char('r') => Action::Retry,
            Key::F(4) | Key::Char('o') => Action::Odds,
            Key::F(9) | Key::Char('g') => Action::FlagMode(!game.flag_mode),
            _ => return None,
        })
    }

    /// Moves the cursor, which stops at the edges.
    fn step(&self, game: &Mines, key: Key) -> Option<Action> {
        let (stride, page) = (if self.shift { LEAP } else { 1 }, game.layout.view().size());
        let (dx, dy) = match key {
            Key::Left => (-stride, 0),
            Key::Right => (stride, 0),
            Key::Up => (0, -stride),
            Key::Down => (0, stride),
            Key::Home => (-page.w, 0),
            Key::End => (page.w, 0),
            Key::PageUp => (0, -page.h),
            Key::PageDown => (0, page.h),
            _ => return None,
        };
        let grid = game.board.grid();
        let along = |at: u8, by: i32, len: u8| (i32::from(at) + by).clamp(0, i32::from(len) - 1);
        grid.cell(along(game.cursor.x, dx, grid.width()), along(game.cursor.y, dy, grid.height()))
            .map(Action::Cursor)
    }
}
