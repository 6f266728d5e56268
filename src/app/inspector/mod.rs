//! The inspector: steps through ticks, and through the calls that draw one frame.

mod layout;
mod panel;

use super::screen::Shared;
use super::{FrameFile, Title, Tone};
use crate::cabinet::{Cabinet, Place};
use crate::game::{Button, Game, Input, Key, TICKS_PER_SECOND};
use crate::raster::Size;
use crate::sprites::{DrawList, theme};
use layout::Layout;

pub(super) struct Inspector {
    /// The earliest place and the latest tick that can be visited.
    earliest: Place,
    last_tick: u32,
    /// Whether it has shown any other moment than the one it was opened at.
    pub has_travelled: bool,
    /// The last call drawn, or `None` for the whole frame.
    call: Option<usize>,
    /// How much of the game's latest move is shown, or `None` for all of it.
    step: Option<usize>,
    /// Whether the game's workings, such as hit boxes, are shown.
    explained: bool,
}

/// Goes one forwards or back in a cycle of `None`, 0, 1 and so on up to `len - 1`.
fn cycle(at: Option<usize>, forwards: bool, len: usize) -> Option<usize> {
    let next =
        if forwards { Some(at.map_or(0, |it| it + 1)) } else { at.unwrap_or(len).checked_sub(1) };
    next.filter(|&it| it < len)
}

impl Inspector {
    pub fn new(earliest: Place, last_tick: u32) -> Self {
        Self { earliest, last_tick, has_travelled: false, call: None, step: None, explained: true }
    }

    /// The size of the inspector around a game's picture.
    pub fn size_around(game: Size) -> Size {
        Layout::full_size(game)
    }

    /// Returns the place to go to, if the input is for travelling in time.
    pub fn input<T: Title>(
        &mut self,
        input: Input,
        cabinet: &Cabinet<T::Game>,
        shared: &mut Shared,
    ) -> Option<Place> {
        let (second, calls) = (TICKS_PER_SECOND as i32, || cabinet.frame().len());
        match input {
            Input::KeyDown(Key::Tab) => self.explained = !self.explained,
            Input::KeyDown(Key::F(8)) => self.save(cabinet, FrameFile::Png, shared),
            Input::KeyDown(Key::F(9)) => self.save(cabinet, FrameFile::Scene, shared),
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left => return self.travel(cabinet, -1),
                Key::Right => return self.travel(cabinet, 1),
                Key::PageUp => return self.travel(cabinet, -second),
                Key::PageDown => return self.travel(cabinet, second),
                Key::Up | Key::Down => self.show_call(cycle(self.call, key == Key::Down, calls())),
                Key::Home => self.show_call(cycle(None, true, calls())),
                Key::End => self.show_call(None),
                Key::Space | Key::Backspace => {
                    (self.call, self.step) =
                        (None, cycle(self.step, key == Key::Space, T::steps(cabinet.game())));
                }
                _ => {}
            },
            Input::Wheel(_, down @ (-1 | 1)) => self.show_call(cycle(self.call, down > 0, calls())),
            Input::Press(Button::Left) => {
                let layout = Layout::new(cabinet.game().size(), shared.window);
                let (x, y) = layout.picture_point(shared.pointer)?;
                let frame = cabinet.frame();
                self.show_call(frame.calls().rposition(|call| call.bounds().contains(x, y)));
            }
            _ => {}
        }
        None
    }

    fn save<G: Game>(&self, cabinet: &Cabinet<G>, form: FrameFile, shared: &mut Shared) {
        let mut frame = cabinet.frame();
        frame.truncate(self.call.map_or(frame.len(), |call| call + 1));
        let stem = format!("{}-{}", G::NAME, cabinet.ticks().saturating_sub(1));
        match shared.host.save_frame(&stem, &frame, cabinet.game().size(), form) {
            Ok(name) => shared.say(Tone::Good, format!("Saved {name}")),
            Err(error) => shared.say(Tone::Bad, format!("Could not save {stem}: {error}")),
        }
    }

    fn show_call(&mut self, call: Option<usize>) {
        (self.call, self.step) = (call, None);
    }

    fn travel<G: Game>(&mut self, cabinet: &Cabinet<G>, ticks: i32) -> Option<Place> {
        let goal = cabinet
            .place_at_tick(cabinet.ticks().saturating_add_signed(ticks).min(self.last_tick))
            .max(self.earliest);
        self.has_travelled |= goal != cabinet.place();
        self.show_call(None);
        Some(goal)
    }

    pub fn draw<T: Title>(&self, cabinet: &Cabinet<T::Game>, shared: &Shared, list: &mut DrawList) {
        let (game, frame, steps) = (cabinet.game(), cabinet.frame(), T::steps(cabinet.game()));
        let call = self.call.and_then(|index| Some((index, frame.calls().nth(index)?)));

        // The game has a list of its own, so that whatever it sets cannot reach the panel.
        let mut shown = frame.clone();
        match (call, self.step) {
            (Some((index, _)), _) => shown.truncate(index + 1),
            (None, None) if !self.explained => {}
            (None, step) => {
                shown.clear();
                game.draw_explained(cabinet.art(), step.unwrap_or(steps), &mut shown);
            }
        }
        let facts = panel::Facts {
            about: T::ABOUT,
            ticks: cabinet.ticks(),
            calls: frame.len(),
            call,
            step: self.step,
            steps,
            message: shared.message(),
        };
        let layout = Layout::new(game.size(), shared.window);
        layout.whole.draw(shared.window, theme::WELL, list, |list| {
            layout.picture.draw_within(list, |list| {
                // Shrunk one by one, fills that meet would show a seam.
                if layout.picture.scale < 1.0
                    && let Ok(image) = shown.to_image(game.size())
                {
                    list.draw_image_at(&image, 0.0, 0.0);
                } else {
                    list.append(&shown);
                }
                if let Some((_, call)) = call {
                    panel::mark(list, call.bounds(), panel::DESTINATION);
                }
            });
            panel::draw(&facts, &layout, list);
        });
    }
}
