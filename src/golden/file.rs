//! Reading and writing PNG files with nothing lost: straight alpha, 16 bits and every frame.

use std::io::{self, BufRead, Seek, Write};

use png::{BitDepth, BlendOp, ColorType, DisposeOp, Transformations};

use super::frame::Frame;
use crate::raster::png::{open, rgba_encoder};
use crate::raster::{PngError, Size};

/// A file's frames as a viewer shows them, one at a time.
pub(crate) struct Reader<R: BufRead + Seek> {
    png: png::Reader<R>,
    size: Size,
    frames_left: u32,
    /// What the next frame of an animation is drawn on.
    backdrop: Vec<u32>,
}

impl<R: BufRead + Seek> Reader<R> {
    pub fn new(input: R) -> Result<Self, PngError> {
        let (mut decoder, [width, height]) = open(input)?;
        decoder.set_transformations(Transformations::EXPAND);
        let png = decoder.read_info()?;
        let info = png.info();
        if info.is_animated() && info.bit_depth == BitDepth::Sixteen {
            return Err(PngError::malformed("animations with 16 bits a channel are not supported"));
        }
        // An animation may begin with a still that only older viewers show.
        let frames_left = info
            .animation_control
            .map_or(1, |it| it.num_frames.saturating_add(info.frame_control.is_none().into()));
        Ok(Self {
            size: Size::new(width as i32, height as i32),
            frames_left,
            png,
            backdrop: Vec::new(),
        })
    }

    /// How many times it plays, if it is an animation. 0 is for ever.
    pub fn plays(&self) -> Option<u32> {
        self.png.info().animation_control.map(|it| it.num_plays)
    }

    fn read(&mut self) -> Result<Frame<'static>, PngError> {
        let mut bytes =
            vec![0; self.png.output_buffer_size().ok_or(PngError::malformed("it is too large"))?];
        let part = self.png.next_frame(&mut bytes)?;
        bytes.truncate(part.buffer_size());
        // A channel of 16 bits has its high byte first.
        let every_other = |first: usize| {
            pixels_of(
                &bytes[first..].iter().step_by(2).copied().collect::<Vec<_>>(),
                part.color_type,
            )
        };
        let frame = match part.bit_depth {
            BitDepth::Sixteen => {
                Frame { low_bytes: every_other(1), ..Frame::straight(self.size, every_other(0)) }
            }
            _ => Frame::straight(self.size, pixels_of(&bytes, part.color_type)),
        };
        match self.png.info().frame_control.filter(|_| self.plays().is_some()) {
            Some(control) => Ok(self.compose(&frame.pixels, control)),
            None if (part.width as i32, part.height as i32) == (self.size.w, self.size.h) => {
                Ok(frame)
            }
            None => Err(PngError::malformed("its first frame is not the size of the image")),
        }
    }

    /// Puts a frame's own rectangle on the backdrop, and leaves that ready for the next.
    fn compose(&mut self, part: &[u32], control: png::FrameControl) -> Frame<'static> {
        let width = self.size.w as usize;
        let (left, top) = (control.x_offset as usize, control.y_offset as usize);
        self.backdrop.resize(width * self.size.h as usize, 0);
        let mut shown = self.backdrop.clone();
        for (y, row) in part.chunks(control.width as usize).enumerate() {
            for (index, &pixel) in ((top + y) * width + left..).zip(row) {
                shown[index] = if control.blend_op == BlendOp::Over {
                    over(pixel, shown[index])
                } else {
                    pixel
                };
                match control.dispose_op {
                    DisposeOp::None => self.backdrop[index] = shown[index],
                    DisposeOp::Background => self.backdrop[index] = 0,
                    DisposeOp::Previous => {}
                }
            }
        }
        // The APNG standard reads a denominator of 0 as 100.
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        Frame {
            ms: Some(f64::from(control.delay_num) * 1000.0 / f64::from(per_second)),
            ..Frame::straight(self.size, shown)
        }
    }
}

impl<R: BufRead + Seek> Iterator for Reader<R> {
    type Item = Result<Frame<'static>, PngError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.frames_left = self.frames_left.checked_sub(1)?;
        Some(self.read().inspect_err(|_| self.frames_left = 0))
    }
}

/// Decoded bytes as `0xAARRGGBB`. The decoder has already expanded any palette.
fn pixels_of(bytes: &[u8], color: ColorType) -> Vec<u32> {
    fn pack<const N: usize>(bytes: &[u8], argb: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u32> {
        bytes.as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(argb(pixel))).collect()
    }
    match color {
        ColorType::Rgba => pack(bytes, |[r, g, b, a]| [a, r, g, b]),
        ColorType::Rgb => pack(bytes, |[r, g, b]| [255, r, g, b]),
        ColorType::GrayscaleAlpha => pack(bytes, |[grey, a]| [a, grey, grey, grey]),
        ColorType::Grayscale | ColorType::Indexed => pack(bytes, |[grey]| [255, grey, grey, grey]),
    }
}

/// One pixel over another, both with straight alpha.
fn over(top: u32, bottom: u32) -> u32 {
    let (top_weight, bottom_weight) = ((top >> 24) * 255, (bottom >> 24) * (255 - (top >> 24)));
    let total = top_weight + bottom_weight;
    let mix = |shift: u32| {
        (((top >> shift & 255) * top_weight + (bottom >> shift & 255) * bottom_weight + total / 2)
            / total)
            << shift
    };
    match top >> 24 {
        0 => bottom,
        255 => top,
        _ => ((total + 127) / 255) << 24 | mix(16) | mix(8) | mix(0),
    }
}

/// Writes frames that are all of one size. They are an animation if they have times.
pub(crate) fn write(frames: &[Frame], out: impl Write) -> io::Result<()> {
    let mut encoder = rgba_encoder(out, frames[0].size.w as usize, frames[0].size.h as usize);
    if frames[0].ms.is_some() {
        encoder.set_animated(frames.len() as u32, 0)?;
    }
    let mut writer = encoder.write_header()?;
    for frame in frames {
        if let Some(ms) = frame.ms {
            writer.set_frame_delay(ms as u16, 1000)?;
        }
        let bytes: Vec<[u8; 4]> = (0..frame.pixels.len()).map(|index| frame.rgba(index)).collect();
        writer.write_image_data(bytes.as_flattened())?;
    }
    Ok(writer.finish()?)
}
