//! Reading and writing PNG files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek, Write};
use std::path::Path;

use png::{BitDepth, ColorType, Transformations};

use super::image::checked_area;
use super::{Color, Image, Opacity, SizeError};
use crate::files;

/// Why a PNG could not be read.
#[derive(Debug, thiserror::Error)]
pub enum PngError {
    /// The file could not be opened.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a PNG, or it is damaged.
    #[error("not a readable PNG: {0}")]
    Malformed(String),
    /// It is larger than an image may be.
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl From<png::DecodingError> for PngError {
    fn from(error: png::DecodingError) -> Self {
        Self::Malformed(error.to_string())
    }
}

impl Image {
    /// Reads a PNG file of any colour type and depth. Gamma and colour profiles are ignored.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PngError> {
        decode(BufReader::new(File::open(path)?))
    }

    /// Like [`load`](Self::load), from bytes in memory.
    pub fn from_png(bytes: &[u8]) -> Result<Self, PngError> {
        decode(Cursor::new(bytes))
    }

    /// The number of pixels in a PNG file, from its header alone.
    pub(crate) fn pixels_in_file(path: &Path) -> Result<usize, PngError> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        let (width, height) = decoder.read_header_info()?.size();
        Ok(checked_area(width as usize, height as usize)?)
    }

    /// Writes a PNG file, with the straight-alpha bytes that `getImageData` would give. If that
    /// fails, whatever was at `path` is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        files::write_with(path.as_ref(), |file| self.write_png(file))
    }

    /// Like [`save`](Self::save), to any writer.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut writer = rgba_encoder(out, self.width(), self.height()).write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let mut bytes = Vec::new();
        for y in 0..self.height() {
            bytes.clear();
            append_rgba(self.row(y), &mut bytes);
            stream.write_all(&bytes)?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }
}

pub(super) fn rgba_encoder<W: Write>(
    out: W,
    width: usize,
    height: usize,
) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    encoder
}

/// Appends a row of pixels as straight-alpha RGBA bytes.
pub(super) fn append_rgba(row: &[u32], bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.resize(start + 4 * row.len(), 0);
    let pairs = bytes[start..].as_chunks_mut().0.iter_mut().zip(row);
    if Opacity::of(row) == Opacity::Soft {
        for (rgba, &pixel) in pairs {
            let Color { r, g, b, a } = Color::from_premultiplied(pixel);
            *rgba = [r, g, b, a];
        }
    } else {
        // Opaque and empty pixels are the same premultiplied or not.
        pairs.for_each(|(rgba, pixel)| *rgba = pixel.rotate_left(8).to_be_bytes());
    }
}

fn decode(input: impl BufRead + Seek) -> Result<Image, PngError> {
    let mut decoder = png::Decoder::new(input);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    // The decoder's own limits do not cover its output, so ours come before anything else.
    let (width, height) = decoder.read_header_info()?.size();
    let mut image = Image::new(width as usize, height as usize)?;

    // The bytes are decoded into the image's own memory, and turned into pixels where they lie.
    let pixels = image.pixels_mut();
    let frame = decoder.read_info()?.next_frame(bytemuck::cast_slice_mut(pixels))?;
    if (frame.width, frame.height) != (width, height) {
        return Err(PngError::Malformed("its first frame is not the size of the image".into()));
    }
    if frame.color_type == ColorType::GrayscaleAlpha {
        // Two pixels share each word. Going backwards spreads them without overwriting any.
        for n in (0..pixels.len()).rev() {
            let [grey, a] = pixels[n / 2].to_ne_bytes().as_chunks().0[n % 2];
            pixels[n] = u32::from_ne_bytes([grey, grey, grey, a]);
        }
    }
    for pixel in pixels {
        let [r, g, b, a] = pixel.to_ne_bytes();
        *pixel = Color { r, g, b, a }.premultiply();
    }
    Ok(image.classified())
}
