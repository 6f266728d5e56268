//! The ways in to the shortcuts, from the cheapest test to the dearest.
//!
//! Most of a game's calls need nothing new: the style is the last draw's, and the image has the
//! copy that it needs. Each way is a function of its own, so that those calls run little code.

use super::simd::narrowed;
use super::sprite::{self, Sprite};
use super::{SimdLevel, blit, fill, tiles, upright};
use crate::raster::state::alpha_byte;
use crate::raster::{Call, Color, Image, PackedCall, State, Surface, pipeline};

/// Draws a call by a shortcut that needs no `place`, or else hands it to the general path.
#[inline(always)]
pub(in crate::raster) fn draw(surface: &mut Surface, state: &State, call: Call) {
    match call {
        Call::Image { image, source, destination } if blit::is_quickest(image, source) => {
            Blit::enter(surface, state, image, source, destination);
        }
        Call::Image { image, source, destination } => {
            KnownSprite::enter(surface, state, image, source, destination);
        }
        Call::Fill { rect: [x, y, w, h], color } => fill_rect(surface, state, x, y, w, h, color),
        _ => pipeline::draw(surface, state, call),
    }
}

/// Draws the calls of a list's batch, until one needs something new. Returns how many it drew.
pub(in crate::raster) fn try_batch(
    surface: &mut Surface,
    state: &State,
    image: &Image,
    calls: &[PackedCall],
) -> usize {
    let (Some(level), mut rest) = (surface.level, calls) else { return 0 };
    surface.note_style(state, level);
    let (variant, mut next) = (surface.summary.variant, None);
    let find = |call: &PackedCall| Sprite::find(image, call.source, call.destination, variant);
    while let Some(call) = rest.first().filter(|call| call.batch == calls[0].batch) {
        if tiles::may_be_a_row(rest)
            && let Some(count) = tiles::draw(surface, level, image, rest)
        {
            (rest, next) = (&rest[count..], None);
            continue;
        }
        let sprite = next.or_else(|| find(call));
        // Finding a copy is a chain of loads. The next call's can go on while this one is drawn.
        next = sprite.and(rest.get(1)).and_then(find);
        let (&PackedCall { source, destination, .. }, alpha) = (call, alpha_byte(call.alpha));
        if draw_known(surface, level, image, sprite, source, destination, alpha).is_none() {
            break;
        }
        rest = &rest[1..];
    }
    calls.len() - rest.len()
}

/// Draws from the image's copy of the `sprite`, or else in place if that is quickest.
#[inline(always)]
fn draw_known(
    surface: &mut Surface,
    level: SimdLevel,
    image: &Image,
    sprite: Option<&Sprite>,
    source: [f32; 4],
    destination: [f32; 4],
    alpha: u8,
) -> Option<()> {
    match sprite {
        Some(sprite) => sprite.draw(surface, level, destination, alpha),
        None if blit::is_quickest(image, source) => {
            blit::draw(surface, level, image, source, destination, alpha)
        }
        None => None,
    }
}

/// A way to draw an image. It ends by entering the next, if it does not suit.
trait Way {
    fn draw(
        surface: &mut Surface,
        state: &State,
        image: &Image,
        source: [f64; 4],
        destination: [f64; 4],
    );

    #[inline(always)]
    fn enter(
        surface: &mut Surface,
        state: &State,
        image: &Image,
        [sx, sy, sw, sh]: [f64; 4],
        [dx, dy, dw, dh]: [f64; 4],
    ) {
        Self::draw_apart(surface, state, image, sx, sy, sw, sh, dx, dy, dw, dh);
    }

    /// The numbers come one by one, so that they stay in registers.
    #[inline(never)]
    #[allow(clippy::too_many_arguments, reason = "these are the nine arguments of drawImage")]
    #[rustfmt::skip]
    fn draw_apart(
        surface: &mut Surface, state: &State, image: &Image,
        sx: f64, sy: f64, sw: f64, sh: f64,
        dx: f64, dy: f64, dw: f64, dh: f64,
    ) {
        Self::draw(surface, state, image, [sx, sy, sw, sh], [dx, dy, dw, dh]);
    }
}

struct Blit;

impl Way for Blit {
    #[inline(always)]
    fn draw(surface: &mut Surface, state: &State, image: &Image, from: [f64; 4], to: [f64; 4]) {
        match surface.level.filter(|_| !surface.is_restyled) {
            Some(level)
                if blit::draw(surface, level, image, narrowed(from), narrowed(to), state.alpha)
                    .is_some() => {}
            _ => KnownSprite::enter(surface, state, image, from, to),
        }
    }
}

struct KnownSprite;

impl Way for KnownSprite {
    #[inline(always)]
    fn draw(surface: &mut Surface, state: &State, image: &Image, from: [f64; 4], to: [f64; 4]) {
        match surface.level.filter(|_| !surface.is_restyled) {
            Some(level)
                if sprite::draw(
                    surface,
                    level,
                    image,
                    narrowed(from),
                    narrowed(to),
                    state.alpha,
                )
                .is_some() => {}
            _ => AnyImage::enter(surface, state, image, from, to),
        }
    }
}

struct AnyImage;

impl Way for AnyImage {
    #[inline(always)]
    fn draw(surface: &mut Surface, state: &State, image: &Image, from: [f64; 4], to: [f64; 4]) {
        if let Some(level) = surface.level {
            let (source, destination, alpha) = (narrowed(from), narrowed(to), state.alpha);
            if surface.note_style(state, level) {
                let sprite = Sprite::find(image, source, destination, surface.summary.variant);
                if draw_known(surface, level, image, sprite, source, destination, alpha).is_some() {
                    return;
                }
            }
            let drawn = match Sprite::make(&surface.summary, level, image, source, destination) {
                Some(()) => sprite::draw(surface, level, image, source, destination, alpha),
                None => blit::draw(surface, level, image, source, destination, alpha),
            };
            if drawn.is_some() {
                return;
            }
            surface.last_shortcut = upright::draw(surface, level, state, image, from, to);
            if surface.last_shortcut.is_some() {
                return;
            }
        }
        pipeline::draw(surface, state, Call::Image { image, source: from, destination: to });
    }
}

#[inline(never)]
fn fill_rect(surface: &mut Surface, state: &State, x: f64, y: f64, w: f64, h: f64, color: Color) {
    let rect = [x, y, w, h];
    surface.last_shortcut =
        surface.level.and_then(|level| fill::draw_whole(surface, level, state, rect, color));
    if surface.last_shortcut.is_none() {
        pipeline::draw(surface, state, Call::Fill { rect, color });
    }
}
