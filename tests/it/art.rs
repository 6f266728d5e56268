//! The art's source is text grids. These tests keep the PNG sheets in step: after editing a
//! grid, `BLESS=1 cargo test art` bakes it.

use std::collections::HashMap;

use blitcade::golden;
use blitcade::raster::{Color, Image};

/// Lines are `size W H`, `colour LETTER RRGGBBAA`, `sprite NAME X Y` followed by its rows, or
/// `//` comments.
fn bake(source: &str) -> Image {
    let (mut sheet, mut palette, mut corner) = (None, HashMap::new(), (0, 0));
    for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.starts_with("//")) {
        let whole = |word: &str| {
            word.parse::<usize>().unwrap_or_else(|_| panic!("line {number}: bad number"))
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["size", w, h] => sheet = Some(Image::new(whole(w), whole(h)).unwrap()),
            ["colour", letter, hex] => {
                palette.insert(
                    letter.as_bytes()[0],
                    format!("#{hex}").parse::<Color>().unwrap().premultiply(),
                );
            }
            ["sprite", _name, x, y] => corner = (whole(x), whole(y)),
            [row] => {
                let sheet = sheet.as_mut().expect("the size comes first");
                let (width, start) = (sheet.width(), corner.1 * sheet.width());
                let pixels =
                    &mut sheet.pixels_mut()[start..start + width][corner.0..corner.0 + row.len()];
                for (pixel, letter) in pixels.iter_mut().zip(row.bytes()) {
                    assert_eq!(*pixel, 0, "line {number}: two sprites overlap");
                    *pixel = *palette
                        .get(&letter)
                        .unwrap_or_else(|| panic!("line {number}: unknown colour"));
                }
                corner.1 += 1;
            }
            _ => panic!("line {number}: not understood"),
        }
    }
    sheet.unwrap()
}

#[test]
fn each_sheet_is_baked_from_its_text_grid() {
    for name in ["cells", "desert", "dino", "font", "icons", "menu", "mines"] {
        let source = std::fs::read_to_string(format!("assets/art/{name}.txt")).unwrap();
        golden::assert_matches(bake(&source), format!("assets/{name}.png"));
    }
}
