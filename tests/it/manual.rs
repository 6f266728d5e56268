//! The docs' pictures and links.

use std::fs;
use std::path::Path;

use blitcade::golden;
use blitcade::raster::{Color, Image};
use blitcade::scene::Scene;

use crate::support::files_in;

#[test]
fn the_pictures_of_the_rules_are_scenes_that_chromium_has_checked() {
    for path in files_in("tests/scenes/manual", ".json") {
        let scene = Scene::draw_file(&path).unwrap();
        let zoom = 720 / scene.width();
        let paper = |x: usize, y: usize| Color::rgb([0xffffff, 0xe8ecf2][(x / 10 + y / 10) % 2]);
        let mut figure = Image::from_fn(720, scene.height() * zoom, paper).unwrap();
        let mut canvas = figure.canvas();
        canvas.set_image_smoothing(false);
        canvas.scale(zoom as f64, zoom as f64);
        canvas.draw_image_at(&scene, 0., 0.);
        golden::assert_matches(
            &figure,
            Path::new("docs/images").join(path.with_extension("png").file_name().unwrap()),
        );
    }
}

/// A golden test for the program's own animated PNG, whose times are in ticks. `Frames` cannot hold
/// those, since it counts whole milliseconds.
#[cfg(feature = "cli")]
#[track_caller]
fn assert_animation(file: &[u8], reference: &str) {
    let same =
        fs::read(reference).is_ok_and(|old| crate::png::play(&old) == crate::png::play(file));
    if !same && std::env::var_os("BLESS").is_some_and(|bless| bless == "1") {
        return fs::write(reference, file).unwrap();
    }
    assert!(same, "{reference} has changed; if that is intended: BLESS=1 cargo test");
}

#[cfg(feature = "cli")]
#[test]
fn the_readme_shows_the_games_as_they_are() {
    for (game, range) in [("dino", "--from 3330 --to 3860"), ("mines", "")] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new(crate::cli::PROGRAM);
        command.args(
            format!("replay docs/images/{game}.json --animate --every 2 {range} -o")
                .split_whitespace(),
        );
        assert!(command.arg(folder.path().join("out.png")).status().unwrap().success());
        assert_animation(
            &fs::read(folder.path().join("out.png")).unwrap(),
            &format!("docs/images/{game}.png"),
        );
    }
}

/// A page without its listings.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    for page in files_in("docs", ".md").into_iter().chain(["README.md".into()]) {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section = || {
                prose(&target).lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            let is_sound = target.exists() && (section.is_empty() || has_section());
            assert!(is_sound, "{}: {link}", page.display());
        }
    }
}
