//! Finds the pictures that failed tests have left, here or in CI, and the reference of each.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::{pictures_in, without_dot};
use crate::cli::InFile;
use crate::files;
use crate::golden::leftovers::{self, Leftover};

/// A picture that waits to be accepted or rejected.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pending {
    pub picture: PathBuf,
    pub reference: PathBuf,
}

impl Pending {
    /// `None` unless the file is named like `NAME.new.png`.
    fn of(picture: PathBuf) -> Option<Self> {
        Some(Self { reference: Leftover::New.reference_of(&picture)?, picture })
    }
}

/// Those for the references at or within `paths`: from beside them, or else `from` a folder.
pub fn find(paths: &[PathBuf], from: Option<&Path>) -> Result<Vec<Pending>> {
    // A leftover's path stands for its reference.
    let scopes: Vec<PathBuf> =
        paths.iter().map(|path| leftovers::reference_of(path).unwrap_or(path.clone())).collect();
    let fetched = from.map(|folder| fetched(folder, &scopes)).transpose()?;
    let mut chosen = BTreeSet::new();
    for (path, scope) in paths.iter().zip(&scopes) {
        let found: Vec<Pending> = match &fetched {
            Some(all) => all.iter().filter(|it| is_within(&it.reference, scope)).cloned().collect(),
            None if path.is_dir() => pending_in(path).collect(),
            None => {
                let picture = Leftover::New.beside(scope);
                Pending::of(picture).into_iter().filter(|it| it.picture.exists()).collect()
            }
        };
        ensure!(
            path.is_dir() || !found.is_empty(),
            "{}: it has no pending picture",
            path.display()
        );
        chosen.extend(found);
    }
    Ok(chosen.into_iter().collect())
}

fn pending_in(folder: &Path) -> impl Iterator<Item = Pending> {
    pictures_in(folder).into_iter().filter_map(Pending::of)
}

/// Pairs each picture in `folder` with its reference here, if that is within one of the `scopes`.
fn fetched(folder: &Path, scopes: &[PathBuf]) -> Result<Vec<Pending>> {
    let whole_folder = fs::canonicalize(folder).in_file(folder)?;
    let mut here = pictures_in(".".as_ref());
    here.retain(|path| !fs::canonicalize(path).is_ok_and(|path| path.starts_with(&whole_folder)));
    let mut placed = Vec::new();
    for Pending { picture, reference } in pending_in(folder) {
        let mut places = places_for(reference.strip_prefix(without_dot(folder))?, &here);
        if places.is_empty() {
            let cure = "give --from the folder where the paths from here begin";
            return Err(anyhow!("no folder here fits its path; {cure}")).in_file(&picture);
        }
        places.retain(|place| scopes.iter().any(|scope| is_within(place, scope)));
        if places.len() > 1 {
            let names: Vec<String> = places.iter().map(|it| files::shown(it)).collect();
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
    let folder_names: BTreeSet<_> =
        here.iter().filter(|it| it.ends_with(name)).map(|it| it.parent()?.file_name()).collect();
    here.iter()
        .filter_map(|path| path.parent())
        .filter(|folder| folder.ends_with(parent))
        .filter(|folder| folder_names.is_empty() || folder_names.contains(&folder.file_name()))
        .map(|folder| folder.join(file))
        .collect()
}

fn is_within(path: &Path, scope: &Path) -> bool {
    match (path::absolute(path), path::absolute(scope)) {
        (Ok(path), Ok(scope)) => path.starts_with(scope),
        _ => false,
    }
}
