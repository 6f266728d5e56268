//! Scenes, against the pictures that Chromium drew for them.

use blitcade::golden::Golden;
use blitcade::scene::{MAX_OPS, Scene};

use crate::support::files_in;

#[test]
fn every_scene_is_drawn_as_chromium_draws_it() {
    for path in files_in("tests/scenes", ".json") {
        // Only Chromium may make these references.
        Golden::new(path.with_extension("png"))
            .bless(false)
            .assert(Scene::draw_file(&path).unwrap());
    }
}

fn complaint(ops: &str) -> String {
    let json =
        format!(r#"{{"width":1,"height":1,"images":{{"a":"a.png"}},"ops":[["save"],{ops}]}}"#);
    Scene::parse(&json).unwrap_err().to_string()
}

#[test]
fn a_mistake_is_reported_with_its_op_and_what_was_expected() {
    for (op, expected) in [
        (r#"["fillRect",1,2,3]"#, "expected 4 numbers (x y w h), found 3"),
        (r#"["drawImage","a",1,2,3]"#, "expected 2, 4 or 8 numbers"),
        (r#"["drawImage","b",1,2]"#, "a name in \"images\", found \"b\""),
        (r#"["translate",1,"two"]"#, "expected a number"),
        (r#"["fillStyle","reddish"]"#, "colour"),
        (r#"["arc",1]"#, "expected one of drawImage, fillRect"),
        (r#"["imageSmoothingEnabled",0]"#, "true or false"),
        (r#"["createImageData","b",1,1,"ff"]"#, "eight hex digits"),
        (r#"["createImageData","b",-2147483648,-2147483648,""]"#, "outside the limits"),
        ("7", "expected a list"),
    ] {
        let complaint = complaint(op);
        assert!(complaint.starts_with("op 2: ") && complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn a_scene_past_the_limits_is_refused() {
    assert!(complaint(&vec![r#"["save"]"#; MAX_OPS].join(",")).contains("limit of 1000000 ops"));
    let huge = Scene::parse(r#"{"width":100000,"height":100000,"ops":[]}"#).unwrap();
    assert!(huge.draw(".".as_ref()).unwrap_err().to_string().contains("8192x8192"));
}

#[test]
fn an_unknown_field_is_a_note_unless_it_looks_like_a_slip() {
    let with =
        |field| Scene::parse(&format!(r#"{{"width":1,"height":1,"{field}":{{}},"ops":[]}}"#));
    assert!(with("note").is_ok() && with("images").is_ok());
    assert!(with("Images").unwrap_err().to_string().contains(r#"should be "images""#));
}

#[test]
fn pixels_can_be_got_and_put_at_the_ends_of_the_numbers() {
    let ends = [i32::MIN, -1, 1, i32::MAX];
    for (a, b) in ends.into_iter().flat_map(|a| ends.map(|b| (a, b))) {
        let ops = format!(
            r#"["getImageData","b",{a},{b},-2,2],["putImageData","b",{a},{b}],
            ["putImageData","b",{a},{a},{a},{b},{b},{a}],["putImageData","b",{b},{b},{a},{a},{b},{b}]"#
        );
        let scene = Scene::parse(&format!(r#"{{"width":2,"height":2,"ops":[{ops}]}}"#)).unwrap();
        assert_eq!(scene.draw(".".as_ref()).unwrap().pixels(), [0; 4]);
    }
}
