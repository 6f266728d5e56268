//! The folder of saved data: JSON files that each carry a `format`.
//!
//! A file is replaced whole, under a lock that all copies of the program share. One that is
//! damaged is set aside first, and one from a newer release is never touched.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::files;
use crate::replay::{MAX_FILE_MIB, format_of};

/// Another copy holds the lock only while it writes. If it has been stopped, we give up.
const LOCK_TRIES: u32 = 400;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

/// A folder of saved data.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    set_aside: Option<PathBuf>,
}

/// What we expect of a file.
#[derive(Clone, Copy)]
pub(super) struct Kind<'a> {
    pub name: &'a str,
    /// The newest format that we know.
    pub format: u32,
    pub is_sound: fn(&str) -> bool,
}

enum Found {
    Nothing,
    Sound(String),
    Damaged,
}

impl Store {
    /// The store in this folder, which is made when something is first written.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), set_aside: None }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a damaged file went, if one has been set aside since the last call.
    pub(super) fn take_set_aside(&mut self) -> Option<PathBuf> {
        self.set_aside.take()
    }

    /// The text of a file, if there is a sound one.
    pub(super) fn read(&mut self, kind: Kind) -> io::Result<Option<String>> {
        match self.look(kind)? {
            Found::Nothing => Ok(None),
            Found::Sound(text) => Ok(Some(text)),
            Found::Damaged => {
                let _lock = self.lock()?;
                self.make_way(kind)
            }
        }
    }

    /// Replaces a file with `text`, if `replaces` says so of what is there now.
    pub(super) fn write(
        &mut self,
        kind: Kind,
        text: &str,
        replaces: impl FnOnce(&str) -> bool,
    ) -> io::Result<()> {
        let _lock = self.lock()?;
        if self.make_way(kind)?.is_none_or(|old| replaces(&old)) {
            files::write(&self.folder.join(kind.name), text.as_bytes())?;
        }
        Ok(())
    }

    fn look(&self, kind: Kind) -> io::Result<Found> {
        let bytes = match files::read(&self.folder.join(kind.name), MAX_FILE_MIB) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Found::Nothing);
            }
            bytes => bytes?,
        };
        let text = files::text(&bytes);
        match format_of(&text) {
            Ok(format) if format > kind.format.into() => Err(io::Error::other(format!(
                "{} is from a newer release, and is left as it is",
                kind.name
            ))),
            Ok(_) if (kind.is_sound)(&text) => Ok(Found::Sound(text.into_owned())),
            _ => Ok(Found::Damaged),
        }
    }

    /// Reads a file, and sets it aside if it is damaged. The caller holds the lock.
    fn make_way(&mut self, kind: Kind) -> io::Result<Option<String>> {
        match self.look(kind)? {
            Found::Nothing => {}
            Found::Sound(text) => return Ok(Some(text)),
            Found::Damaged => {
                let aside = files::unused_path(&self.folder.join(kind.name), "damaged");
                fs::rename(self.folder.join(kind.name), &aside)?;
                self.set_aside = Some(aside);
            }
        }
        Ok(None)
    }

    /// The lock lasts until the file is dropped, or the process dies.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::create(self.folder.join("lock"))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Err(io::Error::other("another copy of blitcade has it locked"))
    }
}
