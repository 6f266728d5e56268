//! Draws the tutorial's diagrams with the blitter that they explain.
//!
//! `cargo run --no-default-features --example figures [FOLDER]`
//!
//! `cargo test` holds those in `docs/tutorial/figures/` to what this draws.

mod art;
mod blending;
mod copying;
mod games;
mod grid;
mod memory;
mod pen;
mod sampling;

use std::path::PathBuf;
use std::{env, fs, io};

use blitcade::raster::{Canvas, Image};

const WIDTH: i32 = 840;

/// A file's name, its height, what draws it, and its heading.
type Figure = (&'static str, i32, fn(&mut Canvas), &'static str);

const FIGURES: [Figure; 15] = [
    ("buffer", 530, memory::buffer, "A picture is one flat row of u32"),
    ("crop", 390, copying::crop, "A blit copies a rectangle from a sheet to the canvas"),
    ("clip", 440, copying::clip, "Clip the destination, and cut the source to match"),
    ("nine", 560, copying::nine, "Trimming the source shrinks the destination in proportion"),
    ("premultiply", 540, blending::premultiply, "out = src + dst * (1 - a)"),
    ("centres", 390, sampling::centres, "Each pixel takes the texel that its centre lands in"),
    ("tie", 440, sampling::tie, "A centre that lands on a border is a tie"),
    ("bilinear", 490, sampling::bilinear, "Each area weighs the opposite texel"),
    ("inverse", 490, sampling::inverse, "Map each pixel in the box back to the source"),
    ("modes", 490, blending::modes, "A blue disc (source) on an orange square (destination)"),
    ("lanes", 530, memory::lanes, "One multiply scales two channels"),
    ("accumulator", 430, games::accumulator, "Uneven frames pour in, and even ticks come out"),
    ("frames", 356, games::frames, "frame = tick / 5 % 4"),
    ("boxes", 450, games::boxes, "Boxes overlap only if they overlap on both axes"),
    ("flood", 400, games::flood, "Take the front cell, and queue its four neighbours if new"),
];

/// Each figure, with its file's name.
pub(crate) fn pictures() -> impl Iterator<Item = (String, Image)> {
    FIGURES.into_iter().map(|(name, height, draw, heading)| {
        let mut page = art::painted(WIDTH, height, |_, _| pen::PAPER);
        page.canvas().scoped(|c| {
            c.set_image_smoothing(false);
            pen::text(c, heading, (WIDTH / 2, 26), pen::INK);
            pen::line(c, (30, 49), (WIDTH - 30, 49), pen::RULE);
            draw(c);
        });
        (format!("{name}.png"), page)
    })
}

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or("docs/tutorial/figures".into()));
    fs::create_dir_all(&folder)?;
    pictures().try_for_each(|(name, picture)| picture.save(folder.join(name)))
}
