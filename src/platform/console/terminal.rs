//! A virtual terminal in graphics mode: its keys, switching away from it, and giving it back.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::{mem, ptr};

use super::keys::key_of;
use crate::game::{Input, Key};
use crate::platform::linux::wait_for;

const KDSETMODE: u32 = 0x4b3a;
const KDGETMODE: u32 = 0x4b3b;
const KDGKBMODE: u32 = 0x4b44;
const KDSKBMODE: u32 = 0x4b45;
const KDGKBENT: u32 = 0x4b46;
const VT_SETMODE: u32 = 0x5602;
const VT_GETSTATE: u32 = 0x5603;
const VT_RELDISP: u32 = 0x5605;
const VT_ACTIVATE: u32 = 0x5606;
const KD_TEXT: usize = 0;
const KD_GRAPHICS: usize = 1;
/// In this mode the terminal gives a byte for each press and release of a key.
const K_MEDIUMRAW: usize = 2;
/// The kernel tells of a switch with this. By default it is ignored, so a handler harms nobody.
const SWITCH_SIGNAL: i32 = libc::SIGURG;
/// On leaving, a key that is still down gets this long to come up before it could repeat into the shell.
const RELEASE_MS: u64 = 200;

/// The kernel's `vt_mode`.
#[repr(C)]
#[derive(Default)]
struct Switching {
    asks_us: u8,
    unused: u8,
    signals: [i16; 3],
}

/// # Safety
/// `argument` must be what this request takes: a number, or the address of the right structure.
pub(super) unsafe fn ioctl(device: &File, request: u32, argument: usize) -> io::Result<()> {
    if unsafe { libc::ioctl(device.as_raw_fd(), request as _, argument) } < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// The program's terminal, if that is a virtual one which shows text.
pub(super) fn find() -> Option<File> {
    let terminals =
        [File::open("/dev/tty"), io::stdin().as_fd().try_clone_to_owned().map(File::from)];
    terminals.into_iter().flatten().find(|tty| {
        let mut mode = 0_i32;
        // SAFETY: it writes one `int`.
        unsafe { ioctl(tty, KDGETMODE, &raw mut mode as usize) }.is_ok() && mode as usize == KD_TEXT
    })
}

/// How the terminal was before we took it.
#[derive(Clone, Copy)]
struct Before {
    settings: libc::termios,
    keyboard: i32,
}

impl Before {
    /// It only makes system calls, so it can run after a fork.
    fn restore(&self, tty: &File) {
        // SAFETY: each request is given what it takes.
        unsafe {
            _ = ioctl(tty, KDSKBMODE, self.keyboard as usize);
            _ = ioctl(tty, VT_SETMODE, ptr::from_ref(&Switching::default()) as usize);
            _ = ioctl(tty, KDSETMODE, KD_TEXT);
            libc::tcsetattr(tty.as_raw_fd(), libc::TCSAFLUSH, &self.settings);
        }
    }

    /// Starts a process that restores the terminal if we die, since nothing of ours runs after
    /// SIGKILL. Returns its id, and the line whose closing it waits for.
    fn watch(&self, tty: &File) -> io::Result<(libc::pid_t, UnixStream)> {
        let (ours, mut theirs) = UnixStream::pair()?;
        // SAFETY: the child makes only system calls, and never returns.
        unsafe {
            match libc::fork() {
                -1 => Err(io::Error::last_os_error()),
                0 => {
                    drop(ours);
                    // What is aimed at the game, by its name or its job, must miss this.
                    libc::prctl(libc::PR_SET_NAME, c"restore-console".as_ptr());
                    libc::setpgid(0, 0);
                    for signal in [libc::SIGTTOU, libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
                        libc::signal(signal, libc::SIG_IGN);
                    }
                    // Nor may it keep a lock of ours alive.
                    (3..256)
                        .filter(|&fd| fd != tty.as_raw_fd() && fd != theirs.as_raw_fd())
                        .for_each(|fd| _ = libc::close(fd));
                    _ = theirs.read_exact(&mut [0]);
                    self.restore(tty);
                    libc::_exit(0)
                }
                child => Ok((child, ours)),
            }
        }
    }
}

pub(super) struct Terminal {
    tty: File,
    /// Which terminal it is: 1 for `/dev/tty1`.
    number: u32,
    before: Before,
    /// The process that restores it if we die, and the line that tells it so by closing.
    watcher: libc::pid_t,
    _lifeline: UnixStream,
    /// It can be read after a switch, while this handler is installed.
    switches: UnixStream,
    switch_handler: signal_hook::SigId,
    held: Vec<Key>,
    /// Whether Ctrl+C has been typed. On a slow machine both keys may be up again in the same read.
    pub is_interrupted: bool,
    /// A code above 127 comes as a zero and two more bytes. We have no use for those keys.
    bytes_to_skip: u8,
}

impl Terminal {
    pub fn take(tty: File) -> io::Result<Self> {
        let (switches, writer) = UnixStream::pair()?;
        switches.set_nonblocking(true)?;
        // SAFETY: all zeroes are valid settings, and each request is given what it takes.
        unsafe {
            let (mut before, mut device) = (Before { settings: mem::zeroed(), keyboard: 0 }, 0_u32);
            libc::tcgetattr(tty.as_raw_fd(), &mut before.settings);
            ioctl(&tty, KDGKBMODE, &raw mut before.keyboard as usize)?;
            ioctl(&tty, libc::TIOCGDEV as u32, &raw mut device as usize)?;
            let (watcher, _lifeline) = before.watch(&tty)?;
            let switch_handler = signal_hook::low_level::pipe::register(SWITCH_SIGNAL, writer)?;
            // From here on, dropping it puts everything back.
            let terminal = Self {
                tty,
                number: device & 0xff,
                before,
                watcher,
                _lifeline,
                switches,
                switch_handler,
                held: Vec::new(),
                is_interrupted: false,
                bytes_to_skip: 0,
            };
            let switching = Switching {
                asks_us: 1,
                unused: 0,
                signals: [SWITCH_SIGNAL as i16, SWITCH_SIGNAL as i16, 0],
            };
            ioctl(&terminal.tty, KDSETMODE, KD_GRAPHICS)?;
            ioctl(&terminal.tty, VT_SETMODE, &raw const switching as usize)?;
            libc::cfmakeraw(&mut before.settings);
            libc::tcsetattr(terminal.tty.as_raw_fd(), libc::TCSANOW, &before.settings);
            ioctl(&terminal.tty, KDSKBMODE, K_MEDIUMRAW)?;
            Ok(terminal)
        }
    }

    pub fn descriptors(&self) -> [RawFd; 2] {
        [self.tty.as_raw_fd(), self.switches.as_raw_fd()]
    }

    pub fn is_shown(&self) -> bool {
        let mut state = [0_u16; 3];
        // SAFETY: it writes three shorts, of which the first is the terminal on show.
        unsafe { ioctl(&self.tty, VT_GETSTATE, &raw mut state as usize) }.is_ok()
            && u32::from(state[0]) == self.number
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Agrees to any switch away from this terminal. Says whether there was one, to it or from it.
    pub fn answer_switch(&mut self) -> bool {
        let has_switched = self.switches.read(&mut [0; 64]).is_ok();
        if has_switched {
            // SAFETY: it takes a number. It fails harmlessly if no switch is waiting.
            _ = unsafe { ioctl(&self.tty, VT_RELDISP, 1) };
            self.held.clear();
        }
        has_switched
    }

    /// Hands over the keys that have come. An error means that the terminal has gone.
    pub fn read_keys(&mut self, push: &mut dyn FnMut(Input)) -> io::Result<()> {
        if !wait_for([self.tty.as_raw_fd()], Some(0)) {
            return Ok(());
        }
        let mut bytes = [0; 256];
        let count = Some(self.tty.read(&mut bytes)?)
            .filter(|&count| count > 0)
            .ok_or(ErrorKind::UnexpectedEof)?;
        for (code, is_down) in bytes[..count].iter().map(|byte| (byte & 0x7f, byte & 0x80 == 0)) {
            if self.bytes_to_skip > 0 || code == 0 {
                self.bytes_to_skip = self.bytes_to_skip.checked_sub(1).unwrap_or(2);
                continue;
            }
            match key_of(code, |is_shifted| self.typed(code, is_shifted)) {
                // SAFETY: it takes a number. In this mode the kernel leaves switching to us.
                Some(Key::F(number)) if is_down && self.is_held(Key::Alt) => {
                    _ = unsafe { ioctl(&self.tty, VT_ACTIVATE, number.into()) }
                }
                Some(key) => {
                    self.is_interrupted |=
                        is_down && key == Key::Char('c') && self.is_held(Key::Ctrl);
                    self.held.retain(|&it| it != key);
                    self.held.extend(is_down.then_some(key));
                    push(if is_down { Input::KeyDown(key) } else { Input::KeyUp(key) });
                }
                None => {}
            }
        }
        Ok(())
    }

    /// What a key types in the console's layout.
    fn typed(&self, code: u8, is_shifted: bool) -> Option<char> {
        #[repr(C)]
        struct Entry {
            table: u8,
            code: u8,
            value: u16,
        }
        let mut entry = Entry { table: is_shifted.into(), code, value: 0 };
        // SAFETY: that is the kernel's `kbentry`.
        unsafe { ioctl(&self.tty, KDGKBENT, &raw mut entry as usize) }.ok()?;
        // The kind of key is 0 for a sign, and 11 for a letter.
        let [kind, letter] = entry.value.to_be_bytes();
        matches!(kind, 0 | 11).then_some(char::from(letter))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let began = std::time::Instant::now();
        while !self.held.is_empty()
            && began.elapsed().as_secs() < 2
            && wait_for([self.tty.as_raw_fd()], Some(RELEASE_MS))
            && self.read_keys(&mut drop).is_ok()
        {}
        self.before.restore(&self.tty);
        signal_hook::low_level::unregister(self.switch_handler);
        // SAFETY: the watcher is our own child, and has not been waited for.
        unsafe {
            libc::kill(self.watcher, libc::SIGKILL);
            libc::waitpid(self.watcher, ptr::null_mut(), 0);
        }
    }
}
