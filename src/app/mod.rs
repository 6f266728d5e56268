//! The program without its window: input and time go in, frames come out.
//!
//! An [`App`] has a menu of [`Title`]s, and for each a live game, a replay player, help and
//! statistics. It reaches the machine only through a [`Host`] and a [`Presenter`], so a test can
//! drive all of it.

mod archive;
mod background;
mod help;
mod history;
mod host;
mod inspector;
mod journal;
mod listing;
mod menu;
mod pacer;
mod plain;
mod player;
mod presenter;
mod screen;
mod session;
mod settings;
mod sizing;
mod stage;
mod statistics;
mod title;
mod ui;
mod viewport;

use std::collections::VecDeque;
use std::sync::Arc;
use std::{fmt, io};

pub use history::Round;
pub use host::{FrameFile, Host, MemoryStore, Store};
pub use listing::Listing;
pub use plain::{NoOptions, Plain};
pub use presenter::{Presenter, Status, run, turn};
pub use session::{Origin, Recorder, Start};
pub use stage::CELL_SIZES;
pub use title::*;
pub use ui::{Icon, window_icon};
pub use viewport::Viewport;

use crate::game::{Game, Input, Key, Score};
use crate::raster::{Canvas, Size};
use crate::replay::Replay;
use crate::sprites::{Damage, DrawList};
use archive::{Archive, News};
use menu::Menu;
use screen::{Next, Screen, Shared};
use settings::SettingsFile;
use sizing::Sizing;

/// Once the player carries on, a notice stays only this much longer.
const NOTICE_LINGER_MS: u64 = 1500;

/// Everything that the window shows.
pub struct App {
    /// It shows while no other screen is open. An app for one game has none.
    menu: Option<Menu>,
    /// The screens that are open, the one on show last.
    screens: Vec<Box<dyn Screen>>,
    /// A round in play waits behind the menu, so that a stray Esc costs nothing.
    waiting: Option<Box<dyn Screen>>,
    /// The game that was opened from outside the menu, whose card should have the focus.
    latest_game: Option<&'static str>,
    /// Whether the menu has been told of what has happened on other screens.
    is_menu_current: bool,
    is_finished: bool,
    /// Input that there has been no time for yet.
    backlog: VecDeque<(u64, Input)>,
    held_keys: Vec<Key>,
    sizing: Sizing,
    /// Whether the presenter was last asked to fill the screen.
    asked_full_screen: bool,
    /// Whether saving was under way when its reports were last taken in.
    is_saving: bool,
    /// The frame on show, and the size that it was drawn for.
    shown: DrawList,
    shown_size: Size,
    /// Room for the next frame.
    next: DrawList,
    /// It is dropped last: the host waits for the work that dropping a screen calls off.
    shared: Shared,
}

impl App {
    /// An app that opens on a menu of these titles.
    ///
    /// # Panics
    /// If there are none.
    pub fn new(host: impl Host, titles: &[Listing]) -> Self {
        assert!(!titles.is_empty(), "a menu needs a title");
        let mut app = Self::without_menu(host, titles, "settings.json".into());
        app.menu = Some(Menu::new(titles, &app.shared));
        app.shared.has_menu = true;
        app
    }

    /// An app for one title, with no menu and settings of its own. Give it something to
    /// [`play`](Self::play) or [`watch`](Self::watch); Esc ends that.
    pub fn alone(host: impl Host, title: Listing) -> Self {
        let name = history::harmless(title.0.game());
        Self::without_menu(host, &[title], format!("settings-{name}.json"))
    }

    fn without_menu(mut host: impl Host, titles: &[Listing], settings_name: String) -> Self {
        let file = SettingsFile {
            name: settings_name,
            games: titles.iter().map(|it| (it.0.game(), it.0.option_names())).collect(),
        };
        let games = titles.iter().map(|it| (it.0.game(), it.0.ending_of()));
        let (archive, settings) = Archive::open(host.store(), file, games);
        Self {
            shared: Shared::new(Box::new(host), archive, settings),
            menu: None,
            screens: Vec::new(),
            waiting: None,
            latest_game: None,
            is_menu_current: false,
            is_finished: false,
            backlog: VecDeque::with_capacity(64),
            held_keys: Vec::with_capacity(16),
            sizing: Sizing::default(),
            asked_full_screen: false,
            is_saving: false,
            shown: DrawList::new(),
            shown_size: Size::default(),
            next: DrawList::new(),
        }
    }

    /// The options that are chosen for a title.
    pub fn options<T: Title>(&self) -> T::Options {
        self.shared.options::<T>()
    }

    /// Changes a title's options, for this launch only.
    pub fn choose<T: Title>(&mut self, options: &T::Options) {
        self.shared.choose::<T>(options, false);
    }

    /// Opens a game.
    pub fn play<T: Title>(&mut self, title: T, start: Start<T>) {
        let session = session::Session::start(title, start, &mut self.shared);
        self.follow(Next::Play(Box::new(session)), 0);
        self.latest_game = Some(T::Game::NAME);
    }

    /// Opens a replay.
    pub fn watch<T: Title>(&mut self, title: T, replay: Replay<T::Game>) {
        let player = player::Player::new(title, replay, &mut self.shared);
        self.follow(Next::Watch(Box::new(player)), 0);
        self.latest_game = Some(T::Game::NAME);
    }

    /// Enlarges everything this many times, in place of what suits the display.
    pub fn set_zoom(&mut self, zoom: u8) {
        (self.shared.zoom, self.shared.is_zoom_given) = (zoom.max(1).into(), true);
    }

    /// Gives a title's cells this size, for this launch only. One outside [`CELL_SIZES`] fits them
    /// to the window.
    pub fn set_cell_size<T: Title>(&mut self, size: u8) {
        self.shared.given_cell_sizes.insert(T::Game::NAME, size.into());
    }

    /// Turns the sound off, without changing the remembered choice.
    pub fn mute(&mut self) {
        self.shared.muted = true;
    }

    /// Tells it the largest window that the display has room for. Returns the size to open with.
    pub fn first_size(&mut self, room: Size) -> Size {
        self.shared.room = Size::new(room.w.max(1), room.h.max(1));
        if !self.shared.is_zoom_given {
            self.shared.zoom = sizing::zoom_for(room);
        }
        self.shared.window =
            self.screen().and_then(|screen| Sizing::size_for(screen, &self.shared)).unwrap_or(room);
        self.shared.window
    }

    /// Ends whatever is open, and waits until all has been saved.
    pub fn close(mut self) {
        if let Some(screen) = top(&mut self.screens, &mut self.menu) {
            self.sizing.remember(screen, &mut self.shared);
        }
        self.close_games();
        self.shared.archive.finish();
        self.take_news();
    }

    fn is_finished(&self) -> bool {
        self.is_finished || self.screen().is_none()
    }

    fn screen(&self) -> Option<&dyn Screen> {
        self.screens
            .last()
            .map(|screen| &**screen)
            .or(self.menu.as_ref().map(|menu| menu as &dyn Screen))
    }

    /// Handles each input at its own time, and then lets time run on to the present.
    fn update(&mut self, inputs: &[(u64, Input)], status: Status) {
        self.shared.begin_turn(status.now);
        self.enqueue(inputs);
        if let Some(screen) = top(&mut self.screens, &mut self.menu) {
            self.sizing.observe(status, screen, &mut self.shared);
        }
        while let Some((at, input)) = self.backlog.pop_front() {
            self.advance(at);
            if let Some(input) = self.track(input, at) {
                self.handle(input, at);
            }
            if !self.shared.has_time() {
                break;
            }
        }
        // Asked first, so that work which ends just after the news is taken still wakes the loop.
        self.is_saving = self.shared.archive.is_busy();
        self.take_news();
        self.advance(self.backlog.front().map_or(status.now, |&(at, _)| at));
        self.is_saving |= self.shared.archive.is_busy();
        self.shared.busy |= !self.backlog.is_empty();
        self.shared.notice.take_if(|notice| notice.until <= status.now);
    }

    fn enqueue(&mut self, inputs: &[(u64, Input)]) {
        // Esc must not wait behind slow work that the player has given up on.
        if !self.backlog.is_empty()
            && let Some(&(at, _)) = inputs.iter().find(|(_, it)| *it == Input::KeyDown(Key::Escape))
        {
            self.backlog.clear();
            self.backlog.push_back((at, Input::Blur));
        }
        self.backlog.extend(inputs);
    }

    fn take_news(&mut self) {
        for news in self.shared.archive.news() {
            match news {
                News::Record(score @ Score::Ms(_)) => {
                    self.shared.say(Tone::Good, format!("A new best time: {score}"))
                }
                News::Record(score) => {
                    self.shared.say(Tone::Good, format!("A new high score: {score}"))
                }
                News::Message(text) => self.shared.say(Tone::Plain, text),
                News::Trouble(text) => {
                    self.shared.host.warn(&text);
                    self.shared.say(Tone::Bad, text);
                }
            }
        }
    }

    fn advance(&mut self, to: u64) {
        if let Some(menu) = &mut self.menu
            && self.screens.is_empty()
            && !self.is_menu_current
        {
            let waiting = self.waiting.as_ref().and_then(|screen| screen.game_in_play());
            menu.arrive(waiting.or(self.latest_game.take()), waiting, &mut self.shared);
            self.is_menu_current = true;
        }
        if let Some(screen) = top(&mut self.screens, &mut self.menu) {
            screen.advance(to, &mut self.shared);
        }
    }

    /// Keeps track of the held keys and the pointer, and returns the input as screens see it. A
    /// held key repeats, one that was not held does not come up, and Alt+Enter is F11.
    fn track(&mut self, input: Input, at: u64) -> Option<Input> {
        let shared = &mut self.shared;
        match input {
            Input::KeyDown(key) if self.held_keys.contains(&key) => {
                return Some(Input::KeyRepeat(key));
            }
            Input::KeyDown(key) => self.held_keys.push(key),
            Input::KeyUp(key) => {
                _ = self.held_keys.swap_remove(self.held_keys.iter().position(|&it| it == key)?)
            }
            Input::Blur => self.held_keys.clear(),
            Input::Pointer(x, y) if (x, y) != shared.pointer => {
                (shared.pointer, shared.has_clicked) = ((x, y), false)
            }
            Input::Press(_) => shared.has_clicked = true,
            _ => {}
        }
        shared.ctrl = self.held_keys.contains(&Key::Ctrl);
        if let (Input::KeyDown(_) | Input::Press(_), Some(notice)) = (input, &mut shared.notice) {
            notice.until = notice.until.min(at + NOTICE_LINGER_MS);
        }
        let is_alt_enter =
            input == Input::KeyDown(Key::Enter) && self.held_keys.contains(&Key::Alt);
        Some(if is_alt_enter { Input::KeyDown(Key::F(11)) } else { input })
    }

    fn handle(&mut self, input: Input, at: u64) {
        let Some(screen) = top(&mut self.screens, &mut self.menu) else { return };
        match (screen.input(input, at, &mut self.shared), input) {
            (Next::Ignored, Input::KeyDown(Key::F(6) | Key::Char('m'))) => {
                self.shared.muted ^= true;
                self.shared.remember(&["muted"], self.shared.muted);
                self.shared
                    .say(Tone::Plain, if self.shared.muted { "Sound off" } else { "Sound on" });
            }
            (Next::Ignored, Input::KeyDown(Key::F(11))) => self.shared.full_screen ^= true,
            (next, _) => self.follow(next, at),
        }
    }

    fn follow(&mut self, next: Next, at: u64) {
        match next {
            Next::Stay | Next::Ignored => return,
            Next::Press(key) => {
                self.handle(Input::KeyDown(key), at);
                self.handle(Input::KeyUp(key), at);
                return;
            }
            Next::Open(screen) => self.screens.push(screen),
            Next::Watch(screen) => {
                if let Some(mut waiting) = self.waiting.take() {
                    waiting.close(&mut self.shared);
                }
                self.screens.push(screen);
            }
            Next::Play(screen) => {
                self.close_games();
                self.screens.push(screen);
            }
            Next::Continue => self.screens.extend(self.waiting.take()),
            Next::Leave => match self.screens.pop() {
                Some(screen) if self.menu.is_some() && screen.game_in_play().is_some() => {
                    self.waiting = Some(screen)
                }
                Some(mut screen) => screen.close(&mut self.shared),
                None => self.is_finished = true,
            },
        }
        self.is_menu_current = false;
    }

    fn close_games(&mut self) {
        for mut screen in self.waiting.take().into_iter().chain(self.screens.drain(..)) {
            screen.close(&mut self.shared);
        }
    }

    /// When the picture may next change without any input. `None` means never.
    pub fn wake_at(&self) -> Option<u64> {
        let shared = &self.shared;
        let times = [
            shared.busy.then_some(shared.now),
            self.screen().and_then(|screen| screen.wake_at(shared)),
            shared.notice.as_ref().map(|notice| notice.until),
            self.is_saving.then_some(shared.now + background::POLL_MS),
            self.sizing.wake_at(),
        ];
        times.into_iter().flatten().min()
    }

    /// The size to ask the presenter for, and whether to go full screen, if either is wanted.
    fn take_requests(&mut self) -> (Option<Size>, Option<bool>) {
        let size = top(&mut self.screens, &mut self.menu)
            .and_then(|screen| self.sizing.request(screen, &self.shared));
        let on = self.shared.full_screen;
        (size, (std::mem::replace(&mut self.asked_full_screen, on) != on).then_some(on))
    }

    /// Describes the frame, and says where it differs from the one before.
    fn redraw(&mut self, is_exposed: bool) -> Damage {
        let window = self.shared.window;
        let mut list = std::mem::take(&mut self.next);
        if let Some(screen) = self.screen() {
            screen.draw(&self.shared, &mut list);
        }
        let damage = match is_exposed || window != self.shown_size {
            true => Damage::whole(window.at(0, 0)),
            false => Damage::between(&self.shown, &list, window.at(0, 0)),
        };
        self.shown_size = window;
        self.next = std::mem::replace(&mut self.shown, list);
        // Holding its images would make a layer copy itself when it next changes.
        self.next.clear();
        damage
    }

    fn paint(&self, canvas: &mut Canvas, damage: &Damage) {
        damage.rects().iter().for_each(|&area| self.shown.render_part(canvas, area));
    }

    /// The calls that draw the frame on show.
    pub fn frame(&self) -> &DrawList {
        &self.shown
    }
}

/// The screen on show. It borrows only these fields, so that [`Shared`] can be lent beside it.
fn top<'a>(
    screens: &'a mut [Box<dyn Screen>],
    menu: &'a mut Option<Menu>,
) -> Option<&'a mut dyn Screen> {
    match screens.last_mut() {
        Some(screen) => Some(&mut **screen),
        None => menu.as_mut().map(|menu| menu as &mut dyn Screen),
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "App({:?}, {} screens open)", self.shared.window, self.screens.len())
    }
}

/// Every round of these titles that is in a store, oldest first, each with its game's name.
pub fn history(
    store: Arc<dyn Store>,
    titles: &[Listing],
    mut warn: impl FnMut(String),
) -> io::Result<Vec<(&'static str, Round)>> {
    let mut rounds = Vec::new();
    for title in titles {
        let mut log = history::Log::new(title.0.game(), store.clone(), title.0.ending_of());
        // What cannot be written is listed all the same.
        store.locked(&mut || _ = log.import(&mut warn));
        rounds.extend(log.rounds()?.into_iter().map(|round| (title.0.game(), round)));
    }
    rounds.sort_by_key(|(_, round)| (round.date, round.id));
    Ok(rounds)
}
