//! The choices that are remembered between launches.
//!
//! They are one JSON document. A change is saved as that one value, laid over whatever the file
//! holds by then, so that two copies of the program keep each other's choices.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::Store;

const FORMAT: u64 = 2;

/// The file that holds the settings.
#[derive(Clone)]
pub(super) struct SettingsFile {
    pub name: String,
    /// Each game's name, and the names of its options.
    pub games: Vec<(&'static str, Vec<String>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Settings(Value);

impl Default for Settings {
    fn default() -> Self {
        Self(json!({ "format": FORMAT }))
    }
}

impl Settings {
    /// The value at a path, unless it is missing or of the wrong kind.
    pub fn get<T: DeserializeOwned>(&self, path: &[&str]) -> Option<T> {
        T::deserialize(path.iter().try_fold(&self.0, |value, name| value.get(name))?).ok()
    }

    pub fn set(&mut self, path: &[impl AsRef<str>], value: Value) {
        let place = path.iter().fold(&mut self.0, |parent, name| {
            if !parent.is_object() {
                *parent = json!({});
            }
            &mut parent[name.as_ref()]
        });
        *place = value;
    }

    /// A game's options. Each that is missing or makes no sense has its default.
    pub fn options<O: Default + Serialize + DeserializeOwned>(&self, game: &str) -> O {
        let mut fields = fields_of(&O::default());
        for (name, value) in self.get::<Map<_, _>>(&["games", game]).unwrap_or_default() {
            let mut tried = fields.clone();
            tried.insert(name, value);
            if serde_json::from_value::<O>(tried.clone().into()).is_ok() {
                fields = tried;
            }
        }
        serde_json::from_value(fields.into()).unwrap_or_default()
    }
}

pub(super) fn fields_of(options: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(options) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

impl SettingsFile {
    /// A damaged file is set aside, with a warning. One from a newer release is an error.
    pub fn load(
        &self,
        store: &(dyn Store + 'static),
        warn: &mut dyn FnMut(String),
    ) -> io::Result<Settings> {
        let Some(text) = store.read(&self.name)? else { return Ok(Settings::default()) };
        let Ok(Value::Object(fields)) = serde_json::from_str(&text) else {
            warn(store.set_aside(&self.name)?);
            return Ok(Settings::default());
        };
        match fields.get("format").and_then(Value::as_u64) {
            Some(FORMAT) => Ok(Settings(fields.into())),
            Some(FORMAT..) => Err(io::Error::other(format!(
                "{} is from a newer release, and is left as it is",
                self.name
            ))),
            _ => Ok(self.upgraded(fields)),
        }
    }

    /// Format 1 had every game's options side by side, and `prefers_GAME` for the latest played.
    fn upgraded(&self, mut fields: Map<String, Value>) -> Settings {
        let mut moved = Vec::new();
        for (game, options) in &self.games {
            if fields.remove(&format!("prefers_{game}")) == Some(true.into()) {
                fields.insert("last_game".into(), json!(game));
            }
            moved.extend(
                options.iter().filter_map(|name| {
                    Some((["games", game, name.as_str()], fields.remove(name)?))
                }),
            );
        }
        fields.insert("format".into(), FORMAT.into());
        let mut settings = Settings(fields.into());
        moved.into_iter().for_each(|(path, value)| settings.set(&path, value));
        settings
    }

    /// The caller holds the store's lock.
    pub fn save(
        &self,
        store: &(dyn Store + 'static),
        path: &[String],
        value: Value,
        warn: &mut dyn FnMut(String),
    ) -> io::Result<()> {
        let mut settings = self.load(store, warn)?;
        settings.set(path, value);
        store.write(&self.name, (serde_json::to_string_pretty(&settings.0)? + "\n").as_bytes())
    }
}
