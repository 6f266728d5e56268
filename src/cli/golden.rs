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
#[derive(Clone)]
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

/// The reference that this file was left beside, if it is named as a failed test names them.
pub fn owner_of(path: &Path) -> Option<PathBuf> {
    LEFT_BESIDE.iter().find_map(|ending| reference_of(path, ending))
}

fn pending(paths: &[PathBuf], from: Option<&Path>) -> Result<Vec<Pending>> {
    let beside = |picture: PathBuf| {
        Some(Pending { reference: reference_of(&picture, LEFT_BESIDE[0])?, picture })
    };
    let reference = |path: &PathBuf| owner_of(path).unwrap_or(path.clone());
    let references: Vec<PathBuf> = paths.iter().map(reference).collect();
    let fetched = from
        .map(|it| fetched(it, pictures_in(it).into_iter().filter_map(beside), &references))
        .transpose()?;
    let mut chosen = Vec::new();
    for (path, reference) in paths.iter().zip(&references) {
        let before = chosen.len();
        match &fetched {
            Some(all) => {
                chosen.extend(all.iter().filter(|it| is_within(&it.reference, reference)).cloned())
            }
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

/// Pairs each fetched picture with its reference, if that is within `paths`.
fn fetched(
    folder: &Path,
    found: impl Iterator<Item = Pending>,
    paths: &[PathBuf],
) -> Result<Vec<Pending>> {
    let inside = fs::canonicalize(folder).in_file(folder)?;
    let mut here = pictures_in(".".as_ref());
    here.retain(|path| !fs::canonicalize(path).is_ok_and(|path| path.starts_with(&inside)));
    let mut placed = Vec::new();
    for Pending { picture, reference } in found {
        let name = reference.strip_prefix(folder.strip_prefix(".").unwrap_or(folder))?;
        let mut places = places_for(name, &here);
        if places.is_empty() {
            let cure = "give --from the folder where the paths from here begin";
            return Err(anyhow!("no folder here fits its path; {cure}")).in_file(&picture);
        }
        places.retain(|place| paths.iter().any(|path| is_within(place, path)));
        if places.len() > 1 {
            let names: Vec<_> = places.iter().map(|it| files::shown(it).to_string()).collect();
            let cure = "put the package or folder that it belongs to after the command";
            return Err(anyhow!("it could be {}; {cure}", names.join(" or "))).in_file(&picture);
        }
        placed.extend(places.pop_first().map(|reference| Pending { picture, reference }));
    }
    Ok(placed)
}

/// Where a reference could be, among the pictures `here`. An archive may have dropped the folders
/// that all its files share, so its `name` may be only the end of a path.
fn places_for(name: &Path, here: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (parent, file) = (name.parent().unwrap_or(name), name.file_name().unwrap_or_default());
    if name.exists() || parent.is_dir() {
        return [name.to_owned()].into();
    }
    // A reference of that name does not settle it: the picture may be new in a like-named folder.
    let known: BTreeSet<_> =
        here.iter().filter(|it| it.ends_with(name)).map(|it| it.parent()?.file_name()).collect();
    here.iter()
        .filter_map(|path| path.parent())
        .filter(|it| it.ends_with(parent) && (known.is_empty() || known.contains(&it.file_name())))
        .map(|it| it.join(file))
        .collect()
}

fn is_within(path: &Path, other: &Path) -> bool {
    matches!([path, other].map(std::path::absolute), [Ok(path), Ok(other)] if path.starts_with(&other))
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
        let owner = owner_of(&whole).unwrap_or(whole.clone());
        is_among_references && !used.contains(&owner) && !used.contains(&whole)
    };
    let unused: Vec<PathBuf> =
        paths.iter().flat_map(|path| pictures_in(path)).filter(is_unused).collect();
    if !unused.is_empty() {
        eprintln!("No test used these:");
    }
    unused.iter().for_each(|path| say(files::shown(path)));
    Ok(ExitCode::from(u8::from(!unused.is_empty())))
}
