//! Sprite animation: a table of frames, and a counter that walks it.

/// Frames that are shown in turn, each for its own time, round and round.
#[derive(Clone, Debug)]
pub struct Animation<T> {
    /// Each frame, and the millisecond at which it gives way to the next.
    frames: Vec<(T, u64)>,
}

impl<T> Animation<T> {
    /// An animation of these frames, each with its duration in milliseconds. `None` if there are
    /// none, or none takes any time.
    pub fn new(frames: impl IntoIterator<Item = (T, u32)>) -> Option<Self> {
        let mut end = 0;
        let ending = |(frame, duration)| {
            end += u64::from(duration);
            (frame, end)
        };
        let frames = frames.into_iter().map(ending).collect();
        (end > 0).then_some(Self { frames })
    }

    /// How long it takes to go round once, in milliseconds.
    pub fn duration_ms(&self) -> u64 {
        self.frames.last().map_or(1, |&(_, end)| end)
    }

    /// Its frames, in order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &T> {
        self.frames.iter().map(|(frame, _)| frame)
    }

    /// The frame that shows this many milliseconds after the animation began.
    pub fn frame_at_ms(&self, ms: u64) -> &T {
        let ms = ms % self.duration_ms();
        &self.frames[self.frames.partition_point(|&(_, end)| end <= ms)].0
    }

    /// Likewise after this many ticks of a sixtieth of a second.
    pub fn frame_after(&self, ticks: u32) -> &T {
        self.frame_at_ms(u64::from(ticks) * 1000 / 60)
    }
}
