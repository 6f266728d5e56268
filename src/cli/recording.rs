//! `--record`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use super::{InFile, output, wrong_call};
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
    failure: Option<io::Error>,
}

impl Recording {
    /// It is better to hear of trouble now than after the game of a lifetime.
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
        Arc::new(move |json| {
            let mut state = recording.state.lock().unwrap_or_else(PoisonError::into_inner);
            let mut notice = None;
            let written = json.and_then(|json| {
                if !state.has_room {
                    notice = output::set_aside(&recording.path)?.map(|aside| {
                        format!("The earlier recording is kept as {}", files::shown(&aside))
                    });
                    notice.iter().for_each(|text| _ = writeln!(io::stderr(), "blitcade: {text}"));
                    state.has_room = true;
                }
                files::write(&recording.path, json.as_bytes())
            });
            // Only the first of a run of failures is told: the rest would nag.
            let had_failed = std::mem::replace(&mut state.failure, written.err()).is_some();
            state
                .failure
                .as_ref()
                .filter(|_| !had_failed)
                .map(|error| format!("The recording was not written: {error}"))
                .or(notice)
        })
    }

    /// How the latest write went.
    pub fn finish(self) -> Result<()> {
        self.state
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .failure
            .take()
            .map_or(Ok(()), Err)
            .in_file(&self.path)
    }
}
