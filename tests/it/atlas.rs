//! Sheets with a JSON file of their frames.

use blitcade::raster::Image;
use blitcade::sprites::{Atlas, Sheet, Sprite};

use crate::formats::as_saved;
use crate::support::grid;

const ASEPRITE: &str = include_str!("../atlases/aseprite.json");

fn drawn(sprite: &Sprite) -> Image {
    let mut image = Image::new(sprite.size().w as usize, sprite.size().h as usize).unwrap();
    image.canvas().sprite(sprite, 0, 0);
    image
}

/// Both were written by free-tex-packer-core: one as a hash, and one as an array.
#[test]
fn trimmed_and_turned_frames_draw_as_they_were_before_packing() {
    let paths = ["examples/shooter/atlas.json", "tests/atlases/packed.json"];
    let all: String = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!(all.contains("\"rotated\": true") && all.contains("\"trimmed\": true"));
    for atlas in paths.map(|path| Atlas::load(path).unwrap()) {
        for name in atlas.names() {
            assert_eq!(
                drawn(&atlas.sprite(name).unwrap()),
                Image::load(format!("examples/shooter/art/{name}.png")).unwrap(),
                "{name}"
            );
        }
    }
}

#[test]
fn tags_are_animations_with_their_durations_however_the_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    grid(&["RGBW"]).save(folder.path().join("hero.png")).unwrap();
    for bytes in as_saved(ASEPRITE) {
        std::fs::write(folder.path().join("hero.json"), bytes).unwrap();
        let atlas = Atlas::load(folder.path().join("hero.json")).unwrap();
        let walk = atlas.animation("walk").unwrap();
        assert_eq!(
            [99, 100, 150, 350, 400].map(|ms| drawn(walk.frame_at_ms(ms))),
            [".R", "GB", "BW", "GB", ".R"].map(|row| grid(&[row]))
        );
        assert_eq!(drawn(atlas.animation("back").unwrap().frame_at_ms(0)), grid(&["BW"]));
    }
}

#[test]
fn a_frame_off_the_sheet_is_named() {
    let error = Atlas::parse(ASEPRITE, &Sheet::new(grid(&["RGB"]))).unwrap_err().to_string();
    assert!(error.contains("hero 2.aseprite") && error.contains("3x1"), "{error}");
}
