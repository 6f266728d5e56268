//! Hashes that are the same on every machine, so that a code printed in CI works at home.

use std::path::Path;

use super::frame::Frame;

/// Of all that a reference would hold: sizes, times and pixels.
pub(super) fn of_frames(frames: &[Frame]) -> u64 {
    of_words(frames.iter().flat_map(|frame| {
        let pixels = (0..frame.pixels.len()).map(|index| u32::from_be_bytes(frame.rgba(index)));
        [frame.size.w as u32, frame.ms.map_or(u32::MAX, |ms| ms as u32)].into_iter().chain(pixels)
    }))
}

pub(super) fn of_path(path: &Path) -> u64 {
    of_words(path.to_string_lossy().chars().map(u32::from))
}

fn of_words(words: impl Iterator<Item = u32>) -> u64 {
    // A product carries a change only upwards, so the rotation brings the high bits back down.
    words.fold(0xcbf2_9ce4_8422_2325, |hash, word| {
        (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}
