//! The inspector: steps through ticks, and through the calls that draw one frame.

mod panel;

use std::ops::RangeInclusive;

use super::{FrameFile, Host};
use crate::cabinet::Cabinet;
use crate::game::{Button, Game, Input, Key, TICKS_PER_SECOND};
use crate::raster::{Color, Rect, Size};
use crate::sprites::{DrawList, theme};

pub(super) struct Inspector {
    /// The ticks that can be visited.
    span: RangeInclusive<u32>,
    pub opened_at: u32,
    /// The last call drawn, or `None` for the whole frame.
    call: Option<usize>,
    /// How much of the game's latest move is shown, or `None` for all of it.
    step: Option<usize>,
    /// Whether the game's workings, such as hit boxes, are shown.
    explained: bool,
    pointer: (i32, i32),
}

/// Goes one forwards or back in a cycle of `None`, 0, 1 and so on up to `len - 1`.
fn cycle(at: Option<usize>, forwards: bool, len: usize) -> Option<usize> {
    let next =
        if forwards { Some(at.map_or(0, |it| it + 1)) } else { at.unwrap_or(len).checked_sub(1) };
    next.filter(|&it| it < len)
}

impl Inspector {
    pub const BACKDROP: Color = theme::WELL;

    /// A `live` game can be stepped into the future, but not back into an earlier round: that
    /// would let a board be dealt again after it has been seen.
    pub fn new<G: Game>(cabinet: &Cabinet<G>, live: bool) -> Self {
        let span = if live { cabinet.round_start()..=u32::MAX } else { 0..=cabinet.replay().ticks };
        Self {
            span,
            opened_at: cabinet.ticks(),
            call: None,
            step: None,
            explained: true,
            pointer: (0, 0),
        }
    }

    /// The size of the inspector around a game's picture.
    pub fn size_around(game: Size) -> Size {
        Size::new(game.w.max(panel::SIZE.w), game.h + panel::SIZE.h)
    }

    fn picture_area(game: Size) -> Rect {
        game.at((Self::size_around(game).w - game.w) / 2, 0)
    }

    pub fn input<G: Game>(&mut self, input: Input, cabinet: &mut Cabinet<G>, host: &mut impl Host) {
        let second = TICKS_PER_SECOND as i32;
        match input {
            Input::KeyDown(Key::Tab) => self.explained = !self.explained,
            Input::KeyDown(key @ (Key::F(8) | Key::F(9))) => {
                let form = if key == Key::F(8) { FrameFile::Png } else { FrameFile::Scene };
                let mut frame = cabinet.frame();
                frame.truncate(self.call.map_or(frame.len(), |call| call + 1));
                let stem = format!("{}-{}", G::NAME, cabinet.ticks().saturating_sub(1));
                host.save_frame(&stem, &frame, cabinet.game().size(), form);
            }
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left => self.travel(cabinet, -1),
                Key::Right => self.travel(cabinet, 1),
                Key::PageUp => self.travel(cabinet, -second),
                Key::PageDown => self.travel(cabinet, second),
                Key::Up | Key::Down => {
                    self.show_call(cycle(self.call, key == Key::Down, cabinet.frame().len()))
                }
                Key::Home => self.show_call(cycle(None, true, cabinet.frame().len())),
                Key::End => self.show_call(None),
                Key::Space | Key::Backspace => {
                    (self.call, self.step) =
                        (None, cycle(self.step, key == Key::Space, cabinet.game().steps()));
                }
                _ => {}
            },
            Input::Wheel(_, down @ (-1 | 1)) => {
                self.show_call(cycle(self.call, down > 0, cabinet.frame().len()))
            }
            Input::Pointer(x, y) => {
                self.pointer = (x - Self::picture_area(cabinet.game().size()).x, y)
            }
            Input::Press(Button::Left) => {
                let ((x, y), frame) = (self.pointer, cabinet.frame());
                let under =
                    frame.calls().enumerate().filter(|(_, call)| call.destination().contains(x, y));
                self.show_call(under.last().map(|(index, _)| index));
            }
            _ => {}
        }
    }

    fn show_call(&mut self, call: Option<usize>) {
        (self.call, self.step) = (call, None);
    }

    fn travel<G: Game>(&mut self, cabinet: &mut Cabinet<G>, ticks: i32) {
        cabinet.seek(
            cabinet
                .ticks()
                .saturating_add_signed(ticks)
                .clamp(*self.span.start(), *self.span.end()),
        );
        self.show_call(None);
    }

    pub fn draw<G: Game>(&self, cabinet: &Cabinet<G>, list: &mut DrawList) {
        let game = cabinet.game();
        let (picture, size) = (Self::picture_area(game.size()), Self::size_around(game.size()));
        let frame = cabinet.frame();
        // A change of room can leave a scrolling game with fewer calls than before.
        let call = self.call.and_then(|index| Some((index, frame.calls().nth(index)?)));

        match (call, self.step) {
            (Some((index, call)), _) => {
                list.clone_from(&frame);
                list.truncate(index + 1);
                panel::mark(list, call.destination(), panel::DESTINATION);
            }
            (None, None) if !self.explained => list.clone_from(&frame),
            (None, step) => game.draw_explained(cabinet.art(), step.unwrap_or(game.steps()), list),
        }
        list.shift(picture.x, 0);
        list.set_alpha(255);
        list.set_smoothing(false);
        list.fill(Rect::from_edges(0, 0, picture.x, picture.h), Self::BACKDROP);
        list.fill(Rect::from_edges(picture.right(), 0, size.w, picture.h), Self::BACKDROP);

        list.fill(Rect::from_edges(0, picture.h, size.w, size.h), Self::BACKDROP);
        let facts = panel::Facts {
            ticks: cabinet.ticks(),
            calls: frame.len(),
            call,
            step: self.step,
            steps: game.steps(),
        };
        panel::draw(&facts, panel::SIZE.at((size.w - panel::SIZE.w) / 2, picture.h), list);
    }
}
