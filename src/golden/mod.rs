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
mod check;
pub(crate) mod claims;
pub(crate) mod difference;
pub(crate) mod file;
mod frame;
mod hash;
pub(crate) mod leftovers;
pub(crate) mod panels;
mod picture;

use std::panic::Location;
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
#[derive(Debug)]
pub struct Batch {
    failure: Failure,
    /// A panic in `drop` cannot point at the test, so the report does.
    begun_at: &'static Location<'static>,
}

impl Default for Batch {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

impl Batch {
    /// A batch with nothing in it yet.
    #[track_caller]
    pub fn new() -> Self {
        Self { failure: Failure::default(), begun_at: Location::caller() }
    }

    /// Like [`assert_matches`], but a failure waits for the end.
    pub fn check(&mut self, actual: impl Picture, reference: impl AsRef<Path>) {
        self.add(Golden::new(reference).check(actual));
    }

    /// Takes the result of any [`Golden::check`].
    pub fn add(&mut self, result: Result<(), Failure>) {
        if let Err(failure) = result {
            self.failure.reports.extend(failure.reports);
            self.failure.codes.extend(failure.codes);
        }
    }

    /// Ends it with a result in place of a panic.
    pub fn finish(mut self) -> Result<(), Failure> {
        let failure = std::mem::take(&mut self.failure);
        if failure.reports.is_empty() { Ok(()) } else { Err(failure) }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        match (self.failure.reports.is_empty(), thread::panicking()) {
            (true, _) => {}
            // A second panic would abort the whole test program.
            (false, true) => eprintln!("{}", self.failure),
            (false, false) => panic!("the batch at {} failed\n{}", self.begun_at, self.failure),
        }
    }
}
