//! Sprite animation: a table of frames, and a counter that walks it.

/// Frames that are shown in turn, each for `period` ticks, round and round.
#[derive(Clone, Copy, Debug)]
pub struct Animation<T: 'static> {
    /// The frames: anything that tells the view what to draw. There is at least one.
    pub frames: &'static [T],
    /// How many ticks each frame stays. At least 1.
    pub period: u32,
}

impl<T: Copy> Animation<T> {
    /// The frame that shows `ticks` after the animation began.
    pub fn frame_after(&self, ticks: u32) -> T {
        self.frames[(ticks / self.period) as usize % self.frames.len()]
    }
}

/// The place reached by something that changes from one animation to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Animator {
    frame: usize,
    ticks: u32,
}

impl Animator {
    /// The frame to show.
    pub fn frame<T: Copy>(&self, animation: &Animation<T>) -> T {
        animation.frames[self.frame % animation.frames.len()]
    }

    /// Lets one tick pass.
    pub fn tick<T>(&mut self, animation: &Animation<T>) {
        self.settle(animation);
        self.ticks += 1;
    }

    /// Leaves `old` for the first frame of another animation. The beat carries over, so that
    /// legs keep their rhythm.
    pub fn leave<T>(&mut self, old: &Animation<T>) {
        self.settle(old);
        self.frame = 0;
    }

    fn settle<T>(&mut self, animation: &Animation<T>) {
        if self.ticks >= animation.period {
            *self = Self { frame: (self.frame + 1) % animation.frames.len(), ticks: 0 };
        }
    }
}
