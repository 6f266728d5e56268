//! Takes the place of the window's procedure, keeps a copy of all input, and calls minifb's.

use std::cell::{Cell, RefCell};
use std::{mem, ptr};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::game::{Button, Input, Key};
use crate::platform::show::Clock;

/// Messages are stamped by a clock that ticks only this often, so a smaller age means nothing.
const TICK_MS: u32 = 16;
/// The bits of a mouse message that say which buttons are down.
const ANY_BUTTON: usize = 0x13;

// Messages come on the thread that opened the window, and it has one window at a time.
thread_local! {
    static HOOK: Cell<Option<(WNDPROC, Clock)>> = const { Cell::new(None) };
    static INPUTS: RefCell<Vec<(u64, Input)>> = const { RefCell::new(Vec::new()) };
    /// What a fine wheel has turned short of a notch.
    static WHEEL: Cell<i32> = const { Cell::new(0) };
}

/// # Safety
/// `window` must be a live window of this thread.
pub(super) unsafe fn attach(window: HWND, clock: Clock) {
    INPUTS.set(Vec::with_capacity(64));
    // SAFETY: ours has the type of a window procedure, as has the one that it replaces.
    let replaced = unsafe {
        mem::transmute::<isize, WNDPROC>(SetWindowLongPtrW(
            window,
            GWLP_WNDPROC,
            copy_message as *const () as _,
        ) as _)
    };
    HOOK.set(Some((replaced, clock)));
}

pub(super) fn has_inputs() -> bool {
    INPUTS.with_borrow(|inputs| !inputs.is_empty())
}

pub(super) fn take_inputs(into: &mut Vec<(u64, Input)>) {
    INPUTS.with_borrow_mut(|inputs| into.append(inputs));
}

/// It may be entered again from any call that it makes, so it holds no borrow across one.
unsafe extern "system" fn copy_message(
    window: HWND,
    message: u32,
    w: WPARAM,
    l: LPARAM,
) -> LRESULT {
    // SAFETY: Windows passes a live window, and parameters that mean what the message says.
    unsafe {
        let Some((replaced, clock)) = HOOK.get() else {
            return DefWindowProcW(window, message, w, l);
        };
        // Messages that are sent, not queued, carry the stamp of the one before.
        let is_queued = matches!(message, WM_KEYFIRST..=WM_KEYLAST | WM_MOUSEFIRST..=WM_MOUSELAST);
        let age =
            if is_queued { GetTickCount().wrapping_sub(GetMessageTime() as u32) as i32 } else { 0 };
        let at = clock.now().saturating_sub((age.max(0) as u32).saturating_sub(TICK_MS).into());
        let push = |input| {
            INPUTS.with_borrow_mut(|inputs| {
                inputs.push((inputs.last().map_or(at, |last| last.0.max(at)), input))
            })
        };
        let pointer = Input::Pointer((l as i16).into(), ((l >> 16) as i16).into());
        let click = |button, is_down| {
            push(pointer);
            push(if is_down { Input::Press(button) } else { Input::Release(button) });
            // A release outside the window must reach us too.
            if is_down {
                SetCapture(window);
            } else if w & ANY_BUTTON == 0 {
                ReleaseCapture();
            }
        };
        match message {
            // minifb would swallow Alt+F4.
            WM_SYSKEYDOWN | WM_SYSKEYUP if w == usize::from(VK_F4) => {
                return DefWindowProcW(window, message, w, l);
            }
            // With no menu, Alt and a key would only beep.
            WM_SYSCHAR => return 0,
            WM_SYSCOMMAND if w as u32 & 0xfff0 == SC_KEYMENU => return 0,
            WM_KEYDOWN | WM_SYSKEYDOWN => {
                key_of(w as u16).map(Input::KeyDown).into_iter().for_each(push)
            }
            WM_KEYUP | WM_SYSKEYUP => key_of(w as u16).map(Input::KeyUp).into_iter().for_each(push),
            WM_MOUSEMOVE => {
                push(pointer);
                TrackMouseEvent(&mut TRACKMOUSEEVENT {
                    cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
                    dwFlags: TME_LEAVE,
                    hwndTrack: window,
                    dwHoverTime: 0,
                });
            }
            WM_LBUTTONDOWN | WM_LBUTTONUP => click(Button::Left, message == WM_LBUTTONDOWN),
            WM_RBUTTONDOWN | WM_RBUTTONUP => click(Button::Right, message == WM_RBUTTONDOWN),
            WM_MBUTTONDOWN | WM_MBUTTONUP => click(Button::Middle, message == WM_MBUTTONDOWN),
            WM_MOUSEWHEEL | WM_MOUSEHWHEEL => {
                let (turned, notch) =
                    (WHEEL.get() + i32::from((w >> 16) as i16), WHEEL_DELTA as i32);
                WHEEL.set(turned % notch);
                let input = if message == WM_MOUSEWHEEL {
                    Input::Wheel(0, -turned.signum())
                } else {
                    Input::Wheel(turned.signum(), 0)
                };
                (0..(turned / notch).abs()).for_each(|_| push(input));
            }
            WM_MOUSELEAVE => push(Input::Pointer(-1, -1)),
            // The loop stands still while the frame is dragged.
            WM_KILLFOCUS | WM_ENTERSIZEMOVE => push(Input::Blur),
            WM_DPICHANGED => {
                let RECT { left, top, right, bottom } = *(l as *const RECT);
                SetWindowPos(
                    window,
                    ptr::null_mut(),
                    left,
                    top,
                    right - left,
                    bottom - top,
                    SWP_NOZORDER | SWP_NOACTIVATE,
                );
            }
            _ => {}
        }
        CallWindowProcW(replaced, window, message, w, l)
    }
}

fn key_of(code: VIRTUAL_KEY) -> Option<Key> {
    Some(match code {
        VK_UP => Key::Up,
        VK_DOWN => Key::Down,
        VK_LEFT => Key::Left,
        VK_RIGHT => Key::Right,
        VK_SPACE => Key::Space,
        VK_RETURN => Key::Enter,
        VK_ESCAPE => Key::Escape,
        VK_TAB => Key::Tab,
        VK_BACK => Key::Backspace,
        VK_DELETE => Key::Delete,
        VK_PRIOR => Key::PageUp,
        VK_NEXT => Key::PageDown,
        VK_HOME => Key::Home,
        VK_END => Key::End,
        VK_SHIFT => Key::Shift,
        VK_CONTROL => Key::Ctrl,
        VK_MENU => Key::Alt,
        VK_F1..=VK_F12 => Key::F((code - VK_F1) as u8 + 1),
        VK_NUMPAD0..=VK_NUMPAD9 => Key::Char(char::from_digit((code - VK_NUMPAD0).into(), 10)?),
        VK_0..=VK_9 | VK_A..=VK_Z => Key::Char(char::from(code as u8).to_ascii_lowercase()),
        // SAFETY: any code is allowed.
        _ => Key::Char(
            char::from_u32(unsafe { MapVirtualKeyW(code.into(), MAPVK_VK_TO_CHAR) })
                .filter(char::is_ascii_graphic)?,
        ),
    })
}
