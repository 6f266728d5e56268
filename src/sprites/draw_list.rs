//! A frame as plain data: the calls that draw it, from back to front.

use crate::raster::{Call, Color, Context, Image, Interval, Rect, State, Style, Target};

/// A [`Context`] that records its calls. It has all those of a [`Canvas`](crate::raster::Canvas).
///
/// Being data, a list can be compared with the last one to repaint only what changed, drawn at
/// any scale, stepped through in the inspector, and saved as a scene. Keep one and
/// [`clear`](Self::clear) it for each frame: then it allocates nothing.
pub type DrawList = Context<Recording>;

/// The calls in a [`DrawList`].
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub(super) entries: Vec<Entry>,
    pub(super) styles: Vec<Style>,
    pub(super) images: Vec<Image>,
    /// Whether the last of `styles` is still the context's.
    style_holds: bool,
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

/// A call, packed small: long lists must share the cache with the pixels. A canvas narrows its
/// arguments to `f32` too, so nothing is lost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub paint: Paint,
    pub source: [f32; 4],
    pub destination: [f32; 4],
    pub alpha: f32,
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

/// A list has no edges until it is drawn. These are far off, yet leave `f32` exact.
pub(super) const UNCLIPPED: Rect = Rect::new(-(1 << 23), -(1 << 23), 1 << 24, 1 << 24);

impl Target for Recording {
    #[inline(always)]
    fn submit(&mut self, state: &State, call: Call) {
        let (paint, source, destination) = match call {
            Call::Image { image, source, destination } => {
                (Paint::Image(self.index_of(image)), source, destination)
            }
            Call::SelfImage { source, destination } => (Paint::SelfImage, source, destination),
            Call::Fill { rect, color } => (Paint::Fill(color), [0.0; 4], rect),
            Call::Stroke { rect, color, width } => (Paint::Stroke(color), [width; 4], rect),
            Call::Clear { rect } => (Paint::Clear, [0.0; 4], rect),
        };
        let (Some(source), Some(destination)) = (narrowed(source), narrowed(destination)) else {
            return;
        };
        if !self.style_holds {
            self.note(&state.style);
        }
        let (alpha, style) = (state.global_alpha as f32, self.styles.len() as u32 - 1);
        self.entries.push(Entry { paint, source, destination, alpha, style });
    }

    #[inline(always)]
    fn restyle(&mut self) {
        self.style_holds = false;
    }
}

/// A rectangle as a canvas would take it, or `None` if that would drop the call.
#[inline(always)]
fn narrowed(rect @ [x, y, w, h]: [f64; 4]) -> Option<[f32; 4]> {
    if w >= 0.0 && h >= 0.0 && x.abs() + y.abs() + w + h < 1e30 {
        return Some([x as f32, y as f32, w as f32, h as f32]);
    }
    Interval::pair(rect).map(|[x, y]| [x.start, y.start, x.len, y.len])
}

impl Recording {
    fn note(&mut self, style: &Style) {
        if self.styles.last() != Some(style) {
            self.styles.push(*style);
        }
        self.style_holds = true;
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
    pub(super) fn unpack(&self, entry: &Entry) -> Recorded<'_> {
        let widen = |[x, y, w, h]: [f32; 4]| [x.into(), y.into(), w.into(), h.into()];
        let (source, destination) = (widen(entry.source), widen(entry.destination));
        let call = match entry.paint {
            Paint::Image(index) => {
                Call::Image { image: &self.images[index as usize], source, destination }
            }
            Paint::SelfImage => Call::SelfImage { source, destination },
            Paint::Fill(color) => Call::Fill { rect: destination, color },
            Paint::Stroke(color) => Call::Stroke { rect: destination, color, width: source[0] },
            Paint::Clear => Call::Clear { rect: destination },
        };
        Recorded { call, style: &self.styles[entry.style as usize], alpha: entry.alpha.into() }
    }

    /// Whether one of its entries is the same call as one of `other`'s. Images count as the same
    /// only if they are clones.
    #[inline]
    pub(super) fn is_same_call(&self, a: &Entry, other: &Self, b: &Entry) -> bool {
        let same_paint = || match (a.paint, b.paint) {
            (Paint::Image(a), Paint::Image(b)) => {
                self.images[a as usize].shares_pixels_with(&other.images[b as usize])
            }
            (a, b) => a == b,
        };
        (a.destination, a.source, a.alpha) == (b.destination, b.source, b.alpha)
            && same_paint()
            && self.styles[a.style as usize] == other.styles[b.style as usize]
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
            && a.entries.iter().zip(&b.entries).all(|(x, y)| a.is_same_call(x, b, y))
    }
}

impl DrawList {
    /// An empty list. Its state begins as a canvas's does but, as suits pixel art, unsmoothed.
    pub fn new() -> Self {
        Self::on(Recording::default(), State::new(UNCLIPPED, false))
    }

    /// Makes the list as new, but keeps its memory.
    pub fn clear(&mut self) {
        let Recording { entries, styles, images, style_holds } = &mut self.target;
        entries.clear();
        styles.clear();
        images.clear();
        self.saved.clear();
        (*style_holds, self.state) = (false, State::new(UNCLIPPED, false));
    }

    /// The number of calls.
    pub fn len(&self) -> usize {
        self.target.entries.len()
    }

    /// Whether there are no calls.
    pub fn is_empty(&self) -> bool {
        self.target.entries.is_empty()
    }

    /// Keeps only the first `len` calls.
    pub fn truncate(&mut self, len: usize) {
        self.target.entries.truncate(len);
    }

    /// The calls, from back to front.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Recorded<'_>> + ExactSizeIterator {
        self.target.entries.iter().map(|entry| self.target.unpack(entry))
    }
}
