//! Plays the whole app with no window, on a made-up clock and a host that only remembers.

use std::collections::HashMap;
use std::io;

use blitcade::app::{App, FrameFile, Host, SavedRound, Session, Settings, Slot};
use blitcade::cabinet::Cabinet;
use blitcade::game::{Button, Game, Input, Key, Score, Sound};
use blitcade::games::dino::{self, Dino};
use blitcade::games::mines::{self, Cell, Mines};
use blitcade::raster::{Image, Size};
use blitcade::replay::Replay;
use blitcade::sprites::DrawList;

#[derive(Default)]
pub struct Memory {
    pub sounds: Vec<&'static str>,
    pub settings: Settings,
    pub records: HashMap<String, Score>,
    pub replays: HashMap<Slot, String>,
    pub recording: Option<String>,
    pub frames: Vec<(FrameFile, DrawList, Size)>,
}

impl Host for Memory {
    fn fresh_seed(&mut self) -> u64 {
        1
    }

    fn play(&mut self, sound: &'static Sound) {
        self.sounds.push(sound.name);
    }

    fn settings(&mut self) -> Settings {
        self.settings
    }

    fn save_settings(&mut self, settings: &Settings) {
        self.settings = *settings;
    }

    fn record(&mut self, table: &str) -> Option<Score> {
        self.records.get(table).copied()
    }

    fn save_last(&mut self, game: &'static str, round: SavedRound) {
        self.replays.insert(Slot::Last(game), round.json.unwrap());
    }

    fn save_best(&mut self, table: &str, score: Score, round: SavedRound) -> bool {
        let best = self.record(table).is_none_or(|record| score.beats(record));
        if best {
            self.records.insert(table.into(), score);
            self.replays.insert(Slot::Best(table.into()), round.json.unwrap());
        }
        best
    }

    fn saved_replay(&mut self, slot: &Slot) -> Option<String> {
        self.replays.get(slot).cloned()
    }

    fn save_recording(&mut self, json: io::Result<String>) {
        self.recording = Some(json.unwrap());
    }

    fn save_frame(&mut self, _stem: &str, list: &DrawList, size: Size, form: FrameFile) {
        self.frames.push((form, list.clone(), size));
    }
}

pub struct Player {
    pub app: App<Memory>,
    pub now: u64,
    /// How often the loop has woken, and how many frames it has had to present.
    pub wakes: u32,
    pub frames: u32,
    /// Minesweeper's geometry, when the window is its natural size.
    layout: Option<mines::Layout>,
}

impl Player {
    pub fn new(app: App<Memory>) -> Self {
        let mut player = Self { app, now: 1000, wakes: 0, frames: 0, layout: None };
        player.send(&[]);
        player
    }

    pub fn of<G: Game>(session: Session<G>) -> Self {
        Self::new(App::menu(Memory::default()).playing(session.recorded(true)))
    }

    pub fn dino(seed: u64) -> Self {
        Self::of(Session::play(Cabinet::<Dino>::new(dino::Setup::new(seed)), dino::Keys::default()))
    }

    pub fn mines(setup: mines::Setup) -> Self {
        let cabinet = Cabinet::<Mines>::new(setup);
        Self {
            layout: Some(cabinet.game().layout()),
            ..Self::of(Session::play(cabinet, mines::Hands::default()))
        }
    }

    /// One turn of the loop, in a window that has followed the app's wishes.
    pub fn send(&mut self, inputs: &[Input]) -> &mut Self {
        let stamped: Vec<_> = inputs.iter().map(|&input| (self.now, input)).collect();
        self.app.update(&stamped, self.now);
        self.app.resize(self.app.wanted_size(Size::new(1000, 590)));
        self.frames += u32::from(self.app.redraw());
        self.wakes += 1;
        self
    }

    /// Lets time pass, waking only when the app asks to be.
    pub fn wait(&mut self, ms: u64) -> &mut Self {
        let end = self.now + ms;
        while let Some(wake) = self.app.wake_at().filter(|&wake| wake <= end) {
            self.now = self.now.max(wake);
            self.send(&[]);
        }
        self.now = end;
        self
    }

    pub fn tap(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.send(&[Input::KeyDown(key), Input::KeyUp(key)]);
        }
        self
    }

    /// The pointer, on a pixel of the picture.
    pub fn on(&self, x: i32, y: i32) -> Input {
        let viewport = self.app.viewport();
        Input::Pointer(
            viewport.area.x + x * viewport.scale as i32,
            viewport.area.y + y * viewport.scale as i32,
        )
    }

    pub fn over(&self, cell: Cell) -> Input {
        let tile = self.layout.unwrap().tile(cell).unwrap();
        self.on(tile.x + 8, tile.y + 8)
    }

    pub fn over_face(&self) -> Input {
        let face = self.layout.unwrap().face();
        self.on(face.x + 8, face.y + 8)
    }

    pub fn click(&mut self, button: Button, cell: Cell) -> &mut Self {
        self.send(&[self.over(cell), Input::Press(button), Input::Release(button)])
    }

    pub fn screenshot(&mut self) -> Image {
        self.app.screenshot()
    }

    /// Closes the window, and loads the recording.
    pub fn recording<G: Game>(self) -> Cabinet<G> {
        Cabinet::load(Replay::parse(&self.app.close().recording.unwrap()).unwrap())
    }

    /// Closes the window, and plays the recording to its end.
    pub fn outcome<G: Game>(self) -> G {
        let mut cabinet = self.recording::<G>();
        cabinet.seek(cabinet.replay().ticks);
        cabinet.game().clone()
    }
}
