//! Plays sounds on a thread of their own, so that the game never waits for a sound server.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod cpal;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(target_os = "linux")]
mod pulse_config;

use std::sync::mpsc::{self, Receiver, SyncSender};

use super::threads::Threads;
use crate::game::Sound;
#[cfg(all(feature = "window", target_os = "linux"))]
pub(super) use pulse_config::Published;

/// Sounds beyond this many are dropped while the output is stuck.
const QUEUE: usize = 8;

type Sounds = Receiver<&'static Sound>;

/// Whatever goes wrong, it just stays silent.
#[derive(Debug, Default)]
pub(super) struct Speaker {
    /// The thread starts with the first sound, so a muted game never touches the server.
    queue: Option<SyncSender<&'static Sound>>,
}

impl Speaker {
    pub fn play(&mut self, sound: &'static Sound, threads: &Threads) {
        let queue = self.queue.get_or_insert_with(|| {
            let (queue, sounds) = mpsc::sync_channel(QUEUE);
            threads.spawn("sound", move || serve(&sounds));
            queue
        });
        _ = queue.try_send(sound);
    }
}

#[cfg(target_os = "linux")]
fn serve(sounds: &Sounds) {
    let (mut server, alsa) = (None, std::cell::LazyCell::new(alsa::Alsa::load));
    for sound in sounds {
        // Servers restart, so a sound that fails is tried again on a new connection.
        server = server
            .and_then(|it: pulse::Server| it.play(sound))
            .or_else(|| pulse::Server::connect()?.play(sound));
        if server.is_none()
            && let Some(alsa) = &*alsa
        {
            alsa.play(sound, sounds);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn serve(sounds: &Sounds) {
    let mut next = None;
    while let Some(sound) = next.or_else(|| sounds.recv().ok()) {
        next = cpal::play(sound, sounds);
    }
}
