//! The ways in to the shortcuts, from the cheapest test to the dearest.
//!
//! Most of a game's calls need nothing new: the style is the last draw's, and the image has the
//! copy that it needs. Each way is a function of its own, so that those calls run little code.

use super::simd::narrowed;
use super::sprite::{self, Sprite};
use super::{SimdLevel, blit, fill, tiles, upright};
use crate::raster::state::alpha_byte;
use crate::raster::{Call, Color, Image, Opacity, PackedCall, State, Surface, pipeline};

/// Draws a call by a shortcut that needs no `place`, or else hands it to the general path.
#[inline(always)]
pub(in crate::raster) fn draw(surface: &mut Surface, state: &State, call: Call) {
    match call {
        Call::Image { image, source, destination } if is_drawn_in_place(image) => {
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
    while let Some(call) = rest.first().filter(|call| call.batch == calls[0].batch) {
        let row = tiles::may_be_a_row(rest).then(|| tiles::draw(surface, level, image, rest));
        let (&PackedCall { source, destination, .. }, alpha) = (call, alpha_byte(call.alpha));
        rest = match row.flatten() {
            Some(count) => &rest[count..],
            None if try_known(surface, level, image, source, destination, alpha) => &rest[1..],
            None => break,
        };
    }
    calls.len() - rest.len()
}

/// A copy of part of an opaque image could be neither smaller nor simpler.
#[inline(always)]
fn is_drawn_in_place(image: &Image) -> bool {
    image.opacity() == Opacity::Opaque
}

#[inline(always)]
fn try_known(
    surface: &mut Surface,
    level: SimdLevel,
    image: &Image,
    source: [f32; 4],
    destination: [f32; 4],
    alpha: u8,
) -> bool {
    is_drawn_in_place(image)
        && blit::draw(surface, level, image, source, destination, alpha).is_some()
        || sprite::draw(surface, level, image, source, destination, alpha).is_some()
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
            if surface.note_style(state, level)
                && try_known(surface, level, image, source, destination, alpha)
            {
                return;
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
