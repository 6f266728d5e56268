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
//! run the command that is printed. From then on any change of any pixel fails the test:
//!
//! ```text
//! tests/golden/sky.png: 38 pixels differ, by up to 12, all within 12x9 at (301, 40)
//!   actual: tests/golden/sky.new.png
//!   expected | actual | difference: tests/golden/sky.diff.png
//!   if the change is intended: BLESS=5d1c07e2 cargo test -p weather -- --exact sky_is_blue
//! ```
//!
//! That code accepts this one picture and no other. `BLESS=1` accepts every change.

mod bless;
pub(crate) mod check;
pub(crate) mod claims;
pub(crate) mod difference;
pub(crate) mod file;
pub(crate) mod frame;
pub(crate) mod panels;
mod picture;

use std::path::Path;
use std::thread;

pub use check::{Failure, Golden};
pub use difference::{Difference, compare};
pub use frame::Frame;
pub use panels::side_by_side;
pub use picture::{Buffer, Frames, Picture};

/// Asserts that `actual` has exactly the pixels of the PNG file at `reference`.
///
/// # Panics
/// If it has not, with the report shown [above](self).
#[track_caller]
pub fn assert_matches(actual: impl Picture, reference: impl AsRef<Path>) {
    Golden::new(reference).assert(actual);
}

/// Many comparisons in one test. When it is dropped, it panics with a report of all that failed.
///
/// ```no_run
/// # use blitcade::{golden::Batch, raster::Image};
/// # let draw = |_| Image::new(1, 1).unwrap();
/// let mut batch = Batch::new();
/// for level in 1..=10 {
///     batch.check(draw(level), format!("tests/golden/level-{level}.png"));
/// }
/// ```
#[derive(Debug, Default)]
pub struct Batch(Failure);

impl Batch {
    /// A batch with nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`assert_matches`], but a failure waits for the end.
    pub fn check(&mut self, actual: impl Picture, reference: impl AsRef<Path>) {
        self.add(Golden::new(reference).check(actual));
    }

    /// Takes the result of any [`Golden::check`].
    pub fn add(&mut self, result: Result<(), Failure>) {
        if let Err(failure) = result {
            self.0.reports.extend(failure.reports);
            self.0.codes.extend(failure.codes);
        }
    }

    /// Ends it with a result in place of a panic.
    pub fn finish(mut self) -> Result<(), Failure> {
        if self.0.reports.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.0)) }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        match (self.0.reports.is_empty(), thread::panicking()) {
            (true, _) => {}
            (false, true) => eprintln!("{}", self.0),
            (false, false) => panic!("{}", self.0),
        }
    }
}
