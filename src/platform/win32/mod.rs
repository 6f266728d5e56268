//! A window on Windows. As on X11, we listen in on minifb's window for a true stream of events.
#![allow(unsafe_code)]

mod hook;

use std::{mem, ptr};

use windows_sys::Win32::Foundation::{CloseHandle, HANDLE, HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromPoint,
};
use windows_sys::Win32::System::Threading::{
    CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, CreateWaitableTimerExW, INFINITE, SetWaitableTimer,
    TIMER_ALL_ACCESS,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetThreadDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::show::Clock;
use super::{Stop, WindowError, window};
use crate::app::{Presenter, Status};
use crate::game::Input;
use crate::raster::{Canvas, Rect, Size};
use crate::sprites::Damage;

/// Every `unsafe` block here rests on the window's handle being live, and on outputs pointing at locals.
pub(super) struct Window<'a> {
    minifb: minifb::Window,
    /// minifb reads it again on later paints, so it is dropped after the window.
    frame: Vec<u32>,
    handle: HWND,
    size: Size,
    clock: Clock,
    /// Null before Windows 10 1803. A plain timeout is then rounded to the system's tick.
    timer: HANDLE,
    /// Where it was before it went full screen.
    windowed: Option<Rect>,
    stop: Option<&'a Stop>,
}

fn rect_of(RECT { left, top, right, bottom }: RECT) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
}

/// The whole of the monitor with this point, and its work area.
fn monitor(x: i32, y: i32) -> [Rect; 2] {
    let mut info =
        MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..unsafe { mem::zeroed() } };
    unsafe {
        GetMonitorInfoW(MonitorFromPoint(POINT { x, y }, MONITOR_DEFAULTTONEAREST), &mut info)
    };
    [info.rcMonitor, info.rcWork].map(rect_of)
}

impl<'a> Window<'a> {
    /// `size_for` is told the room that there is.
    pub fn open(
        title: &str,
        size_for: impl FnOnce(Size) -> Size,
        stop: Option<&'a Stop>,
    ) -> Result<Self, WindowError> {
        let (mut pointer, mut frame) = (POINT::default(), RECT::default());
        unsafe {
            // Windows would otherwise enlarge our pixels itself, and blur them.
            SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
            GetCursorPos(&mut pointer);
            AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0);
        }
        let ([_, area], frame) = (monitor(pointer.x, pointer.y), rect_of(frame));
        let size = size_for(Size::new(area.w - frame.w, area.h - frame.h));
        let minifb = window::open(title, size, false)?;
        let (handle, clock) = (minifb.get_window_handle(), Clock::start());
        let timer = unsafe {
            hook::attach(handle, clock);
            CreateWaitableTimerExW(
                ptr::null(),
                ptr::null(),
                CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                TIMER_ALL_ACCESS,
            )
        };
        let window =
            Self { minifb, frame: Vec::new(), handle, size, clock, timer, windowed: None, stop };
        window.place(window::placed(area, window.outer_size(size), area));
        window.set_icon();
        Ok(window)
    }

    fn set_icon(&self) {
        let icon = crate::app::window_icon();
        let (Size { w, h }, mask) = (icon.size(), vec![0; icon.pixels().len()]);
        // SAFETY: both buffers are large enough for the size, and are copied.
        unsafe {
            let icon = CreateIcon(
                ptr::null_mut(),
                w,
                h,
                1,
                32,
                mask.as_ptr(),
                icon.pixels().as_ptr().cast(),
            );
            for kind in [ICON_SMALL, ICON_BIG] {
                SendMessageW(self.handle, WM_SETICON, kind as usize, icon as isize);
            }
        }
    }

    /// Where it is, frame and all.
    fn bounds(&self) -> Rect {
        let mut bounds = RECT::default();
        unsafe { GetWindowRect(self.handle, &mut bounds) };
        rect_of(bounds)
    }

    fn monitor(&self) -> [Rect; 2] {
        let Rect { x, y, w, h } = self.bounds();
        monitor(x + w / 2, y + h / 2)
    }

    fn outer_size(&self, picture: Size) -> Size {
        let (outer, mut inner) = (self.bounds(), RECT::default());
        unsafe { GetClientRect(self.handle, &mut inner) };
        Size::new(picture.w + outer.w - inner.right, picture.h + outer.h - inner.bottom)
    }

    fn place(&self, Rect { x, y, w, h }: Rect) {
        unsafe {
            SetWindowPos(
                self.handle,
                ptr::null_mut(),
                x,
                y,
                w,
                h,
                SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED,
            )
        };
    }

    fn sleep(&self, ms: Option<u64>) {
        let ms = ms.map(|ms| ms.min(60_000));
        // The timer counts in 100 ns, and backwards for a time from now.
        let is_timed = ms.is_some_and(|ms| unsafe {
            SetWaitableTimer(self.timer, &(ms as i64 * -10_000), 0, None, ptr::null(), 0) != 0
        });
        let handles: arrayvec::ArrayVec<_, 2> =
            is_timed.then_some(self.timer).into_iter().chain(self.stop.map(Stop::handle)).collect();
        let timeout = ms.filter(|_| !is_timed).map_or(INFINITE, |ms| ms as u32);
        unsafe {
            MsgWaitForMultipleObjectsEx(
                handles.len() as u32,
                handles.as_ptr(),
                timeout,
                QS_ALLINPUT,
                MWMO_INPUTAVAILABLE,
            )
        };
    }
}

impl Presenter for Window<'_> {
    type Error = WindowError;

    fn wait(
        &mut self,
        until: Option<u64>,
        inputs: &mut Vec<(u64, Input)>,
    ) -> Result<Status, WindowError> {
        // Presenting reads messages too, and those must not wait for the next.
        if !hook::has_inputs()
            && self.minifb.is_open()
            && window::size_of(&self.minifb).is_none_or(|size| size == self.size)
        {
            self.sleep(self.clock.left(until));
        }
        self.minifb.update();
        hook::take_inputs(inputs);
        self.size = window::size_of(&self.minifb).unwrap_or(self.size);
        let is_filling = self.windowed.is_some() || unsafe { IsZoomed(self.handle) != 0 };
        let is_closed = !self.minifb.is_open() || self.stop.is_some_and(Stop::is_set);
        // minifb repaints from our frame by itself.
        Ok(Status {
            now: self.clock.now(),
            size: self.size,
            is_filling,
            is_exposed: false,
            is_closed,
        })
    }

    fn present(&mut self, _: &Damage, paint: &dyn Fn(&mut Canvas)) -> Result<(), WindowError> {
        window::present_whole(&mut self.minifb, &mut self.frame, self.size, paint)
    }

    fn ask_size(&mut self, size: Size) {
        self.place(window::placed(self.bounds(), self.outer_size(size), self.monitor()[1]));
    }

    fn set_full_screen(&mut self, on: bool) {
        let before = on.then(|| self.bounds());
        let place = mem::replace(&mut self.windowed, before).unwrap_or(self.monitor()[0]);
        unsafe {
            let bare = GetWindowLongW(self.handle, GWL_STYLE) as u32 & !WS_OVERLAPPEDWINDOW;
            SetWindowLongW(
                self.handle,
                GWL_STYLE,
                if on { bare } else { bare | WS_OVERLAPPEDWINDOW } as i32,
            );
        }
        self.place(place);
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        unsafe { CloseHandle(self.timer) };
    }
}

/// Closes the console if it was opened just for this program, as by a double click.
#[cfg(feature = "cli")]
pub(crate) fn drop_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    // SAFETY: the list has room for as many as it says.
    unsafe {
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
