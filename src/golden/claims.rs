//! Keeps track of which test has used which reference, across all the processes of one run.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::{env, thread};

use super::hash;

/// `blitcade golden unused` names a file in this variable, and each check adds its reference to it.
pub(crate) const USE_LOG: &str = "BLITCADE_GOLDEN_LOG";

/// The claims are spread over this many files, so that parallel tests seldom wait for one lock.
const CLAIM_FILES: u64 = 256;
/// A file keeps the claims of this many runs, since several may be going on at once.
const RUNS_KEPT: usize = 8;

/// One spelling for all the ways to write a path that may not exist yet.
fn normalized(reference: &Path) -> Option<PathBuf> {
    Some(std::path::absolute(reference).ok()?.components().collect())
}

/// Adds a reference to the [`USE_LOG`], if one is being kept.
pub(super) fn log_use(reference: &Path) {
    if let Some(log) = env::var_os(USE_LOG)
        && let Some(path) = normalized(reference)
        && let Ok(mut log) = File::options().append(true).open(log)
    {
        // In one write, so that the lines of parallel tests do not mix.
        _ = log.write_all(format!("{}\n", path.display()).as_bytes());
    }
}

/// The test harness names each thread after its test.
pub(super) fn test_name() -> Option<String> {
    let is_a_test = |name: &&str| {
        *name != "main" && name.chars().all(|c| c.is_alphanumeric() || "_:".contains(c))
    };
    thread::current()
        .name()
        .filter(is_a_test)
        .map(String::from)
        .or(env::var("NEXTEST_TEST_NAME").ok())
}

/// A test's word on what a reference should show.
pub(super) struct Claim {
    pub test: String,
    /// The hash of its picture.
    pub picture: u64,
    pub has_passed: bool,
}

/// This run's claims on one reference. No other check of it goes on until this is dropped.
pub(super) struct Claims {
    file: File,
    /// How the lines about this reference begin. A line is `RUN REFERENCE PICTURE PASSED TEST`.
    key: String,
    lines: String,
}

impl Claims {
    /// `None` unless cargo or nextest runs us, and the build folder can be written.
    pub fn on(reference: &Path) -> Option<Self> {
        env::var_os("CARGO_MANIFEST_DIR")?;
        let folder = env::current_exe().ok()?.with_file_name("golden-claims");
        let (run, id) = (run_id(), hash::of_path(&normalized(reference)?));
        fs::create_dir_all(&folder).ok()?;
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join((id % CLAIM_FILES).to_string()))
            .ok()?;
        let mut lines = String::new();
        file.lock().and_then(|()| file.read_to_string(&mut lines)).ok()?;
        if !lines.lines().any(|line| run_of(line) == run) {
            lines = latest_runs(&lines, RUNS_KEPT - 1);
            file.set_len(0).and_then(|()| file.rewind()).ok()?;
            file.write_all(lines.as_bytes()).ok()?;
        }
        Some(Self { file, key: format!("{run} {id} "), lines })
    }

    /// Those that other tests have made.
    pub fn of_others(&self) -> impl Iterator<Item = Claim> {
        let read = |line: &str| {
            let (picture, rest) = line.strip_prefix(&self.key)?.split_once(' ')?;
            let (has_passed, test) = rest.split_once(' ')?;
            Some(Claim {
                test: test.into(),
                picture: picture.parse().ok()?,
                has_passed: has_passed.parse().ok()?,
            })
        };
        let own = claimant();
        self.lines.lines().filter_map(read).filter(move |claim| claim.test != own)
    }

    pub fn add(&mut self, picture: u64, has_passed: bool) -> io::Result<()> {
        self.file
            .write_all(format!("{}{picture} {has_passed} {}\n", self.key, claimant()).as_bytes())
    }
}

fn run_of(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

/// The lines of the `count` runs that wrote last.
fn latest_runs(lines: &str, count: usize) -> String {
    let mut seen = HashSet::new();
    let runs = lines.lines().rev().map(run_of).filter(|&run| seen.insert(run));
    let latest: Vec<_> = runs.take(count).collect();
    lines.split_inclusive('\n').filter(|line| latest.contains(&run_of(line))).collect()
}

/// Tests in two programs may have the same name.
fn claimant() -> String {
    let program = env::current_exe().unwrap_or_default();
    let program = program.file_stem().unwrap_or_default().to_string_lossy();
    format!(
        "{} in {}",
        test_name().unwrap_or("a test".into()),
        program.split('-').next().unwrap_or_default()
    )
}

/// What all the test programs of one run have in common.
fn run_id() -> String {
    env::var("NEXTEST_RUN_ID").unwrap_or_else(|_| runner_id())
}

/// A fresh container gives out the same process ids each time, but not at the same instant.
#[cfg(unix)]
fn runner_id() -> String {
    let runner = std::os::unix::process::parent_id();
    format!("{runner}-{}", start_time(runner).unwrap_or_default())
}

/// Here a run is one process. Its id alone would soon be given to another.
#[cfg(not(unix))]
fn runner_id() -> String {
    use std::sync::LazyLock;
    static START: LazyLock<u128> =
        LazyLock::new(|| std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos());
    format!("{}-{}", std::process::id(), *START)
}

/// When a process began, on Linux.
#[cfg(unix)]
fn start_time(process: u32) -> Option<String> {
    /// The place of `starttime` among the fields that follow the program's name.
    const FIELD: usize = 19;
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let (_, after_name) = stat.rsplit_once(')')?;
    after_name.split_whitespace().nth(FIELD).map(String::from)
}
