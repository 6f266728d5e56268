//! `--record`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::{InFile, output, warn, wrong_call};
use crate::app::Recorder;
use crate::files::{self, Destination};

/// A file that is written again after each round.
#[derive(Clone)]
pub struct Recording {
    path: PathBuf,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// Whether what was at the path before has been moved out of the way.
    has_room: bool,
    /// Why the latest write failed, if it did.
    failure: Option<io::Error>,
}

impl Recording {
    /// Checks that `path` can be written and is not the `input`, so that trouble is heard of before
    /// the game and not after it.
    pub fn to(path: &Path, input: Option<&Path>) -> Result<Self> {
        let Destination::File(file) = output::check(path, input)? else {
            return Err(wrong_call(
                "a recording is written again after each round, so it needs a plain file",
            ))
            .in_file(path);
        };
        files::temporary_beside(&file).in_file(path)?;
        Ok(Self { path: file, state: Arc::default() })
    }

    pub fn recorder(&self) -> Recorder {
        let recording = self.clone();
        Arc::new(move |json| recording.save(json))
    }

    /// Writes the file, and returns anything that the player should be told.
    fn save(&self, json: io::Result<String>) -> Option<String> {
        let mut state = self.state();
        let mut notice = None;
        let written = json.and_then(|json| {
            if !state.has_room {
                if let Some(aside) = output::set_aside(&self.path)? {
                    let text = format!("The earlier recording is kept as {}", files::shown(&aside));
                    warn(&text);
                    notice = Some(text);
                }
                state.has_room = true;
            }
            files::write(&self.path, json.as_bytes())
        });
        // Only the first of a run of failures is told: the rest would nag.
        if let (Err(error), None) = (&written, &state.failure) {
            notice = Some(format!("The recording was not written: {error}"));
        }
        state.failure = written.err();
        notice
    }

    /// How the latest write went.
    pub fn finish(self) -> Result<()> {
        self.state().failure.take().map_or(Ok(()), Err).in_file(&self.path)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
