//! Comparing PNG files, for `blitcade diff` and `blitcade golden`.

use std::io::{BufRead, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use rayon::prelude::*;

use super::report::{self, Entry};
use super::{InFile, output, progress_bar, say, warn};
use crate::files;
use crate::golden::Frame;
use crate::golden::difference::{Leeway, Mismatch, first_mismatch};
use crate::golden::file::Reader;
use crate::raster::{PngError, png};

/// The exit status when there is something to look at.
pub const DIFFERENT: u8 = 1;
/// The exit status when there is no answer.
pub const ERROR: u8 = 2;

/// No still picture within the limits on pixels need be larger.
const MAX_FILE_MIB: u64 = 1024;
/// How every whole PNG file ends: the last chunk's name and checksum.
const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";

/// Two files to compare, of which one may be absent.
pub struct Pair {
    pub name: PathBuf,
    pub expected: Option<PathBuf>,
    pub actual: Option<PathBuf>,
}

/// Names each pair that differs, and writes the `report` if one is asked for.
pub fn all(pairs: &[Pair], leeway: Leeway, report: Option<&Path>) -> Result<ExitCode> {
    if let Some(path) = report {
        output::prepare(path, pairs.iter().flat_map(|it| it.expected.iter().chain(&it.actual)))?;
    }
    let bar = progress_bar(pairs.len(), "pictures");
    let judged: Vec<_> = pairs
        .par_iter()
        .map(|pair| judge(pair, leeway, report.is_some()))
        .inspect(|_| bar.inc(1))
        .collect();
    drop(bar);

    let (mut entries, mut status) = (Vec::new(), 0);
    for (pair, result) in pairs.iter().zip(judged) {
        match result {
            Ok(None) => {}
            Ok(Some(entry)) => {
                say(format_args!("{:<8}{}: {}", entry.status, entry.name, entry.what));
                entries.push(entry);
                status = status.max(DIFFERENT);
            }
            Err(error) => {
                let why = format!("{error:#}");
                warn(&why);
                entries.push(Entry::new(&pair.name, "unreadable", why, [None, None])?);
                status = ERROR;
            }
        }
    }
    match (pairs.len() - entries.len(), pairs.len()) {
        (_, 0 | 1) => {}
        (0, total) => say(format_args!("{total} pictures to look at")),
        (equal, total) => say(format_args!("{equal} of {total} pictures are equal")),
    }
    if let Some(path) = report {
        report::write(path, &entries, pairs.len(), leeway.tolerance).in_file(path)?;
        say(format_args!("report: {}", files::shown(path)));
    }
    Ok(status.into())
}

/// The pair's entry in the report, unless it is equal.
fn judge(pair: &Pair, leeway: Leeway, wants_pictures: bool) -> Result<Option<Entry>> {
    let (status, Mismatch { what, frames }) = match (&pair.expected, &pair.actual) {
        (Some(expected), Some(actual)) => match two_files(expected, actual, leeway)? {
            Some(mismatch) => ("changed", mismatch),
            None => return Ok(None),
        },
        (Some(_), None) => ("missing", Mismatch::in_words("there is only the reference")),
        (None, _) => ("added", Mismatch::in_words("it has no reference")),
    };
    let frames = match frames {
        _ if !wants_pictures => [None, None],
        Some(frames) => frames.map(Some),
        None => [first_frame(pair.expected.as_deref())?, first_frame(pair.actual.as_deref())?],
    };
    Entry::new(&pair.name, status, what, frames).map(Some)
}

fn first_frame(path: Option<&Path>) -> Result<Option<Frame<'static>>, PngError> {
    let Some(path) = path else { return Ok(None) };
    png::with_file(path, |file| Reader::new(file)?.next().transpose())
}

/// The first way in which two files differ, if they do.
pub fn two_files(
    expected: &Path,
    actual: &Path,
    leeway: Leeway,
) -> Result<Option<Mismatch<'static>>> {
    let old_bytes = files::read(expected, MAX_FILE_MIB).in_file(expected)?;
    let new_bytes = files::read(actual, MAX_FILE_MIB).in_file(actual)?;
    let old = Reader::new(Cursor::new(&old_bytes)).in_file(expected)?;
    let new = Reader::new(Cursor::new(&new_bytes)).in_file(actual)?;
    // Most pictures have not changed in any byte, and need no decoding unless they are cut short.
    if old_bytes == new_bytes && old_bytes.ends_with(PNG_END) {
        return Ok(None);
    }
    let plays = old.plays().zip(new.plays()).filter(|(old, new)| old != new).map(|(old, new)| {
        Mismatch::in_words(format!("expected {old} plays, found {new}, where 0 is for ever"))
    });
    Ok(first_mismatch(named(old, expected), named(new, actual), leeway)?.or(plays))
}

/// The frames, with the file's path in any error.
fn named(
    reader: Reader<impl BufRead + Seek>,
    path: &Path,
) -> impl Iterator<Item = Result<Frame<'static>, PngError>> {
    reader.map(move |frame| frame.map_err(|error| error.at(path)))
}
