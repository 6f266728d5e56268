//! `blitcade diff`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use walkdir::WalkDir;

use super::compare::{self, Pair};
use super::{InFile, args, output, say, wrong_call};
use crate::files;
use crate::golden::difference::Leeway;
use crate::golden::leftovers;
use crate::golden::panels::panels;

pub fn run(args: &args::Diff) -> Result<ExitCode> {
    let args::Diff { expected, actual, output, .. } = args;
    let leeway = Leeway { tolerance: args.tolerance, pixels: args.allow_pixels };
    let is_folder = |path: &Path| path.metadata().map(|it| it.is_dir()).in_file(path);
    let wants_html =
        output.as_deref().is_some_and(|path| matches!(&*output::extension(path), "html" | "htm"));
    let pairs = match (is_folder(expected)?, is_folder(actual)?) {
        (true, true) if output.is_some() && !wants_html => {
            return Err(wrong_call(
                "the report on two folders is a page, so its name must end in .html",
            ));
        }
        (true, true) => pairs_in(expected, actual)?,
        (false, false) if wants_html => vec![Pair {
            name: actual.clone(),
            expected: Some(expected.clone()),
            actual: Some(actual.clone()),
        }],
        (false, false) => return one_pair(args, leeway),
        _ => {
            return Err(wrong_call(
                "one is a folder and the other is not: give two files or two folders",
            ));
        }
    };
    compare::all(&pairs, leeway, output.as_deref())
}

/// Says how two files differ, and draws that if a picture is asked for.
fn one_pair(args: &args::Diff, leeway: Leeway) -> Result<ExitCode> {
    let Some(mismatch) = compare::two_files(&args.expected, &args.actual, leeway)? else {
        return Ok(ExitCode::SUCCESS);
    };
    say(format_args!("{}: {}", files::shown(&args.actual), mismatch.what));
    if let Some((path, frames)) = args.output.as_ref().zip(mismatch.frames) {
        output::prepare(path, [&args.expected, &args.actual])?;
        panels(&frames, leeway.tolerance)?.save(path).in_file(path)?;
        say(format_args!("  expected | actual | difference: {}", files::shown(path)));
    }
    Ok(compare::DIFFERENT.into())
}

fn pairs_in(expected: &Path, actual: &Path) -> Result<Vec<Pair>> {
    let (old, new) = (names_in(expected)?, names_in(actual)?);
    ensure!(!old.is_empty() || !new.is_empty(), "neither folder has a PNG file in it");
    let pair = |name: &PathBuf| Pair {
        name: name.clone(),
        expected: old.contains(name).then(|| expected.join(name)),
        actual: new.contains(name).then(|| actual.join(name)),
    };
    Ok(old.union(&new).map(pair).collect())
}

/// The paths from `folder` to the PNG files below it, but for those that a failed test has left.
fn names_in(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut names = BTreeSet::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        // Its message already holds its cause, which would otherwise be printed twice.
        let entry = entry.map_err(|error| anyhow!("{error}"))?;
        let path = entry.path();
        let is_leftover = || leftovers::reference_of(path).is_some_and(|it| it.exists());
        if !entry.file_type().is_dir() && output::extension(path) == "png" && !is_leftover() {
            names.insert(path.strip_prefix(folder)?.to_owned());
        }
    }
    Ok(names)
}
