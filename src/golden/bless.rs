//! The `BLESS` variable, which says which changes to accept.

use std::env;
use std::path::Path;

use super::claims::test_name;
use super::hash;

const CODE_DIGITS: usize = 8;

/// The code that stands for making the picture with this hash the `reference`.
pub(super) fn code(picture: u64, reference: &Path) -> String {
    let mut digits = format!("{:016x}", picture ^ hash::of_path(reference));
    digits.truncate(CODE_DIGITS);
    digits
}

/// Whether the change with this code is to be accepted. A mistyped value is an error: it must
/// neither accept changes nor seem to have done so.
pub(super) fn accepts(code: &str) -> Result<bool, String> {
    let is_code =
        |word: &str| word.len() == CODE_DIGITS && word.chars().all(|c| c.is_ascii_hexdigit());
    match env::var_os("BLESS").unwrap_or_default().to_string_lossy().trim() {
        "" | "0" => Ok(false),
        "1" => Ok(true),
        codes if codes.split(',').all(is_code) => {
            Ok(codes.split(',').any(|it| it.eq_ignore_ascii_case(code)))
        }
        other => {
            Err(format!("BLESS is {other:?}: set it to 1 to accept every change, or unset it"))
        }
    }
}

/// The command that accepts just these changes, from anywhere in the workspace.
pub(super) fn command(codes: &[String]) -> String {
    let package = env::var("CARGO_PKG_NAME").map_or(String::new(), |name| format!(" -p {name}"));
    let tests = test_name().map_or("--no-fail-fast".into(), |test| format!("-- --exact {test}"));
    format!("BLESS={} cargo test{package} {tests}", codes.join(","))
}
