//! The program without its window: input and time go in, frames come out.
//!
//! An [`App`] shows the menu or a [`Session`] of some game. It reaches sound and files only
//! through a [`Host`], so a test can drive all of it.

mod banner;
mod host;
mod inspector;
mod launch;
mod menu;
mod pacer;
mod screen;
mod session;
mod settings;
mod viewport;

pub use host::{FrameFile, Host, SavedRound, Slot};
pub use launch::{dino_session, mines_session};
pub use menu::icon;
pub use session::Session;
pub use settings::Settings;
pub use viewport::Viewport;

use crate::game::{Game, Input, Key};
use crate::games::dino;
use crate::raster::{Canvas, Color, Image, Size};
use crate::sprites::DrawList;
use menu::Menu;
use screen::{Context, Screen};

/// Pictures are shown at this scale by default, if the display has room.
const DEFAULT_SCALE: i32 = 2;
/// A notice stays this long, or only a little longer once the player carries on.
const NOTICE_MS: u64 = 4000;
const NOTICE_LINGER_MS: u64 = 700;

/// Everything that the window shows.
pub struct App<H: Host> {
    context: Context<H>,
    menu: Option<Menu>,
    /// It may be waiting behind the menu.
    session: Option<Box<dyn Screen<H>>>,
    in_menu: bool,
    finished: bool,
    held_keys: Vec<Key>,
    /// A message at the top of the picture, and when it goes.
    notice: Option<(String, u64)>,
    scale: Option<i32>,
    window: Size,
    frame: Frame,
    shown: Frame,
}

/// All that decides the window's pixels. If it is the same as before, they are too.
#[derive(Default, PartialEq)]
struct Frame {
    list: DrawList,
    size: Size,
    window: Size,
    backdrop: Option<Color>,
}

impl<H: Host> App<H> {
    /// An app that opens on the menu.
    pub fn menu(host: H) -> Self {
        let context = Context::new(host);
        let mut app = Self {
            context,
            menu: Some(Menu::new()),
            session: None,
            in_menu: true,
            finished: false,
            held_keys: Vec::with_capacity(16),
            notice: None,
            scale: None,
            window: Size::default(),
            frame: Frame::default(),
            shown: Frame::default(),
        };
        app.window = app.screen().full_size();
        app
    }

    /// Opens on this session, from which Esc leads to the menu.
    pub fn playing<G: Game>(mut self, session: Session<G>) -> Self {
        self.begin(Box::new(session));
        self.window = self.screen().full_size();
        self
    }

    /// An app of one session and no menu. Esc ends it.
    pub fn alone<G: Game>(host: H, session: Session<G>) -> Self {
        Self { menu: None, ..Self::menu(host).playing(session) }
    }

    /// Shows pictures at this scale, in place of the one that suits the display.
    pub fn with_scale(self, scale: Option<u8>) -> Self {
        Self { scale: scale.map(|scale| scale.max(1).into()), ..self }
    }

    /// Starts in silence, without changing the remembered choice.
    pub fn muted(mut self, muted: bool) -> Self {
        self.context.muted |= muted;
        self
    }

    /// Draws the dino with these sprites whenever the menu starts it.
    pub fn with_dino_art(mut self, art: dino::Art) -> Self {
        self.context.dino_art = Some(art);
        self
    }

    /// Its host.
    pub fn host(&self) -> &H {
        &self.context.host
    }

    /// Whether the player has asked to leave.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Ends the session, writes its recording if one was asked for, and gives the host back.
    pub fn close(mut self) -> H {
        self.end_session();
        self.context.host
    }

    fn screen(&self) -> &dyn Screen<H> {
        match (&self.menu, &self.session) {
            (Some(menu), _) if self.in_menu => menu,
            (_, session) => session.as_deref().expect("outside the menu there is a session"),
        }
    }

    fn screen_mut(&mut self) -> (&mut dyn Screen<H>, &mut Context<H>) {
        let screen: &mut dyn Screen<H> = match (&mut self.menu, &mut self.session) {
            (Some(menu), _) if self.in_menu => menu,
            (_, session) => session.as_deref_mut().expect("outside the menu there is a session"),
        };
        (screen, &mut self.context)
    }

    /// The window that suits the current screen, on a display with this much room.
    pub fn wanted_size(&self, room: Size) -> Size {
        let (full, least) = (self.screen().full_size(), self.screen().least_size());
        let scale =
            self.scale.unwrap_or_else(|| Viewport::whole_scale(full, room).clamp(1, DEFAULT_SCALE));
        // A game that can scroll is cut to the display. A scale that was asked for is kept.
        let side = |full: i32, least: i32, room: i32| (full * scale).min(room.max(least * scale));
        Size::new(side(full.w, least.w, room.w), side(full.h, least.h, room.h))
    }

    /// Notes the window's size.
    pub fn resize(&mut self, window: Size) {
        self.window = window;
        let scale =
            Viewport::whole_scale(self.screen().full_size(), window).max(self.scale.unwrap_or(1));
        self.screen_mut().0.fit(Size::new(window.w / scale, window.h / scale));
    }

    /// Where the picture is in the window.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.screen().size(), self.window)
    }

    /// Handles each input at its own time, and then lets time run on to `now`. Times are
    /// milliseconds on any steady clock, and pointer positions are in the window's pixels.
    pub fn update(&mut self, inputs: &[(u64, Input)], now: u64) {
        self.screen_mut().0.wake(now);
        for &(at, input) in inputs {
            self.advance(at);
            if let (Input::KeyDown(_) | Input::Press(_), Some((_, until))) =
                (input, &mut self.notice)
            {
                *until = (*until).min(at + NOTICE_LINGER_MS);
            }
            if let Some(input) = self.tidy(input) {
                self.handle(input, at);
            }
            // The input may have brought up a screen of another size.
            self.resize(self.window);
        }
        self.advance(now);

        let fresh = self.context.host.take_notice().or(self.context.notice.take());
        let standing = self.notice.take().filter(|&(_, until)| now < until);
        self.notice = fresh.map(|text| (text, now + NOTICE_MS)).or(standing);
    }

    fn advance(&mut self, to: u64) {
        let (screen, context) = self.screen_mut();
        screen.advance(to, context);
    }

    /// Tells a key's repeats from its press, and brings the pointer into the picture's pixels.
    fn tidy(&mut self, input: Input) -> Option<Input> {
        match input {
            Input::KeyDown(key) if self.held_keys.contains(&key) => {
                return Some(Input::KeyRepeat(key));
            }
            Input::KeyDown(key) => self.held_keys.push(key),
            Input::KeyUp(key) => {
                _ = self.held_keys.swap_remove(self.held_keys.iter().position(|&it| it == key)?)
            }
            Input::Blur => self.held_keys.clear(),
            Input::Pointer(x, y) => {
                let (x, y) = self.viewport().to_picture(x, y);
                return Some(Input::Pointer(x, y));
            }
            _ => {}
        }
        Some(input)
    }

    fn handle(&mut self, input: Input, at: u64) {
        if let Input::KeyDown(Key::F(6) | Key::Char('m')) = input {
            self.context.toggle_sound();
            return self.context.say(if self.context.muted { "Sound off" } else { "Sound on" });
        }
        let (screen, context) = self.screen_mut();
        match screen.input(input, at, context) {
            screen::Next::Stay => {}
            screen::Next::Begin(session) => self.begin(session),
            screen::Next::Leave if self.in_menu && self.session.is_some() => self.in_menu = false,
            screen::Next::Leave => self.leave(),
        }
    }

    fn begin(&mut self, mut session: Box<dyn Screen<H>>) {
        self.end_session();
        session.enter(&mut self.context);
        (self.session, self.in_menu) = (Some(session), false);
    }

    /// A round in play waits behind the menu, so that a stray Esc loses nothing.
    fn leave(&mut self) {
        if self.in_menu || self.menu.is_none() {
            self.finished = true;
            return;
        }
        let waiting = self.screen().game_in_play();
        if waiting.is_none() {
            self.end_session();
        }
        self.in_menu = true;
        self.menu.iter_mut().for_each(|menu| menu.return_to(waiting, self.context.settings));
    }

    fn end_session(&mut self) {
        if let Some(mut session) = self.session.take() {
            session.close(&mut self.context);
        }
    }

    /// When the picture may next change without any input. `None` means never.
    pub fn wake_at(&self) -> Option<u64> {
        [self.screen().wake_at(), self.notice.as_ref().map(|&(_, until)| until)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether the mouse is worth polling fast, where the system has no mouse events.
    pub fn needs_every_click(&self) -> bool {
        self.screen().needs_every_click()
    }

    /// Describes the frame, and says whether it differs from the one before.
    pub fn redraw(&mut self) -> bool {
        let mut frame = std::mem::take(&mut self.frame);
        let screen = self.screen();
        (frame.size, frame.window, frame.backdrop) =
            (screen.size(), self.window, Some(screen.backdrop()));
        frame.list.clear();
        screen.draw(&self.context, &mut frame.list);
        if let Some((text, _)) = &self.notice {
            banner::notice(&mut frame.list, text, frame.size);
        }
        self.frame = std::mem::replace(&mut self.shown, frame);
        self.frame != self.shown
    }

    /// Paints the latest frame over the whole of a canvas the size of the window.
    pub fn paint(&self, canvas: &mut Canvas) {
        let Frame { list, size, backdrop, .. } = &self.shown;
        Viewport::new(*size, canvas.size()).paint(list, backdrop.unwrap_or(Color::BLACK), canvas);
    }

    /// Redraws, and returns what the window would show.
    ///
    /// # Panics
    /// If the window's size is not one that an image can have.
    pub fn screenshot(&mut self) -> Image {
        self.redraw();
        let Size { w, h } = self.window;
        let mut image = Image::new(w as usize, h as usize).expect("the window suits an image");
        self.paint(&mut image.canvas());
        image
    }
}
