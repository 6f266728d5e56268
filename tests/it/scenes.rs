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
