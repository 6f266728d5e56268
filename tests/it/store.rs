//! Saved data, on a real disk.

use std::path::Path;
use std::{fs, thread};

use blitcade::app::{Host, SavedRound, Settings, Slot};
use blitcade::game::Score;
use blitcade::games::dino::{Dino, Setup};
use blitcade::games::mines::FirstClick;
use blitcade::platform::{Desktop, Store};
use blitcade::replay::Replay;

use crate::support::files_in;

fn launch(folder: &Path) -> Desktop {
    Desktop::with_store(Some(Store::new(folder)))
}

fn score(host: &mut Desktop, table: &str, points: u32) -> bool {
    let replay =
        Replay::<Dino> { record: Some(Score::Points(points)), ..Replay::new(Setup::new(1)) };
    let round =
        SavedRound { json: replay.to_json(), is_sound: |json| Replay::<Dino>::parse(json).is_ok() };
    host.save_best(table, Score::Points(points), round)
}

#[test]
fn records_and_settings_survive_a_relaunch() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, settings) =
        (launch(folder.path()), Settings { slow: true, ..Settings::default() });
    assert_eq!(
        [50, 40, 50, 60].map(|points| score(&mut first, "dino", points)),
        [true, false, false, true]
    );
    first.save_settings(&settings);
    let mut second = launch(folder.path());
    assert_eq!(
        (second.record("dino"), second.settings(), second.take_notice()),
        (Some(Score::Points(60)), settings, None)
    );
}

#[test]
fn saved_data_of_format_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    for path in files_in("tests/stored/format-1", ".json") {
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    let mut host = launch(folder.path());
    let expected = Settings {
        muted: true,
        prefers_mines: true,
        slow: true,
        level: Some(blitcade::games::mines::Level::EVIL),
        custom: [40, 30, 200],
        first_click: FirstClick::NoGuess,
        question_marks: true,
        left_chord: false,
    };
    assert_eq!(host.settings(), expected);
    assert_eq!(host.record("dino"), Some(Score::Points(47)));
    assert_eq!(host.record("mines-9x9-10-no-guess"), Some(Score::Ms(4272)));
    assert!(host.saved_replay(&Slot::Last("mines")).is_some() && host.take_notice().is_none());
}

#[test]
fn two_copies_at_once_lose_neither_record() {
    let folder = tempfile::tempdir().unwrap();
    let mut stale = launch(folder.path());
    assert_eq!(stale.record("dino"), None);
    thread::scope(|scope| {
        for copy in 0..4 {
            let mut host = launch(folder.path());
            scope.spawn(move || {
                (0..10).for_each(|n| _ = score(&mut host, "dino", n * 4 + copy));
                score(&mut host, &format!("own-{copy}"), copy);
            });
        }
    });
    assert!(!score(&mut stale, "dino", 5));
    let mut host = launch(folder.path());
    assert_eq!(host.record("dino"), Some(Score::Points(39)));
    assert!((0..4).all(|copy| host.record(&format!("own-{copy}")) == Some(Score::Points(copy))));
}

#[test]
fn a_damaged_file_is_set_aside_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    for (damage, aside) in
        [("{\"format\":1,\"gam", "best-dino.json.damaged"), ("", "best-dino.json-2.damaged")]
    {
        fs::write(folder.path().join("best-dino.json"), damage).unwrap();
        let mut host = launch(folder.path());
        assert!(score(&mut host, "dino", 5) && host.take_notice().unwrap().contains(aside));
        assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), damage);
        assert_eq!(launch(folder.path()).record("dino"), Some(Score::Points(5)));
    }
}

#[test]
fn a_file_from_a_newer_release_is_left_untouched() {
    let (folder, newer) = (tempfile::tempdir().unwrap(), r#"{"format":2,"all":"new"}"#);
    let paths = ["settings.json", "best-dino.json"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, newer).unwrap());
    let mut host = launch(folder.path());
    assert_eq!(host.settings(), Settings::default());
    assert!(host.take_notice().unwrap().contains("newer release"));
    host.save_settings(&Settings::default());
    assert!(score(&mut host, "dino", 5));
    assert!(paths.iter().all(|path| fs::read_to_string(path).unwrap() == newer));
}

/// Plays on through failing writes, and expects to hear of them once.
fn expect_one_notice(folder: &Path) {
    let mut host = launch(folder);
    assert!(
        score(&mut host, "dino", 100) && host.take_notice().unwrap().contains("without saving")
    );
    host.save_settings(&Settings::default());
    assert!(score(&mut host, "dino", 200) && !score(&mut host, "dino", 150));
    assert_eq!(host.take_notice(), None);
}

#[test]
fn a_folder_that_cannot_be_made_gives_one_notice() {
    expect_one_notice(&tempfile::NamedTempFile::new().unwrap().path().join("under-a-file"));
}

#[cfg(unix)]
mod in_another_process {
    use std::env;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::*;

    /// Set in a copy of this test program that stands for the game.
    const CHILD_FOLDER: &str = "BLITCADE_TEST_FOLDER";

    /// Runs the current test again in another process, after the shell commands in `prelude`.
    fn child(prelude: &str, folder: &Path) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("{prelude}; exec \"$0\" --exact \"$1\"")])
            .arg(env::current_exe().unwrap());
        command
            .arg(thread::current().name().unwrap())
            .env(CHILD_FOLDER, folder)
            .stdout(Stdio::null());
        command
    }

    #[test]
    fn a_full_disk_gives_one_notice_and_keeps_the_old_record() {
        if let Some(folder) = env::var_os(CHILD_FOLDER) {
            return expect_one_notice(folder.as_ref());
        }
        let folder = tempfile::tempdir().unwrap();
        score(&mut launch(folder.path()), "dino", 7);
        assert!(
            child("trap '' XFSZ; ulimit -f 0", folder.path()).output().unwrap().status.success()
        );
        assert_eq!(launch(folder.path()).record("dino"), Some(Score::Points(7)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "only the record and the lock");
    }

    #[test]
    fn a_kill_at_any_moment_leaves_a_whole_record() {
        if let Some(folder) = env::var_os(CHILD_FOLDER) {
            let mut host = launch(folder.as_ref());
            return (1..100_000).for_each(|points| _ = score(&mut host, "dino", points));
        }
        let folder = tempfile::tempdir().unwrap();
        score(&mut launch(folder.path()), "dino", 0);
        for delay in 0..25 {
            let before = launch(folder.path()).record("dino");
            let mut game = child(":", folder.path()).spawn().unwrap();
            while launch(folder.path()).record("dino") == before {
                assert!(game.try_wait().unwrap().is_none());
            }
            thread::sleep(Duration::from_micros(delay * 130));
            game.kill().unwrap();
            game.wait().unwrap();
            let mut host = launch(folder.path());
            assert!(
                host.record("dino").unwrap().beats(before.unwrap()) && host.take_notice().is_none()
            );
        }
    }
}
