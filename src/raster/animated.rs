//! Writing animated PNG files that store only what changes from frame to frame.

use std::io::{self, Write};

use super::png::{append_rgba, rgba_encoder};
use super::{Image, Rect, Size};

/// An animated PNG being written. It loops for ever.
pub struct AnimatedPng<W: Write> {
    writer: png::Writer<W>,
    shown: Image,
    started: bool,
    bytes: Vec<u8>,
}

impl<W: Write> std::fmt::Debug for AnimatedPng<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "AnimatedPng({:?})", self.shown.size())
    }
}

impl<W: Write> AnimatedPng<W> {
    /// Begins a file of exactly `frame_count` opaque frames of this `size`.
    pub fn new(out: W, size: Size, frame_count: u32) -> io::Result<Self> {
        let shown = Image::new(size.w as usize, size.h as usize).map_err(io::Error::other)?;
        let mut encoder = rgba_encoder(out, shown.width(), shown.height());
        encoder.set_animated(frame_count, 0)?;
        encoder.set_blend_op(png::BlendOp::Over)?;
        encoder.set_filter(png::Filter::NoFilter);
        encoder.validate_sequence(true);
        Ok(Self { writer: encoder.write_header()?, shown, started: false, bytes: Vec::new() })
    }

    /// Adds a frame that stays up for `numerator / denominator` seconds.
    ///
    /// Only the box around its changes is stored. Unchanged pixels in that box are left
    /// transparent, which compresses to almost nothing.
    pub fn add_frame(&mut self, frame: &Image, numerator: u16, denominator: u16) -> io::Result<()> {
        if frame.bounds() != self.shown.bounds() {
            return Err(io::Error::other("the frames of an animation must all be the same size"));
        }
        // The format has no empty frame, and its first is always whole.
        let changed = match std::mem::replace(&mut self.started, true) {
            true => changed_area(&self.shown, frame).unwrap_or(Rect::new(0, 0, 1, 1)),
            false => frame.bounds(),
        };
        self.bytes.clear();
        for y in changed.y as usize..changed.bottom() as usize {
            let start = y * frame.width() + changed.x as usize;
            let span = start..start + changed.w as usize;
            let (old, new) = (&mut self.shown.pixels_mut()[span.clone()], &frame.pixels()[span]);
            for (old, &new) in old.iter_mut().zip(new) {
                *old = if *old == new { 0 } else { new };
            }
            append_rgba(old, &mut self.bytes);
            old.copy_from_slice(new);
        }
        // Each setter checks against the other's old value, so the position goes to 0 first.
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(changed.w as u32, changed.h as u32)?;
        self.writer.set_frame_position(changed.x as u32, changed.y as u32)?;
        self.writer.set_frame_delay(numerator, denominator)?;
        Ok(self.writer.write_image_data(&self.bytes)?)
    }

    /// Ends the file. It is an error if it has fewer frames than were promised.
    pub fn finish(self) -> io::Result<()> {
        Ok(self.writer.finish()?)
    }
}

fn changed_area(old: &Image, new: &Image) -> Option<Rect> {
    let changed_span = |y| {
        let pairs = || old.row(y).iter().zip(new.row(y));
        let left = pairs().position(|(old, new)| old != new)?;
        let right = pairs().rposition(|(old, new)| old != new)? + 1;
        Some(Rect::new(left as i32, y as i32, (right - left) as i32, 1))
    };
    let changed_rows = (0..new.height()).filter(|&y| old.row(y) != new.row(y));
    changed_rows.filter_map(changed_span).reduce(Rect::union)
}
