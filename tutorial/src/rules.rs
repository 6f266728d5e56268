//! Your game's rules.

use crate::types::Rect;

/// Turns frames of any length into ticks of 16 ms.
#[derive(Default)]
pub struct Clock {
    pub saved_ms: u32,
}

impl Clock {
    /// How many ticks to run, after a frame that took this long.
    pub fn ticks(&mut self, frame_ms: u32) -> u32 {
        0 // Chapter 11.
    }
}

/// Which of `count` frames shows at a tick, if each lasts `period` ticks.
pub fn frame_at(tick: u32, period: u32, count: usize) -> usize {
    0 // Chapter 12.
}

/// Likewise, but forwards and then backwards.
pub fn bounce_at(tick: u32, period: u32, count: usize) -> usize {
    0 // The exercise of chapter 12.
}

/// Whether two boxes share any area.
pub fn overlaps(a: Rect, b: Rect) -> bool {
    false // Chapter 13.
}

/// The index of each cell that can be reached from `start`, nearest first.
pub fn flood(walls: &[bool], width: usize, start: usize) -> Vec<usize> {
    Vec::new() // Chapter 14.
}
