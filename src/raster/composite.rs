//! Stage 5, composite: how a source pixel and the pixel below it become one.

use super::CompositeMode::{self, *};
use super::chromium::{Formula, coverage_blend, div255, div255_up, fade};
use super::pixel::{channels, each_channel};

/// How a call's colours go onto the canvas.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    pub mode: CompositeMode,
    /// The global alpha, out of 255.
    pub alpha: u8,
    pub formula: Formula,
}

/// `coverage` is how much of the pixel the shape covers, out of 255.
#[inline(always)]
pub(super) fn composite(source: u32, below: u32, coverage: u8, blend: Blend) -> u32 {
    let (mode, covered) = (blend.mode, i32::from(coverage));
    if mode.is_layered() {
        return combine(mode, over(source, 0, coverage, blend), below);
    }
    let below = if mode == Copy { 0 } else { below };
    match mode {
        _ if mode == SourceOver || blend.formula == Formula::Fill => {
            over(source, below, coverage, blend)
        }
        // In these modes, covering less of a pixel is the same as being more transparent.
        DestinationOver | DestinationOut | SourceAtop | Xor | Lighter => {
            combine(mode, each_channel(source, 0, |s, _| div255_up(s * covered)), below)
        }
        _ => each_channel(combine(mode, source, below), below, |new, old| {
            div255_up(new * covered + old * (255 - covered))
        }),
    }
}

/// Source-over: the source, plus as much of what is below as its alpha lets through.
#[inline(always)]
fn over(source: u32, below: u32, coverage: u8, Blend { alpha, formula, .. }: Blend) -> u32 {
    match (formula, coverage, alpha) {
        (Formula::General, ..) => combine(
            SourceOver,
            each_channel(source, 0, |s, _| div255_up(s * i32::from(coverage))),
            below,
        ),
        (Formula::Sprite, ..=254, _) => coverage_blend(source, below, coverage),
        (Formula::PlainCopy, _, ..=254) => coverage_blend(source, below, alpha),
        _ => {
            let source = fade(source, coverage);
            let showing = 256 - channels(source)[0];
            each_channel(source, below, |s, d| s + ((d * showing) >> 8))
        }
    }
}

/// The formula of each mode. `s` and `d` are one channel of the source and the destination, `sa`
/// and `da` their alphas, and `si` and `di` what those alphas leave uncovered.
#[inline(always)]
pub(super) fn combine(mode: CompositeMode, source: u32, below: u32) -> u32 {
    let (sa, da) = (channels(source)[0], channels(below)[0]);
    let (si, di) = (255 - sa, 255 - da);
    let pixel = each_channel(
        source,
        below,
        #[inline(always)]
        |s, d| match mode {
            SourceOver => s + div255(d * si),
            SourceIn => div255(s * da),
            SourceOut => div255(s * di),
            SourceAtop => div255_up(s * da + d * si),
            DestinationOver => d + div255(s * di),
            DestinationIn => div255(d * sa),
            DestinationOut => div255(d * si),
            DestinationAtop => div255_up(d * sa + s * di),
            Xor => div255_up(s * di + d * si),
            Lighter => s + d,
            Copy => s,
            Clear => 0,
            Multiply => div255_up(s * di + d * si + s * d),
            Screen => s + d - div255(s * d),
            Overlay if 2 * d <= da => div255_up(s * di + d * si + 2 * s * d),
            Overlay => div255_up(s * di + d * si + sa * da - 2 * (sa - s) * (da - d)),
            Darken => s + d - div255_up((s * da).max(d * sa)),
            Lighten => s + d - div255_up((s * da).min(d * sa)),
            Difference => s + d - 2 * div255_up((s * da).min(d * sa)),
        },
    );
    match mode {
        // These mix only the colours. Their alpha is that of source-over.
        Overlay | Darken | Lighten | Difference => {
            pixel & 0x00ff_ffff | ((sa + div255_up(da * si)) as u32) << 24
        }
        _ => pixel,
    }
}
