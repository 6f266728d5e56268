//! The names of the pictures that a failed check leaves beside its reference.

use std::fs;
use std::path::{Path, PathBuf};

/// A picture that is left beside `NAME.png`.
#[derive(Clone, Copy)]
pub(crate) enum Leftover {
    /// `NAME.new.png`: the actual picture, which becomes the reference if it is accepted.
    New,
    /// `NAME.diff.png`: the three panels.
    Diff,
}

impl Leftover {
    const ALL: [Self; 2] = [Self::New, Self::Diff];

    fn ending(self) -> &'static str {
        match self {
            Self::New => "new.png",
            Self::Diff => "diff.png",
        }
    }

    pub fn beside(self, reference: &Path) -> PathBuf {
        reference.with_extension(self.ending())
    }

    /// The reference that `path` is beside, if it is named as this kind of leftover.
    #[cfg(feature = "cli")]
    pub fn reference_of(self, path: &Path) -> Option<PathBuf> {
        let stem = path.file_name()?.to_str()?.strip_suffix(self.ending())?.strip_suffix('.')?;
        Some(path.with_file_name(format!("{stem}.png")))
    }
}

/// The reference that `path` is beside, if it is named as either kind of leftover.
#[cfg(feature = "cli")]
pub(crate) fn reference_of(path: &Path) -> Option<PathBuf> {
    Leftover::ALL.into_iter().find_map(|kind| kind.reference_of(path))
}

/// Removes whichever of them are beside `reference`.
pub(crate) fn remove(reference: &Path) {
    for kind in Leftover::ALL {
        _ = fs::remove_file(kind.beside(reference));
    }
}
