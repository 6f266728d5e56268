//! One game in the window, played or watched: its pace, its pause and its records.

use super::inspector::Inspector;
use super::pacer::Pacer;
use super::screen::{Context, Next, Screen};
use super::{Host, SavedRound, banner};
use crate::cabinet::Cabinet;
use crate::game::{
    Button, Controls, Game, Input, Key, Record, Rest, Score, Signal, TICKS_PER_SECOND,
};
use crate::raster::{Color, Size};
use crate::replay::Replay;
use crate::sprites::DrawList;

/// How far an arrow skips in a replay.
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// A cabinet with someone at the controls, or with a replay running.
pub struct Session<G: Game> {
    cabinet: Cabinet<G>,
    /// `None` for a replay.
    controls: Option<Box<dyn Controls<G>>>,
    pacer: Pacer,
    paused: bool,
    inspector: Option<Inspector>,
    /// The inspector can turn back time, so a round that it was opened in sets no record.
    inspected: bool,
    recorded: bool,
    full_size: Size,
    least_size: Size,
    events: Vec<G::Event>,
    signals: Vec<Signal>,
}

impl<G: Game> Session<G> {
    /// A game to be played through `controls`.
    pub fn play(cabinet: Cabinet<G>, controls: impl Controls<G> + 'static) -> Self {
        Self::new(cabinet, Some(Box::new(controls)))
    }

    /// A replay to be watched.
    pub fn watch(mut cabinet: Cabinet<G>) -> Self {
        cabinet.seek(cabinet.replay().start);
        Self::new(cabinet, None)
    }

    /// Hands the whole recording to [`Host::save_recording`] after each round, and at the end.
    pub fn recorded(self, recorded: bool) -> Self {
        Self { recorded, ..self }
    }

    fn new(mut cabinet: Cabinet<G>, controls: Option<Box<dyn Controls<G>>>) -> Self {
        let [least_size, full_size] = [0, i32::MAX].map(|room| {
            cabinet.fit(Size::new(room, room));
            cabinet.game().size()
        });
        let mut pacer = Pacer::default();
        pacer.rewind_to(cabinet.ticks());
        Self {
            cabinet,
            controls,
            pacer,
            paused: false,
            inspector: None,
            inspected: false,
            recorded: false,
            full_size,
            least_size,
            events: Vec::with_capacity(8),
            signals: Vec::with_capacity(8),
        }
    }

    fn is_human(&self) -> bool {
        self.controls.as_ref().is_some_and(|controls| controls.is_human())
    }

    fn is_held(&self) -> bool {
        self.paused || self.inspector.is_some()
    }

    /// How long nothing will change. A replay's next event, or a pilot, can end a game's rest.
    fn rest(&self) -> Rest {
        let (cabinet, rest) = (&self.cabinet, self.cabinet.game().rest());
        if self.controls.is_some() {
            return if self.is_human() { rest } else { Rest::Busy };
        }
        let next = cabinet.next_event_tick().map_or(cabinet.replay().ticks, |tick| tick + 1);
        match (next.saturating_sub(cabinet.ticks()), rest) {
            (0, _) => Rest::Forever,
            (_, Rest::Busy) => Rest::Busy,
            (until_event, Rest::Ticks(ticks)) => Rest::Ticks(ticks.min(until_event)),
            (until_event, Rest::Forever) => Rest::Ticks(until_event),
        }
    }

    fn control(&mut self, input: Input, at: u64, context: &mut Context<impl Host>) {
        if let Some(controls) = &mut self.controls {
            controls.input(self.cabinet.game(), input, self.pacer.stamp(at), &mut self.events);
        }
        self.feed_events(context);
    }

    fn feed_events(&mut self, context: &mut Context<impl Host>) {
        for n in 0..self.events.len() {
            self.signals.extend_from_slice(self.cabinet.feed(self.events[n].clone()));
            self.respond(context);
        }
        self.events.clear();
    }

    fn respond(&mut self, context: &mut Context<impl Host>) {
        for n in 0..self.signals.len() {
            match self.signals[n].clone() {
                Signal::Sound(sound) if !context.muted => context.host.play(sound),
                Signal::Sound(_) => {}
                Signal::RoundStarted => self.inspected = false,
                Signal::RoundEnded(record) => self.keep_round(record, context),
            }
        }
        self.signals.clear();
    }

    /// Saves now rather than on leaving, since a program does not always get to leave.
    fn keep_round(&mut self, record: Option<Record>, context: &mut Context<impl Host>) {
        if self.is_human() {
            let mut round = self.cabinet.round();
            let saved = |round: &Replay<G>| SavedRound {
                json: round.to_json(),
                is_sound: |json| Replay::<G>::parse(json).is_ok(),
            };
            context.host.save_last(G::NAME, saved(&round));
            let record = record.filter(|record| record.score != Score::Points(0));
            if record.is_some() && self.inspected {
                context.say("An inspected round sets no record");
            } else if let Some(Record { table, score }) = record {
                round.record = Some(score);
                if context.host.save_best(&table, score, saved(&round)) {
                    let what =
                        if matches!(score, Score::Ms(_)) { "best time" } else { "high score" };
                    context.say(format!("A new {what}: {score}"));
                }
            }
        }
        self.save_recording(context);
    }

    fn save_recording(&self, context: &mut Context<impl Host>) {
        if self.recorded {
            context.host.save_recording(self.cabinet.replay().to_json());
        }
    }

    /// Lets go of every key, and pauses if there is anything to pause.
    fn step_away(&mut self, at: u64, context: &mut Context<impl Host>) {
        self.control(Input::Blur, at, context);
        self.paused |= self.controls.is_none() || self.cabinet.game().in_play();
    }

    fn open_inspector(&mut self, at: u64, context: &mut Context<impl Host>) {
        self.step_away(at, context);
        // The inspector moves by whole ticks, so the one that these events belong to must end.
        if self.controls.is_some() && self.cabinet.ticks() < self.cabinet.replay().ticks {
            self.signals.extend_from_slice(self.cabinet.step());
            self.respond(context);
        }
        self.inspected |= self.cabinet.game().in_play();
        self.inspector = Some(Inspector::new(&self.cabinet, self.controls.is_some()));
    }

    fn close_inspector(&mut self, at: u64, context: &mut Context<impl Host>) {
        self.inspected |=
            self.inspector.take().is_some_and(|it| it.opened_at != self.cabinet.ticks());
        if self.controls.is_some() {
            self.cabinet.drop_future();
        }
        self.pacer.rewind_to(self.cabinet.ticks());
        // It may have gone back to a moment when a key was down.
        self.paused = false;
        self.step_away(at, context);
    }

    fn steer_replay(&mut self, key: Key) {
        let (now, replay) = (self.cabinet.ticks(), self.cabinet.replay());
        let goal = match key {
            Key::Left => now.saturating_sub(SKIP_TICKS),
            Key::Right => replay.ticks.min(now + SKIP_TICKS),
            Key::Home | Key::Enter => replay.start,
            Key::End => replay.ticks,
            _ => return,
        };
        self.cabinet.seek(goal);
        self.pacer.rewind_to(goal);
    }

    fn with_inspector(&self, game: Size) -> Size {
        if self.inspector.is_some() { Inspector::size_around(game) } else { game }
    }
}

impl<G: Game, H: Host> Screen<H> for Session<G> {
    fn input(&mut self, input: Input, at: u64, context: &mut Context<H>) -> Next<H> {
        use Input::{KeyDown, KeyRepeat, Press};
        let watching = self.controls.is_none();
        match input {
            KeyDown(Key::F(7) | Key::Char('i') | Key::Escape) if self.inspector.is_some() => {
                self.close_inspector(at, context);
            }
            _ if let Some(inspector) = &mut self.inspector => {
                inspector.input(input, &mut self.cabinet, &mut context.host)
            }
            KeyDown(Key::F(7) | Key::Char('i')) => self.open_inspector(at, context),
            KeyDown(Key::Escape) => {
                self.step_away(at, context);
                return Next::Leave;
            }
            KeyDown(Key::F(5) | Key::Char('p') | Key::Space) | Press(Button::Left)
                if self.paused =>
            {
                self.paused = false
            }
            KeyDown(Key::F(5) | Key::Char('p')) => self.step_away(at, context),
            KeyDown(Key::Space) if watching => self.paused = true,
            KeyDown(key) | KeyRepeat(key) if watching => self.steer_replay(key),
            KeyDown(Key::Enter | Key::Up) if self.paused => self.paused = false,
            Input::Blur if self.is_human() => self.step_away(at, context),
            // A command, such as a new game, ends the pause if the game knows it.
            KeyDown(Key::F(_) | Key::Char(_)) if self.paused => {
                let recorded = self.cabinet.replay().events.len();
                self.control(input, at, context);
                self.paused = self.cabinet.replay().events.len() == recorded;
            }
            _ if self.paused => {}
            _ => self.control(input, at, context),
        }
        Next::Stay
    }

    fn draw(&self, _: &Context<H>, list: &mut DrawList) {
        let (game, art) = (self.cabinet.game(), self.cabinet.art());
        match &self.inspector {
            Some(inspector) => inspector.draw(&self.cabinet, list),
            // A paused replay has nothing to hide, and is paused to be looked at.
            None if self.paused && self.controls.is_some() => {
                game.draw_paused(art, list);
                banner::paused(list, game.size());
            }
            None => game.draw(art, list),
        }
    }

    fn size(&self) -> Size {
        self.with_inspector(self.cabinet.game().size())
    }

    fn full_size(&self) -> Size {
        self.with_inspector(self.full_size)
    }

    fn least_size(&self) -> Size {
        self.with_inspector(self.least_size)
    }

    fn fit(&mut self, room: Size) {
        let panel = self.with_inspector(Size::default()).h;
        self.cabinet.fit(Size::new(room.w, room.h - panel));
    }

    fn backdrop(&self) -> Color {
        if self.inspector.is_some() { Inspector::BACKDROP } else { self.cabinet.game().backdrop() }
    }

    fn enter(&mut self, context: &mut Context<H>) {
        if self.controls.is_none() {
            context.say("Space pauses, Left and Right skip, F7 inspects");
        }
    }

    fn close(&mut self, context: &mut Context<H>) {
        match self.cabinet.game().standing_record().filter(|_| self.inspector.is_none()) {
            Some(record) => self.keep_round(Some(record), context),
            None => self.save_recording(context),
        }
        if self.recorded {
            context.say("The recording ends here");
        }
    }

    fn wake(&mut self, now: u64) {
        if self.rest() == Rest::Busy {
            self.pacer.forgive_stall(now);
        }
    }

    fn advance(&mut self, to: u64, context: &mut Context<H>) {
        if self.is_held() {
            return self.pacer.hold(to);
        }
        let end = if self.controls.is_none() { self.cabinet.replay().ticks } else { u32::MAX };
        let due = self.pacer.run(to, self.rest()).min(end);
        while self.cabinet.ticks() < due {
            self.signals.extend_from_slice(self.cabinet.step());
            self.respond(context);
            if let Some(controls) = &mut self.controls {
                controls.after_tick(self.cabinet.game(), &mut self.events);
            }
            self.feed_events(context);
        }
    }

    fn wake_at(&self) -> Option<u64> {
        let ticks = match self.rest() {
            _ if self.is_held() => return None,
            Rest::Forever => return None,
            Rest::Busy => 1,
            Rest::Ticks(ticks) => ticks.max(1),
        };
        Some(self.pacer.wall_time_of(self.cabinet.ticks().saturating_add(ticks)))
    }

    fn game_in_play(&self) -> Option<&'static str> {
        (self.is_human() && self.cabinet.game().in_play()).then_some(G::NAME)
    }

    fn needs_every_click(&self) -> bool {
        !self.is_held()
            && self.controls.as_ref().is_some_and(|controls| controls.needs_every_click())
    }
}
