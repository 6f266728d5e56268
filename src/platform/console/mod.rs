//! The Linux console, for a machine with no display server: a frame buffer, the keys of a virtual
//! terminal, and mice through evdev.

mod keys;
mod mice;
mod pointer;
mod screen;
mod terminal;

use std::env;
use std::io::{self, Write};

use super::linux::wait_for;
use super::show::Clock;
use super::{Stop, WindowError, window};
use crate::app::{Presenter, Status};
use crate::game::Input;
use crate::raster::{Canvas, Size};
use crate::sprites::Damage;
use mice::Mice;
use pointer::Pointer;
use screen::Screen;
use terminal::Terminal;

pub(super) struct Console<'a> {
    terminal: Terminal,
    screen: Screen,
    mice: Mice,
    pointer: Pointer,
    frame: Vec<u32>,
    /// Whether our terminal is the one on the screen.
    is_shown: bool,
    clock: Clock,
    stop: Option<&'a Stop>,
}

impl<'a> Console<'a> {
    /// Takes the screen, if this is a virtual terminal and no display is named.
    pub fn open(stop: Option<&'a Stop>) -> Result<Option<Self>, WindowError> {
        let tty =
            terminal::find().filter(|_| env::var_os("DISPLAY").is_none_or(|name| name.is_empty()));
        let Some(tty) = tty else { return Ok(None) };
        let screen = Screen::open().map_err(WindowError::Console)?;
        let mice = Mice::open(screen.size);
        if mice.is_denied {
            _ = writeln!(
                io::stderr(),
                "blitcade: playing by keyboard; to use the mouse, join the group \"input\" and log in again"
            );
        }
        let terminal =
            Terminal::take(tty).map_err(|error| WindowError::Console(error.to_string()))?;
        let (frame, pointer) =
            (vec![0; screen.size.w as usize * screen.size.h as usize], Pointer::new(screen.size));
        Ok(Some(Self {
            is_shown: terminal.is_shown(),
            terminal,
            screen,
            mice,
            pointer,
            frame,
            clock: Clock::start(),
            stop,
        }))
    }

    pub fn size(&self) -> Size {
        self.screen.size
    }

    /// Writes these parts of the frame to the screen, with the pointer over them.
    fn show(&mut self, damage: &Damage) -> Result<(), WindowError> {
        let size = self.screen.size;
        let write = |frame: &[u32]| {
            damage
                .rects()
                .iter()
                .try_for_each(|rect| self.screen.write(frame, rect.clipped(size.at(0, 0))))
        };
        let written =
            if self.is_shown { self.pointer.over(&mut self.frame, size, write) } else { Ok(()) };
        written.map_err(|error| WindowError::Console(error.to_string()))
    }
}

impl Presenter for Console<'_> {
    type Error = WindowError;

    fn wait(
        &mut self,
        until: Option<u64>,
        inputs: &mut Vec<(u64, Input)>,
    ) -> Result<Status, WindowError> {
        let descriptors = self.terminal.descriptors().into_iter().chain(self.mice.descriptors());
        wait_for(descriptors.chain(self.stop.map(Stop::handle)), self.clock.left(until));
        let now = self.clock.now();
        // A mouse is heard on every terminal.
        self.mice.read(&mut |age, input| {
            inputs.extend(self.is_shown.then_some((now.saturating_sub(age), input)))
        });
        inputs.sort_by_key(|it| it.0);
        let is_hung_up = self.terminal.read_keys(&mut |input| inputs.push((now, input))).is_err();
        let has_switched = self.terminal.answer_switch();
        if has_switched {
            self.is_shown = self.terminal.is_shown();
            inputs.push((now, Input::Blur));
        }
        if let Some(&(_, Input::Pointer(x, y))) =
            inputs.iter().rfind(|it| matches!(it.1, Input::Pointer(..)))
        {
            let moved = self.pointer.move_to(x, y);
            self.show(&moved)?;
        }
        let is_closed =
            is_hung_up || self.terminal.is_interrupted || self.stop.is_some_and(Stop::is_set);
        Ok(Status { now, size: self.size(), is_filling: true, is_exposed: has_switched, is_closed })
    }

    fn present(&mut self, damage: &Damage, paint: &dyn Fn(&mut Canvas)) -> Result<(), WindowError> {
        paint(&mut window::canvas(&mut self.frame, self.screen.size));
        self.show(damage)
    }
}
