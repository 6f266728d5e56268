//! Plays sounds on a thread of their own, so that the game never waits for a sound server.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod output;

use std::sync::mpsc::{self, SyncSender};
use std::thread;

use crate::game::Sound;

/// Sounds beyond this many are dropped while the output is stuck.
const QUEUE: usize = 8;

/// Whatever goes wrong, it just stays silent.
#[derive(Default)]
pub(super) struct Speaker {
    /// The thread starts with the first sound, so a muted game never touches the server.
    queue: Option<SyncSender<&'static Sound>>,
}

impl Speaker {
    pub fn play(&mut self, sound: &'static Sound) {
        let queue = self.queue.get_or_insert_with(|| {
            let (queue, sounds) = mpsc::sync_channel(QUEUE);
            _ = thread::Builder::new().name("sound".into()).spawn(move || {
                // An output that fails is opened afresh for the next sound: servers restart.
                let mut output = None;
                for sound in sounds {
                    output = output.or_else(output::Output::open).and_then(|it| it.play(sound));
                }
            });
            queue
        });
        _ = queue.try_send(sound);
    }
}
