//! `blitcade golden unused`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{fs, io};

use anyhow::{Result, ensure};

use super::pictures_in;
use crate::cli::{InFile, compare, say};
use crate::files;
use crate::golden::claims::USE_LOG;
use crate::golden::leftovers;

/// Runs the `tests`, and names the references within `paths` that none of them used.
pub fn run(paths: &[PathBuf], tests: &[String]) -> Result<ExitCode> {
    // A mistyped path has nothing unused in it, but must not pass for clean.
    for path in paths {
        path.metadata().in_file(path)?;
    }
    let used = references_used_by(tests)?;

    // Any other PNG in a project is more likely art than a reference.
    let folders: BTreeSet<&Path> = used.iter().filter_map(|path| path.parent()).collect();
    let is_unused = |path: &PathBuf| {
        let Ok(whole) = fs::canonicalize(path) else { return false };
        let is_among_references = whole.ancestors().any(|it| folders.contains(it))
            || path.iter().any(|name| name == "golden");
        let is_left_by_a_test =
            leftovers::reference_of(&whole).is_some_and(|it| used.contains(&it));
        is_among_references && !is_left_by_a_test && !used.contains(&whole)
    };
    let unused: Vec<PathBuf> =
        paths.iter().flat_map(|path| pictures_in(path)).filter(is_unused).collect();
    if unused.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    // Only the paths go to stdout, so that they can be piped.
    eprintln!("No test used these:");
    unused.iter().for_each(|path| say(files::shown(path)));
    Ok(compare::DIFFERENT.into())
}

/// Runs a command and its arguments, or else cargo, and returns canonical paths.
fn references_used_by(tests: &[String]) -> Result<BTreeSet<PathBuf>> {
    let (program, arguments) = match tests {
        [] => ("cargo", &["test".into(), "--workspace".into()][..]),
        [program, arguments @ ..] => (program.as_str(), arguments),
    };
    let log = tempfile::NamedTempFile::new()?;
    let status = Command::new(program)
        .args(arguments)
        .env(USE_LOG, log.path())
        .stdout(io::stderr())
        .status()
        .in_file(program.as_ref())?;
    ensure!(status.success(), "the tests failed, so some references may not have been reached");
    let used: BTreeSet<PathBuf> =
        fs::read_to_string(log.path())?.lines().flat_map(fs::canonicalize).collect();
    ensure!(!used.is_empty(), "no test checked any reference");
    Ok(used)
}
