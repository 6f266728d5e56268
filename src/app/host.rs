//! What the app needs of the machine, besides a window.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Cursor, ErrorKind, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::game::Sound;
use crate::raster::Size;
use crate::sprites::DrawList;

/// The form in which the inspector saves a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameFile {
    /// Its pixels.
    Png,
    /// Its calls, for `blitcade draw`.
    Scene,
}

/// Chance, time, sound, files and threads. The defaults are those of a silent machine that
/// remembers nothing, and on which all work is instant.
pub trait Host: 'static {
    /// A seed that nobody could foresee.
    fn fresh_seed(&mut self) -> u64;

    /// The date and time.
    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }

    /// The zone that dates are shown in.
    fn time_zone(&self) -> jiff::tz::TimeZone {
        jiff::tz::TimeZone::UTC
    }

    /// Milliseconds on a steady clock, by which long work is cut into slices.
    fn clock_ms(&self) -> u64 {
        0
    }

    /// Starts a sound, without waiting.
    fn play(&mut self, _sound: &'static Sound) {}

    /// Where saved data goes. It is asked for once.
    fn store(&mut self) -> Arc<dyn Store> {
        Arc::new(MemoryStore::default())
    }

    /// Runs a job without holding up the window.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    /// Saves a frame under a name that begins with `stem`, and returns that name.
    fn save_frame(
        &mut self,
        _stem: &str,
        _list: &DrawList,
        _size: Size,
        _form: FrameFile,
    ) -> io::Result<String> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Reports trouble with saved data, somewhere that outlasts the window.
    fn warn(&mut self, _text: &str) {}
}

/// A folder of plain files, which other copies of the program may be using too. Names have `/`
/// between folders.
pub trait Store: Send + Sync {
    /// Reads a file from `offset` on. It is an error of kind `UnexpectedEof` if it is shorter.
    fn open(&self, name: &str, offset: u64) -> io::Result<Box<dyn BufRead>>;

    /// Replaces a file, whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file.
    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// The names within a folder, which is `""` for the store's own.
    fn list(&self, folder: &str) -> Vec<String>;

    /// When a file was last written, if that is known.
    fn modified(&self, _name: &str) -> Option<SystemTime> {
        None
    }

    /// Runs `work` while other copies of the program wait.
    fn locked(&self, work: &mut dyn FnMut()) {
        work();
    }
}

impl dyn Store {
    /// The text of a file, or `None` if there is no such file.
    pub(crate) fn read(&self, name: &str) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        match self.open(name, 0) {
            Err(error) if is_absent(&error) => return Ok(None),
            file => file?.take(crate::replay::MAX_FILE_MIB << 20).read_to_end(&mut bytes)?,
        };
        Ok(Some(crate::files::text(&bytes).into_owned()))
    }

    /// Moves a damaged file out of the way, and returns a message that says where to.
    pub(crate) fn set_aside(&self, name: &str) -> io::Result<String> {
        let numbered =
            |n| if n == 1 { format!("{name}.damaged") } else { format!("{name}-{n}.damaged") };
        let aside =
            (1..).map(numbered).find(|it| self.open(it, 0).is_err()).expect("names never run out");
        let mut bytes = Vec::new();
        self.open(name, 0)?.read_to_end(&mut bytes)?;
        self.write(&aside, &bytes)?;
        self.remove(name)?;
        Ok(format!("A damaged file was set aside as {aside}"))
    }
}

pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// A panic on another thread leaves nothing of ours half changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A [`Store`] that lasts as long as the program.
#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<BTreeMap<String, Vec<u8>>>);

impl Store for MemoryStore {
    fn open(&self, name: &str, offset: u64) -> io::Result<Box<dyn BufRead>> {
        let files = lock(&self.0);
        let rest = files.get(name).ok_or(ErrorKind::NotFound)?.get(offset as usize..);
        Ok(Box::new(Cursor::new(rest.ok_or(ErrorKind::UnexpectedEof)?.to_vec())))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        lock(&self.0).insert(name.into(), bytes.into());
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        lock(&self.0).entry(name.into()).or_default().extend(bytes);
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        lock(&self.0).remove(name).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let within = |name: &String| {
            let (parent, file) = name.rsplit_once('/').unwrap_or(("", name));
            (parent == folder).then(|| file.to_owned())
        };
        lock(&self.0).keys().filter_map(within).collect()
    }
}
