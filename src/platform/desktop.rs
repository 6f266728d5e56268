//! The real machine, as the app's host.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::sound::Speaker;
use super::store::{Kind, Store};
use crate::app::{FrameFile, Host, SavedRound, Settings, Slot};
use crate::game::{Score, Sound};
use crate::raster::Size;
use crate::replay::{self, Head};
use crate::sprites::DrawList;
use crate::{files, scene};

const SETTINGS: Kind = Kind {
    name: "settings.json",
    format: 1,
    is_sound: |json| serde_json::from_str::<SettingsFile>(json).is_ok(),
};

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    format: u32,
    #[serde(flatten)]
    settings: Settings,
}

/// A [`Host`] with sound, and saved data in a [`Store`].
///
/// A record is kept in the head of its own replay, so that one write saves both.
pub struct Desktop {
    /// `None` if the system has no folder for the user's data.
    store: Option<Store>,
    speaker: Speaker,
    /// Records as last seen. They live on here when the disk fails.
    records: HashMap<String, Option<Score>>,
    recording: Option<(PathBuf, io::Result<()>)>,
    notice: Option<String>,
    has_complained: bool,
}

impl Default for Desktop {
    fn default() -> Self {
        Self::new()
    }
}

impl Desktop {
    /// A host that saves in `blitcade` in the user's data folder.
    pub fn new() -> Self {
        Self::with_store(dirs::data_dir().map(|data| Store::new(data.join("blitcade"))))
    }

    /// A host that saves in another store, or in none.
    pub fn with_store(store: Option<Store>) -> Self {
        Self {
            store,
            speaker: Speaker::default(),
            records: HashMap::new(),
            recording: None,
            notice: None,
            has_complained: false,
        }
    }

    /// Sends recordings to this file.
    pub fn record_to(&mut self, path: PathBuf) {
        self.recording = Some((path, Ok(())));
    }

    /// The file for recordings, and how the latest write of it went.
    pub fn into_recording(self) -> Option<(PathBuf, io::Result<()>)> {
        self.recording
    }

    /// Does something with the store. Only the first failure is told: the rest would nag.
    fn in_store<T>(&mut self, act: impl FnOnce(&mut Store) -> io::Result<T>) -> Option<T> {
        let store = self.store.as_mut()?;
        let result = act(store);
        let folder = store.folder().to_owned();
        if let Some(path) = store.take_set_aside() {
            let name = path.file_name().unwrap_or_default().display();
            self.warn(&folder, format!("A damaged file was set aside as {name}"));
        }
        if let Err(error) = &result
            && !std::mem::replace(&mut self.has_complained, true)
        {
            self.warn(&folder, format!("Playing on without saving: {error}"));
        }
        result.ok()
    }

    fn warn(&mut self, place: &Path, text: String) {
        _ = writeln!(io::stderr(), "blitcade: {}: {text}", place.display());
        self.notice = Some(text);
    }

    fn save_round(&mut self, slot: &Slot, round: SavedRound, replaces: impl FnOnce(&str) -> bool) {
        let kind =
            Kind { name: &file_name(slot), format: replay::FORMAT, is_sound: round.is_sound };
        self.in_store(|store| store.write(kind, &round.json?, replaces));
    }
}

/// A table's name comes from a game, so only harmless letters of it reach the file system.
fn file_name(slot: &Slot) -> String {
    let (prefix, name) = match slot {
        Slot::Last(game) => ("last", *game),
        Slot::Best(table) => ("best", table.as_str()),
    };
    format!("{prefix}-{}.json", name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

fn record_in(json: &str) -> Option<Score> {
    Head::parse(json).ok()?.record
}

impl Host for Desktop {
    fn fresh_seed(&mut self) -> u64 {
        super::fresh_seed()
    }

    fn play(&mut self, sound: &'static Sound) {
        self.speaker.play(sound);
    }

    fn settings(&mut self) -> Settings {
        let json = self.in_store(|store| store.read(SETTINGS)).flatten();
        let file = json.and_then(|json| serde_json::from_str::<SettingsFile>(&json).ok());
        file.map_or_else(Settings::default, |file| file.settings)
    }

    fn save_settings(&mut self, &settings: &Settings) {
        self.in_store(|store| {
            let json =
                serde_json::to_string_pretty(&SettingsFile { format: SETTINGS.format, settings })?;
            store.write(SETTINGS, &(json + "\n"), |_| true)
        });
    }

    fn record(&mut self, table: &str) -> Option<Score> {
        if !self.records.contains_key(table) {
            let saved = self.saved_replay(&Slot::Best(table.into()));
            self.records.insert(table.into(), saved.as_deref().and_then(record_in));
        }
        self.records[table]
    }

    fn save_last(&mut self, game: &'static str, round: SavedRound) {
        self.save_round(&Slot::Last(game), round, |_| true);
    }

    fn save_best(&mut self, table: &str, score: Score, round: SavedRound) -> bool {
        if self.record(table).is_some_and(|record| !score.beats(record)) {
            return false;
        }
        // Another copy of the program may have done better since we looked.
        let mut unbeaten = None;
        self.save_round(&Slot::Best(table.into()), round, |old| {
            unbeaten = record_in(old).filter(|&record| !score.beats(record));
            unbeaten.is_none()
        });
        self.records.insert(table.into(), unbeaten.or(Some(score)));
        unbeaten.is_none()
    }

    fn saved_replay(&mut self, slot: &Slot) -> Option<String> {
        let kind = Kind {
            name: &file_name(slot),
            format: replay::FORMAT,
            is_sound: |json| Head::parse(json).is_ok(),
        };
        self.in_store(|store| store.read(kind)).flatten()
    }

    fn save_recording(&mut self, json: io::Result<String>) {
        if let Some((path, result)) = &mut self.recording {
            let had_failed = result.is_err();
            *result = json.and_then(|json| files::write(path, json.as_bytes()));
            if let (Err(error), false) = (result, had_failed) {
                self.notice = Some(format!("The recording was not written: {error}"));
            }
        }
    }

    fn save_frame(&mut self, stem: &str, list: &DrawList, size: Size, form: FrameFile) {
        let path =
            files::unused_path(stem.as_ref(), if form == FrameFile::Png { "png" } else { "json" });
        let saved = match form {
            FrameFile::Png => {
                list.to_image(size).map_err(io::Error::other).and_then(|image| image.save(&path))
            }
            FrameFile::Scene => scene::export(list, size, &path),
        };
        self.notice = Some(match saved {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => format!("Could not save {}: {error}", path.display()),
        });
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
