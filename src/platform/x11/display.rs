//! A connection to the X server, and the questions that we ask of it.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::os::fd::RawFd;
use std::sync::LazyLock;
use std::{env, mem, ptr, slice};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Xlib};

use crate::platform::WindowError;
use crate::raster::Rect;

static XLIB: LazyLock<Option<Xlib>> = LazyLock::new(|| Xlib::open().ok());

/// How the screen's pixels differ from our own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Colors {
    Same,
    /// They differ, but the server will convert from a window with alpha.
    Converted,
    /// Red and blue change places.
    Swapped,
}

/// A live connection, and a window on it. Every `unsafe` block here rests on that, and on its
/// outputs pointing at locals.
pub(super) struct Display {
    pub xlib: &'static Xlib,
    pub raw: *mut xlib::Display,
    pub window: xlib::Window,
    is_own: bool,
}

impl Display {
    /// A connection of our own, with the root as its window.
    pub fn open() -> Result<Self, WindowError> {
        let name =
            env::var("DISPLAY").map_err(|_| WindowError::NoDisplay("DISPLAY is not set".into()))?;
        let xlib = XLIB.as_ref().ok_or(WindowError::NoDisplay("libX11 is not installed".into()))?;
        // SAFETY: the connection is checked before it is used.
        unsafe {
            // minifb asks for this too, but it must come before any other call.
            (xlib.XInitThreads)();
            let raw = (xlib.XOpenDisplay)(ptr::null());
            if raw.is_null() {
                return Err(WindowError::NoDisplay(format!("DISPLAY is {name:?}")));
            }
            Ok(Self { xlib, raw, window: (xlib.XDefaultRootWindow)(raw), is_own: true })
        }
    }

    /// The connection of minifb's window.
    ///
    /// # Safety
    /// The window must outlive the result.
    pub unsafe fn of(&self, window: &minifb::Window) -> Result<Self, WindowError> {
        match window.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(handle)) if let Some(raw) = handle.display => Ok(Self {
                xlib: self.xlib,
                raw: raw.as_ptr().cast(),
                window: window.get_window_handle() as xlib::Window,
                is_own: false,
            }),
            _ => Err(WindowError::Refused("it is not an X11 window".into())),
        }
    }

    pub fn root(&self) -> xlib::Window {
        unsafe { (self.xlib.XDefaultRootWindow)(self.raw) }
    }

    pub fn descriptor(&self) -> RawFd {
        unsafe { (self.xlib.XConnectionNumber)(self.raw) }
    }

    /// Sends what is waiting, reads what has come, and says whether there are events.
    pub fn has_events(&self) -> bool {
        unsafe { (self.xlib.XPending)(self.raw) > 0 }
    }

    /// Waits until the server has done all that it was asked.
    pub fn sync(&self) {
        unsafe { (self.xlib.XSync)(self.raw, xlib::False) };
    }

    pub fn atom(&self, name: &CStr) -> xlib::Atom {
        unsafe { (self.xlib.XInternAtom)(self.raw, name.as_ptr(), xlib::False) }
    }

    pub fn attributes(&self, window: xlib::Window) -> xlib::XWindowAttributes {
        unsafe {
            let mut attributes = mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.raw, window, &mut attributes);
            attributes
        }
    }

    pub fn colors(&self) -> Result<Colors, WindowError> {
        let (depth, red, has_alpha) = unsafe {
            let screen = (self.xlib.XDefaultScreen)(self.raw);
            let mut visual = mem::zeroed();
            let is_found =
                (self.xlib.XMatchVisualInfo)(self.raw, screen, 32, xlib::TrueColor, &mut visual)
                    != 0;
            let red = (*(self.xlib.XDefaultVisual)(self.raw, screen)).red_mask;
            (
                (self.xlib.XDefaultDepth)(self.raw, screen),
                red,
                is_found && visual.red_mask == 0xff_0000,
            )
        };
        match (depth, red) {
            (24 | 32, 0xff_0000) => Ok(Colors::Same),
            (24 | 32, 0xff) => Ok(Colors::Swapped),
            (15.., _) if has_alpha => Ok(Colors::Converted),
            _ => Err(WindowError::Depth(depth)),
        }
    }

    /// The items of a property, whether it is text or numbers. A missing one has none.
    pub fn property(&self, window: xlib::Window, name: &CStr) -> Vec<c_long> {
        let (mut kind, mut bits, mut count, mut rest, mut data) = (0, 0, 0, 0, ptr::null_mut());
        // SAFETY: Xlib gives `count` items, which it widens to longs if they have 32 bits.
        unsafe {
            let (name, any) = (self.atom(name), xlib::AnyPropertyType as c_ulong);
            (self.xlib.XGetWindowProperty)(
                self.raw,
                window,
                name,
                0,
                1024,
                xlib::False,
                any,
                &mut kind,
                &mut bits,
                &mut count,
                &mut rest,
                &mut data,
            );
            let items = match bits {
                8 => slice::from_raw_parts(data, count as usize)
                    .iter()
                    .map(|&byte| byte.into())
                    .collect(),
                32 => slice::from_raw_parts(data.cast(), count as usize).to_vec(),
                _ => Vec::new(),
            };
            (self.xlib.XFree)(data.cast());
            items
        }
    }

    /// The text of a property of the root window. A missing one is empty.
    pub fn root_text(&self, name: &CStr) -> String {
        self.property(self.root(), name).into_iter().map(|byte| char::from(byte as u8)).collect()
    }

    pub fn set_property(&self, name: &CStr, kind: &CStr, items: &[c_ulong]) {
        let (name, kind, data) = (self.atom(name), self.atom(kind), items.as_ptr().cast());
        // SAFETY: Xlib takes items of 32 bits as longs, and only reads them.
        unsafe {
            (self.xlib.XChangeProperty)(
                self.raw,
                self.window,
                name,
                kind,
                32,
                xlib::PropModeReplace,
                data,
                items.len() as c_int,
            )
        };
    }

    /// Where a window's picture is on the screen.
    pub fn bounds(&self, window: xlib::Window) -> Rect {
        let (mut x, mut y, mut child, attributes) = (0, 0, 0, self.attributes(window));
        unsafe {
            (self.xlib.XTranslateCoordinates)(
                self.raw,
                window,
                self.root(),
                0,
                0,
                &mut x,
                &mut y,
                &mut child,
            )
        };
        Rect::new(x, y, attributes.width, attributes.height)
    }

    /// Where the pointer is on the screen.
    pub fn pointer(&self) -> (i32, i32) {
        let ([mut root, mut child], [mut x, mut y, mut inner_x, mut inner_y], mut held) =
            ([0; 2], [0; 4], 0);
        unsafe {
            (self.xlib.XQueryPointer)(
                self.raw,
                self.root(),
                &mut root,
                &mut child,
                &mut x,
                &mut y,
                &mut inner_x,
                &mut inner_y,
                &mut held,
            )
        };
        (x, y)
    }

    /// The symbols of a key, without Shift and with it.
    pub fn keysyms(&self, code: u32) -> [u32; 2] {
        [0, 1]
            .map(|level| unsafe { (self.xlib.XkbKeycodeToKeysym)(self.raw, code as u8, 0, level) }
                as u32)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if self.is_own {
            unsafe { (self.xlib.XCloseDisplay)(self.raw) };
        }
    }
}
