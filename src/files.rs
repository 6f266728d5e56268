//! Reading files within a limit, and writing them whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Reads a file, unless it is larger than `limit_mib` mebibytes.
pub fn read(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    let limit = limit_mib << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("larger than the limit of {limit_mib} MiB for this kind of file");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// The text in a file's bytes: UTF-8, or UTF-16 after a byte order mark, which is dropped.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Replaces the file at `path` with what `write` writes. Whenever that fails or the process
/// dies, the file is either as it was or complete.
pub fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let buffered = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    // Renaming over a pipe, a device or a link would replace it rather than write to it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return buffered(&mut File::create(path)?);
    }
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    buffered(&mut file)?;
    file.commit()
}

/// Finds out early whether [`write_with`] could begin, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => AtomicWriteFile::open(path)?.discard(),
    }
}

/// [`write_with`] for bytes that are already in memory.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// `stem.extension`, or if that exists, the first of `stem-2.extension` and so on that does not.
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
