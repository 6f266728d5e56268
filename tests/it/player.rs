//! Plays the whole app with no window, on a made-up clock and a host that only remembers.

use std::cell::RefCell;
use std::convert::Infallible;
use std::io;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use blitcade::app::{
    self, App, FrameFile, Host, Listing, MemoryStore, Origin, Presenter, Round, Start, Status,
    Store, Title,
};
use blitcade::cabinet::Cabinet;
use blitcade::game::{Button, Game, Input, Key, Room, Score, Sound};
use blitcade::games::dino::DinoRun;
use blitcade::games::mines::{self, Cell, Mines, Minesweeper};
use blitcade::raster::{Canvas, Image, Rect, Size};
use blitcade::replay::Replay;
use blitcade::sprites::{Damage, DrawList};

/// The room on a netbook, where nothing is enlarged.
const NETBOOK: Size = Size::new(1016, 560);
const TOOLBAR: i32 = 24;

#[derive(Default)]
pub struct Heard {
    pub sounds: Vec<&'static str>,
    pub warnings: Vec<String>,
    pub frames: Vec<(FrameFile, DrawList, Size)>,
}

/// Its seeds are 1, 2, 3 and so on.
pub struct Memory {
    seed: u64,
    store: Arc<dyn Store>,
    heard: Rc<RefCell<Heard>>,
}

impl Host for Memory {
    fn fresh_seed(&mut self) -> u64 {
        self.seed += 1;
        self.seed
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000)
    }

    fn play(&mut self, sound: &'static Sound) {
        self.heard.borrow_mut().sounds.push(sound.name);
    }

    fn store(&mut self) -> Arc<dyn Store> {
        self.store.clone()
    }

    fn save_frame(
        &mut self,
        stem: &str,
        list: &DrawList,
        size: Size,
        form: FrameFile,
    ) -> io::Result<String> {
        self.heard.borrow_mut().frames.push((form, list.clone(), size));
        Ok(stem.into())
    }

    fn warn(&mut self, text: &str) {
        self.heard.borrow_mut().warnings.push(text.into());
    }
}

/// A window that takes any size it is asked for.
#[derive(Default)]
pub struct Window {
    pub size: Size,
    pub now: u64,
    pub inputs: Vec<(u64, Input)>,
    /// If there is one, it is patched as a real window's frame would be.
    pub frame: Option<Image>,
    /// How often the loop has woken, and how many frames it has presented.
    pub wakes: u32,
    pub frames: u32,
    /// Each request to fill the screen, or to stop.
    pub full_screen: Vec<bool>,
}

impl Presenter for Window {
    type Error = Infallible;

    fn wait(
        &mut self,
        _: Option<u64>,
        inputs: &mut Vec<(u64, Input)>,
    ) -> Result<Status, Infallible> {
        inputs.append(&mut self.inputs);
        self.wakes += 1;
        Ok(Status {
            now: self.now,
            size: self.size,
            is_filling: false,
            is_exposed: false,
            is_closed: false,
        })
    }

    fn present(&mut self, _: &Damage, paint: &dyn Fn(&mut Canvas)) -> Result<(), Infallible> {
        self.frames += 1;
        if let Some(frame) = &mut self.frame {
            if frame.size() != self.size {
                *frame = Image::new(self.size.w as usize, self.size.h as usize).unwrap();
            }
            paint(&mut frame.canvas());
        }
        Ok(())
    }

    fn ask_size(&mut self, size: Size) {
        // It takes effect with the next turn, as a window manager's answer would.
        self.frame = self.frame.take().map(|_| Image::new(1, 1).unwrap());
        self.size = size;
    }

    fn set_full_screen(&mut self, on: bool) {
        self.full_screen.push(on);
    }
}

pub fn titles() -> Vec<Listing> {
    vec![Listing::new(DinoRun::default()), Listing::new(Minesweeper)]
}

pub struct Player {
    pub app: App,
    pub window: Window,
    pub store: Arc<dyn Store>,
    pub heard: Rc<RefCell<Heard>>,
    pub is_open: bool,
    titles: Vec<Listing>,
    recording: Arc<Mutex<String>>,
    room: Vec<(u64, Input)>,
    /// A game like the one in play, to find its cells by.
    pub mines: Option<Mines>,
}

impl Player {
    /// An app on its menu, until `open` does something with it.
    pub fn launch(
        store: Arc<dyn Store>,
        titles: Vec<Listing>,
        open: impl FnOnce(&mut Self),
    ) -> Self {
        let heard = Rc::<RefCell<Heard>>::default();
        let app = App::new(Memory { seed: 0, store: store.clone(), heard: heard.clone() }, &titles);
        let window = Window { now: 1000, ..Window::default() };
        let mut player = Self {
            app,
            window,
            store,
            heard,
            is_open: true,
            titles,
            recording: Arc::default(),
            room: Vec::with_capacity(16),
            mines: None,
        };
        open(&mut player);
        player.window.size = player.app.first_size(NETBOOK);
        player.send(&[]);
        player
    }

    pub fn new(open: impl FnOnce(&mut Self)) -> Self {
        Self::launch(Arc::new(MemoryStore::default()), titles(), open)
    }

    pub fn menu() -> Self {
        Self::new(|_| {})
    }

    /// The menu of another launch on the same saved data. This one is not told, as if it were killed.
    pub fn relaunched(&self) -> Self {
        Self {
            mines: self.mines.clone(),
            ..Self::launch(self.store.clone(), self.titles.clone(), |_| {})
        }
    }

    /// Starts a game that is recorded.
    pub fn start<T: Title>(&mut self, title: T, origin: Origin<T>, by_pilot: bool) {
        let recording = self.recording.clone();
        let recorder = move |json: io::Result<String>| {
            *recording.lock().unwrap() = json.unwrap();
            None
        };
        self.app.play(title, Start { origin, by_pilot, recorder: Some(Arc::new(recorder)) });
    }

    /// A ranked run on the course with seed 1.
    pub fn dino() -> Self {
        Self::new(|player| player.start(DinoRun::default(), Origin::Fresh, false))
    }

    /// Minesweeper on this very setup, which is not ranked.
    pub fn mines(setup: mines::Setup) -> Self {
        Self {
            mines: Some(Mines::new(&setup)),
            ..Self::new(|player| player.start(Minesweeper, Origin::Given(setup), false))
        }
    }

    /// One turn of the loop, and another if the window has changed size.
    pub fn send(&mut self, inputs: &[Input]) -> &mut Self {
        let size = self.window.size;
        self.window.inputs.extend(inputs.iter().map(|&input| (self.window.now, input)));
        let Ok(goes_on) = app::turn(&mut self.app, &mut self.window, None, &mut self.room);
        self.is_open = goes_on;
        if self.window.size == size { self } else { self.send(&[]) }
    }

    /// Lets time pass, waking only when the app asks to be.
    pub fn wait(&mut self, ms: u64) -> &mut Self {
        let end = self.window.now + ms;
        while let Some(wake) = self.app.wake_at().filter(|&wake| wake <= end) {
            self.window.now = self.window.now.max(wake);
            self.send(&[]);
        }
        self.window.now = end;
        self
    }

    pub fn tap(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().for_each(|&key| _ = self.send(&[Input::KeyDown(key), Input::KeyUp(key)]));
        self
    }

    /// Drags the window's corner.
    pub fn resize(&mut self, size: Size) -> &mut Self {
        self.wait(1000).window.size = size;
        self.send(&[])
    }

    fn middle_of(&self, part: impl Fn(&Mines) -> Rect) -> Input {
        let (mut game, Size { w, h }) = (self.mines.clone().unwrap(), self.window.size);
        game.fit(Some(Room::new(Size::new(w, h - TOOLBAR), 1)));
        let Rect { x, y, w, h } = part(&game);
        Input::Pointer(x + w / 2, y + h / 2)
    }

    pub fn over(&self, cell: Cell) -> Input {
        self.middle_of(|game| game.tile(cell).unwrap())
    }

    pub fn over_face(&self) -> Input {
        self.middle_of(Mines::face)
    }

    pub fn click(&mut self, button: Button, cell: Cell) -> &mut Self {
        self.send(&[self.over(cell), Input::Press(button), Input::Release(button)])
    }

    pub fn click_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.send(&[Input::Pointer(x, y), Input::Press(Button::Left), Input::Release(Button::Left)])
    }

    /// Clicks the `n`th button of the toolbar.
    pub fn click_tool(&mut self, n: i32) -> &mut Self {
        self.click_at(12 + 18 * n, self.window.size.h - TOOLBAR / 2)
    }

    pub fn screenshot(&self) -> Image {
        self.app.frame().to_image(self.window.size).unwrap()
    }

    pub fn sounds(&self) -> Vec<&'static str> {
        self.heard.borrow().sounds.clone()
    }

    pub fn history(&self) -> Vec<Round> {
        let rounds = app::history(self.store.clone(), &self.titles, |warning| panic!("{warning}"));
        rounds.unwrap().into_iter().map(|(_, round)| round).collect()
    }

    pub fn record(&self, table: &str) -> Option<Score> {
        let scores = self
            .history()
            .into_iter()
            .filter(|round| round.table == table)
            .filter_map(|round| round.ranked_score());
        scores.reduce(|best, score| if score.beats(best) { score } else { best })
    }

    /// The game at the end of a round's replay.
    pub fn ending_of<G: Game>(&self, round: &Round) -> G {
        let json = io::read_to_string(self.store.open(round.replay.as_ref().unwrap(), 0).unwrap())
            .unwrap();
        at_its_end(Cabinet::load(Replay::parse(&json).unwrap()))
    }

    /// Closes the window, and launches again.
    pub fn closed(self) -> Self {
        self.app.close();
        Self { mines: self.mines, ..Self::launch(self.store, self.titles, |_| {}) }
    }

    /// Closes the window, and loads the recording.
    pub fn recording<G: Game>(self) -> Cabinet<G> {
        self.app.close();
        Cabinet::load(Replay::parse(&self.recording.lock().unwrap()).unwrap())
    }

    /// Closes the window, and plays the recording to its end.
    pub fn outcome<G: Game>(self) -> G {
        at_its_end(self.recording())
    }
}

pub fn at_its_end<G: Game>(mut cabinet: Cabinet<G>) -> G {
    cabinet.seek(cabinet.replay().ticks);
    cabinet.game().clone()
}
