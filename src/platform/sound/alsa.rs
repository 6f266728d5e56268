//! Sound with no server, through a libasound that is loaded at run time if it is there.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::{iter, ptr};

use libloading::Library;

use super::Sounds;
use super::mixer::Mixer;
use crate::game::{SAMPLE_RATE, Sound};

const PLAYBACK: c_int = 0;
const NONBLOCKING: c_int = 1;
const S16: c_int = if cfg!(target_endian = "big") { 3 } else { 2 };
const INTERLEAVED: c_int = 3;
const LATENCY_US: c_uint = 40_000;
/// New sounds join in after each ten milliseconds.
const PERIOD: usize = SAMPLE_RATE as usize / 100;

type Pcm = *mut c_void;

pub(super) struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    nonblock: unsafe extern "C" fn(Pcm, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    drain: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

impl Alsa {
    pub fn load() -> Option<Self> {
        /// With no card, the library would print a dozen lines.
        extern "C" fn keep_quiet() {}
        // SAFETY: each function is given the type that it has in `asoundlib.h`, and the library is
        // never unloaded. In C's convention a handler may leave its arguments unread.
        unsafe {
            let library: &Library = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            library
                .get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>(b"snd_lib_error_set_handler")
                .ok()?(keep_quiet);
            Some(Self {
                open: *library.get(b"snd_pcm_open").ok()?,
                nonblock: *library.get(b"snd_pcm_nonblock").ok()?,
                set_params: *library.get(b"snd_pcm_set_params").ok()?,
                write: *library.get(b"snd_pcm_writei").ok()?,
                recover: *library.get(b"snd_pcm_recover").ok()?,
                drain: *library.get(b"snd_pcm_drain").ok()?,
                close: *library.get(b"snd_pcm_close").ok()?,
            })
        }
    }

    /// Plays `first` and any sounds that overlap it, and then lets go of the device.
    pub fn play(&self, first: &'static Sound, sounds: &Sounds) {
        let (mut mixer, mut pcm) = (Mixer::new(SAMPLE_RATE), ptr::null_mut());
        mixer.start(first.samples());
        // SAFETY: the device is used only between a successful opening and its closing, and each
        // write is given a live buffer with its length.
        unsafe {
            // A card that another program has must not hold this sound back until it is stale.
            if (self.open)(&mut pcm, c"default".as_ptr(), PLAYBACK, NONBLOCKING) < 0 {
                return;
            }
            let mut works = (self.nonblock)(pcm, 0) == 0
                && (self.set_params)(pcm, S16, INTERLEAVED, 1, SAMPLE_RATE, 1, LATENCY_US) == 0;
            while works {
                sounds.try_iter().for_each(|sound| mixer.start(sound.samples()));
                let period: Vec<i16> = iter::from_fn(|| mixer.next_sample()).take(PERIOD).collect();
                let written = (self.write)(pcm, period.as_ptr(), period.len() as c_ulong);
                works = !period.is_empty()
                    && (written >= 0 || (self.recover)(pcm, written as c_int, 1) == 0);
            }
            (self.drain)(pcm);
            (self.close)(pcm);
        }
    }
}
