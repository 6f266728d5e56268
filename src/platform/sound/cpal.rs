//! Sound through cpal, on systems other than Linux. One stream mixes whatever is playing.

use std::sync::mpsc::{self, Sender};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::game::{SAMPLE_RATE, Sound};

pub(super) struct Output {
    _stream: cpal::Stream,
    starts: Sender<Vec<i16>>,
}

impl Output {
    pub fn open() -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
        let (channels, step) =
            (usize::from(config.channels), f64::from(SAMPLE_RATE) / f64::from(config.sample_rate));
        let (starts, started) = mpsc::channel::<Vec<i16>>();
        // Each sound that is playing, and how many of its samples have gone.
        let mut voices: Vec<(Vec<i16>, f64)> = Vec::new();
        let mix = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
            voices.extend(started.try_iter().map(|samples| (samples, 0.0)));
            out.fill(0.0);
            for (samples, at) in &mut voices {
                for frame in out.chunks_mut(channels) {
                    let level =
                        samples.get(*at as usize).map_or(0.0, |&it| f32::from(it) / 32768.0);
                    frame.iter_mut().for_each(|sample| *sample += level);
                    *at += step;
                }
            }
            voices.retain(|(samples, at)| (*at as usize) < samples.len());
        };
        let stream = device.build_output_stream(config, mix, |_| {}, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, starts })
    }

    /// Plays a sound, and gives the output back if it still works.
    pub fn play(self, sound: &'static Sound) -> Option<Self> {
        self.starts.send(sound.samples()).ok().map(|()| self)
    }
}
