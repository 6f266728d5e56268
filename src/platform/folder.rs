//! A store on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

use crate::app::Store;
use crate::files;

/// Another copy holds the lock only while it writes. If it has been stopped, we go on without.
const LOCK_TRIES: u32 = 400;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

/// A [`Store`] that is a folder. It is made when it is first needed.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The store at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The path of a file, with the folders for it made.
    fn prepare(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.0.join(name);
        fs::create_dir_all(files::folder_of(&path)).map(|()| path)
    }

    /// The lock lasts until the file is dropped, or the process dies. Some file systems have no
    /// locks, and a save is worth more than the small risk of a race.
    fn lock(&self) -> Option<File> {
        let file = File::create(self.prepare("lock").ok()?).ok()?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                _ => break,
            }
        }
        Some(file)
    }
}

impl Store for Folder {
    fn open(&self, name: &str, offset: u64) -> io::Result<Box<dyn BufRead>> {
        let mut file = File::open(self.0.join(name))?;
        if file.metadata()?.len() < offset {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        file.seek(SeekFrom::Start(offset))?;
        Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        files::write(&self.prepare(name)?, bytes)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().create(true).append(true).open(self.prepare(name)?)?;
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| !name.starts_with('.'))
            .collect()
    }

    fn modified(&self, name: &str) -> Option<SystemTime> {
        fs::metadata(self.0.join(name)).and_then(|it| it.modified()).ok()
    }

    fn locked(&self, work: &mut dyn FnMut()) {
        let _lock = self.lock();
        work();
    }
}
