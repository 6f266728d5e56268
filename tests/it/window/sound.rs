//! Sound, through a real PulseAudio with a null sink.

use std::os::unix::net::UnixListener;

use blitcade::game::Sound;
use blitcade::games::dino::{self, Dino, Phase};
use blitcade::games::mines;

use super::desk::{Desk, eventually, pause};

/// All that reaches the sink while the program is given these keys.
fn heard(arguments: &str, keys: &[(&str, u64)]) -> Vec<i16> {
    let desk = Desk::new();
    std::fs::write(desk.file("board.txt"), "*.*.\n").unwrap();
    let script = "load-module module-native-protocol-unix\n\
                  load-module module-null-sink sink_name=null format=s16le rate=44100 channels=1 norewinds=1\n";
    std::fs::write(desk.file("pulse.pa"), script).unwrap();
    let _server = desk.start("pulseaudio -n -F pulse.pa --exit-idle-time=-1 --use-pid-file=no");
    eventually("the sink is there", || {
        (!desk.command("pactl list short sinks").output().unwrap().stdout.is_empty()).then_some(())
    });
    let recorder = desk.start("parec -d null.monitor --raw --format=s16le --rate=44100 --channels=1 --latency-msec=20 heard.raw");
    eventually("it records", || {
        std::fs::metadata(desk.file("heard.raw")).ok().filter(|file| file.len() > 0)
    });

    let (game, id) = desk.play(arguments);
    for &(key, wait_ms) in keys {
        desk.tap(key);
        pause(wait_ms);
    }
    desk.close(game, &id);
    drop(recorder);
    std::fs::read(desk.file("heard.raw"))
        .unwrap()
        .as_chunks()
        .0
        .iter()
        .map(|&pair| i16::from_le_bytes(pair))
        .collect()
}

fn audible(samples: impl IntoIterator<Item = i16>) -> Vec<i16> {
    samples.into_iter().filter(|&sample| sample != 0).collect()
}

fn played(sounds: &[&Sound]) -> Vec<i16> {
    audible(sounds.iter().flat_map(|sound| sound.samples()))
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn both_games_are_heard_sample_for_sample() {
    let dino = audible(heard("dino --seed 1", &[("space", 7500)]));
    assert!(dino == played(&[&dino::sounds::JUMP, &dino::sounds::CRASH]), "{} samples", dino.len());

    use mines::sounds::{BOOM, FLAG, OPEN, WIN};
    let keys =
        [("Tab", 500), ("Left space", 500), ("Right Right space", 1300), ("F2 Left space", 1300)];
    let mines = audible(heard("mines --board board.txt", &keys));
    assert!(mines == played(&[&FLAG, &OPEN, &WIN, &BOOM]), "{} samples", mines.len());
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_option_and_the_key_both_mute() {
    let keys = [("Tab", 500), ("F6 Left space", 500), ("m Left Tab", 700)];
    assert!(
        audible(heard("mines --board board.txt --mute", &keys)) == played(&[&mines::sounds::OPEN])
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sound_server_that_never_answers_holds_nothing_up() {
    let desk = Desk::new();
    std::fs::create_dir(desk.file("pulse")).unwrap();
    let _deaf = UnixListener::bind(desk.file("pulse/native")).unwrap();
    let (game, id) = desk.play("dino --seed 1 --record run.json");
    desk.tap("space");
    eventually("the game reaches its end", || desk.file("run.json").exists().then_some(()));
    desk.close(game, &id);
    assert_eq!(desk.outcome::<Dino>().phase(), Phase::Crashed);
}

#[test]
fn the_dinos_sounds_are_as_long_and_as_quiet_as_chromes() {
    for (sound, ms) in
        [(&dino::sounds::JUMP, 75), (&dino::sounds::SCORE, 330), (&dino::sounds::CRASH, 170)]
    {
        let samples = sound.samples();
        let peak = f64::from(samples.iter().map(|sample| sample.abs()).max().unwrap()) / 32768.0;
        assert!(
            (samples.len() as f64 / 44.1 - f64::from(ms)).abs() < 0.1
                && (0.069..=0.12).contains(&peak),
            "{}",
            sound.name
        );
    }
    // The jump is 519 Hz for 40 ms: about 41 crossings.
    assert_eq!(
        played(&[&dino::sounds::JUMP])
            .windows(2)
            .filter(|pair| (pair[0] < 0) != (pair[1] < 0))
            .count(),
        41
    );
}
