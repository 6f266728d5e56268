//! `blitcade diff`.

use std::collections::BTreeSet;
use std::io::{BufRead, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::golden::owner_of;
use super::report::{self, Entry};
use super::{InFile, args, output, progress_bar, say, warn, wrong_call};
use crate::files;
use crate::golden::Frame;
use crate::golden::difference::{Leeway, Mismatch, first_mismatch};
use crate::golden::file::Reader;
use crate::golden::panels::panels;
use crate::raster::PngError;

/// No PNG within the limits on pixels need be larger.
const MAX_FILE_MIB: u64 = 1024;

/// Two files to compare, of which one may be absent.
pub struct Pair {
    pub name: PathBuf,
    pub expected: Option<PathBuf>,
    pub actual: Option<PathBuf>,
}

pub fn run(args: &args::Diff) -> Result<ExitCode> {
    let (args::Diff { expected, actual, output, .. }, leeway) =
        (args, Leeway { tolerance: args.tolerance, pixels: args.allow_pixels });
    let wants_html =
        output.as_deref().map(|path| matches!(&*output::extension(path), "html" | "htm"));
    let pairs =
        match [expected, actual].map(|path| path.metadata().map(|it| it.is_dir()).in_file(path)) {
            [Err(error), _] | [_, Err(error)] => return Err(error),
            [Ok(true), Ok(true)] if wants_html == Some(false) => {
                return Err(wrong_call(
                    "the report on two folders is a page, so its name must end in .html",
                ));
            }
            [Ok(true), Ok(true)] => pairs_in(expected, actual)?,
            [Ok(false), Ok(false)] if wants_html == Some(true) => vec![Pair {
                name: actual.clone(),
                expected: Some(expected.clone()),
                actual: Some(actual.clone()),
            }],
            [Ok(false), Ok(false)] => return two_files(args, leeway),
            _ => {
                return Err(wrong_call(
                    "one is a folder and the other is not: give two files or two folders",
                ));
            }
        };
    compare_all(&pairs, leeway, output.as_deref())
}

fn two_files(args: &args::Diff, leeway: Leeway) -> Result<ExitCode> {
    let Some(mismatch) = compare_files(&args.expected, &args.actual, leeway)? else {
        return Ok(ExitCode::SUCCESS);
    };
    say(format_args!("{}: {}", files::shown(&args.actual), mismatch.what));
    if let Some((path, frames)) = args.output.as_ref().zip(mismatch.frames) {
        output::prepare(path, [&args.expected, &args.actual])?;
        panels(&frames, leeway.tolerance)?.save(path).in_file(path)?;
        say(format_args!("  expected | actual | difference: {}", files::shown(path)));
    }
    Ok(ExitCode::FAILURE)
}

fn is_left_by_a_test(path: &Path) -> bool {
    owner_of(path).is_some_and(|reference| reference.exists())
}

fn pairs_in(expected: &Path, actual: &Path) -> Result<Vec<Pair>> {
    let names_in = |folder: &Path| -> Result<BTreeSet<PathBuf>> {
        let paths = WalkDir::new(folder).follow_links(true).into_iter().filter(|it| {
            !it.as_ref().is_ok_and(|it| {
                it.file_type().is_dir()
                    || output::extension(it.path()) != "png"
                    || is_left_by_a_test(it.path())
            })
        });
        paths
            .map(|entry| {
                Ok(entry
                    .map_err(|error| anyhow!("{error}"))?
                    .path()
                    .strip_prefix(folder)?
                    .to_owned())
            })
            .collect()
    };
    let (old, new) = (names_in(expected)?, names_in(actual)?);
    if old.is_empty() && new.is_empty() {
        return Err(anyhow!("neither folder has a PNG file in it"));
    }
    let pair = |name: &PathBuf| Pair {
        name: name.clone(),
        expected: old.contains(name).then(|| expected.join(name)),
        actual: new.contains(name).then(|| actual.join(name)),
    };
    Ok(old.union(&new).map(pair).collect())
}

/// Names each pair that differs, and writes the `report` if one is asked for.
pub fn compare_all(pairs: &[Pair], leeway: Leeway, report: Option<&Path>) -> Result<ExitCode> {
    report
        .map(|path| {
            output::prepare(path, pairs.iter().flat_map(|it| it.expected.iter().chain(&it.actual)))
        })
        .transpose()?;
    let bar = progress_bar(pairs.len(), "pictures");
    let judged: Vec<_> = pairs
        .par_iter()
        .map(|pair| judge(pair, leeway, report.is_some()))
        .inspect(|_| bar.inc(1))
        .collect();
    drop(bar);
    let (mut entries, mut errors) = (Vec::new(), 0);
    for (pair, result) in pairs.iter().zip(judged) {
        match result {
            Ok(None) => {}
            Ok(Some(entry)) => {
                say(format_args!(
                    "{:<8}{}: {}",
                    entry.status,
                    files::shown(&pair.name),
                    entry.what
                ));
                entries.push(entry);
            }
            Err(error) => {
                warn(&format!("{error:#}"));
                entries.push(Entry::new(
                    &pair.name,
                    "unreadable",
                    format!("{error:#}"),
                    [None, None],
                )?);
                errors += 1;
            }
        }
    }
    if pairs.len() > 1 && entries.len() == pairs.len() {
        say(format_args!("{} pictures to look at", pairs.len()));
    } else if pairs.len() > 1 {
        say(format_args!("{} of {} pictures are equal", pairs.len() - entries.len(), pairs.len()));
    }
    if let Some(path) = report {
        report::write(path, &entries, pairs.len(), leeway.tolerance).in_file(path)?;
        say(format_args!("report: {}", files::shown(path)));
    }
    Ok(ExitCode::from(if errors > 0 { 2 } else { u8::from(!entries.is_empty()) }))
}

fn judge(pair: &Pair, leeway: Leeway, wants_pictures: bool) -> Result<Option<Entry>> {
    let (status, Mismatch { what, frames }) = match (&pair.expected, &pair.actual) {
        (Some(expected), Some(actual)) => match compare_files(expected, actual, leeway)? {
            Some(mismatch) => ("changed", mismatch),
            None => return Ok(None),
        },
        (Some(_), None) => {
            ("missing", Mismatch { what: "there is only the reference".into(), frames: None })
        }
        _ => ("added", Mismatch { what: "it has no reference".into(), frames: None }),
    };
    let first_frame = |path: &Option<PathBuf>| {
        path.as_deref()
            .map(|path| {
                crate::raster::png::with_file(path, |file| Reader::new(file)?.next().transpose())
            })
            .transpose()
    };
    let frames = match frames {
        _ if !wants_pictures => [None, None],
        Some(frames) => frames.map(Some),
        None => [first_frame(&pair.expected)?.flatten(), first_frame(&pair.actual)?.flatten()],
    };
    Entry::new(&pair.name, status, what, frames).map(Some)
}

fn compare_files(
    expected: &Path,
    actual: &Path,
    leeway: Leeway,
) -> Result<Option<Mismatch<'static>>> {
    let [old_bytes, new_bytes] = [
        files::read(expected, MAX_FILE_MIB).in_file(expected)?,
        files::read(actual, MAX_FILE_MIB).in_file(actual)?,
    ];
    let (old, new) = (
        Reader::new(Cursor::new(&old_bytes)).in_file(expected)?,
        Reader::new(Cursor::new(&new_bytes)).in_file(actual)?,
    );
    // Most pictures have not changed at all, and then neither has any byte. The check is the last chunk's.
    if old_bytes == new_bytes && old_bytes.ends_with(b"IEND\xae\x42\x60\x82") {
        return Ok(None);
    }
    let plays = old.plays().zip(new.plays()).filter(|(old, new)| old != new);
    let plays = plays.map(|(old, new)| Mismatch {
        what: format!("expected {old} plays, found {new}, where 0 is for ever"),
        frames: None,
    });
    Ok(first_mismatch(named(old, expected), named(new, actual), leeway)?.or(plays))
}

fn named(
    reader: Reader<impl BufRead + Seek>,
    path: &Path,
) -> impl Iterator<Item = Result<Frame<'static>, PngError>> {
    reader.map(move |frame| frame.map_err(|error| error.at(path)))
}
