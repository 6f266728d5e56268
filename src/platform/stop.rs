//! Turns Ctrl+C and the like into a request to close, so that a recording is not lost.
#![allow(unsafe_code)]

use std::io;

/// A request to end, from outside the window.
///
/// Making one installs handlers for the rest of the process's life, so that is for a program to
/// do, and the library never does it by itself.
#[derive(Debug)]
pub struct Stop(system::Stop);

impl Stop {
    /// One that SIGINT, SIGTERM and SIGHUP set, or on Windows the console's Ctrl+C and closing.
    /// Under `nohup`, SIGHUP stays ignored.
    pub fn on_signals() -> io::Result<Self> {
        system::Stop::new().map(Self)
    }

    pub(super) fn is_set(&self) -> bool {
        self.0.is_set()
    }

    /// It becomes ready once the request has come.
    #[cfg(any(target_os = "linux", windows))]
    pub(super) fn handle(&self) -> system::Handle {
        self.0.handle()
    }
}

#[cfg(unix)]
mod system {
    use std::os::fd::{AsRawFd, RawFd};
    use std::os::unix::net::UnixStream;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::{io, mem, ptr};

    pub type Handle = RawFd;

    #[derive(Debug)]
    pub struct Stop {
        flag: Arc<AtomicBool>,
        /// Each signal writes to its other end, which wakes a `poll`.
        reader: UnixStream,
    }

    impl Stop {
        pub fn new() -> io::Result<Self> {
            let (flag, (reader, writer)) = (Arc::<AtomicBool>::default(), UnixStream::pair()?);
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                // SAFETY: all zeroes is a valid `sigaction`, and this call only reads into it.
                let handler = unsafe {
                    let mut action: libc::sigaction = mem::zeroed();
                    libc::sigaction(signal, ptr::null(), &mut action);
                    action.sa_sigaction
                };
                // A shell starts every background job with SIGINT ignored, but it should still stop one.
                if signal != libc::SIGHUP || handler != libc::SIG_IGN {
                    signal_hook::flag::register(signal, flag.clone())?;
                    signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
                }
            }
            Ok(Self { flag, reader })
        }

        pub fn is_set(&self) -> bool {
            self.flag.load(SeqCst)
        }

        #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "there the window polls"))]
        pub fn handle(&self) -> Handle {
            self.reader.as_raw_fd()
        }
    }
}

#[cfg(windows)]
mod system {
    use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};
    use std::time::Duration;
    use std::{ffi, io, ptr, thread};

    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    use windows_sys::Win32::System::Threading::{CreateEventW, SetEvent, WaitForSingleObject};

    pub type Handle = *mut ffi::c_void;

    static EVENT: AtomicPtr<ffi::c_void> = AtomicPtr::new(ptr::null_mut());

    #[derive(Debug)]
    pub struct Stop;

    extern "system" fn handle_control(kind: u32) -> i32 {
        // SAFETY: the event is made before this handler is installed, and never closed.
        unsafe { SetEvent(EVENT.load(SeqCst)) };
        if kind >= CTRL_CLOSE_EVENT {
            // For these, Windows ends the process as soon as this returns.
            thread::sleep(Duration::from_secs(4));
        }
        1
    }

    impl Stop {
        pub fn new() -> io::Result<Self> {
            // SAFETY: the event needs no attributes or name, and the handler has the right type.
            let is_installed = unsafe {
                EVENT.store(CreateEventW(ptr::null(), 1, 0, ptr::null()), SeqCst);
                SetConsoleCtrlHandler(Some(handle_control), 1) != 0
            };
            if is_installed { Ok(Self) } else { Err(io::Error::last_os_error()) }
        }

        pub fn is_set(&self) -> bool {
            // SAFETY: the event is never closed.
            unsafe { WaitForSingleObject(self.handle(), 0) == 0 }
        }

        pub fn handle(&self) -> Handle {
            EVENT.load(SeqCst)
        }
    }
}
