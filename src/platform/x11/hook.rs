//! Listens in on minifb's connection, and keeps Xlib from ending the process.
//!
//! Xlib turns each event from its wire form through a replaceable function. Ours calls the one
//! that it replaced and then keeps a copy. Taking events from the queue instead would race with
//! minifb's own reading.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::{env, mem, ptr};

use x11_dl::xlib::{self, XEvent, Xlib, xEvent};

use super::display::Display;

/// The parts of an event that we use.
#[derive(Clone, Copy, Default)]
pub(super) struct Event {
    pub kind: c_int,
    /// The server's time in milliseconds.
    pub stamp: Option<u32>,
    /// The key or the button, or on leaving the mask of all that are held.
    pub code: u32,
    pub x: i32,
    pub y: i32,
}

type Connection = *mut xlib::Display;
type WireToEvent = unsafe extern "C" fn(Connection, *mut XEvent, *mut xEvent) -> c_int;

const HOOKED: [c_int; 10] = [
    xlib::KeyPress,
    xlib::KeyRelease,
    xlib::ButtonPress,
    xlib::ButtonRelease,
    xlib::MotionNotify,
    xlib::LeaveNotify,
    xlib::FocusOut,
    xlib::Expose,
    xlib::PropertyNotify,
    xlib::DestroyNotify,
];

// Only the thread that opened a window uses its connection, and it has one window at a time.
thread_local! {
    /// By event type, the functions that ours replaced.
    static REPLACED: RefCell<[Option<WireToEvent>; 128]> = const { RefCell::new([None; 128]) };
    static EVENTS: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
    static IS_LOST: Cell<bool> = const { Cell::new(false) };
}

/// While it lives, errors come back to us. Xlib would exit at once when the window is destroyed or
/// the server dies, and a recording would be lost.
pub(super) struct Hook {
    xlib: &'static Xlib,
    on_error: Option<unsafe extern "C" fn(Connection, *mut xlib::XErrorEvent) -> c_int>,
    on_loss: Option<unsafe extern "C" fn(Connection) -> c_int>,
}

impl Hook {
    pub fn attach(display: &Display) -> Self {
        extern "C" fn ignore_error(_: Connection, _: *mut xlib::XErrorEvent) -> c_int {
            0
        }
        extern "C" fn keep_quiet(_: Connection) -> c_int {
            0
        }
        extern "C" fn note_loss(_: Connection, _: *mut c_void) {
            IS_LOST.set(true);
        }
        type SetExitHandler =
            unsafe extern "C" fn(Connection, extern "C" fn(Connection, *mut c_void), *mut c_void);

        let minifb_masks = xlib::StructureNotifyMask
            | xlib::KeyPressMask
            | xlib::KeyReleaseMask
            | xlib::ButtonPressMask
            | xlib::ButtonReleaseMask
            | xlib::FocusChangeMask;
        let our_masks = xlib::ExposureMask
            | xlib::PointerMotionMask
            | xlib::LeaveWindowMask
            | xlib::PropertyChangeMask;
        let Display { xlib, raw, window, .. } = *display;
        EVENTS.set(Vec::with_capacity(64));
        IS_LOST.set(false);
        // SAFETY: the connection is live. The handlers have the signatures that Xlib asks for, and
        // neither call Xlib nor panic. The symbol, which libX11 has had since 1.7, has this type.
        unsafe {
            for kind in HOOKED {
                let replaced = (xlib.XESetWireToEvent)(raw, kind, Some(copy_event));
                REPLACED.with_borrow_mut(|all| all[kind as usize] = replaced);
            }
            (xlib.XSelectInput)(raw, window, minifb_masks | our_masks);
            if let Some(set) = mem::transmute::<*mut c_void, Option<SetExitHandler>>(symbol(
                c"XSetIOErrorExitHandler",
            )) {
                set(raw, note_loss, ptr::null_mut());
            }
            Self {
                xlib,
                on_error: (xlib.XSetErrorHandler)(Some(ignore_error)),
                on_loss: (xlib.XSetIOErrorHandler)(Some(keep_quiet)),
            }
        }
    }

    pub fn has_events(&self) -> bool {
        EVENTS.with_borrow(|events| !events.is_empty())
    }

    pub fn take_events(&self, into: &mut Vec<Event>) {
        EVENTS.with_borrow_mut(|events| into.append(events));
    }

    pub fn is_lost(&self) -> bool {
        IS_LOST.get()
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        // SAFETY: these are the handlers that were there before.
        unsafe {
            (self.xlib.XSetErrorHandler)(self.on_error);
            (self.xlib.XSetIOErrorHandler)(self.on_loss);
        }
    }
}

/// A function of libX11 that x11-dl does not list, or null.
fn symbol(name: &CStr) -> *mut c_void {
    // SAFETY: both names end in a zero, and the library is already loaded.
    unsafe { libc::dlsym(libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY), name.as_ptr()) }
}

/// Runs `open` with Xlib deaf to `XMODIFIERS`. minifb crashes if that names an input method which is
/// not running, we need none, and changing the environment is unsound once there are threads.
pub(super) fn without_input_method<T>(open: impl FnOnce() -> T) -> T {
    /// The head of a locale's methods, as Xlib's loadable modules know it.
    #[repr(C)]
    struct Methods {
        close: *const c_void,
        map_modifiers: extern "C" fn(*mut c_void, *const c_char, *const c_char) -> *mut c_char,
    }
    extern "C" fn none(_: *mut c_void, _: *const c_char, _: *const c_char) -> *mut c_char {
        // SAFETY: the text ends in a zero. Xlib frees the copy.
        unsafe { libc::strdup(c"@im=none".as_ptr()) }
    }
    type CurrentLocale = unsafe extern "C" fn() -> *mut *mut Methods;
    // SAFETY: the symbol has this type. A locale begins with a pointer to its own copy of the
    // methods, and Xlib never frees the current one.
    unsafe {
        let current =
            mem::transmute::<*mut c_void, Option<CurrentLocale>>(symbol(c"_XlcCurrentLC"));
        let locale = current
            .filter(|_| env::var_os("XMODIFIERS").is_some())
            .and_then(|current| current().as_ref());
        let Some(&methods) = locale else { return open() };
        let before = ptr::replace(&raw mut (*methods).map_modifiers, none);
        let opened = open();
        (*methods).map_modifiers = before;
        opened
    }
}

/// Runs under Xlib's lock, so it must not call Xlib.
unsafe extern "C" fn copy_event(
    display: Connection,
    event: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: Xlib passes valid pointers. A wire event begins with its type, and the replaced
    // function fills in the member of the union that goes with that type.
    unsafe {
        let kind = c_int::from(*wire.cast::<u8>() & 0x7f);
        let keep = REPLACED
            .with_borrow(|all| all[kind as usize])
            .map_or(0, |replaced| replaced(display, event, wire));
        let (time, code, x, y) = match kind {
            // Key, button and motion events have the same layout, up to the key or button.
            xlib::KeyPress..=xlib::ButtonRelease => {
                ((*event).button.time, (*event).button.button, (*event).button.x, (*event).button.y)
            }
            xlib::MotionNotify => ((*event).motion.time, 0, (*event).motion.x, (*event).motion.y),
            xlib::LeaveNotify => ((*event).crossing.time, (*event).crossing.state, 0, 0),
            xlib::PropertyNotify => ((*event).property.time, 0, 0, 0),
            _ => (0, 0, 0, 0),
        };
        let stamp = (time != 0).then_some(time as u32);
        EVENTS.with_borrow_mut(|events| events.push(Event { kind, stamp, code, x, y }));
        keep
    }
}
