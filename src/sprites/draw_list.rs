//! A frame as plain data: the calls that draw it, from back to front.

use std::num::NonZeroUsize;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use crate::raster::{
    Call, Color, Context, Image, Interval, PackedCall, Rect, State, Style, Target,
};

/// A [`Context`] that records its calls. It has all those of a [`Canvas`](crate::raster::Canvas).
///
/// Being data, a list can be compared with the last one to repaint only what changed, drawn at
/// any scale, stepped through in the inspector, and saved as a scene. Keep one and
/// [`clear`](Self::clear) it for each frame: then it allocates nothing.
pub type DrawList = Context<Recording>;

/// The calls in a [`DrawList`].
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub(super) calls: Vec<PackedCall>,
    pub(super) batches: Vec<Batch>,
    pub(super) styles: Vec<Style>,
    pub(super) images: Vec<Image>,
    /// Whether the last of `styles` is still the context's.
    style_holds: bool,
    /// The identity of the image that the last batch draws, while its style holds.
    current_image: Option<NonZeroUsize>,
}

/// One call of a [`DrawList`], with the state that it was made in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recorded<'a> {
    /// The call.
    pub call: Call<'a>,
    /// The transform, clip and so on.
    pub style: &'a Style,
    /// The global alpha.
    pub alpha: f64,
}

impl Recorded<'_> {
    /// The box around the pixels that it could change.
    pub fn bounds(&self) -> Rect {
        self.style.reach(self.rect())
    }

    /// The rectangle that it draws on, before the transform.
    pub(super) fn rect(&self) -> [f64; 4] {
        match self.call {
            Call::Image { destination, .. } | Call::SelfImage { destination, .. } => destination,
            Call::Fill { rect, .. } | Call::Clear { rect } => rect,
            Call::Stroke { rect: [x, y, w, h], width, .. } => {
                [x - width, y - width, w + 2.0 * width, h + 2.0 * width]
            }
        }
    }
}

/// What some calls in a row have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Batch {
    pub paint: Paint,
    pub style: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    Image(u32),
    SelfImage,
    Fill(Color),
    /// The line's width takes the place of the source.
    Stroke(Color),
    Clear,
}

impl Target for Recording {
    #[inline(always)]
    fn submit(&mut self, state: &State, call: Call) {
        let (source, destination) = match call {
            Call::Image { source, destination, .. } | Call::SelfImage { source, destination } => {
                (source, destination)
            }
            Call::Fill { rect, .. } | Call::Clear { rect } => ([0.0; 4], rect),
            Call::Stroke { rect, width, .. } => ([width; 4], rect),
        };
        let Some([source, destination]) = narrowed(source, destination) else { return };
        match call {
            Call::Image { image, .. } if self.current_image == Some(image.identity()) => {}
            Call::Image { image, .. } => self.join_image(image, &state.style),
            Call::SelfImage { .. } => self.join(Paint::SelfImage, &state.style),
            Call::Fill { color, .. } => self.join(Paint::Fill(color), &state.style),
            Call::Stroke { color, .. } => self.join(Paint::Stroke(color), &state.style),
            Call::Clear { .. } => self.join(Paint::Clear, &state.style),
        }
        let (alpha, batch) = (state.global_alpha as f32, self.batches.len() as u32 - 1);
        self.calls.push(PackedCall { source, destination, alpha, batch });
    }

    #[inline(always)]
    fn restyle(&mut self) {
        (self.style_holds, self.current_image) = (false, None);
    }
}

/// Two rectangles as a canvas would take them, or `None` if that would drop the call.
#[inline(always)]
fn narrowed(a: [f64; 4], b: [f64; 4]) -> Option<[[f32; 4]; 2]> {
    let [p, q] = [a, b].map(|[x, y, w, h]| [x as f32, y as f32, w as f32, h as f32]);
    // Nearly always all are finite and no size is negative, which one vector tells at once.
    let are_usual = dispatch!(Level::baseline(), simd => {
        let least = f32x4::simd_from(simd, [f32::MIN, f32::MIN, 0.0, 0.0]);
        let is_usual = |rect: f32x4<_>| rect.simd_ge(least) & rect.simd_le(f32::MAX);
        (is_usual(p.simd_into(simd)) & is_usual(q.simd_into(simd))).all_true()
    });
    if are_usual {
        return Some([p, q]);
    }
    let normalized = |rect| Interval::pair(rect).map(|[x, y]| [x.start, y.start, x.len, y.len]);
    Some([normalized(a)?, normalized(b)?])
}

impl Recording {
    /// Sees that the last batch has this paint and style.
    #[inline]
    fn join(&mut self, paint: Paint, style: &Style) {
        if !self.style_holds && self.styles.last() != Some(style) {
            self.styles.push(*style);
        }
        let batch = Batch { paint, style: self.styles.len() as u32 - 1 };
        if self.batches.last() != Some(&batch) {
            self.batches.push(batch);
        }
        (self.style_holds, self.current_image) = (true, None);
    }

    #[inline(never)]
    fn join_image(&mut self, image: &Image, style: &Style) {
        let index = self.index_of(image);
        self.join(Paint::Image(index), style);
        self.current_image = Some(image.identity());
    }

    /// Only the latest few images are searched, so a list of many still builds in linear time.
    /// One that comes back later is just listed again.
    #[inline(always)]
    fn index_of(&mut self, image: &Image) -> u32 {
        let recent =
            self.images.iter().rev().take(8).position(|known| known.shares_pixels_with(image));
        if recent.is_none() {
            self.images.push(image.clone());
        }
        (self.images.len() - 1 - recent.unwrap_or(0)) as u32
    }

    #[inline(always)]
    pub(super) fn batch_of(&self, call: &PackedCall) -> Batch {
        self.batches[call.batch as usize]
    }

    #[inline(always)]
    pub(super) fn unpack(&self, packed: &PackedCall) -> Recorded<'_> {
        let Batch { paint, style } = self.batch_of(packed);
        let widen = |[x, y, w, h]: [f32; 4]| [x.into(), y.into(), w.into(), h.into()];
        let (source, destination) = (widen(packed.source), widen(packed.destination));
        let call = match paint {
            Paint::Image(index) => {
                Call::Image { image: &self.images[index as usize], source, destination }
            }
            Paint::SelfImage => Call::SelfImage { source, destination },
            Paint::Fill(color) => Call::Fill { rect: destination, color },
            Paint::Stroke(color) => Call::Stroke { rect: destination, color, width: source[0] },
            Paint::Clear => Call::Clear { rect: destination },
        };
        Recorded { call, style: &self.styles[style as usize], alpha: packed.alpha.into() }
    }

    pub(super) fn draws_on_itself(&self) -> bool {
        self.batches.iter().any(|batch| batch.paint == Paint::SelfImage)
    }

    /// Whether one of its calls is the same as one of `other`'s. Images count as the same
    /// only if they are clones.
    #[inline]
    pub(super) fn is_same_call(&self, a: &PackedCall, other: &Self, b: &PackedCall) -> bool {
        if (a.destination, a.source, a.alpha) != (b.destination, b.source, b.alpha) {
            return false;
        }
        let (a, b) = (self.batch_of(a), other.batch_of(b));
        let same_paint = match (a.paint, b.paint) {
            (Paint::Image(a), Paint::Image(b)) => {
                self.images[a as usize].shares_pixels_with(&other.images[b as usize])
            }
            (a, b) => a == b,
        };
        same_paint && self.styles[a.style as usize] == other.styles[b.style as usize]
    }
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for DrawList {
    /// Whether they hold the same calls, and so draw the same picture.
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.target, &other.target);
        self.len() == other.len()
            && a.calls.iter().zip(&b.calls).all(|(x, y)| a.is_same_call(x, b, y))
    }
}

impl DrawList {
    /// An empty list. Its state begins as a canvas's does but, as suits pixel art, unsmoothed.
    pub fn new() -> Self {
        Self::on(Recording::default(), State::new(Rect::UNBOUNDED, false))
    }

    /// Makes the list as new, but keeps its memory.
    pub fn clear(&mut self) {
        let Recording { calls, batches, styles, images, .. } = &mut self.target;
        calls.clear();
        batches.clear();
        styles.clear();
        images.clear();
        self.saved.clear();
        self.target.restyle();
        self.state = State::new(Rect::UNBOUNDED, false);
    }

    /// The number of calls.
    pub fn len(&self) -> usize {
        self.target.calls.len()
    }

    /// Whether there are no calls.
    pub fn is_empty(&self) -> bool {
        self.target.calls.is_empty()
    }

    /// Keeps only the first `len` calls.
    pub fn truncate(&mut self, len: usize) {
        self.target.calls.truncate(len);
    }

    /// The calls, from back to front.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Recorded<'_>> + ExactSizeIterator {
        self.target.calls.iter().map(|call| self.target.unpack(call))
    }
}
