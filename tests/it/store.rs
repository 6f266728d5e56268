//! Saved data, on a real disk.

use std::path::Path;
use std::sync::Arc;
use std::{fs, thread};

use blitcade::app::Store;
use blitcade::game::Key::{Down, Enter, Escape, F, Right, Space};
use blitcade::game::Score;
use blitcade::games::dino::DinoRun;
use blitcade::games::mines::{FirstClick, Level, Mines, Minesweeper, Options, Status};
use blitcade::platform::Folder;

use crate::player::{Player, titles};
use crate::support::files_in;

fn launch(folder: &Path) -> Player {
    Player::launch(Arc::new(Folder::new(folder)) as Arc<dyn Store>, titles(), |_| {})
}

/// Runs the dino into its first cactus, from the menu and back.
fn crash(player: &mut Player) -> &mut Player {
    player.app.play(DinoRun::default(), Default::default());
    player.tap(&[Space]).wait(9000).tap(&[Escape])
}

fn warnings(player: &Player) -> Vec<String> {
    player.heard.borrow().warnings.clone()
}

pub fn copy_format_1(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    files_in("tests/stored/format-1", ".json")
        .iter()
        .for_each(|path| _ = fs::copy(path, folder.join(path.file_name().unwrap())).unwrap());
}

#[test]
fn saved_data_of_format_1_carries_over_whole_and_only_once() {
    let folder = tempfile::tempdir().unwrap();
    copy_format_1(folder.path());
    let first = launch(folder.path()).tap(&[F(6), F(6)]).history();
    let player = launch(folder.path());
    let expected = Options {
        level: Some(Level::EVIL),
        custom: [40, 30, 200],
        first_click: FirstClick::NoGuess,
        question_marks: true,
        left_chord: false,
    };
    assert_eq!(
        (player.app.options::<Minesweeper>(), player.app.options::<DinoRun>().slow),
        (expected, true)
    );
    assert_eq!(
        [player.record("dino"), player.record("mines-9x9-10-no-guess")],
        [Some(Score::Points(47)), Some(Score::Ms(4272))]
    );
    let best = player.history().into_iter().find(|it| it.score == Some(Score::Ms(4272))).unwrap();
    assert_eq!(
        (
            player.ending_of::<Mines>(&best).board().status(),
            player.history().len(),
            warnings(&player)
        ),
        (Status::Won, first.len(), vec![])
    );
}

#[test]
fn a_settings_file_that_lacks_fields_keeps_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("settings.json"),
        "\u{feff}{\"format\": 1,\r\n\"slow\": true}\r\n",
    )
    .unwrap();
    assert!(launch(folder.path()).app.options::<DinoRun>().slow);
}

#[test]
fn copies_that_run_at_once_lose_no_round() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        (0..4).for_each(|_| {
            _ = scope.spawn(|| {
                (0..5).fold(&mut launch(folder.path()), |player, _| crash(player)).is_open
            })
        })
    });
    assert_eq!(launch(folder.path()).history().len(), 20);
}

#[test]
fn a_line_that_was_cut_short_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    crash(&mut launch(folder.path()));
    Folder::new(folder.path()).append("history-dino.jsonl", b"{\"format\":1,\"id\":12").unwrap();
    assert_eq!(crash(&mut launch(folder.path())).history().len(), 2);
}

#[test]
fn a_damaged_file_is_set_aside_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    for (damage, aside) in
        [("{\"format\":1,\"slo", "settings.json.damaged"), ("", "settings.json-2.damaged")]
    {
        fs::write(folder.path().join("settings.json"), damage).unwrap();
        assert!(warnings(launch(folder.path()).tap(&[Down, Right]))[0].contains(aside));
        assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), damage);
        assert!(launch(folder.path()).app.options::<DinoRun>().slow);
    }
}

#[test]
fn a_file_from_a_newer_release_is_left_untouched() {
    let (folder, newer) = (tempfile::tempdir().unwrap(), r#"{"format":99,"all":"new"}"#);
    let paths = ["settings.json", "best-dino.json"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, newer).unwrap());
    assert!(warnings(crash(launch(folder.path()).tap(&[F(6)])))[0].contains("newer release"));
    assert!(paths.iter().all(|path| fs::read_to_string(path).unwrap() == newer));
}

/// Plays on through failing writes, and expects to hear of them once.
fn expect_one_warning(folder: &Path) {
    let mut player = launch(folder);
    crash(crash(&mut player)).tap(&[F(6), Enter]);
    assert!(
        matches!(&warnings(&player)[..], [only] if only.contains("without saving")),
        "{:?}",
        warnings(&player)
    );
}

#[test]
fn a_folder_that_cannot_be_made_gives_one_warning() {
    expect_one_warning(&tempfile::NamedTempFile::new().unwrap().path().join("under-a-file"));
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
    fn a_full_disk_gives_one_warning_and_keeps_what_was_there() {
        if let Some(folder) = env::var_os(CHILD_FOLDER) {
            return expect_one_warning(folder.as_ref());
        }
        let folder = tempfile::tempdir().unwrap();
        crash(&mut launch(folder.path()));
        let before = files_in(folder.path().to_str().unwrap(), "");
        assert!(
            child("trap '' XFSZ; ulimit -f 0", folder.path()).output().unwrap().status.success()
        );
        assert_eq!(
            (launch(folder.path()).history().len(), files_in(folder.path().to_str().unwrap(), "")),
            (1, before)
        );
    }

    #[test]
    fn after_a_kill_at_any_moment_every_round_opens() {
        if let Some(folder) = env::var_os(CHILD_FOLDER) {
            let mut player = launch(folder.as_ref());
            return (0..10_000).for_each(|_| _ = crash(&mut player));
        }
        let folder = tempfile::tempdir().unwrap();
        for delay in 0..15 {
            let before = launch(folder.path()).history().len();
            let mut game = child(":", folder.path()).spawn().unwrap();
            while launch(folder.path()).history().len() == before {
                assert!(game.try_wait().unwrap().is_none());
            }
            thread::sleep(Duration::from_micros(delay * 730));
            game.kill().unwrap();
            game.wait().unwrap();
        }
        let player = launch(folder.path());
        for round in player.history() {
            assert_eq!(
                Some(Score::Points(
                    player.ending_of::<blitcade::games::dino::Dino>(&round).score()
                )),
                round.score
            );
        }
    }
}
