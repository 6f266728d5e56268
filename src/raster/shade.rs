//! Stage 4, shade: fades a sample by the global alpha.

use super::chromium::{Formula, div255_up, fade};
use super::composite::Blend;
use super::pixel::{channels, from_channels};

/// A premultiplied pixel fades by having all four channels multiplied by `alpha / 255`.
#[inline(always)]
pub(super) fn shade(sample: u32, Blend { alpha, formula, .. }: Blend) -> u32 {
    match formula {
        Formula::General => {
            from_channels(channels(sample).map(|it| div255_up(it * i32::from(alpha))))
        }
        Formula::Sprite | Formula::Fill => fade(sample, alpha),
        // It is faded as it is composited, which rounds once and not twice.
        Formula::PlainCopy => sample,
    }
}
