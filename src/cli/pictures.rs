//! `blitcade draw` and `blitcade diff`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use blitcade::golden::{compare, side_by_side};
use blitcade::raster::Image;
use blitcade::scene::Scene;

use super::{InFile, args};

pub fn draw(args::Draw { scene, output }: &args::Draw) -> Result<()> {
    Scene::draw_file(scene).in_file(scene)?.save(output).in_file(output)
}

pub fn diff(args: &args::Diff) -> Result<ExitCode> {
    let expected = Image::load(&args.expected).in_file(&args.expected)?;
    let actual = Image::load(&args.actual).in_file(&args.actual)?;
    let Some(difference) = compare(&expected, &actual, args.tolerance) else {
        return Ok(ExitCode::SUCCESS);
    };
    let mut report = format!("{}: {difference}\n", args.actual.display());
    if let Some(path) = &args.output {
        side_by_side(&expected, &actual, args.tolerance).save(path).in_file(path)?;
        report += &format!("  expected | actual | difference: {}\n", path.display());
    }
    // The exit status is the answer, and it must not change because no one is reading.
    _ = io::stdout().write_all(report.as_bytes());
    Ok(ExitCode::FAILURE)
}
