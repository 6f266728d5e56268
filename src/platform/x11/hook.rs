//! Listens in on minifb's X11 connection. This is the only `unsafe` code in the crate.
//!
//! Xlib turns each event from its wire form through a replaceable function. Ours calls the one
//! that it replaced and then keeps a copy. Taking events from the queue instead would race with
//! minifb's own reading.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, mem, ptr};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Display, XEvent, Xlib, xEvent};

use crate::raster::Size;

/// The parts of an event that we use.
#[derive(Clone, Copy, Default)]
pub(super) struct Raw {
    pub kind: c_int,
    /// The server's time in milliseconds, or 0.
    pub time: u32,
    /// The key or the button, or on leaving the mask of all that are held.
    pub code: u32,
    pub x: i32,
    pub y: i32,
}

type WireToEvent = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

const HOOKED: [c_int; 9] = [
    xlib::KeyPress,
    xlib::KeyRelease,
    xlib::ButtonPress,
    xlib::ButtonRelease,
    xlib::MotionNotify,
    xlib::LeaveNotify,
    xlib::FocusOut,
    xlib::Expose,
    xlib::DestroyNotify,
];

struct Shared {
    /// By event type, the functions that ours replaced.
    replaced: [Option<WireToEvent>; 128],
    events: Vec<Raw>,
}

static SHARED: Mutex<Shared> = Mutex::new(Shared { replaced: [None; 128], events: Vec::new() });
static XLIB: LazyLock<Result<Xlib, String>> =
    LazyLock::new(|| Xlib::open().map_err(|_| "libX11 is not installed".into()));
static CONNECTION_LOST: AtomicBool = AtomicBool::new(false);
static SIGNALLED: AtomicBool = AtomicBool::new(false);

fn shared() -> MutexGuard<'static, Shared> {
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// minifb crashes if `XMODIFIERS` names an input method that is not running. We need none.
pub(super) fn disable_input_method() {
    if env::var_os("XMODIFIERS").is_some_and(|value| value != "@im=none") {
        // SAFETY: `platform::run` is documented to be called before any other thread starts.
        unsafe { env::set_var("XMODIFIERS", "@im=none") };
    }
}

/// The display's size and colour depth, or why it cannot be opened.
pub(super) fn probe_display() -> Result<(Size, i32), String> {
    let xlib = XLIB.as_ref().map_err(String::clone)?;
    // SAFETY: the connection is checked for null before it is used.
    unsafe {
        let display = (xlib.XOpenDisplay)(ptr::null());
        if display.is_null() {
            return Err(env::var("DISPLAY")
                .map_or("DISPLAY is not set".into(), |name| format!("DISPLAY is {name:?}")));
        }
        let screen = (xlib.XDefaultScreen)(display);
        let size = Size::new(
            (xlib.XDisplayWidth)(display, screen),
            (xlib.XDisplayHeight)(display, screen),
        );
        let depth = (xlib.XDefaultDepth)(display, screen);
        // A bare server resets when its last client leaves, and would refuse minifb meanwhile.
        // So this connection stays open for as long as the process.
        Ok((size, depth))
    }
}

pub(super) fn is_connection_lost() -> bool {
    CONNECTION_LOST.load(Relaxed)
}

pub(super) fn was_signalled() -> bool {
    SIGNALLED.load(Relaxed)
}

/// minifb's connection and window. It must be dropped before the `minifb::Window`.
pub(super) struct Connection {
    xlib: &'static Xlib,
    display: *mut Display,
    window: xlib::Window,
}

impl Connection {
    pub fn attach(window: &minifb::Window) -> Result<Self, String> {
        let display = match window.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(handle)) if let Some(display) = handle.display => {
                display.as_ptr().cast()
            }
            _ => return Err("it is not an X11 window".into()),
        };
        let (xlib, window) =
            (XLIB.as_ref().map_err(String::clone)?, window.get_window_handle() as xlib::Window);
        let minifb_masks = xlib::StructureNotifyMask
            | xlib::KeyPressMask
            | xlib::KeyReleaseMask
            | xlib::ButtonPressMask
            | xlib::ButtonReleaseMask
            | xlib::FocusChangeMask;
        let our_masks = xlib::ExposureMask | xlib::PointerMotionMask | xlib::LeaveWindowMask;
        let name = c"blitcade".as_ptr().cast_mut();
        // SAFETY: minifb's display and window are live. The handlers have the signatures that
        // Xlib and libc ask for, and neither call Xlib nor panic. The class hint is only read.
        unsafe {
            for kind in HOOKED {
                let replaced = (xlib.XESetWireToEvent)(display, kind, Some(copy_event));
                shared().replaced[kind as usize] = replaced;
            }
            (xlib.XSelectInput)(display, window, minifb_masks | our_masks);
            (xlib.XSetClassHint)(
                display,
                window,
                &mut xlib::XClassHint { res_name: name, res_class: name },
            );
            survive_errors(xlib, display);
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                libc::signal(signal, note_signal as extern "C" fn(c_int) as libc::sighandler_t);
            }
        }
        Ok(Self { xlib, display, window })
    }

    pub fn take_events(&self, events: &mut Vec<Raw>) {
        events.append(&mut shared().events);
    }

    /// The symbols of a key, without Shift and with it.
    pub fn keysyms(&self, code: u32) -> [u32; 2] {
        // SAFETY: the display is live, and any key code is allowed.
        [0, 1].map(|level| unsafe {
            (self.xlib.XkbKeycodeToKeysym)(self.display, code as u8, 0, level)
        } as u32)
    }

    /// Sleeps until there is an event, a signal or the timeout, and says whether minifb has
    /// events to read.
    pub fn wait(&self, timeout_ms: Option<u64>) -> bool {
        // SAFETY: the display is live, and `poll` is given exactly one descriptor.
        unsafe {
            let pending = || !is_connection_lost() && (self.xlib.XPending)(self.display) > 0;
            if !pending() && shared().events.is_empty() && !was_signalled() && !is_connection_lost()
            {
                let fd = (self.xlib.XConnectionNumber)(self.display);
                let timeout = timeout_ms.map_or(-1, |ms| ms.try_into().unwrap_or(c_int::MAX));
                if libc::poll(
                    &mut libc::pollfd { fd, events: libc::POLLIN, revents: 0 },
                    1,
                    timeout,
                ) == 0
                {
                    return false;
                }
            }
            pending()
        }
    }

    /// Asks for a new size, and for a new place if that would leave the `display`.
    pub fn resize(&self, size: Size, display: Size) {
        let (mut x, mut y, mut child) = (0, 0, 0);
        // SAFETY: the display and window are live, and the outputs point at locals.
        unsafe {
            let root = (self.xlib.XDefaultRootWindow)(self.display);
            (self.xlib.XTranslateCoordinates)(
                self.display,
                self.window,
                root,
                0,
                0,
                &mut x,
                &mut y,
                &mut child,
            );
            if x + size.w > display.w || y + size.h > display.h {
                let centred = display.at(0, 0).centered(size);
                (self.xlib.XMoveWindow)(
                    self.display,
                    self.window,
                    centred.x.max(0),
                    centred.y.max(0),
                );
            }
            (self.xlib.XResizeWindow)(self.display, self.window, size.w as u32, size.h as u32);
        }
    }
}

/// Xlib would exit at once when the window is destroyed or the server dies, and a recording
/// would be lost. This makes it come back to us.
unsafe fn survive_errors(xlib: &Xlib, display: *mut Display) {
    type ExitHandler = extern "C" fn(*mut Display, *mut c_void);
    type SetExitHandler = unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void);
    extern "C" fn ignore_error(_: *mut Display, _: *mut xlib::XErrorEvent) -> c_int {
        0
    }
    extern "C" fn keep_quiet(_: *mut Display) -> c_int {
        0
    }
    extern "C" fn note_loss(_: *mut Display, _: *mut c_void) {
        CONNECTION_LOST.store(true, Relaxed);
    }
    // SAFETY: the caller's display is live. The symbol, which libX11 has had since 1.7 but
    // x11-dl does not list, has the type `SetExitHandler`.
    unsafe {
        (xlib.XSetErrorHandler)(Some(ignore_error));
        let library = libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY);
        let symbol = libc::dlsym(library, c"XSetIOErrorExitHandler".as_ptr());
        if let Some(set_exit_handler) =
            mem::transmute::<*mut c_void, Option<SetExitHandler>>(symbol)
        {
            (xlib.XSetIOErrorHandler)(Some(keep_quiet));
            set_exit_handler(display, note_loss, ptr::null_mut());
        }
    }
}

extern "C" fn note_signal(_: c_int) {
    SIGNALLED.store(true, Relaxed);
}

/// Runs under Xlib's lock, so it must not call Xlib.
unsafe extern "C" fn copy_event(
    display: *mut Display,
    event: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: Xlib passes valid pointers. A wire event begins with its type, and the replaced
    // function fills in the member of the union that goes with that type.
    unsafe {
        let kind = c_int::from(*wire.cast::<u8>() & 0x7f);
        let mut shared = shared();
        let keep =
            shared.replaced[kind as usize].map_or(0, |replaced| replaced(display, event, wire));
        let raw = match kind {
            // Key, button and motion events have the same layout, up to the key or button.
            xlib::KeyPress..=xlib::MotionNotify => {
                let button = &(*event).button;
                Raw {
                    kind,
                    time: button.time as u32,
                    code: if kind == xlib::MotionNotify { 0 } else { button.button },
                    x: button.x,
                    y: button.y,
                }
            }
            xlib::LeaveNotify => {
                let crossing = &(*event).crossing;
                Raw { kind, time: crossing.time as u32, code: crossing.state, ..Raw::default() }
            }
            _ => Raw { kind, ..Raw::default() },
        };
        shared.events.push(raw);
        keep
    }
}
