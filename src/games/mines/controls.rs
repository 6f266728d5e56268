//! From the mouse and keyboard to Minesweeper's events.

use super::{Action, Event, Mines, Status};
use crate::game::{Button, Controls, Input, Key};
use crate::raster::Rect;

/// Cells for each notch of the wheel.
const WHEEL_STEP: i32 = 3;
/// Cells for each press of an arrow with Shift held.
const LEAP: i32 = 5;

/// What the left button took hold of when it went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    /// The board, standing for this button: with Shift it is the middle one.
    Board(Button),
    Face,
    ScrollBar(usize),
}

/// A person's controls.
#[derive(Debug, Default)]
pub struct Hands {
    pointer: Option<(i32, i32)>,
    hold: Option<Hold>,
    shift: bool,
}

impl Controls<Mines> for Hands {
    fn input(&mut self, game: &Mines, input: Input, clock_ms: u32, events: &mut Vec<Event>) {
        let mut act = |action| events.push(Event(clock_ms, action));
        match input {
            Input::KeyDown(Key::Shift) | Input::KeyUp(Key::Shift) => {
                self.shift = input == Input::KeyDown(Key::Shift)
            }
            Input::KeyDown(key) => {
                self.command(game, key).or(self.step(game, key)).into_iter().for_each(act)
            }
            Input::KeyRepeat(key) => self.step(game, key).into_iter().for_each(act),
            Input::KeyUp(_) => {}
            Input::Wheel(right, down) => {
                let (columns, rows) = if self.shift { (down, right) } else { (right, down) };
                let corner = game.layout.scrolled_by(
                    columns.saturating_mul(WHEEL_STEP),
                    rows.saturating_mul(WHEEL_STEP),
                );
                if corner != game.layout.scrolled_by(0, 0) {
                    act(Action::Scroll(corner));
                }
            }
            Input::Blur => {
                *self = Self::default();
                act(Action::Cancel);
            }
            Input::Pointer(x, y) => {
                self.pointer = Some((x, y));
                self.track(game, &mut act);
            }
            Input::Press(button) => self.press(game, button, &mut act),
            Input::Release(button) => self.release(game, button, &mut act),
        }
    }

    fn needs_every_click(&self) -> bool {
        true
    }
}

impl Hands {
    /// Tells the game of any change in what the pointer is over. Moves within a cell change
    /// nothing, so they are not recorded.
    fn track(&self, game: &Mines, act: &mut impl FnMut(Action)) {
        let Some((x, y)) = self.pointer else { return };
        let layout = &game.layout;
        let (now, before) = match self.hold {
            Some(Hold::Face) => {
                (Action::Face(layout.face().contains(x, y)), Action::Face(game.face_pressed))
            }
            Some(Hold::ScrollBar(bar)) => (
                Action::Scroll(layout.dragged_to(bar, x, y)),
                Action::Scroll(layout.scrolled_by(0, 0)),
            ),
            _ => (Action::Point(layout.cell_at(x, y)), Action::Point(game.mouse.pointer)),
        };
        if now != before {
            act(now);
        }
    }

    fn press(&mut self, game: &Mines, mut button: Button, act: &mut impl FnMut(Action)) {
        let Some((x, y)) = self.pointer else { return };
        if button == Button::Left {
            button = if self.shift { Button::Middle } else { button };
            let on_track = |bar: &Option<(Rect, _)>| {
                bar.is_some_and(|(track, _)| track.inset(-2).contains(x, y))
            };
            self.hold = Some(match game.layout.scroll_bars().iter().position(on_track) {
                Some(bar) => Hold::ScrollBar(bar),
                None if game.layout.face().contains(x, y) => Hold::Face,
                None => Hold::Board(button),
            });
        }
        // The board may have scrolled or restarted under a pointer that stood still.
        self.track(game, act);
        // A stray click beside an untouched board, to focus the window say, is no move.
        let counts = game.clock.is_running() || game.layout.cell_at(x, y).is_some();
        if counts && matches!(self.hold, None | Some(Hold::Board(_))) {
            act(Action::Press(button));
        }
    }

    fn release(&mut self, game: &Mines, button: Button, act: &mut impl FnMut(Action)) {
        self.track(game, act);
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

    fn command(&self, game: &Mines, key: Key) -> Option<Action> {
        let playing = game.board.status() == Status::Playing;
        Some(match key {
            Key::Space | Key::Enter if playing => Action::Open(game.cursor),
            Key::Tab | Key::Char('f') if playing => Action::Flag(game.cursor),
            Key::F(1) | Key::Char('h') => Action::Hint,
            Key::F(2) | Key::Char('n') => Action::New,
            Key::F(3) | Key::Char('r') => Action::Retry,
            Key::F(4) | Key::Char('o') => Action::Odds,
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
