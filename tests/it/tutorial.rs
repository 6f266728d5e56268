//! Keeps the tutorial's pages true. `.ci/tutorial` runs its solutions through its checker.

use std::fs;

use blitcade::golden::Batch;

use crate::support::files_in;

#[allow(dead_code, reason = "its `main` is for the reader")]
#[path = "../../examples/11_golden.rs"]
mod difference;
#[allow(dead_code, reason = "its `main` is for the reader")]
#[path = "../../examples/figures/main.rs"]
mod figures;
#[allow(dead_code, reason = "its `main` is for the reader")]
#[path = "../../examples/12_flap.rs"]
mod flap;

#[test]
fn the_examples_draw_their_pictures() {
    let mut batch = Batch::new();
    batch.check(difference::picture(), "docs/images/difference.png");
    batch.check(flap::picture(), "docs/images/flap.png");
}

#[test]
fn the_diagrams_are_what_the_figures_example_draws() {
    let mut batch = Batch::new();
    for (name, picture) in figures::pictures() {
        batch.check(picture, format!("docs/tutorial/figures/{name}"));
    }
}

/// A listing that follows a link to a file is from that file. Only indentation may differ.
#[test]
fn every_listing_equals_its_source() {
    let flush_left =
        |text: &str| text.lines().map(|line| format!("{}\n", line.trim())).collect::<String>();
    let mut listings = 0;
    for page in files_in("docs/tutorial", ".md") {
        let text = flush_left(&fs::read_to_string(&page).unwrap());
        for (at, fence) in text.match_indices("```rust\n") {
            let label = text[..at].trim_end().lines().last().unwrap();
            let Some((path, _)) =
                label.rsplit_once("](").and_then(|(_, rest)| rest.split_once(')'))
            else {
                continue;
            };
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
    assert!(listings > 0, "no listing was recognised");
}
