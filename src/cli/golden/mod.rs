//! `blitcade golden`.

mod pending;
mod unused;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use super::args::{self, GoldenAction};
use super::compare::{self, Pair};
use super::{InFile, output, say, wrong_call};
use crate::files;
use crate::golden::difference::Leeway;
use crate::golden::file::Reader;
use crate::golden::leftovers;
use crate::raster::png;
use pending::Pending;

pub fn run(args: &args::Golden) -> Result<ExitCode> {
    refuse_stray_options(args)?;
    let paths = if args.paths.is_empty() { &[PathBuf::from(".")][..] } else { &args.paths };
    let pending = || {
        let found = pending::find(paths, args.from.as_deref());
        if found.as_ref().is_ok_and(Vec::is_empty) {
            say("No pictures are pending.");
        }
        found
    };
    match args.action {
        GoldenAction::List => list(pending()?, args.output.as_deref()),
        GoldenAction::Accept => accept(&pending()?),
        GoldenAction::Reject => reject(&pending()?),
        GoldenAction::Unused => unused::run(paths, &args.tests),
    }
}

/// Were another action's option passed over, `accept -- a.png` would accept every picture.
fn refuse_stray_options(args: &args::Golden) -> Result<()> {
    let problem = match args.action {
        GoldenAction::Unused if args.from.is_some() => "--from is not for `unused`",
        action if action != GoldenAction::Unused && !args.tests.is_empty() => {
            "what follows -- is the test command for `unused`; give paths without it"
        }
        action if action != GoldenAction::List && args.output.is_some() => {
            "only `list` writes a report"
        }
        _ => return Ok(()),
    };
    Err(wrong_call(problem))
}

fn list(pending: Vec<Pending>, report: Option<&Path>) -> Result<ExitCode> {
    let pair = |Pending { picture, reference }| Pair {
        name: reference.clone(),
        expected: reference.exists().then_some(reference),
        actual: Some(picture),
    };
    let pairs: Vec<Pair> = pending.into_iter().map(pair).collect();
    compare::all(&pairs, Leeway::default(), report)
}

fn accept(pending: &[Pending]) -> Result<ExitCode> {
    for it @ Pending { picture, reference } in pending {
        // A download that went wrong, in any frame, must not take a reference's place.
        png::with_file(picture, |file| Reader::new(file)?.try_for_each(|frame| frame.map(drop)))?;
        files::write(reference, &fs::read(picture).in_file(picture)?).in_file(reference)?;
        clear_away(it, "accepted")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn reject(pending: &[Pending]) -> Result<ExitCode> {
    pending.iter().try_for_each(|it| clear_away(it, "rejected"))?;
    Ok(ExitCode::SUCCESS)
}

fn clear_away(Pending { picture, reference }: &Pending, verdict: &str) -> Result<()> {
    fs::remove_file(picture).in_file(picture)?;
    leftovers::remove(reference);
    say(format_args!("{verdict} {}", files::shown(reference)));
    Ok(())
}

/// The PNG files in a folder and below it, but not in what is built, fetched or hidden.
fn pictures_in(folder: &Path) -> Vec<PathBuf> {
    let is_passed_over = |entry: &DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        let is_inner_folder = entry.depth() > 0 && entry.file_type().is_dir();
        is_inner_folder
            && (name.starts_with(b".")
                || name == b"node_modules"
                || entry.path().join("CACHEDIR.TAG").exists())
    };
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_passed_over(entry))
        .flatten()
        .filter(|entry| output::extension(entry.path()) == "png")
        .map(|entry| without_dot(entry.path()).to_owned())
        .collect()
}

/// `a/b` for `./a/b`.
fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}
