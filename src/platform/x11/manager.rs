//! Dealings with the window manager: monitors, the work area, the icon, sizes and full screen.
#![allow(unsafe_code)]

use std::ffi::{c_long, c_ulong};
use std::{mem, slice};

use x11_dl::{xinerama, xlib};

use super::display::Display;
use crate::raster::{Color, Rect};

/// What a frame usually takes: a title bar above, and a border on the other sides.
const TITLE_BAR: i32 = 36;
const BORDER: i32 = 4;

/// The monitor that has this point, or else the whole screen.
pub(super) fn monitor(display: &Display, (x, y): (i32, i32)) -> Rect {
    let find = |xinerama: xinerama::Xlib| {
        let mut count = 0;
        // SAFETY: the connection is live, and the answer is null or has `count` items.
        unsafe {
            let first = (xinerama.XineramaQueryScreens)(display.raw, &mut count).as_mut()?;
            let all = slice::from_raw_parts(first, count as usize).iter();
            let found = all
                .map(|it| {
                    Rect::new(it.x_org.into(), it.y_org.into(), it.width.into(), it.height.into())
                })
                .find(|it| it.contains(x, y));
            (display.xlib.XFree)((&raw mut *first).cast());
            found
        }
    };
    xinerama::Xlib::open().ok().and_then(find).unwrap_or_else(|| display.bounds(display.root()))
}

/// Where a window's picture can be on the monitor with this point, clear of panels and its frame.
pub(super) fn room(display: &Display, point: (i32, i32)) -> Rect {
    let monitor = monitor(display, point);
    let area = match display.property(display.root(), c"_NET_WORKAREA")[..] {
        [x, y, w, h, ..] => {
            Some(monitor.clipped(Rect::new(x as i32, y as i32, w as i32, h as i32)))
        }
        _ => None,
    };
    // There is one work area for all the monitors, and it may leave out most of this one.
    let Rect { x, y, w, h } =
        area.filter(|area| area.area() > monitor.area() / 2).unwrap_or(monitor);
    Rect::new(x + BORDER, y + TITLE_BAR, w - 2 * BORDER, h - TITLE_BAR - BORDER)
}

/// Gives the window its class, icon and frame, and has positions mean those of its picture.
pub(super) fn introduce(display: &Display) {
    let icon = crate::app::window_icon();
    let straight = |&pixel: &u32| {
        let Color { r, g, b, a } = Color::from_premultiplied(pixel);
        u32::from_be_bytes([a, r, g, b])
    };
    let words = [icon.width() as u32, icon.height() as u32]
        .into_iter()
        .chain(icon.pixels().iter().map(straight));
    display.set_property(
        c"_NET_WM_ICON",
        c"CARDINAL",
        &words.map(c_ulong::from).collect::<Vec<_>>(),
    );
    // minifb gives alpha only to a window with no frame. This says that it wants all decorations.
    display.set_property(c"_MOTIF_WM_HINTS", c"_MOTIF_WM_HINTS", &[2, 0, 1, 0, 0]);
    let name = c"blitcade".as_ptr().cast_mut();
    // SAFETY: the connection is live, all zeroes are valid hints, and both hints are only read.
    unsafe {
        (display.xlib.XSetClassHint)(
            display.raw,
            display.window,
            &mut xlib::XClassHint { res_name: name, res_class: name },
        );
        let mut hints = xlib::XSizeHints {
            flags: xlib::PWinGravity,
            win_gravity: xlib::StaticGravity,
            ..mem::zeroed()
        };
        (display.xlib.XSetWMNormalHints)(display.raw, display.window, &mut hints);
    }
}

pub(super) fn place(display: &Display, Rect { x, y, w, h }: Rect) {
    // SAFETY: the connection is live.
    unsafe {
        (display.xlib.XMoveResizeWindow)(display.raw, display.window, x, y, w as u32, h as u32)
    };
}

pub(super) fn is_running(display: &Display) -> bool {
    !display.property(display.root(), c"_NET_SUPPORTING_WM_CHECK").is_empty()
}

/// Whether the window is maximised or full screen.
pub(super) fn is_filling(display: &Display) -> bool {
    let states = display.property(display.window, c"_NET_WM_STATE");
    [c"_NET_WM_STATE_MAXIMIZED_VERT", c"_NET_WM_STATE_FULLSCREEN"]
        .iter()
        .any(|name| states.contains(&(display.atom(name) as c_long)))
}

pub(super) fn ask_full_screen(display: &Display, on: bool) {
    // Add or remove, the state, no second state, and that an ordinary program asks.
    let data = [on.into(), display.atom(c"_NET_WM_STATE_FULLSCREEN") as c_long, 0, 1, 0];
    let message = xlib::XClientMessageEvent {
        type_: xlib::ClientMessage,
        serial: 0,
        send_event: xlib::True,
        display: display.raw,
        window: display.window,
        message_type: display.atom(c"_NET_WM_STATE"),
        format: 32,
        data: data.into(),
    };
    let listeners = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
    // SAFETY: the connection is live, and the event is only read.
    unsafe {
        (display.xlib.XSendEvent)(
            display.raw,
            display.root(),
            xlib::False,
            listeners,
            &mut message.into(),
        )
    };
}
