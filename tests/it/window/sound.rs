//! Sound, through a real PulseAudio and a real PipeWire with null sinks, and through ALSA.

use std::os::unix::net::UnixListener;

use blitcade::cabinet::Cabinet;
use blitcade::game::{Game, Signal, Sound};
use blitcade::games::dino::{self, Dino, Phase};
use blitcade::games::mines::Mines;
use blitcade::replay::Replay;

use super::desk::{Desk, Process, eventually, pause};

const NULL_SINK: &str = "module-null-sink format=s16le rate=44100 channels=1 norewinds=1 sink_name";
/// They flag, open, win, and after a new game lose.
const MOVES: [(&str, u64); 4] =
    [("Tab", 500), ("Left space", 500), ("Right Right space", 1300), ("F2 Left space", 1300)];

fn desk() -> Desk {
    let desk = Desk::new();
    std::fs::write(desk.file("board.txt"), "*.*.\n").unwrap();
    desk
}

/// Its default sink is `other`, which nobody listens to, if `has_other`.
fn pulseaudio(desk: &Desk, socket: &str, has_other: bool) -> Process {
    let other = if has_other {
        format!("load-module {NULL_SINK}=other\nset-default-sink other\n")
    } else {
        String::new()
    };
    std::fs::write(desk.file("pulse.pa"), format!("load-module module-native-protocol-unix {socket}\nload-module {NULL_SINK}=null\n{other}")).unwrap();
    desk.start("pulseaudio -n -F pulse.pa --exit-idle-time=-1 --use-pid-file=no")
}

fn listen(desk: &Desk) -> Process {
    eventually("the sink is there", || {
        String::from_utf8_lossy(&desk.command("pactl list short sinks").output().unwrap().stdout)
            .contains("\tnull\t")
            .then_some(())
    });
    _ = std::fs::remove_file(desk.file("heard.raw"));
    let recorder = desk.start("parec -d null.monitor --raw --format=s16le --rate=44100 --channels=1 --latency-msec=20 heard.raw");
    eventually("it records", || {
        std::fs::metadata(desk.file("heard.raw")).ok().filter(|file| file.len() > 0)
    });
    recorder
}

fn press(desk: &Desk, keys: &[(&str, u64)]) {
    for &(key, wait_ms) in keys {
        desk.tap(key);
        pause(wait_ms);
    }
}

fn play(desk: &Desk, arguments: &str, keys: &[(&str, u64)]) {
    let (game, id) = desk.play(&format!("{arguments} --record run.json"));
    press(desk, keys);
    desk.close(game, &id);
}

/// The samples in `heard.raw` that are not silent.
fn heard(desk: &Desk) -> Vec<i16> {
    std::fs::read(desk.file("heard.raw"))
        .unwrap()
        .as_chunks()
        .0
        .iter()
        .map(|&pair| i16::from_le_bytes(pair))
        .filter(|&it| it != 0)
        .collect()
}

fn sounds_of<G: Game>(replay: &Replay<G>) -> Vec<&'static Sound> {
    let mut cabinet = Cabinet::load(replay.clone());
    let signals = (0..replay.ticks).flat_map(|_| cabinet.step().to_vec());
    signals
        .filter_map(|signal| if let Signal::Sound(sound) = signal { Some(sound) } else { None })
        .collect()
}

fn played(sounds: &[&Sound]) -> Vec<i16> {
    sounds.iter().flat_map(|sound| sound.samples()).filter(|&it| it != 0).collect()
}

fn recorded<G: Game>(desk: &Desk) -> Vec<&'static Sound> {
    sounds_of(desk.recording::<G>().replay())
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn both_games_are_heard_sample_for_sample() {
    let desk = desk();
    let (_server, recorder) = (pulseaudio(&desk, "", false), listen(&desk));
    play(&desk, "dino --seed 1", &[("space", 7500)]);
    let mut sounds = recorded::<Dino>(&desk);
    play(&desk, "mines --board board.txt", &MOVES);
    sounds.extend(recorded::<Mines>(&desk));
    drop(recorder);
    assert_eq!(
        sounds.iter().map(|it| it.name).collect::<Vec<_>>(),
        ["jump", "crash", "flag", "open", "win", "boom"]
    );
    assert!(heard(&desk) == played(&sounds), "{} samples", heard(&desk).len());
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_option_and_the_key_both_mute() {
    let desk = desk();
    let _running = (pulseaudio(&desk, "", false), listen(&desk));
    play(
        &desk,
        "mines --board board.txt --mute",
        &[("Tab", 500), ("F6 Left space", 500), ("m Left Tab", 700)],
    );
    assert!(heard(&desk) == played(&recorded::<Mines>(&desk)[1..2]));
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_server_and_sink_are_found_as_pactl_finds_them_and_a_restart_loses_no_sound() {
    let mut desk = desk();
    let socket = desk.file("elsewhere").display().to_string();
    desk.variables =
        vec![("PULSE_SERVER", format!("{socket}-gone {socket}")), ("PULSE_SINK", "null".into())];
    let start = || (pulseaudio(&desk, &format!("socket={socket}"), true), listen(&desk));
    let (running, (game, id)) = (start(), desk.play("mines --board board.txt --record run.json"));
    press(&desk, &MOVES[..1]);
    drop(running);
    let _running = start();
    press(&desk, &MOVES[1..2]);
    desk.close(game, &id);
    assert!(heard(&desk) == played(&recorded::<Mines>(&desk)[1..]));
}

#[test]
#[ignore = "needs Xvfb and PipeWire"]
fn it_is_heard_on_pipewire() {
    let mut desk = desk();
    let bus = format!("unix:path={}", desk.file("bus").display());
    let _bus = desk.start(&format!("dbus-daemon --session --nofork --address={bus}"));
    eventually("the bus is there", || desk.file("bus").exists().then_some(()));
    desk.variables = vec![("DBUS_SESSION_BUS_ADDRESS", bus)];
    let _server = desk.start("pipewire");
    eventually("the server is there", || desk.file("pipewire-0").exists().then_some(()));
    let _helpers = ["wireplumber", "pipewire-pulse"].map(|program| desk.start(program));
    eventually("a sink is made", || {
        desk.command(&format!("pactl load-module {NULL_SINK}=null"))
            .output()
            .unwrap()
            .status
            .success()
            .then_some(())
    });
    let _recorder = listen(&desk);
    play(&desk, "mines --board board.txt", &MOVES);
    // It resamples, so only the amount can be compared.
    let (heard, played) = (heard(&desk).len(), played(&recorded::<Mines>(&desk)).len());
    assert!(heard.abs_diff(played) < played / 4, "{heard} of {played} samples");
}

#[test]
#[ignore = "needs Xvfb and libasound"]
fn with_no_server_it_is_heard_through_alsa() {
    let mut desk = desk();
    std::fs::write(
        desk.file("alsa.conf"),
        "pcm.!default { type file; slave.pcm { type null }; file \"heard.raw\"; format raw }",
    )
    .unwrap();
    desk.variables = vec![("ALSA_CONFIG_PATH", desk.file("alsa.conf").display().to_string())];
    play(&desk, "mines --board board.txt", &MOVES[..1]);
    assert!(heard(&desk) == played(&recorded::<Mines>(&desk)));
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

/// A thread that is in libX11 while the process exits can crash it.
#[test]
#[ignore = "needs Xvfb and strace"]
fn a_server_named_on_the_root_window_is_tried_with_no_new_connection_to_x() {
    let (desk, program) = (desk(), crate::cli::PROGRAM);
    let socket = desk.file("published").display().to_string();
    desk.run(&format!("xprop -root -f PULSE_SERVER 8s -set PULSE_SERVER {socket}"));
    let game =
        desk.start(&format!("strace -f -o calls -e connect {program} mines --board board.txt"));
    let id = desk.window("--name ^blitcade$");
    let connections = |to| std::fs::read_to_string(desk.file("calls")).unwrap().matches(to).count();
    let before = connections("X11-unix");
    desk.tap("Tab");
    eventually("the server is tried", || (connections(&socket) > 0).then_some(()));
    assert_eq!(connections("X11-unix"), before);
    desk.close(game, &id);
}

#[test]
fn the_dinos_sounds_are_as_long_and_as_quiet_as_chromes() {
    let run = crate::support::piloted(dino::Setup::new(1), |game| game.score() == 101);
    let all = sounds_of(&Replay { ticks: run.replay().ticks + 600, ..run.replay().clone() });
    let named = |name| *all.iter().find(|it| it.name == name).unwrap();
    for (sound, ms) in [(named("jump"), 75), (named("score"), 330), (named("crash"), 170)] {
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
        played(&[named("jump")]).windows(2).filter(|pair| (pair[0] < 0) != (pair[1] < 0)).count(),
        41
    );
}
