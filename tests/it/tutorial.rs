//! Keeps the tutorial true: each listing equals its source, and each figure is a golden image.

use std::fs;

use blitcade::golden;

use crate::support::files_in;

macro_rules! chapters {
    ($($module:ident: $path:literal,)*) => {
        $(
            #[allow(dead_code, reason = "its `main` is for the reader")]
            #[path = $path]
            mod $module;
        )*
    };
}

chapters! {
    pixels: "../../examples/01_pixels.rs",
    crop: "../../examples/02_crop.rs",
    nine: "../../examples/03_nine.rs",
    alpha: "../../examples/04_alpha.rs",
    scaling: "../../examples/05_scaling.rs",
    fast: "../../examples/06_fast.rs",
    the_loop: "../../examples/07_loop.rs",
    animation: "../../examples/08_animation.rs",
    collision: "../../examples/09_collision.rs",
    flood: "../../examples/10_flood.rs",
    testing: "../../examples/11_golden.rs",
    flap: "../../examples/12_flap.rs",
}

#[test]
fn every_figure_is_what_its_example_draws() {
    for (name, picture) in [
        ("01_pixels", pixels::picture()),
        ("02_crop", crop::picture()),
        ("03_nine", nine::picture()),
        ("04_alpha", alpha::picture()),
        ("05_scaling", scaling::picture()),
        ("06_fast", fast::picture()),
        ("07_loop", the_loop::picture()),
        ("09_collision", collision::picture()),
        ("10_flood", flood::picture()),
        ("11_golden", testing::picture()),
        ("12_flap", flap::picture()),
    ] {
        golden::assert_matches(&picture, format!("docs/tutorial/figures/{name}.png"));
    }
    crate::manual::assert_animation(
        &animation::animation().unwrap(),
        "docs/tutorial/figures/08_animation.png",
    );
}

/// Each Rust listing follows a line that links to its file. Only indentation may differ.
#[test]
fn every_listing_equals_its_source() {
    let flush_left =
        |text: &str| text.lines().map(|line| format!("{}\n", line.trim())).collect::<String>();
    let mut listings = 0;
    for page in files_in("docs/tutorial", ".md") {
        let text = flush_left(&fs::read_to_string(&page).unwrap());
        for (at, fence) in text.match_indices("```rust\n") {
            let label = text[..at].trim_end().lines().last().unwrap();
            let link = label.rsplit_once("](").and_then(|(_, rest)| rest.split_once(')'));
            let (path, _) = link
                .unwrap_or_else(|| panic!("{}: no link to a file in {label:?}", page.display()));
            let source =
                flush_left(&fs::read_to_string(page.parent().unwrap().join(path)).unwrap());
            let listing = text[at + fence.len()..].split("```").next().unwrap();
            assert!(
                source.contains(listing),
                "{}: this is no longer in {path}:\n{listing}",
                page.display()
            );
            listings += 1;
        }
    }
    assert!(listings >= 12);
}
