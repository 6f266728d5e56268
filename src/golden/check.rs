//! One comparison with a reference, and what it leaves on disk.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use super::claims::{Claim, Claims, hash, hash_of_path};
use super::difference::{Leeway, Mismatch, first_mismatch};
use super::file::{self, Reader};
use super::frame::Frame;
use super::panels::panels;
use super::{Picture, bless};
use crate::files;
use crate::raster::png::with_file;

/// What a failure leaves beside its reference: the actual picture, and the three panels.
pub(crate) const LEFT_BESIDE: [&str; 2] = ["new.png", "diff.png"];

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
    /// An exact comparison with the PNG file at `reference`.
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
    /// A failure leaves `NAME.new.png` and `NAME.diff.png` beside the reference, and a pass removes
    /// them. When blessing, a reference that would fail is rewritten, and one that passes is not
    /// touched.
    pub fn check(&self, actual: impl Picture) -> Result<(), Failure> {
        let fail = |why: String| Failure {
            reports: vec![format!("{}: {why}", shown(&self.reference))],
            codes: Vec::new(),
        };
        let frames = actual.frames().map_err(fail)?;
        let picture = fingerprint(&frames);
        let code = format!("{:016x}", picture ^ hash_of_path(&self.reference))
            [..bless::CODE_DIGITS]
            .to_owned();
        let is_blessed = self.bless.map_or_else(|| bless::accepts(&code), Ok).map_err(fail)?;
        let [new, diff] = LEFT_BESIDE.map(|it| self.reference.with_extension(it));

        let mut claims = Claims::on(&self.reference);
        let found = with_file(&self.reference, |file| {
            first_mismatch(
                Reader::new(file)?,
                frames.iter().map(|it| Ok(it.borrowed())),
                self.leeway,
            )
        });
        let passes = matches!(found, Ok(None));
        let disagrees = |other: &Claim| {
            other.picture != picture
                && (other.has_passed != passes || !passes && self.leeway == Leeway::default())
        };
        let rival = claims.as_ref().and_then(|claims| claims.of_others().find(disagrees));
        _ = claims
            .as_mut()
            .map(|claims| claims.add(picture, passes || is_blessed && rival.is_none()));
        if let Some(rival) = rival {
            // It leaves no picture, since `blitcade golden accept` would take that from the rival.
            return Err(fail(format!(
                "{} has claimed this reference for another picture; give each its own",
                rival.test
            )));
        }

        _ = [&new, &diff].map(fs::remove_file);
        let mismatch = match found {
            Ok(None) => return Ok(()),
            _ if is_blessed => {
                return save(&self.reference, |out| file::write(&frames, out))
                    .map_err(|error| fail(format!("could not write it: {error}")));
            }
            Ok(Some(mismatch)) => mismatch,
            Err(error) if error.is_not_found() => {
                Mismatch { what: "there is no such reference".into(), frames: None }
            }
            // The right picture may well be in it, so accepting another is no cure.
            Err(error) => {
                return Err(fail(format!(
                    "{}\n  actual: {}",
                    error.cause(),
                    leave(&new, |out| file::write(&frames, out))
                )));
            }
        };
        let mut report = format!(
            "{}\n  actual: {}",
            mismatch.what,
            leave(&new, |out| file::write(&frames, out))
        );
        if let Some(pair) = mismatch.frames {
            let place = leave(&diff, |out| {
                panels(&pair, self.leeway.tolerance).map_err(io::Error::other)?.write_png(out)
            });
            report += &format!("\n  expected | actual | difference: {place}");
        }
        Err(Failure { codes: vec![code], ..fail(report) })
    }
}

fn fingerprint(frames: &[Frame]) -> u64 {
    hash(frames.iter().flat_map(|frame| {
        let pixels = (0..frame.pixels.len()).map(|index| u32::from_be_bytes(frame.rgba(index)));
        [frame.size.w as u32, frame.ms.map_or(u32::MAX, |ms| ms as u32)].into_iter().chain(pixels)
    }))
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
    let whole = std::path::absolute(path).ok().filter(|_| path.is_relative());
    files::shown(
        whole
            .as_ref()
            .zip(env::var_os("PWD"))
            .and_then(|(whole, start)| whole.strip_prefix(start).ok())
            .unwrap_or(path),
    )
}
