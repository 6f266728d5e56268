//! A private X server with a window manager, and the program running on it.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use blitcade::cabinet::Cabinet;
use blitcade::game::Game;
use blitcade::raster::{Image, Size};
use blitcade::replay::Replay;
use tempfile::TempDir;

use crate::cli::PROGRAM;

/// A process that does not outlive the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Process {
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("kill").args([name, &self.0.id().to_string()]).status().unwrap().success()
        );
    }

    /// Waits for it to end, and returns its exit status and what it printed to stderr.
    pub fn ending(&mut self) -> (Option<i32>, String) {
        let status = eventually("the program ends", || self.0.try_wait().unwrap());
        let mut text = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut text).unwrap();
        (status.code(), text)
    }
}

pub fn pause(ms: u64) {
    sleep(Duration::from_millis(ms));
}

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(found) => return found,
            None => assert!(start.elapsed().as_secs() < 30, "gave up waiting until {what}"),
        }
        pause(30);
    }
}

/// The name of the display that a server with `-displayfd 1` has opened.
pub fn display_of(server: &mut Process) -> String {
    format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap())
}

pub struct Desk {
    pub folder: TempDir,
    pub display: String,
    pub server: Process,
    /// More of the environment, for all that is run from now on.
    pub variables: Vec<(&'static str, String)>,
    manager: Option<Process>,
}

impl Desk {
    /// An X server with a screen such as "1280x1024x24", and no window manager.
    pub fn bare(screen: &str) -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0"])
            .args(screen.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(command.spawn().expect("Xvfb is installed"));
        let display = display_of(&mut server);
        Self {
            folder: tempfile::tempdir().unwrap(),
            display,
            server,
            variables: Vec::new(),
            manager: None,
        }
    }

    pub fn new() -> Self {
        let mut desk = Self::bare("1400x1050x24");
        desk.manager =
            Some(Process(desk.command("openbox").stdout(Stdio::null()).spawn().unwrap()));
        eventually("openbox is up", || {
            desk.command("wmctrl -m").output().unwrap().status.success().then_some(())
        });
        pause(200);
        desk
    }

    /// The first word "blitcade" stands for the program. It sees no sound server but the test's.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(
            words.next().map(|it| if it == "blitcade" { PROGRAM } else { it }).unwrap(),
        );
        command.args(words).current_dir(self.folder.path()).env("DISPLAY", &self.display);
        command.envs(
            ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"]
                .map(|name| (name, self.folder.path())),
        );
        for name in ["PULSE_SERVER", "PULSE_RUNTIME_PATH", "PULSE_SINK", "DBUS_SESSION_BUS_ADDRESS"]
        {
            command.env_remove(name);
        }
        // As on a desktop whose input method has died, which crashes a plain minifb program.
        command
            .env("XMODIFIERS", if line.starts_with("blitcade") { "@im=ibus" } else { "" })
            .stderr(Stdio::piped());
        command.envs(self.variables.iter().cloned());
        command
    }

    pub fn start(&self, line: &str) -> Process {
        Process(self.command(line).spawn().unwrap_or_else(|error| panic!("{line}: {error}")))
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap_or_else(|error| panic!("{line}: {error}"));
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// The window that `xdotool search` finds, once it is showing and has the focus.
    pub fn window(&self, query: &str) -> String {
        let search = || {
            self.command(&format!("xdotool search --onlyvisible {query}")).output().unwrap().stdout
        };
        let id = eventually("the window opens", || {
            String::from_utf8(search()).unwrap().lines().next().map(String::from)
        });
        self.focus(&id);
        id
    }

    pub fn focus(&self, id: &str) {
        self.run(&format!(
            "xdotool {} --sync {id}",
            if self.manager.is_some() { "windowactivate" } else { "windowfocus" }
        ));
    }

    /// Starts the program, and returns it with its window.
    pub fn play(&self, arguments: &str) -> (Process, String) {
        let game = self.start(&format!("blitcade {arguments}"));
        let id = self.window("--name ^blitcade$");
        eventually("the first frame is up", || {
            self.screenshot(&id).pixels().iter().any(|it| it << 8 != 0).then_some(())
        });
        (game, id)
    }

    /// Presses and releases each key with no time between.
    pub fn tap(&self, keys: &str) {
        self.run(&format!("xdotool key --delay 0 {keys}"));
    }

    pub fn screenshot(&self, id: &str) -> Image {
        Image::from_png(
            &self.command(&format!("import -silent -window {id} png24:-")).output().unwrap().stdout,
        )
        .unwrap()
    }

    pub fn size(&self, id: &str) -> Size {
        let geometry = self.run(&format!("xdotool getwindowgeometry {id}"));
        let (w, h) = geometry.rsplit(' ').next().unwrap().split_once('x').unwrap();
        Size::new(w.parse().unwrap(), h.parse().unwrap())
    }

    pub fn resize(&self, id: &str, size: Size) {
        self.run(&format!("xdotool windowmove {id} 20 40 windowsize {id} {} {}", size.w, size.h));
        eventually("the window is resized", || (self.size(id) == size).then_some(()));
        pause(200);
    }

    /// Presses the close button, if there is one, and expects a clean and silent exit.
    pub fn close(&self, mut game: Process, id: &str) {
        if self.manager.is_some() {
            self.run(&format!("wmctrl -i -c {id}"));
        } else {
            // It comes in its turn, after the input that is still on its way.
            self.run(&format!("xdotool windowclose {id}"));
        }
        let (status, text) = game.ending();
        assert!(
            status == Some(0) && text.lines().all(|line| line.contains("earlier recording")),
            "{status:?}: {text}"
        );
    }

    /// The result of each round that has been saved, and whether it was ranked.
    pub fn history(&self) -> Vec<(String, bool)> {
        let read = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
        self.run("blitcade history --json")
            .lines()
            .map(read)
            .map(|it| (it["result"].as_str().unwrap().into(), it["ranked"] == true))
            .collect()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The recording in `run.json`, at its beginning.
    pub fn recording<G: Game>(&self) -> Cabinet<G> {
        Cabinet::load(Replay::load(self.file("run.json")).unwrap())
    }

    /// The game at the end of that recording.
    pub fn outcome<G: Game>(&self) -> G {
        crate::player::at_its_end(self.recording())
    }
}
