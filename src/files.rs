//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Reads a file, unless it is larger than `limit_mib` mebibytes.
#[cfg(feature = "json")]
pub fn read(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    use io::Read;
    let limit = limit_mib << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("larger than the limit of {limit_mib} MiB for this kind of file");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// The text in a file's bytes: UTF-8, or UTF-16 after a byte order mark, which is dropped.
#[cfg(feature = "json")]
pub fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Text that may come from anywhere, with nothing left in it that a terminal would obey.
pub fn escaped(text: &str) -> String {
    // The two ranges change the direction of writing.
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_command(c) { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

/// A path, for a message.
pub fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// Where bytes that are written to some path really go.
pub enum Destination {
    /// A file, which may not exist yet. Any links to it have been followed.
    File(PathBuf),
    /// A pipe, a device, or a descriptor such as `/dev/stdout`. It cannot be replaced.
    Stream,
}

impl Destination {
    /// Refuses a folder, and a file that is marked read-only.
    pub fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(Self::Stream),
            Ok(found) if found.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // A link may lead to nothing yet, so `canonicalize` cannot follow it. A loop was an error above.
        let mut path = path.to_owned();
        loop {
            let folder = fs::canonicalize(folder_of(&path))?;
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
            {
                return Ok(Self::Stream);
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file is written under a name like `.blitcade-abc123.tmp` first.
const TEMPORARY_PREFIX: &str = ".blitcade-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A new, hidden file beside `path`, which goes away unless it is persisted. It is locked, which
/// tells it from one that a killed process left.
pub fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let file = builder
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder_of(path), create)?;
    _ = file.as_file().try_lock();
    Ok(file)
}

/// Replaces the file at `path` with what `write` writes. Whenever that fails or the process
/// dies, the file is either as it was or complete. A stream is appended to.
pub fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let buffered = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.flush()
    };
    let Destination::File(path) = Destination::of(path)? else {
        return buffered(&File::options().append(true).open(path)?);
    };
    let file = temporary_beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        _ = file.as_file().set_permissions(old.permissions());
    }
    buffered(file.as_file())?;
    // Only a file that replaces another has anything to lose in a power cut.
    if path.exists() {
        file.as_file().sync_data()?;
    }
    Ok(file.persist(&path).map(drop)?)
}

/// [`write_with`] for bytes that are already in memory.
#[cfg(feature = "json")]
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// `stem.extension`, or if that exists, the first of `stem-2.extension` and so on that does not.
#[cfg(feature = "desktop")]
pub fn unused_path(stem: &Path, extension: &str) -> PathBuf {
    let numbered = |n: u64| {
        let mut path = stem.as_os_str().to_owned();
        path.push(if n == 1 { format!(".{extension}") } else { format!("-{n}.{extension}") });
        PathBuf::from(path)
    };
    (1..)
        .map(numbered)
        .find(|path| fs::symlink_metadata(path).is_err())
        .expect("names never run out")
}

/// Removes the hidden files that killed processes have left in `folder`, or below it.
#[cfg(feature = "desktop")]
pub fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            clear_leftovers(&entry.path());
        } else if is_leftover(&entry) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether it came from [`temporary_beside`], in a process that has since died.
#[cfg(feature = "desktop")]
fn is_leftover(entry: &fs::DirEntry) -> bool {
    use std::time::Duration;
    let is_ours =
        |name: &str| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
    if !entry.file_name().to_str().is_some_and(is_ours) {
        return false;
    }
    let least_age = match File::open(entry.path()).map(|file| file.try_lock()) {
        Ok(Err(fs::TryLockError::WouldBlock)) => return false,
        // It may have been made this instant, and not be locked yet.
        Ok(Ok(())) => Duration::from_millis(50),
        // With no locks, only its age can tell.
        _ => Duration::from_mins(10),
    };
    let modified = entry.metadata().and_then(|it| it.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age >= least_age))
}
