//! One comparison with a reference, and what it leaves on disk.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use super::claims::{self, Claim, Claims};
use super::difference::{Leeway, Mismatch, first_mismatch};
use super::file::{self, Reader};
use super::frame::Frame;
use super::leftovers::{self, Leftover};
use super::panels::panels;
use super::{Picture, bless, hash};
use crate::files;
use crate::raster::png::with_file;

/// A comparison with one reference, for when [`assert_matches`](super::assert_matches) is not enough.
///
/// ```no_run
/// # let image = blitcade::raster::Image::new(1, 1).unwrap();
/// blitcade::golden::Golden::new("tests/golden/fog.png").tolerance(2).allow_pixels(10).assert(&image);
/// ```
#[derive(Clone, Debug)]
pub struct Golden {
    reference: PathBuf,
    leeway: Leeway,
    bless: Option<bool>,
}

/// Why one picture or several did not pass. It prints as a report for a person.
#[derive(Clone, Default)]
pub struct Failure {
    pub(super) reports: Vec<String>,
    /// What `BLESS` must hold to accept the pictures that are reported.
    pub(super) codes: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reports.join("\n"))?;
        match self.codes.len() {
            0 => Ok(()),
            1 => write!(f, "\n  if the change is intended: {}", bless::command(&self.codes)),
            all => {
                write!(f, "\nif all {all} changes are intended: {}", bless::command(&self.codes))
            }
        }
    }
}

impl fmt::Debug for Failure {
    /// A test that returns or unwraps the error should show the report too.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

impl Golden {
    /// An exact comparison with the PNG file at `reference`. Its name should end in `.png`, since
    /// that is where `blitcade golden accept` puts a picture.
    pub fn new(reference: impl AsRef<Path>) -> Self {
        Self { reference: reference.as_ref().into(), leeway: Leeway::default(), bless: None }
    }

    /// Lets each premultiplied channel of each pixel be off by up to `levels`.
    pub fn tolerance(self, levels: u8) -> Self {
        Self { leeway: Leeway { tolerance: levels, ..self.leeway }, ..self }
    }

    /// Lets up to `count` pixels of each frame be off by more than the tolerance.
    pub fn allow_pixels(self, count: usize) -> Self {
        Self { leeway: Leeway { pixels: count, ..self.leeway }, ..self }
    }

    /// Accepts changes, or never does, whatever the `BLESS` environment variable says.
    pub fn bless(self, bless: bool) -> Self {
        Self { bless: Some(bless), ..self }
    }

    /// Compares `actual` with the reference, as [`check`](Self::check) does.
    ///
    /// # Panics
    /// With the report, if that fails.
    #[track_caller]
    pub fn assert(&self, actual: impl Picture) {
        if let Err(failure) = self.check(actual) {
            panic!("{failure}");
        }
    }

    /// Compares `actual` with the reference.
    ///
    /// A failure leaves `NAME.new.png` and `NAME.diff.png` beside the reference, and a pass removes
    /// them. When blessing, a reference that would fail is rewritten, and one that passes is not
    /// touched.
    pub fn check(&self, actual: impl Picture) -> Result<(), Failure> {
        let frames = actual.frames().map_err(|why| self.failure(why))?;
        let picture = hash::of_frames(&frames);
        let code = bless::code(picture, &self.reference);
        let is_blessed = match self.bless {
            Some(is_blessed) => is_blessed,
            None => bless::accepts(&code).map_err(|why| self.failure(why))?,
        };

        claims::log_use(&self.reference);
        let mut claims = Claims::on(&self.reference);
        let found = with_file(&self.reference, |file| {
            first_mismatch(
                Reader::new(file)?,
                frames.iter().map(|it| Ok(it.borrowed())),
                self.leeway,
            )
        });
        if let Some(claims) = &mut claims {
            let passes = matches!(found, Ok(None));
            let rival = claims.of_others().find(|other| self.clashes(picture, passes, other));
            _ = claims.add(picture, passes || is_blessed && rival.is_none());
            if let Some(Claim { test, .. }) = rival {
                // It leaves no picture, since `blitcade golden accept` would take that from the rival.
                return Err(self.failure(format!(
                    "{test} has claimed this reference for another picture; give each its own"
                )));
            }
        }

        leftovers::remove(&self.reference);
        let mismatch = match found {
            Ok(None) => return Ok(()),
            _ if is_blessed => {
                return save(&self.reference, |out| file::write(&frames, out))
                    .map_err(|error| self.failure(format!("could not write it: {error}")));
            }
            Ok(Some(mismatch)) => mismatch,
            Err(error) if error.is_not_found() => Mismatch::in_words("there is no such reference"),
            // The right picture may well be in it, so no code is offered for accepting another.
            Err(error) => {
                return Err(self.leave_pictures(&frames, Mismatch::in_words(error.cause())));
            }
        };
        // `BLESS` has no say over a check that was told never to bless.
        let codes = if self.bless.is_none() { vec![code] } else { Vec::new() };
        Err(Failure { codes, ..self.leave_pictures(&frames, mismatch) })
    }

    /// Whether no one reference can serve both this check and another test's. With some leeway,
    /// two different pictures that both fail may yet both pass against a new one.
    fn clashes(&self, picture: u64, passes: bool, other: &Claim) -> bool {
        let is_exact = self.leeway == Leeway::default();
        other.picture != picture && (other.has_passed != passes || !passes && is_exact)
    }

    /// Writes the pictures that show a mismatch, and reports it and them.
    fn leave_pictures(&self, actual: &[Frame], Mismatch { what, frames }: Mismatch) -> Failure {
        let new = leave(&Leftover::New.beside(&self.reference), |out| file::write(actual, out));
        let mut report = format!("{what}\n  actual: {new}");
        if let Some(pair) = frames {
            let diff = leave(&Leftover::Diff.beside(&self.reference), |out| {
                panels(&pair, self.leeway.tolerance).map_err(io::Error::other)?.write_png(out)
            });
            report += &format!("\n  expected | actual | difference: {diff}");
        }
        self.failure(report)
    }

    fn failure(&self, why: String) -> Failure {
        Failure { reports: vec![format!("{}: {why}", shown(&self.reference))], codes: Vec::new() }
    }
}

fn save(path: &Path, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(files::folder_of(path))?;
    files::write_with(path, write)
}

/// Writes a picture to look at. Returns where it went, or why it did not.
fn leave(path: &Path, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    save(path, write)
        .map_or_else(|error| format!("could not write {}: {error}", shown(path)), |()| shown(path))
}

/// A path as seen from where the tests were started. Cargo runs them in their own package's folder.
fn shown(path: &Path) -> String {
    if path.is_relative()
        && let Ok(whole) = std::path::absolute(path)
        && let Some(start) = env::var_os("PWD")
        && let Ok(from_start) = whole.strip_prefix(start)
    {
        return files::shown(from_start);
    }
    files::shown(path)
}
