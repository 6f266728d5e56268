//! Guards on the files that commands write.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{InFile, wrong_call};
use crate::files::{self, Destination};

/// Refuses an output that is one of the inputs, by whatever name, or that cannot be written.
pub fn check<P: AsRef<Path>>(
    output: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> Result<Destination> {
    // Opening a pipe to see what it is would block.
    let is_same = |input: &P| {
        input.as_ref().is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    };
    if output.is_file() && inputs.into_iter().any(|input| is_same(&input)) {
        return Err(wrong_call("this command reads that file, so it will not write over it"))
            .in_file(output);
    }
    Destination::of(output).in_file(output)
}

/// Like [`check`], but first makes the folder for it.
pub fn prepare<P: AsRef<Path>>(output: &Path, inputs: impl IntoIterator<Item = P>) -> Result<()> {
    fs::create_dir_all(files::folder_of(output)).in_file(output)?;
    check(output, inputs).map(drop)
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Moves a file that has anything in it to an unused name like `run.old.json`, and returns that.
pub fn set_aside(path: &Path) -> std::io::Result<Option<PathBuf>> {
    if !fs::metadata(path).is_ok_and(|old| old.len() > 0) {
        return Ok(None);
    }
    let aside = files::unused_path(
        &path.with_extension("old"),
        path.extension().and_then(|it| it.to_str()).unwrap_or("json"),
    );
    fs::rename(path, &aside).map(|()| Some(aside))
}
