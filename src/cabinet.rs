//! The one place where a game is run: live, from a replay, or in a test.
//!
//! ```
//! use blitcade::cabinet::Cabinet;
//! use blitcade::games::dino::{Action, Dino, Event, Setup};
//!
//! let mut live = Cabinet::<Dino>::new(Setup::new(7));
//! live.feed(Event::down(Action::Jump));
//! live.seek(300);
//!
//! let mut again = Cabinet::load(live.replay().clone());
//! again.seek(300);
//! assert_eq!(again.picture(), live.picture());
//! ```

use crate::game::{Game, Signal};
use crate::raster::{Image, Size};
use crate::replay::Replay;
use crate::sprites::DrawList;

/// The room that a scrolling game has until it is told otherwise.
const DEFAULT_ROOM: Size = Size::new(1280, 720);
/// How far before its goal a seek backwards leaves a copy of the game, for the next one.
const CHECKPOINT_TICKS: u32 = 600;

/// A game together with its recording.
pub struct Cabinet<G: Game> {
    replay: Replay<G>,
    now: Moment<G>,
    checkpoint: Option<Moment<G>>,
    art: G::Art,
    room: Size,
    signals: Vec<Signal>,
}

/// A game, and how far through the replay it is.
#[derive(Clone)]
struct Moment<G> {
    game: G,
    at: Place,
    round_began: Place,
}

#[derive(Clone, Copy, Default)]
struct Place {
    ticks: u32,
    events: usize,
}

impl<G: Game> Moment<G> {
    fn first(setup: &G::Setup) -> Self {
        Self { game: G::new(setup), at: Place::default(), round_began: Place::default() }
    }
}

impl<G: Game> Cabinet<G> {
    /// A new game, with an empty recording.
    pub fn new(setup: G::Setup) -> Self {
        // Room for half an hour or so, so that recording does not allocate in mid-play.
        Self::load(Replay { events: Vec::with_capacity(4096), ..Replay::new(setup) })
    }

    /// A replay, at its beginning.
    pub fn load(replay: Replay<G>) -> Self {
        let (now, signals) = (Moment::first(&replay.setup), Vec::with_capacity(8));
        let mut cabinet = Self {
            replay,
            now,
            checkpoint: None,
            art: G::Art::default(),
            room: DEFAULT_ROOM,
            signals,
        };
        cabinet.fit(DEFAULT_ROOM);
        cabinet
    }

    /// The same, drawn with other sprites.
    pub fn with_art(self, art: G::Art) -> Self {
        Self { art, ..self }
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.now.game
    }

    /// Its sprites.
    pub fn art(&self) -> &G::Art {
        &self.art
    }

    /// The recording, which may run on past the present.
    pub fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.now.at.ticks
    }

    /// The tick of the next recorded event.
    pub fn next_event_tick(&self) -> Option<u32> {
        self.replay.events.get(self.now.at.events).map(|&(tick, _)| tick)
    }

    /// Tells the game how much room it has.
    pub fn fit(&mut self, room: Size) {
        self.room = room;
        self.now.game.fit(room);
    }

    /// Records an event and applies it. Whatever was recorded after the present is dropped.
    pub fn feed(&mut self, event: G::Event) -> &[Signal] {
        self.drop_future();
        self.replay.events.push((self.ticks(), event));
        self.replay.ticks = self.ticks() + 1;
        self.signals.clear();
        self.apply_due_events();
        &self.signals
    }

    /// Ends the recording at the present.
    pub fn drop_future(&mut self) {
        self.checkpoint = None;
        self.replay.events.truncate(self.now.at.events);
        let last_event_ends = self.replay.events.last().map_or(0, |&(tick, _)| tick + 1);
        self.replay.ticks = self.ticks().max(last_event_ends);
    }

    /// Applies the events recorded for this tick, and lets the tick pass.
    #[inline]
    pub fn step(&mut self) -> &[Signal] {
        self.signals.clear();
        self.apply_due_events();
        let known = self.signals.len();
        self.now.game.tick(&mut self.signals);
        self.now.at.ticks += 1;
        self.note_new_round(known);
        self.replay.ticks = self.replay.ticks.max(self.ticks());
        &self.signals
    }

    #[inline]
    fn apply_due_events(&mut self) {
        while self.next_event_tick().is_some_and(|tick| tick <= self.ticks()) {
            let known = self.signals.len();
            self.now.game.apply(&self.replay.events[self.now.at.events].1, &mut self.signals);
            self.now.at.events += 1;
            self.note_new_round(known);
        }
    }

    #[inline]
    fn note_new_round(&mut self, known_signals: usize) {
        if self.signals[known_signals..].contains(&Signal::RoundStarted) {
            self.now.round_began = self.now.at;
        }
    }

    /// Goes forwards or back to where `ticks` ticks have passed.
    pub fn seek(&mut self, ticks: u32) {
        if ticks < self.ticks() {
            // A game cannot run backwards, but it can run again.
            let checkpoint = self.checkpoint.take().filter(|moment| moment.at.ticks <= ticks);
            self.now = checkpoint.unwrap_or_else(|| Moment::first(&self.replay.setup));
            self.fit(self.room);
            self.run_to(ticks.saturating_sub(CHECKPOINT_TICKS));
            self.checkpoint = Some(self.now.clone());
        }
        self.run_to(ticks);
    }

    fn run_to(&mut self, ticks: u32) {
        while self.ticks() < ticks {
            self.step();
        }
    }

    /// The fewest ticks that can have passed with the current round begun.
    pub fn round_start(&self) -> u32 {
        let Place { ticks, events } = self.now.round_began;
        // Seeking stops short of a tick's events, so one that began the round needs its tick.
        ticks
            + u32::from(self.replay.events[..events].last().is_some_and(|&(tick, _)| tick == ticks))
    }

    /// A replay of the current round.
    pub fn round(&self) -> Replay<G> {
        let began = self.now.round_began;
        let Some(setup) = self.game().round_setup() else {
            return Replay { start: began.ticks, ..self.replay.clone() };
        };
        let events = self.replay.events[began.events..].iter();
        let events = events.map(|(tick, event)| (tick - began.ticks, event.clone())).collect();
        Replay { ticks: self.replay.ticks - began.ticks, events, ..Replay::new(setup) }
    }

    /// Adds the game's picture to `list`.
    pub fn draw(&self, list: &mut DrawList) {
        self.game().draw(&self.art, list);
    }

    /// The game's picture as a new list. A loop should keep one list, and [`draw`](Self::draw).
    pub fn frame(&self) -> DrawList {
        let mut list = DrawList::new();
        self.draw(&mut list);
        list
    }

    /// The game's picture.
    ///
    /// # Panics
    /// If the game's size is not one that an image can have.
    pub fn picture(&self) -> Image {
        self.frame().to_image(self.game().size()).expect("a game's size suits an image")
    }
}
