//! Reading and writing PNG files.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek, Write};
use std::path::{Path, PathBuf};

use png::{BitDepth, ColorType, Transformations};

use super::image::checked_area;
use super::{Color, Image, Opacity, SizeError};
use crate::files;

/// Why a PNG could not be read. It prints as the file's path, if it has one, and the cause.
pub struct PngError {
    path: Option<PathBuf>,
    kind: io::ErrorKind,
    cause: String,
}

impl PngError {
    /// Whether there is no such file.
    pub fn is_not_found(&self) -> bool {
        self.kind == io::ErrorKind::NotFound
    }

    /// The cause alone, in words.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The same error, about the file at `path`.
    pub(crate) fn at(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        io::Error::other(format!("not a readable PNG: {cause}")).into()
    }
}

impl fmt::Display for PngError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(f, "{}: {}", files::shown(path), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl fmt::Debug for PngError {
    /// This is what `unwrap` and a failing `main` show.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for PngError {}

impl From<io::Error> for PngError {
    fn from(error: io::Error) -> Self {
        Self { path: None, kind: error.kind(), cause: error.to_string() }
    }
}

impl From<SizeError> for PngError {
    fn from(error: SizeError) -> Self {
        io::Error::other(error).into()
    }
}

impl From<png::DecodingError> for PngError {
    fn from(error: png::DecodingError) -> Self {
        match (error.to_string(), error) {
            (_, png::DecodingError::IoError(error))
                if error.kind() != io::ErrorKind::UnexpectedEof =>
            {
                error.into()
            }
            (_, png::DecodingError::IoError(_)) => Self::malformed("the file is cut short"),
            (text, _) if text.starts_with("CRC error") => {
                Self::malformed("it is damaged: a checksum is wrong")
            }
            // The decoder follows some messages with a dump of its own structures.
            (text, _) => Self::malformed(text.split(" ChunkType").next().unwrap_or_default()),
        }
    }
}

/// Hands the file at `path` to `read`, and puts the path in any error.
pub(crate) fn with_file<T>(
    path: &Path,
    read: impl FnOnce(BufReader<File>) -> Result<T, PngError>,
) -> Result<T, PngError> {
    let file = File::open(path).map_err(PngError::from);
    file.and_then(|file| read(BufReader::with_capacity(1 << 16, file)))
        .map_err(|error| error.at(path))
}

/// A decoder that has read a header which is within our limits, and the width and height in it.
pub(crate) fn open<R: BufRead + Seek>(
    mut input: R,
) -> Result<(png::Decoder<R>, [usize; 2]), PngError> {
    if input.fill_buf()?.starts_with(b"version https://git-lfs") {
        return Err(PngError::malformed(
            "it is a Git LFS pointer; `git lfs pull` fetches the picture",
        ));
    }
    let mut decoder = png::Decoder::new(input);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    // The decoder's own limits do not cover its output, so ours come before anything else.
    let (width, height) = decoder.read_header_info()?.size();
    checked_area(width as usize, height as usize)?;
    Ok((decoder, [width as usize, height as usize]))
}

impl Image {
    /// Reads a PNG file of any colour type and depth. Gamma and colour profiles are ignored.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PngError> {
        with_file(path.as_ref(), decode)
    }

    /// Like [`load`](Self::load), from bytes in memory.
    pub fn from_png(bytes: &[u8]) -> Result<Self, PngError> {
        decode(Cursor::new(bytes))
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

pub(crate) fn rgba_encoder<W: Write>(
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
pub(crate) fn append_rgba(row: &[u32], bytes: &mut Vec<u8>) {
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
    let (mut decoder, [width, height]) = open(input)?;
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut image = Image::new(width, height)?;

    // The bytes are decoded into the image's own memory, and turned into pixels where they lie.
    let pixels = image.pixels_mut();
    let frame = decoder.read_info()?.next_frame(bytemuck::cast_slice_mut(pixels))?;
    if (frame.width as usize, frame.height as usize) != (width, height) {
        return Err(PngError::malformed("its first frame is not the size of the image"));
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
