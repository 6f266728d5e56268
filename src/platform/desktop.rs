//! The real machine, as the app's host.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::Folder;
use super::sound::Speaker;
use super::threads::Threads;
use crate::app::{FrameFile, Host, MemoryStore, Store};
use crate::game::Sound;
use crate::raster::Size;
use crate::sprites::DrawList;
use crate::{files, scene};

/// A [`Host`] with a clock, sound, threads, and saved data in a [`Folder`].
///
/// Dropping it waits for its threads, for two seconds at most.
#[derive(Debug)]
pub struct Desktop {
    folder: Option<PathBuf>,
    /// It is dropped first, which tells its thread to end.
    speaker: Speaker,
    threads: Threads,
    began: Instant,
}

impl Default for Desktop {
    fn default() -> Self {
        Self::new()
    }
}

impl Desktop {
    /// A host that saves in the [`data_folder`](Self::data_folder).
    pub fn new() -> Self {
        Self::saving_in(Self::data_folder())
    }

    /// A host that saves in another folder, or in none.
    pub fn saving_in(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            speaker: Speaker::default(),
            threads: Threads::default(),
            began: Instant::now(),
        }
    }

    /// `blitcade` in the system's folder for the user's data, if it has one.
    pub fn data_folder() -> Option<PathBuf> {
        dirs::data_dir().map(|data| data.join("blitcade"))
    }
}

impl Host for Desktop {
    fn fresh_seed(&mut self) -> u64 {
        super::fresh_seed()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }

    fn time_zone(&self) -> jiff::tz::TimeZone {
        jiff::tz::TimeZone::system()
    }

    fn clock_ms(&self) -> u64 {
        self.began.elapsed().as_millis() as u64
    }

    fn play(&mut self, sound: &'static Sound) {
        self.speaker.play(sound, &self.threads);
    }

    fn store(&mut self) -> Arc<dyn Store> {
        let Some(path) = self.folder.clone() else { return Arc::new(MemoryStore::default()) };
        let folder = Folder::new(&path);
        self.spawn(Box::new(move || files::clear_leftovers(&path)));
        Arc::new(folder)
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        // With no thread to be had, the saving that is left over is done on closing.
        self.threads.spawn("background", job);
    }

    fn save_frame(
        &mut self,
        stem: &str,
        list: &DrawList,
        size: Size,
        form: FrameFile,
    ) -> io::Result<String> {
        let path =
            files::unused_path(stem.as_ref(), if form == FrameFile::Png { "png" } else { "json" });
        match form {
            FrameFile::Png => list.to_image(size).map_err(io::Error::other)?.save(&path)?,
            FrameFile::Scene => scene::export(list, size, &path)?,
        }
        Ok(files::shown(&path))
    }

    fn warn(&mut self, text: &str) {
        let place = self.folder.as_deref().map(files::shown).unwrap_or_default();
        _ = writeln!(io::stderr(), "blitcade: {place}: {}", files::escaped(text));
    }
}
