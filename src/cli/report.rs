//! The HTML report on pictures that differ. It is one file, and needs no network.

use std::io;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;

use crate::files;
use crate::golden::{Frame, file};

const PAGE: &str = include_str!("report.html");

/// One pair that is not equal.
#[derive(Serialize)]
pub struct Entry {
    pub name: String,
    /// "changed", "missing", "added" or "unreadable".
    pub status: &'static str,
    pub what: String,
    /// The expected and the actual, in base 64. Each is a PNG file in the one form that the page can
    /// decode for itself, since a browser's own decoder would round translucent pixels.
    pictures: [Option<String>; 2],
}

impl Entry {
    pub fn new(
        name: &Path,
        status: &'static str,
        what: String,
        [expected, actual]: [Option<Frame>; 2],
    ) -> Result<Self> {
        let encode = |frame: Frame| {
            let mut png = Vec::new();
            file::write(&[frame.still()], &mut png).map(|()| BASE64_STANDARD.encode(png))
        };
        Ok(Self {
            name: files::shown(name),
            status,
            what,
            pictures: [expected.map(encode).transpose()?, actual.map(encode).transpose()?],
        })
    }
}

pub fn write(path: &Path, entries: &[Entry], total: usize, tolerance: u8) -> io::Result<()> {
    let (before, after) = PAGE.split_once("DATA").expect("the page has a place for its data");
    // With no `<` in it, no name can end the script that holds it.
    let data = json!({"entries": entries, "total": total, "tolerance": tolerance})
        .to_string()
        .replace('<', "\\u003c");
    files::write_with(path, |out| write!(out, "{before}{data}{after}"))
}
