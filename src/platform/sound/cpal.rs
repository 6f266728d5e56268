//! Sound through cpal, on systems other than Linux.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Sounds;
use super::mixer::Mixer;
use crate::game::{SAMPLE_RATE, Sound};

/// An open stream costs time even when it is silent, so it closes this long after the last sound.
const LINGER: Duration = Duration::from_millis(700);

/// Plays `first` on the default device, and those that follow it closely. If that device fails or
/// is no longer the default, returns the sound that found it so.
pub(super) fn play(first: &'static Sound, sounds: &Sounds) -> Option<&'static Sound> {
    let default_device = || cpal::default_host().default_output_device();
    let device = default_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let (channels, mut mixer) = (usize::from(config.channels), Mixer::new(config.sample_rate));
    let ((starts, started), has_failed) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let mix = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        started.try_iter().for_each(|samples| mixer.start(samples));
        out.chunks_mut(channels)
            .for_each(|frame| frame.fill(f32::from(mixer.next_sample().unwrap_or(0)) / 32768.0));
    };
    let flag = has_failed.clone();
    let stream =
        device.build_output_stream(config, mix, move |_| flag.store(true, Relaxed), None).ok()?;
    stream.play().ok()?;
    let (mut sound, mut quiet_at) = (first, Instant::now());
    loop {
        let samples = sound.samples();
        let length = Duration::from_secs_f64(samples.len() as f64 / f64::from(SAMPLE_RATE));
        starts.send(samples).ok()?;
        // An earlier sound may outlast this one.
        quiet_at = quiet_at.max(Instant::now() + length);
        sound = sounds.recv_timeout(quiet_at.duration_since(Instant::now()) + LINGER).ok()?;
        if has_failed.load(Relaxed)
            || default_device().and_then(|it| it.id().ok()) != device.id().ok()
        {
            return Some(sound);
        }
    }
}
