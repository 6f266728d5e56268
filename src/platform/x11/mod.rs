//! A window on X11: one ordered stream of events, each with its own time and position.
//!
//! minifb keeps only the level of each button, so it misses a touchpad's tap altogether. It
//! never repaints, and it cannot sleep until something happens. So we listen in on its
//! connection.

mod display;
mod frame;
mod hook;
mod keys;
mod manager;
mod stamps;

use x11_dl::{xcursor, xlib};

use super::linux::wait_for;
use super::show::Clock;
use super::sound::Published;
use super::{Stop, WindowError, window};
use crate::app::{Presenter, Status};
use crate::game::Input;
use crate::raster::{Canvas, Rect, Size};
use crate::sprites::Damage;
use display::{Colors, Display};
use frame::Frame;
use hook::{Event, Hook};
use stamps::Stamps;

const ANY_BUTTON: u32 = xlib::Button1Mask | xlib::Button2Mask | xlib::Button3Mask;

pub(super) struct Window<'a> {
    // These three must be dropped in this order.
    display: Display,
    minifb: minifb::Window,
    hook: Hook,
    colors: Colors,
    frame: Option<Frame>,
    /// The frame as we paint it, if the screen needs its red and blue swapped.
    unswapped: Vec<u32>,
    needs_whole_frame: bool,
    events: Vec<Event>,
    stamps: Stamps,
    clock: Clock,
    status: Status,
    /// With no window manager we go full screen by ourselves, and this is where from.
    windowed: Option<Rect>,
    stop: Option<&'a Stop>,
}

impl<'a> Window<'a> {
    /// `size_for` is told the room that there is.
    pub fn open(
        title: &str,
        size_for: impl FnOnce(Size) -> Size,
        stop: Option<&'a Stop>,
    ) -> Result<Self, WindowError> {
        // A bare server resets when its last client leaves, so this stays until minifb is connected.
        let first = Display::open()?;
        let colors = first.colors()?;
        // minifb needs it, and this makes for a plainer message.
        xcursor::Xcursor::open()
            .map_err(|_| WindowError::Refused("libXcursor is not installed".into()))?;
        let [server, sink, cookie] =
            [c"PULSE_SERVER", c"PULSE_SINK", c"PULSE_COOKIE"].map(|name| first.root_text(name));
        Published { server, sink, cookie }.note();
        let room = manager::room(&first, first.pointer());
        let size = size_for(room.size());
        let minifb =
            hook::without_input_method(|| window::open(title, size, colors == Colors::Converted))?;
        // SAFETY: the display is dropped before the window.
        #[allow(unsafe_code)]
        let display = unsafe { first.of(&minifb)? };
        let hook = Hook::attach(&display);
        manager::introduce(&display);
        if !manager::is_running(&display) && room.encloses(room.centered(size)) {
            manager::place(&display, room.centered(size));
        }
        Ok(Self {
            display,
            minifb,
            hook,
            colors,
            frame: None,
            unswapped: Vec::new(),
            needs_whole_frame: true,
            events: Vec::with_capacity(64),
            stamps: Stamps::default(),
            clock: Clock::start(),
            status: Status { now: 0, size, is_filling: false, is_exposed: true, is_closed: false },
            windowed: None,
            stop,
        })
    }

    fn has_events(&self) -> bool {
        !self.hook.is_lost() && self.display.has_events()
    }

    /// Sleeps until there is news or the clock reaches `until`, and has minifb read any events.
    fn sleep(&mut self, until: Option<u64>) {
        // Presenting reads events too, and those must not wait for the next.
        let is_news = self.hook.has_events()
            || self.hook.is_lost()
            || !self.minifb.is_open()
            || window::size_of(&self.minifb) != Some(self.status.size);
        let descriptors =
            [self.display.descriptor()].into_iter().chain(self.stop.map(Stop::handle));
        if self.has_events()
            || !is_news && wait_for(descriptors, self.clock.left(until)) && self.has_events()
        {
            self.minifb.update();
        }
    }

    /// Takes the hook's events, and sets our reckoning of the server's clock by them.
    fn take_events(&mut self) {
        self.hook.take_events(&mut self.events);
        let (now, stamps) = (self.clock.now(), self.events.iter().filter_map(|event| event.stamp));
        stamps.clone().for_each(|stamp| self.stamps.see(stamp, now));
        if stamps.into_iter().any(|stamp| self.stamps.doubts(stamp, now)) && !self.hook.is_lost() {
            // The notice of a changed property tells the server's time.
            self.display.set_property(c"_BLITCADE_CLOCK", c"CARDINAL", &[]);
            self.display.sync();
            self.hook.take_events(&mut self.events);
            if let Some(stamp) = self
                .events
                .iter()
                .rfind(|event| event.kind == xlib::PropertyNotify)
                .and_then(|event| event.stamp)
            {
                self.stamps.set(stamp, self.clock.now());
            }
        }
    }

    fn translate(&mut self, event: Event, inputs: &mut Vec<(u64, Input)>) {
        let (now, before) = (self.status.now, inputs.last().map(|it| it.0));
        // An event with no stamp takes its turn after the one before.
        let at = event
            .stamp
            .map(|stamp| now.saturating_sub(self.stamps.age(stamp, now)))
            .max(before)
            .unwrap_or(now);
        let mut push = |input: Option<Input>| inputs.extend(input.map(|input| (at, input)));
        match event.kind {
            xlib::KeyPress => {
                push(keys::key_of(event.code, self.display.keysyms(event.code)).map(Input::KeyDown))
            }
            xlib::KeyRelease => {
                push(keys::key_of(event.code, self.display.keysyms(event.code)).map(Input::KeyUp))
            }
            xlib::ButtonPress | xlib::ButtonRelease | xlib::MotionNotify => {
                push(Some(Input::Pointer(event.x, event.y)));
                push(keys::button_input(event.code, event.kind == xlib::ButtonPress));
            }
            // During a drag, motion goes on being reported from outside.
            xlib::LeaveNotify => {
                push((event.code & ANY_BUTTON == 0).then_some(Input::Pointer(-1, -1)))
            }
            xlib::FocusOut => push(Some(Input::Blur)),
            xlib::DestroyNotify => self.status.is_closed = true,
            xlib::Expose => self.status.is_exposed = true,
            _ => {}
        }
    }
}

impl Presenter for Window<'_> {
    type Error = WindowError;

    fn wait(
        &mut self,
        until: Option<u64>,
        inputs: &mut Vec<(u64, Input)>,
    ) -> Result<Status, WindowError> {
        self.sleep(until);
        self.take_events();
        let size = window::size_of(&self.minifb).unwrap_or(self.status.size);
        if size != self.status.size
            || self.events.iter().any(|event| event.kind == xlib::PropertyNotify)
        {
            self.status.is_filling = self.windowed.is_some() || manager::is_filling(&self.display);
        }
        self.status =
            Status { now: self.clock.now(), size, is_exposed: self.frame.is_none(), ..self.status };
        let mut events = std::mem::take(&mut self.events);
        events.drain(..).for_each(|event| self.translate(event, inputs));
        self.events = events;
        self.needs_whole_frame |= self.status.is_exposed;
        self.status.is_closed |= !self.minifb.is_open() || self.stop.is_some_and(Stop::is_set);
        // The input that came before a loss is handed over first.
        if self.hook.is_lost() && inputs.is_empty() {
            Err(WindowError::Lost)
        } else {
            Ok(self.status)
        }
    }

    fn present(&mut self, damage: &Damage, paint: &dyn Fn(&mut Canvas)) -> Result<(), WindowError> {
        let size = self.status.size;
        if self.hook.is_lost() {
            return Ok(());
        }
        if let Some(old) = self.frame.take_if(|frame| frame.size != size) {
            old.free(&self.display);
            self.needs_whole_frame = true;
        }
        let frame = self.frame.get_or_insert_with(|| Frame::new(&self.display, size));
        if self.colors == Colors::Swapped {
            self.unswapped.resize(frame.pixels().len(), 0);
            paint(&mut window::canvas(&mut self.unswapped, size));
            for row in damage.rects().iter().flat_map(|rect| window::rows(*rect, size)) {
                frame.pixels()[row.clone()]
                    .iter_mut()
                    .zip(&self.unswapped[row])
                    .for_each(|(out, pixel)| *out = pixel.swap_bytes().rotate_right(8));
            }
        } else {
            paint(&mut window::canvas(frame.pixels(), size));
        }
        if std::mem::take(&mut self.needs_whole_frame) {
            self.minifb.update_with_buffer(frame.pixels(), size.w as usize, size.h as usize)?;
        } else {
            frame.send(&self.display, damage.rects());
        }
        Ok(())
    }

    fn ask_size(&mut self, size: Size) {
        let old = self.display.bounds(self.display.window);
        let room = manager::room(&self.display, middle(old));
        manager::place(&self.display, window::placed(old, size, room));
    }

    fn set_full_screen(&mut self, on: bool) {
        if manager::is_running(&self.display) {
            return manager::ask_full_screen(&self.display, on);
        }
        let old = self.display.bounds(self.display.window);
        let windowed = std::mem::replace(&mut self.windowed, on.then_some(old));
        let monitor = || manager::monitor(&self.display, middle(old));
        manager::place(&self.display, windowed.unwrap_or_else(monitor));
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if let Some(frame) = self.frame.take() {
            frame.free(&self.display);
        }
    }
}

fn middle(rect: Rect) -> (i32, i32) {
    (rect.x + rect.w / 2, rect.y + rect.h / 2)
}
