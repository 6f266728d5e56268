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

use std::fmt;

use crate::game::{Game, Room, Signal};
use crate::raster::Image;
use crate::replay::Replay;
use crate::sprites::DrawList;

/// How far before its goal a seek leaves a copy of the game, for the next seek backwards.
const CHECKPOINT_TICKS: u32 = 600;
/// A tick costs little more than a look at the clock, so a seek looks only this often.
const TICKS_BETWEEN_TIME_CHECKS: u32 = 4096;

/// A game together with its recording.
pub struct Cabinet<G: Game> {
    replay: Replay<G>,
    now: Moment<G>,
    checkpoint: Option<Moment<G>>,
    art: G::Art,
    room: Option<Room>,
    signals: Vec<Signal>,
}

/// A game, and how far through the replay it is.
#[derive(Clone)]
struct Moment<G: Game> {
    game: G,
    at: Place,
    round: Round<G>,
    previous_round: Option<Round<G>>,
}

/// Where a round began, and a setup that begins there too.
#[derive(Clone)]
struct Round<G: Game> {
    began: Place,
    setup: Option<G::Setup>,
}

/// A point in a replay: after so many ticks, and so many events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub ticks: u32,
    pub events: usize,
}

/// The length of the shortest replay that has these events.
fn ticks_to_hold<E>(events: &[(u32, E)]) -> u32 {
    events.last().map_or(0, |&(tick, _)| tick + 1)
}

impl<G: Game> Moment<G> {
    fn first(setup: &G::Setup) -> Self {
        let round = Round { began: Place::default(), setup: None };
        Self { game: G::new(setup), at: Place::default(), round, previous_round: None }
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
        Self { replay, now, checkpoint: None, art: G::Art::default(), room: None, signals }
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
    pub(crate) fn next_event_tick(&self) -> Option<u32> {
        self.replay.events.get(self.now.at.events).map(|&(tick, _)| tick)
    }

    /// Has the game [fit](Game::fit) a room, now and after any seek.
    pub fn fit(&mut self, room: Option<Room>) {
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
        self.replay.ticks = self.ticks().max(ticks_to_hold(&self.replay.events));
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
        while self.has_due_event() {
            self.apply_next_event();
        }
    }

    #[inline]
    fn has_due_event(&self) -> bool {
        self.next_event_tick().is_some_and(|tick| tick <= self.ticks())
    }

    fn apply_next_event(&mut self) {
        let known = self.signals.len();
        self.now.game.apply(&self.replay.events[self.now.at.events].1, &mut self.signals);
        self.now.at.events += 1;
        self.note_new_round(known);
    }

    #[inline]
    fn note_new_round(&mut self, known_signals: usize) {
        if self.signals[known_signals..].contains(&Signal::RoundStarted) {
            let round = Round { began: self.now.at, setup: self.now.game.round_setup() };
            self.now.previous_round = Some(std::mem::replace(&mut self.now.round, round));
        }
    }

    /// Applies one event if any is due, or else lets the tick pass. An event can be slow, so a
    /// window goes in these smallest steps.
    #[inline]
    pub(crate) fn smallest_step(&mut self) -> &[Signal] {
        if !self.has_due_event() {
            return self.step();
        }
        self.signals.clear();
        self.apply_next_event();
        &self.signals
    }

    /// The present.
    pub(crate) fn place(&self) -> Place {
        self.now.at
    }

    /// The place where `ticks` ticks have passed, before the events of the next.
    pub(crate) fn place_at_tick(&self, ticks: u32) -> Place {
        Place { ticks, events: self.replay.events.partition_point(|&(tick, _)| tick < ticks) }
    }

    /// The place just before the event with this index.
    pub(crate) fn place_before_event(&self, index: usize) -> Place {
        Place { ticks: self.replay.events[index].0, events: index }
    }

    /// Goes forwards or back to where `ticks` ticks have passed.
    pub fn seek(&mut self, ticks: u32) {
        // Events that have been fed on this very tick stay applied.
        if ticks != self.ticks() {
            self.seek_while(self.place_at_tick(ticks), || true);
        }
    }

    /// Goes towards `goal`, asking now and then whether there is time to. Says whether it arrived.
    pub(crate) fn seek_while(&mut self, goal: Place, mut has_time: impl FnMut() -> bool) -> bool {
        if goal < self.now.at {
            // A game cannot run backwards, but it can run again.
            let checkpoint = self.checkpoint.clone().filter(|moment| moment.at <= goal);
            self.now = checkpoint.unwrap_or_else(|| Moment::first(&self.replay.setup));
            self.fit(self.room);
        }
        let checkpoint_tick = goal.ticks.saturating_sub(CHECKPOINT_TICKS);
        while self.now.at < goal {
            let before = self.now.at;
            self.smallest_step();
            let is_event = self.now.at.ticks == before.ticks;
            if !is_event && self.ticks() == checkpoint_tick {
                self.checkpoint = Some(self.now.clone());
            }
            if (is_event || before.ticks.is_multiple_of(TICKS_BETWEEN_TIME_CHECKS)) && !has_time() {
                break;
            }
        }
        self.now.at >= goal
    }

    /// Where the current round began.
    pub(crate) fn round_start(&self) -> Place {
        self.now.round.began
    }

    /// A replay from the start of the current round.
    pub fn round(&self) -> Replay<G> {
        self.cut(
            &self.now.round,
            Place { ticks: self.replay.ticks, events: self.replay.events.len() },
        )
    }

    /// A replay of the round before, without whatever began the current one.
    pub(crate) fn previous_round(&self) -> Option<Replay<G>> {
        let (round, end) = (self.now.previous_round.as_ref()?, self.now.round.began);
        let by_event =
            self.replay.events[..end.events].last().is_some_and(|&(tick, _)| tick == end.ticks);
        let end = match by_event {
            true => Place { ticks: end.ticks + 1, events: end.events - 1 },
            false => Place { ticks: end.ticks - 1, ..end },
        };
        Some(self.cut(round, end))
    }

    /// A replay of the current round, up to the present.
    pub(crate) fn past(&self) -> Replay<G> {
        self.cut(&self.now.round, self.now.at)
    }

    /// A replay of `round` as far as `end`. A round with no setup of its own needs all that came
    /// before it, and its `start` then says where it begins.
    fn cut(&self, round: &Round<G>, end: Place) -> Replay<G> {
        let (setup, from, start) = match &round.setup {
            Some(setup) => (setup, round.began, 0),
            None => (&self.replay.setup, Place::default(), round.began.ticks),
        };
        let events = self.replay.events[from.events..end.events].iter();
        let events: Vec<_> =
            events.map(|(tick, event)| (tick - from.ticks, event.clone())).collect();
        let ticks = (end.ticks - from.ticks).max(ticks_to_hold(&events));
        Replay { ticks, start, events, ..Replay::new(setup.clone()) }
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

impl<G: Game> fmt::Debug for Cabinet<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cabinet({:?}, at tick {})", self.replay, self.ticks())
    }
}
