//! How pixels lie in a buffer, and channels in a word.

use blitcade::raster::{Canvas, Color, Rect};

use super::{grid::Grid, pen::*};

const CHANNELS: [Color; 4] = [GREY, RED, GREEN, BLUE];

/// Four bytes in hex, the highest first.
fn bytes(c: &mut Canvas, word: u32, y: i32, colors: [Color; 4]) {
    for ((n, byte), color) in (0..).zip(word.to_be_bytes()).zip(colors) {
        card(c, Rect::new(242 + n * 90, y, 86, 36), &format!("{byte:02X}"), color);
    }
}

pub fn buffer(c: &mut Canvas) {
    let (picture, row) = (Grid::at((150, 96), 44), Grid::at((60, 268), 60));
    for index in 0..12 {
        let (x, y) = (index % 4, index / 4);
        for cell in [picture.cell(x, y), Rect { h: 44, ..row.cell(index, 0) }] {
            card(c, cell, &index.to_string(), [BLUE, ORANGE, GREEN][y as usize]);
        }
    }
    (0..4).for_each(|x| text(c, &x.to_string(), (172 + 44 * x, 80), GREY));
    (0..3).for_each(|y| text(c, &format!("y = {y}"), (112, 118 + 44 * y), GREY));
    text(c, "x =", (132, 80), GREY);
    for cell in [picture.cell(2, 1), Rect { h: 44, ..row.cell(6, 0) }] {
        c.fill(cell, ORANGE);
        frame(c, cell, INK);
        text(c, "6", middle(cell), Color::WHITE);
    }
    text(c, "index = y * width + x", (570, 130), INK);
    text(c, "(2, 1) is at 1 * 4 + 2 = 6", (570, 166), ORANGE);
    arrow(c, (340, 200), (446, 268), GREY);
    dashes(c, (420, 312), (240, 380), GREY);
    dashes(c, (480, 312), (600, 380), GREY);
    bytes(c, ORANGE.premultiply(), 380, CHANNELS);
    let names = ["alpha\n31-24", "red\n23-16", "green\n15-8", "blue\n7-0"];
    for ((n, name), color) in (0..).zip(names).zip(CHANNELS) {
        text(c, name, (285 + n * 90, 448), color);
    }
    text(c, "bits", (190, 459), GREY);
    text(c, &format!("0xAARRGGBB = 0x{:08X}", ORANGE.premultiply()), (420, 500), INK);
}

pub fn lanes(c: &mut Canvas) {
    const MASK: u32 = 0x00ff_00ff;
    let (pixel, spaced) = (0xffc8_6432, [RULE, RED, RULE, BLUE]);
    let product = (pixel & MASK) * 150;
    let steps = [
        ("pixel", pixel, CHANNELS, "0xAARRGGBB"),
        ("& 0x00FF00FF", pixel & MASK, spaced, "200 and 50"),
        ("* 150", product, [RED, RED, BLUE, BLUE], "30000 and 7500"),
        (">> 8, & 0x00FF00FF", product >> 8 & MASK, spaced, "117 and 29"),
    ];
    for (y, (step, word, colors, meaning)) in (70..).step_by(58).zip(steps) {
        text(c, step, (126, y + 18), INK);
        bytes(c, word, y, colors);
        text(c, meaning, (710, y + 18), GREY);
    }
    measure(c, (241, 298), (417, 298), "16-bit lane", (0, 20), RED);
    measure(c, (423, 298), (599, 298), "16-bit lane", (0, 20), BLUE);
    text(c, "A 256-bit SIMD register scales 16 lanes at once", (420, 376), INK);
    line(c, (30, 399), (810, 399), RULE);
    for n in 0..16 {
        let (name, color) = [("R", RED), ("B", BLUE)][n as usize % 2];
        card(c, Rect::new(38 + n * 48, 420, 44, 36), &format!("{name}{}", n / 2), color);
        text(c, "*", (60 + n * 48, 476), INK);
        text(c, "150", (60 + n * 48, 498), GREY);
    }
}
