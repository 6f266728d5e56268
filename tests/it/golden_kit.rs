//! The golden-image kit itself.

use std::fs;

use blitcade::golden::{self, Buffer, Golden};
use blitcade::raster::Image;

use crate::support::grid;

#[test]
fn a_missing_reference_fails_and_leaves_the_candidate() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("new/sky.png");
    let report = Golden::new(&reference).bless(false).check(&grid(&["B"])).unwrap_err().to_string();
    assert!(report.contains("no such reference") && report.contains("sky.new.png"), "{report}");
    assert!(!reference.exists());
    assert_eq!(Image::load(folder.path().join("new/sky.new.png")).unwrap(), grid(&["B"]));
}

#[test]
fn a_failure_says_how_many_where_and_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let (reference, diff) = (folder.path().join("a.png"), folder.path().join("a.diff.png"));
    let (expected, actual) = (grid(&["RRRR", "RR..", "RRRR"]), grid(&["RRRR", "RG..", "RRRB"]));
    expected.save(&reference).unwrap();
    let check = Golden::new(&reference).bless(false);
    let report = format!(
        "{}: 2 pixels differ, by up to 255, all within 3x2 at (1, 1)\n  expected | actual | difference: {}\n  \
         if the change is intended: BLESS=1 cargo test -- --exact golden_kit::a_failure_says_how_many_where_and_what_to_do",
        reference.display(),
        diff.display()
    );
    assert_eq!(check.check(&actual).unwrap_err().to_string(), report);
    golden::assert_matches(&Image::load(&diff).unwrap(), "tests/golden/kit/side-by-side.png");

    check.assert(&expected);
    assert!(!diff.exists(), "a pass removes the stale picture");
    assert!(
        check.check(&grid(&["R"])).unwrap_err().to_string().contains("expected 4x3, found 1x1")
    );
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
            .contains("3 pixels does not fit 2x2")
    );
}

#[test]
fn blessing_rewrites_only_what_differs() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("a.png");
    let bless = Golden::new(&reference).bless(true);
    bless.assert(&grid(&["R"]));
    let marked = [fs::read(&reference).unwrap(), b"a mark after the end".into()].concat();
    fs::write(&reference, &marked).unwrap();
    bless.assert(&grid(&["R"]));
    assert_eq!(fs::read(&reference).unwrap(), marked);
    bless.assert(&grid(&["G"]));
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
