//! The program, with no display.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use blitcade::cabinet::Cabinet;
use blitcade::games::dino::Dino;
use blitcade::raster::Image;
use blitcade::replay::Replay;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::formats::{RAWVF, as_saved};
use crate::support::grid;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_blitcade");
const RUN: &str =
    r#"{"format":1,"game":"dino","seed":1,"ticks":400,"events":[[40,"down","jump"]]}"#;

/// A scratch folder to run the program in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, bytes)| fs::write(folder.0.path().join(name), bytes).unwrap());
        folder
    }

    /// One with a picture at each of these paths, spelt as one row of a [`grid`].
    fn with_pictures(pictures: &[(&str, &str)]) -> Self {
        let folder = Self::with(&[]);
        for (name, row) in pictures {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            grid(&[row]).save(path).unwrap();
        }
        folder
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env("XDG_DATA_HOME", self.0.path());
        command
    }

    /// The exit status, and stdout followed by stderr. A success must print nothing to stderr.
    fn run(&self, arguments: &str) -> (i32, String) {
        let output = self.command(PROGRAM).args(arguments.split_whitespace()).output().unwrap();
        assert!(!output.status.success() || output.stderr.is_empty());
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    /// The lines of JSON, if any, from a command that must succeed.
    #[track_caller]
    fn json(&self, arguments: &str) -> Vec<Value> {
        let (status, text) = self.run(arguments);
        assert_eq!(status, 0, "{text}");
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, expected_status: i32, message: &str) {
        let (status, text) = self.run(arguments);
        assert!(
            status == expected_status && text.lines().count() == 1 && text.contains(message),
            "{status}: {text}"
        );
    }

    fn path(&self) -> &Path {
        self.0.path()
    }
}

#[test]
fn help_has_examples_and_the_version_is_told() {
    let folder = Folder::with(&[]);
    assert!(folder.run("--help").1.contains("Examples:\n  blitcade"));
    assert_eq!(folder.run("--version"), (0, format!("blitcade {}\n", env!("CARGO_PKG_VERSION"))));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_one_line_says_so() {
    let folder = Folder::with(&[("old.json", b"kept")]);
    for arguments in ["", "dino --record old.json", "mines"] {
        folder.refuses(
            arguments,
            1,
            "no display to open a window on (DISPLAY is not set); only playing and watching need one",
        );
    }
    assert_eq!(fs::read(folder.path().join("old.json")).unwrap(), b"kept");
}

#[test]
fn a_wrong_call_exits_with_2_and_a_bad_file_with_1() {
    let folder = Folder::with(&[
        ("run.json", RUN.as_bytes()),
        ("full.txt", b"**"),
        ("bad.mine", b"2x2x3\n4H\nHH"),
        ("huge.png", &crate::png::header_claiming(100_000, 100_000)),
    ]);
    folder.refuses("dinno", 2, "dino");
    folder.refuses("dino --scale 0", 2, "1..=8");
    folder.refuses("mines --size 3x3 --mines 9", 2, "at most 8");
    folder.refuses("deal --start 9,0", 2, "(9, 0) is not on a board of 9x9");
    folder.refuses("replay run.json --tick 400 -o out.png", 2, "run.json: there is no tick 400");
    for option in ["--animate", "--from 3", "--every 2"] {
        folder.refuses(&format!("replay run.json --json {option}"), 2, "cannot be used with");
    }
    folder.refuses("replay nothing.json --json", 1, "nothing.json: ");
    folder.refuses("replay run.json -o nowhere/out.png", 1, "nowhere/out.png: ");
    folder.refuses("dino --record nowhere/run.json", 1, "nowhere/run.json: ");
    folder.refuses(
        "dino --sprites huge.png",
        1,
        "huge.png: 100000x100000 pixels is outside the limits",
    );
    folder.refuses("mines --board full.txt", 1, "full.txt: this board cannot be played");
    folder.refuses("analyze bad.mine", 1, "bad.mine: impossible: the 4 at (0, 0) touches only 3");
    folder.refuses(
        "deal --size 2x2 --mines 1 --no-guess",
        1,
        "found no board of 2x2/1 that needs no guess",
    );
}

#[test]
fn replay_prints_a_trace_an_ending_or_a_frame() {
    let folder = Folder::with(&[("run.json", RUN.as_bytes()), ("GAME.RAWVF", RAWVF.as_bytes())]);
    let trace = folder.json("replay run.json --trace");
    assert_eq!(
        (trace.len(), &trace[40]["tick"], &trace[40]["sounds"]),
        (400, &json!(40), &json!(["jump"]))
    );
    assert_eq!(folder.json("replay run.json --json --tick 200")[0]["score"], trace[200]["score"]);
    assert_eq!(folder.json("replay GAME.RAWVF --json")[0]["time_ms"], 1337);

    folder.json("replay run.json --tick 50 -o frame.png");
    let mut cabinet = Cabinet::<Dino>::load(Replay::parse(RUN).unwrap());
    cabinet.seek(51);
    assert_eq!(Image::load(folder.path().join("frame.png")).unwrap(), cabinet.picture());
}

#[test]
fn an_animation_has_each_ticks_picture_and_merges_those_that_stand_still() {
    let folder = Folder::with(&[("run.json", RUN.as_bytes())]);
    folder.json("replay run.json --animate --from 10 --to 99 -o run.png");
    let frames = crate::png::play(&fs::read(folder.path().join("run.png")).unwrap());
    assert_eq!(frames[0].1, 30);
    let mut cabinet = Cabinet::<Dino>::load(Replay::parse(RUN).unwrap());
    cabinet.seek(10);
    for (picture, _) in frames.iter().flat_map(|frame| std::iter::repeat_n(frame, frame.1.into())) {
        cabinet.step();
        assert_eq!(*picture, cabinet.picture());
    }
    assert_eq!(cabinet.ticks(), 100);
}

#[test]
fn scenes_and_replays_read_the_same_however_they_were_saved() {
    let scene = "{\"width\":2,\"height\":1,\n\"ops\":[[\"fillStyle\",\"#F00\"],\n[\" FILLRECT\",1,0,1,1]]}\n";
    for (scene, run) in as_saved(scene).iter().zip(as_saved(RUN)) {
        let folder = Folder::with(&[("A.JSON", scene), ("run", &run)]);
        folder.json("draw A.JSON -o A.PNG");
        assert_eq!(Image::load(folder.path().join("A.PNG")).unwrap(), grid(&[".R"]));
        assert_eq!(folder.json("replay run --json")[0]["phase"], "crashed");
    }
}

#[test]
fn diff_answers_with_its_exit_status() {
    let folder = Folder::with(&[("text.png", b"words")]);
    grid(&["RG"]).save(folder.path().join("a.png")).unwrap();
    grid(&["RB"]).save(folder.path().join("b.png")).unwrap();
    assert_eq!(folder.run("diff a.png a.png"), (0, String::new()));
    assert_eq!(folder.run("diff a.png b.png --tolerance 255").0, 0);
    let report =
        "b.png: 1 pixel differs, by 255, at (1, 0)\n  expected | actual | difference: d.png\n";
    assert_eq!(folder.run("diff a.png b.png -o d.png"), (1, report.into()));
    assert!(Image::load(folder.path().join("d.png")).is_ok());
    folder.refuses("diff a.png text.png", 2, "text.png: not a readable PNG");
}

#[test]
fn what_deal_prints_analyze_reads() {
    let folder = Folder::with(&[("p.mine", b"3x2x1\nHHH\n1HH")]);
    fs::write(
        folder.path().join("board.txt"),
        folder.run("deal --level Expert --no-guess --seed 5").1,
    )
    .unwrap();
    let dealt = folder.json("deal --level expert --no-guess --seed 5 --count 2 --json");
    assert_eq!(
        (&dealt[0]["rows"], &dealt[0]["start"]),
        (&folder.json("analyze board.txt --json")[0]["rows"], &json!([15, 8]))
    );
    assert_eq!(
        folder.json(&format!("deal --level expert --no-guess --seed {} --json", dealt[1]["seed"]))
            [0],
        dealt[1]
    );

    assert!(folder.run("analyze p.mine").1.ends_with("  0 33.3 33.3 safe\n  1  [1] 33.3 safe\n"));
    assert_eq!(folder.json("analyze p.mine --json")[0]["p"][1], json!([null, 1.0 / 3.0, 0.0]));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::with(&[]);
    let mut command = folder.command(PROGRAM);
    let mut child = command
        .args(["deal", "--count", "99999999", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with(&[("run.json", RUN.as_bytes()), ("out.png", b"old")]);
    for animate in ["", "--animate"] {
        let script =
            format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" replay run.json {animate} -o out.png");
        assert_eq!(
            folder.command("sh").args(["-c", &script, PROGRAM]).output().unwrap().status.code(),
            Some(1)
        );
        assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_a_limit_is_refused_within_a_gibibyte() {
    let list =
        |item: &str| format!("{}{item}", format!("{item},").repeat((63 << 20) / (item.len() + 1)));
    let many_ops = format!(r#"{{"width":1,"height":1,"ops":[{}]}}"#, list(r#"["save"]"#));
    let many_events =
        format!(r#"{{"format":1,"game":"dino","seed":1,"ticks":1,"events":[{}]}}"#, list("0"));
    let odd_field =
        format!(r#"{{"format":1,"game":"dino","seed":[{}],"ticks":1,"events":[]}}"#, list("0"));
    let images =
        r#"{"width":1,"height":1,"images":{"a":"big.png","b":"big.png","c":"big.png"},"ops":[]}"#;
    let folder = Folder::with(&[
        ("ops.json", many_ops.as_bytes()),
        ("events.json", many_events.as_bytes()),
        ("field.json", odd_field.as_bytes()),
        ("images.json", images.as_bytes()),
        ("big.png", &crate::png::header_claiming(8192, 8192)),
    ]);
    for (arguments, message) in [
        ("draw /dev/zero -o out.png", "limit of 64 MiB"),
        ("replay /dev/zero --json", "limit of 64 MiB"),
        ("analyze /dev/zero", "limit of 4 MiB"),
        ("draw ops.json -o out.png", "limit of 1000000 ops"),
        ("draw images.json -o out.png", "more pixels than the limit"),
        ("replay events.json --json", "event 1: "),
        ("replay field.json --json", "limit of 4 MiB"),
    ] {
        let script = format!("ulimit -v 1048576; exec \"$0\" {arguments}");
        let output = folder.command("sh").args(["-c", &script, PROGRAM]).output().unwrap();
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && text.contains(message), "{arguments}: {text}");
    }
}

#[cfg(unix)]
#[test]
fn no_command_writes_over_what_it_reads_by_any_name() {
    let scene = br#"{"width":1,"height":1,"images":{"a":"a.png"},"ops":[]}"#;
    let folder = Folder::with(&[
        ("run.json", RUN.as_bytes()),
        ("b.txt", b"*."),
        ("scene.json", scene),
        ("game.evf", RAWVF.as_bytes()),
    ]);
    for (name, row) in [("a.png", "R"), ("b.png", "G")] {
        grid(&[row]).save(folder.path().join(name)).unwrap();
    }
    fs::hard_link(folder.path().join("run.json"), folder.path().join("hard.png")).unwrap();
    std::os::unix::fs::symlink("a.png", folder.path().join("soft.png")).unwrap();
    for arguments in [
        "replay run.json -o hard.png",
        "mines --board b.txt --record ./b.txt",
        "draw scene.json -o soft.png",
        "diff b.png a.png -o soft.png",
        "export game.evf -o game.evf",
    ] {
        let (status, text) = folder.run(arguments);
        assert!(status == 2 && text.contains("will not write over it"), "{arguments}: {text}");
    }
    folder.refuses("dino --record /dev/stdout", 2, "needs a plain file");
}

#[test]
fn diff_names_what_is_changed_missing_and_added_and_names_stay_text() {
    let folder = Folder::with_pictures(&[
        ("a/same.PNG", "R"),
        ("b/same.PNG", "R"),
        ("a/in/x.png", "R"),
        ("b/in/x.png", "G"),
        ("a/gone.png", "B"),
        ("b/<!--<script>.png", "B"),
    ]);
    let (status, text) = folder.run("diff a b -o new/report.html");
    let heads: Vec<_> = text.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(
        (status, heads),
        (
            1,
            vec![
                "added   <!--<script>.png",
                "missing gone.png",
                "changed in/x.png",
                "1 of 4 pictures are equal",
                "report"
            ]
        )
    );
    assert!(!fs::read_to_string(folder.path().join("new/report.html")).unwrap().contains("<!--"));
    assert_eq!(folder.run("diff a a").0, 0);
}

#[test]
fn a_fetched_picture_never_replaces_another_packages_reference() {
    let folder = Folder::with_pictures(&[
        ("art/logo.png", "B"),
        ("sky/golden/a.png", "R"),
        ("sky/golden/a.diff.png", "R"),
        ("lcd/golden/b.png", "R"),
        (".ci/a.new.png", "G"),
    ]);
    folder.refuses("golden accept --from .ci", 2, "could be lcd/golden/a.png or sky/golden/a.png");
    assert_eq!(
        folder.run("golden accept --from .ci lcd"),
        (0, "accepted lcd/golden/a.png\n".into())
    );
    assert_eq!(Image::load(folder.path().join("sky/golden/a.png")).unwrap(), grid(&["R"]));
    assert!(!folder.run("diff sky lcd").1.contains("a.diff.png"));
}

#[test]
fn golden_lists_accepts_and_rejects_what_is_pending_here_or_fetched() {
    let folder = Folder::with_pictures(&[
        ("ui/golden/a.png", "R"),
        ("ui/golden/a.new.png", "G"),
        ("ui/golden/b.new.png", "G"),
        ("ui/golden/c.png", "R"),
        (".ci/golden/c.new.png", "B"),
    ]);
    let (status, list) = folder.run("golden");
    assert!(
        status == 1
            && list.starts_with("changed ui/golden/a.png: 1 pixel")
            && list.contains("added   ui/golden/b.png"),
        "{list}"
    );
    assert_eq!(
        folder.run("golden accept ui/golden/a.png"),
        (0, "accepted ui/golden/a.png\n".into())
    );
    assert_eq!(folder.run("golden reject"), (0, "rejected ui/golden/b.png\n".into()));
    assert_eq!(folder.run("golden accept --from .ci"), (0, "accepted ui/golden/c.png\n".into()));
    assert_eq!(
        ["a", "c"]
            .map(|name| Image::load(folder.path().join(format!("ui/golden/{name}.png"))).unwrap()),
        [grid(&["G"]), grid(&["B"])]
    );
    assert_eq!(folder.run("golden"), (0, "No pictures are pending.\n".into()));
}

#[test]
fn golden_refuses_another_actions_options_and_touches_nothing() {
    let folder = Folder::with_pictures(&[("a.new.png", "R"), ("b.new.png", "G")]);
    folder.refuses("golden accept -- a.png", 2, "give paths without it");
    folder.refuses("golden reject -- a.png", 2, "give paths without it");
    folder.refuses("golden accept -o report.html", 2, "only `list` writes a report");
    folder.refuses("golden unused --from ci", 2, "--from is not for `unused`");
    assert!(folder.run("golden").1.ends_with("2 pictures to look at\n"));
}

#[test]
fn an_animation_that_is_cut_short_is_not_accepted() {
    let folder = Folder::with_pictures(&[("a.png", "R")]);
    let whole = fs::read("docs/images/mines.png").unwrap();
    fs::write(folder.path().join("a.new.png"), &whole[..whole.len() / 2]).unwrap();
    folder.refuses("golden accept", 2, "a.new.png: not a readable PNG: the file is cut short");
    assert_eq!(Image::load(folder.path().join("a.png")).unwrap(), grid(&["R"]));
}

#[cfg(unix)]
#[test]
fn golden_names_the_references_that_no_test_used() {
    let folder = Folder::with_pictures(&[
        ("art/logo.png", "B"),
        ("shots/used.png", "R"),
        ("shots/used.new.png", "G"),
        ("shots/old.png", "R"),
    ]);
    fs::write(folder.path().join("tests.sh"), r#"echo shots/used.png >>"$BLITCADE_GOLDEN_LOG""#)
        .unwrap();
    assert_eq!(
        folder.run("golden unused -- sh tests.sh"),
        (1, "shots/old.png\nNo test used these:\n".into())
    );
    folder.refuses("golden unused shoots -- sh tests.sh", 2, "shoots: ");
    folder.refuses("golden unused -- false", 2, "the tests failed");
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_no_one_reads_does_not_make_pictures_equal() {
    use std::io::Read;
    let folder = Folder::with(&[]);
    // The report is larger than a pipe holds, so it cannot be finished before the reader goes.
    crate::blitter::noise(300, 300, 0).save(folder.path().join("b.new.png")).unwrap();
    let mut command = folder.command(PROGRAM);
    command.args(["golden", "-o", "/dev/stdout"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut start = [0; 1000];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn history_lists_old_records_with_replays_that_open_and_text_that_stays_text() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("history --json"), (0, String::new()));
    crate::store::copy_format_1(&folder.path().join("blitcade"));
    let rounds = folder.json("history --json");
    let dino = rounds.iter().find(|round| round["game"] == "dino").unwrap();
    assert_eq!((&dino["result"], &dino["ranked"]), (&json!("crashed"), &json!(true)));
    assert_eq!(
        folder.json(&format!("replay {} --json", dino["replay"].as_str().unwrap()))[0]["score"],
        47
    );

    let csv = folder.run("history --csv").1;
    let columns = csv.lines().next().unwrap().split(',');
    let scores: Vec<_> = columns.filter(|name| name.ends_with("score")).collect();
    assert_eq!(scores, ["score", "measure_score"]);

    let log = folder.path().join("blitcade/history-dino.jsonl");
    fs::write(
        &log,
        fs::read_to_string(&log).unwrap().replace(r#""table":"dino""#, r#""table":"=1+1,\u001b""#),
    )
    .unwrap();
    assert!(
        folder.run("history --csv").1.contains("\ndino,\"'=1+1,")
            && !folder.run("history").1.contains('\x1b')
    );
}

#[test]
fn a_game_is_reviewed_and_exported() {
    let folder = Folder::with(&[(
        "game.rawvf",
        b"Board:\n0*00\n0.0 lc (8 8)\n0.0 lr (8 8)\n1.0 lc (56 8)\n1.0 lr (56 8)\n",
    )]);
    assert_eq!(
        folder.json("review game.rawvf --json")[0]["moves"],
        json!([{"cell": [3, 0], "p": 0.0, "least_p": 0.0, "time_ms": 1000, "verdict": "safe"}])
    );
    folder.json("export game.rawvf -o GAME.EVF");
    folder.json("export game.rawvf -o board.mbf");
    assert_eq!(folder.json("replay GAME.EVF --json")[0]["time_ms"], 1000);
    assert_eq!(fs::read(folder.path().join("board.mbf")).unwrap(), [4, 1, 0, 1, 1, 0]);
    folder.refuses("export game.rawvf -o game.avf", 2, ".evf or .mbf");
    folder.refuses("review game.rawvf --round 2", 2, "there is no game 2");
}
