//! The golden-image kit itself.

use std::fs;
use std::path::{Path, PathBuf};

use blitcade::golden::{self, Batch, Buffer, Frames, Golden};
use blitcade::raster::Image;

use crate::support::grid;

#[test]
fn a_missing_reference_fails_and_leaves_the_candidate() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("new/sky.png");
    let report = Golden::new(&reference).bless(false).check(grid(&["B"])).unwrap_err().to_string();
    assert!(report.contains("no such reference") && report.contains("sky.new.png"), "{report}");
    assert!(!reference.exists());
    assert_eq!(Image::load(folder.path().join("new/sky.new.png")).unwrap(), grid(&["B"]));
}

#[test]
fn a_failure_says_how_many_and_where() {
    let folder = tempfile::tempdir().unwrap();
    let (reference, diff) = (folder.path().join("a.png"), folder.path().join("a.diff.png"));
    let (expected, actual) = (grid(&["RRRR", "RR..", "RRRR"]), grid(&["RRRR", "RG..", "RRRB"]));
    expected.save(&reference).unwrap();
    let check = Golden::new(&reference).bless(false);
    let report = check.check(&actual).unwrap_err().to_string();
    let new = folder.path().join("a.new.png");
    assert_eq!(
        report,
        format!(
            "{}: 2 pixels differ, by up to 255, all within 3x2 at (1, 1)\n  actual: {}\n  expected | actual | difference: {}",
            reference.display(),
            new.display(),
            diff.display()
        )
    );
    assert_eq!(Image::load(&new).unwrap(), actual);
    golden::assert_matches(Image::load(&diff).unwrap(), "tests/golden/kit/side-by-side.png");

    check.assert(&expected);
    assert!(!diff.exists() && !new.exists(), "a pass removes the stale pictures");
    assert!(check.check(grid(&["R"])).unwrap_err().to_string().contains("expected 4x3, found 1x1"));
}

#[test]
fn a_tolerance_is_opt_in_and_the_top_byte_of_a_buffer_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let check = Golden::new(folder.path().join("a.png"));
    check.clone().bless(true).assert(Buffer::new(&[0x0010_2030], 1, 1));
    let passes = |tolerance, pixel| {
        check.clone().bless(false).tolerance(tolerance).check(Buffer::new(&[pixel], 1, 1)).is_ok()
    };
    assert_eq!(
        [passes(0, 0x7710_2030), passes(0, 0x10_2031), passes(2, 0x10_2032), passes(2, 0x13_2030)],
        [true, false, true, false]
    );
    assert!(
        check
            .check(Buffer::new(&[0; 3], 2, 2))
            .unwrap_err()
            .to_string()
            .contains("2x2 needs 4 pixels, but the buffer has 3")
    );
}

#[test]
fn blessing_rewrites_only_what_differs() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("a.png");
    let bless = Golden::new(&reference).bless(true);
    bless.assert(grid(&["R"]));
    let marked = [fs::read(&reference).unwrap(), b"a mark after the end".into()].concat();
    fs::write(&reference, &marked).unwrap();
    bless.assert(grid(&["R"]));
    assert_eq!(fs::read(&reference).unwrap(), marked);
    bless.assert(grid(&["G"]));
    assert_eq!(Image::load(&reference).unwrap(), grid(&["G"]));
}

#[test]
fn parallel_tests_never_see_half_a_reference() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("deep/er/a.png");
    std::thread::scope(|scope| {
        for image in (0..4).map(|seed| crate::blitter::noise(60, 60, seed)) {
            let reference = &reference;
            scope.spawn(move || {
                for _ in 0..10 {
                    Golden::new(reference).bless(true).assert(&image);
                    assert_eq!(Image::load(reference).unwrap().width(), 60);
                }
            });
        }
    });
}

/// Whether `second` passes against a reference made of `first`.
fn passes(first: impl golden::Picture, second: impl golden::Picture, allowed: usize) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let check = Golden::new(folder.path().join("a.png")).allow_pixels(allowed);
    check.clone().bless(true).assert(&first);
    check.clone().bless(false).assert(&first);
    check.bless(false).check(second).is_ok()
}

#[test]
fn no_form_of_pixel_loses_a_difference() {
    let (rgba, premultiplied) =
        (|bytes| Buffer::rgba(bytes, 1, 1), |bytes| Buffer::premultiplied_rgba(bytes, 1, 1));
    assert!(!passes(rgba(&[100, 0, 0, 128]), rgba(&[99, 0, 0, 128]), 0));
    assert!(!passes(rgba(&[1, 0, 0, 0]), rgba(&[0, 0, 0, 0]), 0));
    assert!(!passes(premultiplied(&[1, 0, 0, 3]), premultiplied(&[2, 0, 0, 3]), 0));
    assert!(passes(rgba(&[255, 0, 0, 128]), premultiplied(&[128, 0, 0, 128]), 0));
    assert!(passes(Buffer::rgb(&[255, 130, 8], 1, 1), Buffer::rgb565(&[0xfc01], 1, 1), 0));
    assert!(passes(Buffer::rgb565_le(&[1, 0xfc], 1, 1), Buffer::rgb565_be(&[0xfc, 1], 1, 1), 0));

    let every: Vec<u8> = (0..=255)
        .flat_map(|alpha: u8| (0..=255).flat_map(move |red: u8| [red.min(alpha), 0, alpha, alpha]))
        .collect();
    assert!(passes(
        Buffer::premultiplied_rgba(&every, 256, 256),
        Buffer::premultiplied_rgba(&every, 256, 256),
        0
    ));
    assert!(
        Golden::new("unread.png")
            .check(premultiplied(&[9, 0, 0, 3]))
            .unwrap_err()
            .to_string()
            .contains("not premultiplied")
    );
}

#[test]
fn some_pixels_can_be_allowed_to_differ() {
    assert_eq!(
        [1, 2].map(|allowed| passes(grid(&["RRR"]), grid(&["GRB"]), allowed)),
        [false, true]
    );
}

#[test]
fn an_animation_must_match_in_every_frame_and_time() {
    let film = |frames: &[(&str, u16)]| {
        let mut film = Frames::new();
        frames.iter().for_each(|&(row, ms)| film.push(grid(&[row]), ms));
        film
    };
    let others: [&[_]; 4] = [
        &[("R.", 10), (".G", 20)],
        &[("R.", 10), ("RG", 20)],
        &[("R.", 10), (".G", 30)],
        &[("R.", 10)],
    ];
    assert_eq!(
        others.map(|other| passes(film(others[0]), film(other), 0)),
        [true, false, false, false]
    );
    assert!(!passes(film(others[0]), grid(&["R."]), 0));
}

/// Runs this test again in a process of its own, where [`folder_given`] is `folder`. Returns what it printed.
fn run_again(folder: &Path, bless: &str) -> String {
    let mut test = std::process::Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", std::thread::current().name().unwrap()])
        .env("BLITCADE_TEST_FOLDER", folder)
        .env("BLESS", bless);
    String::from_utf8(test.output().unwrap().stdout).unwrap()
}

fn folder_given() -> Option<PathBuf> {
    std::env::var_os("BLITCADE_TEST_FOLDER").map(PathBuf::from)
}

#[test]
fn the_printed_command_accepts_only_the_pictures_that_were_shown() {
    // `BLESS` belongs to a whole process, so this test runs itself again, and that run ends here.
    if let Some(folder) = folder_given() {
        let reference = |name: &str| folder.join(name);
        let mut batch = Batch::new();
        ["a.png", "b.png"].into_iter().for_each(|name| batch.check(grid(&["R"]), reference(name)));
        drop(batch);
        return golden::assert_matches(grid(&["R"]), reference("unseen.png"));
    }
    let folder = tempfile::tempdir().unwrap();
    let report = run_again(folder.path(), "");
    let (_, command) = report.split_once("if all 2 changes are intended: BLESS=").unwrap();
    let (codes, _) = command.split_once(' ').unwrap();
    let report = run_again(folder.path(), codes);
    let (head, command) = report.split_once("\n  if the change is intended: BLESS=").unwrap();
    assert!(head.contains("unseen.new.png"));
    assert_eq!(
        &command.lines().next().unwrap()[8..],
        " cargo test -p blitcade -- --exact golden_kit::the_printed_command_accepts_only_the_pictures_that_were_shown"
    );
    assert_eq!(
        ["a.png", "b.png", "unseen.png"].map(|name| folder.path().join(name).exists()),
        [true, true, false]
    );
}

#[test]
fn two_tests_cannot_claim_one_reference_for_different_pictures() {
    if let Some(folder) = folder_given() {
        return golden::assert_matches(grid(&["R"]), folder.join("a.png"));
    }
    let folder = tempfile::tempdir().unwrap();
    let claim = |test: &str, row: &'static str| {
        let check = Golden::new(folder.path().join("a.png")).bless(true);
        std::thread::Builder::new()
            .name(test.into())
            .spawn(move || check.check(grid(&[row])))
            .unwrap()
            .join()
            .unwrap()
    };
    assert!(claim("first", "R").is_ok() && claim("agrees", "R").is_ok());
    // Another run that goes on at the same time leaves this one's claims alone.
    assert!(run_again(folder.path(), "").contains("1 passed"));
    assert!(
        claim("second", "G")
            .unwrap_err()
            .to_string()
            .contains("first in it has claimed this reference")
    );
    assert_eq!(Image::load(folder.path().join("a.png")).unwrap(), grid(&["R"]));
    assert!(!folder.path().join("a.new.png").exists());
}
