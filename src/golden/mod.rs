//! Golden-image tests for any program that draws into a buffer.
//!
//! ```no_run
//! use blitcade::golden::{self, Buffer};
//!
//! let pixels = vec![0x0087_ceeb_u32; 320 * 200]; // minifb's 0RGB
//! golden::assert_matches(Buffer::new(&pixels, 320, 200), "tests/golden/sky.png");
//! ```
//!
//! The first run fails, since there is no reference. Look at `sky.new.png`, and if it is right,
//! accept it with `BLESS=1 cargo test`. From then on any change of any pixel fails the test:
//!
//! ```text
//! tests/golden/sky.png: 38 pixels differ, by up to 12, all within 12x9 at (301, 40)
//!   expected | actual | difference: tests/golden/sky.diff.png
//!   if the change is intended: BLESS=1 cargo test -- --exact sky_is_blue
//! ```

mod difference;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io, thread};

pub use difference::{Difference, compare, side_by_side};

use crate::raster::{Image, PngError, SizeError};

/// Something that can be compared with a reference: an [`&Image`](Image) or a [`Buffer`].
pub trait Picture {
    /// The picture as an image.
    fn to_image(&self) -> Result<Cow<'_, Image>, SizeError>;
}

impl Picture for &Image {
    fn to_image(&self) -> Result<Cow<'_, Image>, SizeError> {
        Ok(Cow::Borrowed(self))
    }
}

/// Opaque pixels in minifb's form, `0x00RRGGBB` row by row. The top byte is ignored.
#[derive(Clone, Copy, Debug)]
pub struct Buffer<'a> {
    pixels: &'a [u32],
    width: usize,
    height: usize,
}

impl<'a> Buffer<'a> {
    /// `pixels` must hold exactly `width * height` of them.
    pub fn new(pixels: &'a [u32], width: usize, height: usize) -> Self {
        Self { pixels, width, height }
    }
}

impl Picture for Buffer<'_> {
    fn to_image(&self) -> Result<Cow<'_, Image>, SizeError> {
        Image::from_0rgb(self.pixels, self.width, self.height).map(Cow::Owned)
    }
}

/// Asserts that `actual` has exactly the pixels of the PNG file at `reference`.
///
/// # Panics
/// If it has not, with the report shown [above](self).
#[track_caller]
pub fn assert_matches(actual: impl Picture, reference: impl AsRef<Path>) {
    Golden::new(reference).assert(actual);
}

/// A comparison with one reference, for when [`assert_matches`] is not enough.
///
/// ```no_run
/// # let image = blitcade::raster::Image::new(1, 1).unwrap();
/// blitcade::golden::Golden::new("tests/golden/fog.png").tolerance(2).assert(&image);
/// ```
#[derive(Clone, Debug)]
pub struct Golden {
    reference: PathBuf,
    tolerance: u8,
    bless: Option<bool>,
}

/// Why a picture did not pass. It prints as a report for a person.
#[derive(Clone, thiserror::Error)]
#[error("{0}")]
pub struct Failure(String);

impl fmt::Debug for Failure {
    /// A test that returns or unwraps the error should show the report too.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Golden {
    /// An exact comparison with the PNG file at `reference`.
    pub fn new(reference: impl AsRef<Path>) -> Self {
        Self { reference: reference.as_ref().into(), tolerance: 0, bless: None }
    }

    /// Lets each premultiplied channel of each pixel be off by up to `levels`.
    pub fn tolerance(self, levels: u8) -> Self {
        Self { tolerance: levels, ..self }
    }

    /// Accepts changes, or never does, whatever the `BLESS` environment variable says.
    pub fn bless(self, bless: bool) -> Self {
        Self { bless: Some(bless), ..self }
    }

    /// Like [`check`](Self::check).
    ///
    /// # Panics
    /// If that fails.
    #[track_caller]
    pub fn assert(&self, actual: impl Picture) {
        if let Err(failure) = self.check(actual) {
            panic!("{failure}");
        }
    }

    /// Compares `actual` with the reference.
    ///
    /// A failure leaves a picture to look at beside the reference, and a pass removes it. When
    /// blessing, a reference that would fail is rewritten, and one that passes is not touched.
    pub fn check(&self, actual: impl Picture) -> Result<(), Failure> {
        self.judge(actual).map_err(|why| Failure(format!("{}: {why}", self.reference.display())))
    }

    fn judge(&self, actual: impl Picture) -> Result<(), String> {
        let bless = self.bless.map_or_else(bless_from_environment, Ok)?;
        let actual = actual.to_image().map_err(|error| error.to_string())?;
        let [diff_path, new_path] =
            ["diff.png", "new.png"].map(|it| self.reference.with_extension(it));
        let failure = match Image::load(&self.reference) {
            Ok(expected) => compare(&expected, &actual, self.tolerance).map(|difference| {
                (difference.to_string(), Some(side_by_side(&expected, &actual, self.tolerance)))
            }),
            Err(PngError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                Some(("there is no such reference".into(), None))
            }
            Err(error) => Some((error.to_string(), None)),
        };
        for stale in [&diff_path, &new_path] {
            _ = fs::remove_file(stale);
        }
        match failure {
            None => Ok(()),
            Some(_) if bless => save(&actual, &self.reference).map(drop),
            Some((problem, comparison)) => {
                let (label, saved) = match comparison {
                    Some(picture) => ("expected | actual | difference", save(&picture, &diff_path)),
                    None => ("actual", save(&actual, &new_path)),
                };
                let (Ok(place) | Err(place)) = saved;
                let accept = accepting_command();
                Err(format!("{problem}\n  {label}: {place}\n  if the change is intended: {accept}"))
            }
        }
    }
}

/// Returns where the image went, or why it did not.
fn save(image: &Image, path: &Path) -> Result<String, String> {
    let saved = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| image.save(path));
    match saved {
        Ok(()) => Ok(path.display().to_string()),
        Err(error) => Err(format!("could not write {}: {error}", path.display())),
    }
}

/// A mistyped value is an error: it must neither accept changes nor seem to have done so.
fn bless_from_environment() -> Result<bool, String> {
    match env::var_os("BLESS").unwrap_or_default().to_string_lossy().trim() {
        "" | "0" => Ok(false),
        "1" => Ok(true),
        other => Err(format!("BLESS is {other:?}: set it to 1 to accept changes, or unset it")),
    }
}

/// The test harness names each thread after its test.
fn accepting_command() -> String {
    match thread::current().name() {
        None | Some("main") => "BLESS=1 cargo test".into(),
        Some(test) => format!("BLESS=1 cargo test -- --exact {test}"),
    }
}
