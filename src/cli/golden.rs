//! `blitcade golden`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{fs, io};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::args::{self, GoldenAction};
use super::diff::{Pair, compare_all};
use super::{InFile, output, say};
use crate::files;
use crate::golden::check::LEFT_BESIDE;
use crate::golden::claims::USE_LOG;
use crate::golden::difference::Leeway;
use crate::raster::Image;

/// A picture that a failed test has left.
struct Pending {
    picture: PathBuf,
    reference: PathBuf,
}

pub fn run(args: &args::Golden) -> Result<ExitCode> {
    let paths = if args.paths.is_empty() { &[PathBuf::from(".")][..] } else { &args.paths };
    if args.action == GoldenAction::Unused {
        return unused(paths, &args.tests);
    }
    let pending = pending(paths, args.from.as_deref())?;
    if pending.is_empty() {
        say("No pictures are pending.");
    }
    if args.action == GoldenAction::List {
        let pair = |it: Pending| Pair {
            name: it.reference.clone(),
            expected: it.reference.exists().then_some(it.reference),
            actual: Some(it.picture),
        };
        return compare_all(
            &pending.into_iter().map(pair).collect::<Vec<_>>(),
            Leeway::default(),
            args.output.as_deref(),
        );
    }
    for Pending { picture, reference } in pending {
        if args.action == GoldenAction::Accept {
            // A download that went wrong must not take a reference's place.
            Image::load(&picture)?;
            files::write(&reference, &fs::read(&picture).in_file(&picture)?).in_file(&reference)?;
        }
        fs::remove_file(&picture).in_file(&picture)?;
        _ = LEFT_BESIDE.map(|it| fs::remove_file(reference.with_extension(it)));
        say(format_args!(
            "{} {}",
            if args.action == GoldenAction::Accept { "accepted" } else { "rejected" },
            files::shown(&reference)
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// The PNG files in a folder and below it, but not in what is built, fetched or hidden.
fn pictures_in(folder: &Path) -> Vec<PathBuf> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || !(name.starts_with(b".")
                || name == b"node_modules"
                || entry.path().join("CACHEDIR.TAG").exists())
    };
    let paths = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_source)
        .flatten()
        .map(DirEntry::into_path);
    paths
        .filter(|path| output::extension(path) == "png")
        .map(|path| path.strip_prefix(".").unwrap_or(&path).to_owned())
        .collect()
}

/// The reference beside a file with this ending.
fn reference_of(path: &Path, ending: &str) -> Option<PathBuf> {
    let stem = path.file_name()?.to_str()?.strip_suffix(ending)?.strip_suffix('.')?;
    Some(path.with_file_name(format!("{stem}.png")))
}

fn pending(paths: &[PathBuf], from: Option<&Path>) -> Result<Vec<Pending>> {
    let beside = |picture: PathBuf| {
        Some(Pending { reference: reference_of(&picture, LEFT_BESIDE[0])?, picture })
    };
    let fetched = from
        .map(|folder| fetched(folder, pictures_in(folder).into_iter().filter_map(beside)))
        .transpose()?;
    let mut chosen = Vec::new();
    for path in paths {
        let reference = LEFT_BESIDE
            .iter()
            .find_map(|ending| reference_of(path, ending))
            .unwrap_or(path.clone());
        let (whole, before) = (std::path::absolute(&reference)?, chosen.len());
        match &fetched {
            Some(all) => chosen.extend(
                all.iter()
                    .filter(|it| std::path::absolute(&it.1).is_ok_and(|it| it.starts_with(&whole)))
                    .cloned()
                    .map(|(picture, reference)| Pending { picture, reference }),
            ),
            None if path.is_dir() => {
                chosen.extend(pictures_in(path).into_iter().filter_map(beside))
            }
            None => chosen.extend(
                Some(reference.with_extension(LEFT_BESIDE[0]))
                    .filter(|it| it.exists())
                    .and_then(beside),
            ),
        }
        ensure!(
            path.is_dir() || chosen.len() > before,
            "{}: it has no pending picture",
            path.display()
        );
    }
    chosen.sort_by(|a, b| a.picture.cmp(&b.picture));
    chosen.dedup_by(|a, b| a.picture == b.picture);
    Ok(chosen)
}

/// Pairs each fetched picture with its reference here. An archive may have dropped the folders
/// that all its files share, so a path that fits only one place is enough.
fn fetched(folder: &Path, found: impl Iterator<Item = Pending>) -> Result<Vec<(PathBuf, PathBuf)>> {
    let inside = fs::canonicalize(folder).in_file(folder)?;
    let mut here = pictures_in(".".as_ref());
    here.retain(|path| !fs::canonicalize(path).is_ok_and(|path| path.starts_with(&inside)));
    let place = |Pending { picture, reference }| {
        let name = reference.strip_prefix(folder.strip_prefix(".").unwrap_or(folder))?;
        let mut places: BTreeSet<PathBuf> =
            here.iter().filter(|path| path.ends_with(name)).cloned().collect();
        if places.is_empty() {
            let (parent, file) =
                (name.parent().unwrap_or(name), name.file_name().unwrap_or_default());
            places = here
                .iter()
                .filter_map(|path| path.parent())
                .filter(|it| it.ends_with(parent))
                .map(|it| it.join(file))
                .collect();
        }
        match places.first() {
            _ if name.exists()
                || name.components().count() > 1 && files::folder_of(name).is_dir() =>
            {
                Ok((picture, name.to_owned()))
            }
            Some(only) if places.len() == 1 => Ok((picture, only.clone())),
            _ => Err(anyhow!(
                "{} folders here could be its own; copy it beside its reference",
                places.len()
            ))
            .in_file(&picture),
        }
    };
    found.map(place).collect()
}

fn unused(paths: &[PathBuf], tests: &[String]) -> Result<ExitCode> {
    let default = ["cargo", "test", "--workspace"].map(String::from);
    let (tests, log) =
        (if tests.is_empty() { &default[..] } else { tests }, tempfile::NamedTempFile::new()?);
    let status = Command::new(&tests[0])
        .args(&tests[1..])
        .env(USE_LOG, log.path())
        .stdout(io::stderr())
        .status()
        .in_file(tests[0].as_ref())?;
    ensure!(status.success(), "the tests failed, so some references may not have been reached");
    let used: BTreeSet<PathBuf> =
        fs::read_to_string(log.path())?.lines().flat_map(fs::canonicalize).collect();
    ensure!(!used.is_empty(), "no test checked any reference");

    // Any other PNG in a project is more likely art than a reference.
    let folders: BTreeSet<&Path> = used.iter().filter_map(|path| path.parent()).collect();
    let is_unused = |path: &PathBuf| {
        let Ok(whole) = fs::canonicalize(path) else { return false };
        let is_among_references = whole.ancestors().any(|it| folders.contains(it))
            || path.iter().any(|name| name == "golden");
        let owner = LEFT_BESIDE
            .iter()
            .find_map(|ending| reference_of(&whole, ending))
            .unwrap_or(whole.clone());
        is_among_references && !used.contains(&owner) && !used.contains(&whole)
    };
    let unused: Vec<PathBuf> =
        paths.iter().flat_map(|path| pictures_in(path)).filter(is_unused).collect();
    unused.iter().for_each(|path| say(files::shown(path)));
    Ok(ExitCode::from(u8::from(!unused.is_empty())))
}
