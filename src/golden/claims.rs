//! Keeps track of which test has used which reference, across all the processes of one run.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::{env, thread};

/// `blitcade golden unused` names a file in this variable, and each check adds its reference to it.
pub(crate) const USE_LOG: &str = "BLITCADE_GOLDEN_LOG";

/// A hash that is the same on every machine.
pub(super) fn hash(words: impl IntoIterator<Item = u32>) -> u64 {
    words.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, word| {
        (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

pub(super) fn hash_of_path(path: &Path) -> u64 {
    hash(path.to_string_lossy().chars().map(u32::from))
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
    pub picture: u64,
    pub has_passed: bool,
}

/// This run's claims on one reference. No other check of it goes on until this is dropped.
pub(super) struct Claims {
    file: File,
    /// How the lines about this reference begin.
    key: String,
    lines: String,
}

impl Claims {
    /// `None` unless cargo or nextest runs us, and the build folder can be written.
    pub fn on(reference: &Path) -> Option<Self> {
        let path: PathBuf = std::path::absolute(reference).ok()?.components().collect();
        if let Some(log) = env::var_os(USE_LOG) {
            _ = File::options()
                .append(true)
                .open(log)
                .and_then(|mut log| log.write_all(format!("{}\n", path.display()).as_bytes()));
        }
        env::var_os("CARGO_MANIFEST_DIR")?;
        let (folder, id, run) = (
            env::current_exe().ok()?.with_file_name("golden-claims"),
            hash_of_path(&path),
            run_id(),
        );
        fs::create_dir_all(&folder).ok()?;
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join((id % 256).to_string()))
            .ok()?;
        let mut lines = String::new();
        file.lock().and_then(|()| file.read_to_string(&mut lines)).ok()?;
        if !lines.starts_with(&format!("{run} ")) {
            lines.clear();
            file.set_len(0).and_then(|()| file.rewind()).ok()?;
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
    #[cfg(unix)]
    let runner = std::os::unix::process::parent_id();
    #[cfg(not(unix))]
    let runner = std::process::id();
    // A fresh container gives out the same process ids each time, but not at the same instant.
    let began = || {
        Some(
            fs::read_to_string(format!("/proc/{runner}/stat"))
                .ok()?
                .rsplit(')')
                .next()?
                .split(' ')
                .nth(20)?
                .to_owned(),
        )
    };
    env::var("NEXTEST_RUN_ID")
        .unwrap_or_else(|_| format!("{runner}-{}", began().unwrap_or_default()))
}
