//! A game with someone at the controls.

use std::io;
use std::sync::Arc;

use super::help::Help;
use super::history::Round;
use super::inspector::Inspector;
use super::journal::{Journal, standing_by_signal};
use super::player::Player;
use super::screen::{Next, Screen, Shared};
use super::stage::{Mode, Stage};
use super::ui::{self, Toolbar};
use super::{EventOf, Icon, Outcome, SetupOf, Shown, Standing, Title, Tone, Tool, View};
use crate::cabinet::Cabinet;
use crate::game::{Button, Controls, Game, Input, Key, Record, Rest, Score, Signal, next_seed};
use crate::raster::Size;
use crate::replay::Replay;
use crate::sprites::DrawList;
use crate::text;

/// Takes a whole recording as JSON, away from the window's thread. It may return something to tell
/// the player.
pub type Recorder = Arc<dyn Fn(io::Result<String>) -> Option<String> + Send + Sync>;

/// How a session begins.
pub struct Start<T: Title> {
    /// What its first round is.
    pub origin: Origin<T>,
    /// Whether the title's pilot plays.
    pub by_pilot: bool,
    /// It is given the recording after each round, and at the end.
    pub recorder: Option<Recorder>,
}

/// What a session's first round is. Only a fresh one is ranked: the player could know the others.
pub enum Origin<T: Title> {
    /// One that nobody has seen.
    Fresh,
    /// The one with this seed. The later rounds follow from it.
    Seed(u64),
    /// This very one.
    Given(SetupOf<T>),
}

impl<T: Title> Default for Start<T> {
    fn default() -> Self {
        Self { origin: Origin::Fresh, by_pilot: false, recorder: None }
    }
}

enum Driver {
    Human(Box<Journal>),
    /// It is kept in no history, and plays on when the window loses the focus.
    Pilot,
}

/// Where the seeds of later rounds come from.
#[derive(Clone, Copy)]
enum Seeds {
    /// The host. If a game takes none, `ranked` says whether its own can be trusted.
    Fresh { ranked: bool },
    /// Each follows from the one before, of which this is the latest.
    After(u64),
}

/// A saved run, played beside the live one.
struct Race<G: Game> {
    ghost: Cabinet<G>,
    /// Its beginning, from which the player starts too.
    start: Replay<G>,
    /// The tick at which the ghost stops, and its score then.
    end: u32,
    score: Option<Score>,
}

pub(super) struct Session<T: Title> {
    stage: Stage<T>,
    driver: Driver,
    controls: Box<dyn Controls<T::Game>>,
    seeds: Seeds,
    race: Option<Race<T::Game>>,
    recorder: Option<Recorder>,
    /// The latest round to end, as far as its end.
    finished: Option<Replay<T::Game>>,
    /// Whether the game has been taken up in mid-round, and has not yet been told to let go.
    is_arriving: bool,
    // These two are empty between calls, and kept only for their room.
    events: Vec<EventOf<T>>,
    signals: Vec<Signal>,
}

impl<T: Title> Session<T> {
    fn new(
        title: T,
        cabinet: Cabinet<T::Game>,
        journal: Journal,
        seeds: Seeds,
        shared: &Shared,
    ) -> Self {
        Self {
            controls: title.controls(),
            stage: Stage::new(title, cabinet, Toolbar::HEIGHT, shared),
            driver: Driver::Human(Box::new(journal)),
            seeds,
            race: None,
            recorder: None,
            finished: None,
            is_arriving: false,
            events: Vec::with_capacity(8),
            signals: Vec::with_capacity(8),
        }
    }

    pub fn start(
        title: T,
        Start { origin, by_pilot, recorder }: Start<T>,
        shared: &mut Shared,
    ) -> Self {
        let options = shared.options::<T>();
        let record = shared.archive.record(T::Game::NAME, &T::table(&options));
        let (setup, seeds, record) = match origin {
            Origin::Fresh => (
                title.setup(&options, shared.host.fresh_seed(), record),
                Seeds::Fresh { ranked: true },
                record,
            ),
            Origin::Seed(seed) => (title.setup(&options, seed, record), Seeds::After(seed), record),
            Origin::Given(setup) => (setup, Seeds::After(0), None),
        };
        let journal = Journal::new(matches!(seeds, Seeds::Fresh { .. }), record);
        let session =
            Self { recorder, ..Self::new(title, Cabinet::new(setup), journal, seeds, shared) };
        match session.stage.title.pilot().filter(|_| by_pilot) {
            Some(controls) => Self { controls, driver: Driver::Pilot, ..session },
            None => session,
        }
    }

    /// Plays on from the end of a replay, as the saved `round` or else as a new one.
    pub fn resume(
        title: T,
        replay: Replay<T::Game>,
        round: Option<&Round>,
        shared: &mut Shared,
    ) -> Self {
        let journal = round.map_or(Journal::new(false, None), |round| {
            Journal::resuming(round, T::Game::NAME, shared)
        });
        let mut session = Self::new(
            title,
            Cabinet::load(replay),
            journal,
            Seeds::Fresh { ranked: false },
            shared,
        );
        session.go_to_end(shared);
        session
    }

    /// Plays the last round of a replay again, beside its ghost.
    pub fn race(title: T, replay: Replay<T::Game>, shared: &mut Shared) -> Self {
        let mut run = Cabinet::load(replay);
        run.seek(run.replay().ticks);
        let score = T::standing(run.game()).and_then(|it| it.score);
        let (start, round) = (T::same_round(&run), run.round());
        let race =
            Race { end: round.ticks, ghost: Cabinet::load(round), start: start.clone(), score };
        Self { race: Some(race), ..Self::resume(title, start, None, shared) }
    }

    fn go_to_end(&mut self, shared: &mut Shared) {
        let cabinet = &self.stage.cabinet;
        let end = cabinet.place_at_tick(cabinet.replay().ticks);
        self.is_arriving = true;
        self.stage.seek(end, shared);
    }

    fn journal(&mut self) -> Option<&mut Journal> {
        if let Driver::Human(journal) = &mut self.driver { Some(journal) } else { None }
    }

    fn is_human(&self) -> bool {
        matches!(self.driver, Driver::Human(_))
    }

    /// Where a person's round stands, if it has begun and not ended.
    fn unfinished(&self) -> Option<Standing> {
        if !self.is_human() {
            return None;
        }
        T::standing(self.stage.game()).filter(|it| it.outcome == Outcome::Unfinished)
    }

    fn has_ended(&self) -> bool {
        matches!(&self.driver, Driver::Human(journal) if journal.has_ended)
    }

    fn rest(&self) -> Rest {
        if self.is_human() { self.stage.game().rest() } else { Rest::Busy }
    }

    /// Gives an input to the controls, and says whether they took it.
    fn control(&mut self, input: Input, at: u64, shared: &mut Shared) -> bool {
        let (input, stamp) = (self.stage.localized(input, shared), self.stage.pacer.stamp(at));
        let taken = self.controls.input(self.stage.game(), input, stamp, &mut self.events);
        self.feed_events(shared);
        taken
    }

    fn feed_events(&mut self, shared: &mut Shared) {
        let mut events = std::mem::take(&mut self.events);
        events.drain(..).for_each(|event| self.run(|cabinet| cabinet.feed(event), shared));
        self.events = events;
    }

    /// Feeds the game or lets it tick, and responds to what it signals.
    fn run(&mut self, act: impl FnOnce(&mut Cabinet<T::Game>) -> &[Signal], shared: &mut Shared) {
        let (mut signals, mut left) = (std::mem::take(&mut self.signals), self.unfinished());
        signals.extend_from_slice(act(&mut self.stage.cabinet));
        for signal in signals.drain(..) {
            match signal {
                Signal::Sound(sound) => shared.play(sound),
                Signal::RoundStarted => self.begin_round(left.take(), shared),
                Signal::RoundEnded(record) => {
                    left = None;
                    self.end_round(record, shared);
                }
            }
        }
        self.signals = signals;
    }

    fn end_round(&mut self, record: Option<Record>, shared: &Shared) {
        let told = T::standing(self.stage.game()).filter(|it| it.outcome != Outcome::Unfinished);
        let standing = told.unwrap_or_else(|| standing_by_signal(T::Game::NAME, record.as_ref()));
        self.keep(&standing, false, shared);
        self.stage.ended_at = Some(shared.now);
        self.finished = Some(self.stage.cabinet.round());
        self.save_recording(shared);
    }

    /// `left` is where the round before stood, if it was not over.
    fn begin_round(&mut self, left: Option<Standing>, shared: &mut Shared) {
        if let (Driver::Human(journal), Some(standing)) = (&mut self.driver, &left)
            && let Some(replay) = self.stage.cabinet.previous_round()
        {
            journal.keep(standing, replay, false, shared);
            if shared.has_menu {
                shared.say(Tone::Quiet, "The menu can resume the game that you left");
            }
        }
        self.stage.ended_at = None;
        let ranked = match &self.race {
            Some(race) => {
                let art = self.stage.title.art(&shared.options::<T>());
                self.stage.replace(Cabinet::load(race.start.clone()).with_art(art), shared);
                self.go_to_end(shared);
                self.is_arriving = false;
                false
            }
            None => self.reseed(shared),
        };
        if let Driver::Human(journal) = &mut self.driver {
            let table = journal.table.filter(|_| self.race.is_none());
            let record =
                table.and_then(|table| shared.archive.summary(T::Game::NAME)?.record(&table));
            **journal = Journal::new(ranked, record.or(journal.record));
        }
    }

    /// Deals the new round from a seed of its own, and says whether it is then ranked.
    fn reseed(&mut self, shared: &mut Shared) -> bool {
        let (seed, ranked) = match self.seeds {
            Seeds::Fresh { ranked } => (shared.host.fresh_seed(), ranked),
            Seeds::After(seed) => (next_seed(seed), false),
        };
        let Some(event) = T::reseed(self.stage.game(), seed) else { return ranked };
        self.stage.cabinet.feed(event);
        if let Seeds::After(latest) = &mut self.seeds {
            *latest = seed;
        }
        matches!(self.seeds, Seeds::Fresh { .. })
    }

    fn keep(&mut self, standing: &Standing, is_passing: bool, shared: &Shared) {
        if let Driver::Human(journal) = &mut self.driver {
            journal.keep(standing, self.stage.cabinet.round(), is_passing, shared);
        }
    }

    /// Saves now rather than on leaving, since a program does not always get to leave.
    fn keep_unfinished(&mut self, is_passing: bool, shared: &Shared) {
        if let Some(standing) = self.unfinished().filter(|_| !self.is_arriving) {
            self.keep(&standing, is_passing, shared);
        }
    }

    fn save_recording(&self, shared: &Shared) {
        if let Some(recorder) = self.recorder.clone() {
            let replay = self.stage.cabinet.replay().clone();
            shared.archive.later(&*shared.host, move || recorder(replay.to_json()));
        }
    }

    /// Lets go of every key, and pauses if there is anything to pause.
    fn step_away(&mut self, at: u64, shared: &mut Shared) {
        self.control(Input::Blur, at, shared);
        if self.stage.is_running() && self.stage.game().in_play() {
            self.stage.mode = Mode::Paused;
            self.keep_unfinished(false, shared);
        }
    }

    fn open_inspector(&mut self, at: u64, shared: &mut Shared) {
        self.step_away(at, shared);
        // The inspector moves by whole ticks, so the one that these events belong to must end.
        if self.stage.cabinet.ticks() < self.stage.cabinet.replay().ticks {
            self.run(Cabinet::step, shared);
        }
        if self.stage.game().in_play() {
            self.unrank(shared);
        }
        // Going back further would deal a round again after it has been seen.
        let earliest = self.stage.cabinet.round_start();
        self.stage.mode = Mode::Inspecting(Inspector::new(earliest, u32::MAX));
    }

    fn close_inspector(&mut self, at: u64, shared: &mut Shared) {
        if let Mode::Inspecting(inspector) = std::mem::replace(&mut self.stage.mode, Mode::Running)
            && inspector.has_travelled
        {
            self.unrank(shared);
            self.stage.cabinet.drop_future();
            let is_over = !self.stage.game().in_play() && T::standing(self.stage.game()).is_some();
            if let Some(journal) = self.journal() {
                journal.has_ended &= is_over;
            }
        }
        // It may have gone back to a moment when a key was down.
        self.step_away(at, shared);
    }

    fn unrank(&mut self, shared: &Shared) {
        if let Some(journal) = self.journal() {
            journal.unrank(T::Game::NAME, shared);
        }
    }

    fn toolbar(&self, shared: &Shared) -> Toolbar {
        let pause = match self.stage.mode {
            Mode::Paused => Tool::new(Icon::Play, Key::F(5), "Resume (F5 or P)"),
            _ => Tool::new(Icon::Pause, Key::F(5), "Pause (F5 or P)"),
        };
        let review = Tool::new(Icon::Review, Key::F(8), "Review this game (F8 or V)");
        let hidden = if self.has_ended() { Shown::UntilTheEnd } else { Shown::AfterTheEnd };
        let own = T::ABOUT.tools.iter().filter(|tool| tool.shown != hidden && self.is_human());
        let first = [
            Tool::new(
                Icon::Menu,
                Key::Escape,
                if shared.has_menu { "Menu (Esc)" } else { "Quit (Esc)" },
            ),
            if self.has_ended() { review } else { pause },
        ];
        Toolbar::new(first.into_iter().chain(own.copied()), shared)
            .lighting(|key| T::is_switched_on(self.stage.game(), key))
    }

    fn key(&mut self, key: Key, at: u64, shared: &mut Shared) -> Next {
        let is_paused = self.stage.is_paused();
        let is_apps = matches!(key, Key::Escape | Key::F(5..=8 | 11 | 12));
        if is_paused && matches!(key, Key::Space | Key::Enter | Key::Up) {
            self.stage.mode = Mode::Running;
            return Next::Stay;
        }
        // A command, such as a new game, ends a pause if the game knows it.
        if !is_apps
            && (!is_paused || matches!(key, Key::F(_) | Key::Char(_)))
            && self.control(Input::KeyDown(key), at, shared)
        {
            self.stage.mode = Mode::Running;
            return Next::Stay;
        }
        match key {
            Key::F(5) | Key::Char('p') if is_paused => self.stage.mode = Mode::Running,
            Key::F(5) | Key::Char('p') => self.step_away(at, shared),
            Key::F(7) | Key::Char('i') => self.open_inspector(at, shared),
            Key::F(8) | Key::Char('v')
                if let Some(round) = self.finished.clone().filter(|_| self.has_ended()) =>
            {
                self.step_away(at, shared);
                return Next::Open(Box::new(Player::reviewing(
                    self.stage.title.clone(),
                    round,
                    shared,
                )));
            }
            Key::F(12) | Key::Char('/' | '?') => {
                self.step_away(at, shared);
                return Next::Open(Box::new(Help::of_game(&T::ABOUT, shared)));
            }
            Key::Escape => {
                self.step_away(at, shared);
                return Next::Leave;
            }
            _ if self.stage.zoom(Input::KeyDown(key), shared) => {}
            _ => return Next::Ignored,
        }
        Next::Stay
    }
}

impl<T: Title> Screen for Session<T> {
    fn input(&mut self, input: Input, at: u64, shared: &mut Shared) -> Next {
        if self.is_arriving {
            return if input == Input::KeyDown(Key::Escape) { Next::Leave } else { Next::Ignored };
        }
        if self.stage.is_inspecting() {
            match self.stage.inspect(input, shared) {
                Next::Leave => self.close_inspector(at, shared),
                next => return next,
            }
            return Next::Stay;
        }
        match (self.stage.is_paused(), input) {
            (_, Input::KeyDown(key)) => return self.key(key, at, shared),
            (_, Input::Press(button)) if self.toolbar(shared).is_under_pointer(shared) => {
                let key = self.toolbar(shared).key_under_pointer(shared);
                return key.filter(|_| button == Button::Left).map_or(Next::Stay, Next::Press);
            }
            (_, Input::KeyRepeat(_) | Input::Wheel(..)) if self.stage.zoom(input, shared) => {}
            (_, Input::Blur) if self.is_human() => self.step_away(at, shared),
            (true, Input::Press(Button::Left)) => self.stage.mode = Mode::Running,
            (true, _) => {}
            (false, _) => _ = self.control(input, at, shared),
        }
        Next::Stay
    }

    fn advance(&mut self, to: u64, shared: &mut Shared) {
        self.stage.fit(shared);
        if !self.stage.catch_up(shared) {
            return self.stage.pacer.hold(to);
        }
        if std::mem::take(&mut self.is_arriving) {
            self.control(Input::Blur, to, shared);
            if self.rest() == Rest::Busy {
                self.stage.mode = Mode::Paused;
            }
        }
        if self.stage.is_running() {
            self.stage.pacer.run(to, shared.now, self.rest());
            while self.stage.cabinet.ticks() < self.stage.pacer.ticks() {
                self.run(Cabinet::step, shared);
                self.controls.after_tick(self.stage.game(), &mut self.events);
                self.feed_events(shared);
            }
        } else {
            self.stage.pacer.hold(to);
        }
        if let Some(race) = &mut self.race {
            race.ghost.seek(self.stage.cabinet.ticks().min(race.end));
        }
        let standing = self.unfinished().filter(|_| !self.stage.is_inspecting());
        if self.journal().is_some_and(|journal| journal.is_due(standing.as_ref(), to)) {
            self.keep_unfinished(true, shared);
        }
    }

    fn draw(&self, shared: &Shared, list: &mut DrawList) {
        let (game, paused) = (self.stage.game(), self.stage.is_paused());
        let (record, ranked) = match &self.driver {
            Driver::Human(journal) => (journal.record, journal.ranked),
            Driver::Pilot => (None, false),
        };
        let ghost = self.race.as_ref().map(|race| race.ghost.game());
        let record = self.race.as_ref().map_or(record, |race| race.score);
        let view = View { paused, record, ranked, ghost, ..View::default() };
        self.stage.draw(game, view, shared, list);
        if self.stage.is_inspecting() {
            return;
        }
        if paused {
            ui::paused_banner(shared, list);
        }
        let aside = match self.driver {
            Driver::Pilot => text!("The pilot is playing"),
            _ if let Some(score) = record.filter(|_| ghost.is_some()) => {
                text!("Racing a ghost that made {score}: not ranked")
            }
            _ if !ranked => text!("Not ranked"),
            _ => text!(""),
        };
        let caption = T::caption(game);
        let caption = caption.as_ref().map_or((Tone::Quiet, ""), |(tone, text)| (*tone, text));
        self.toolbar(shared).draw(caption, &aside, shared, list);
    }

    fn wake_at(&self, shared: &Shared) -> Option<u64> {
        let save = if let Driver::Human(journal) = &self.driver { journal.due_at } else { None };
        self.stage.wake_at(self.rest(), shared).into_iter().chain(save).min()
    }

    fn wanted_size(&self, shared: &Shared) -> Option<(Size, Option<&str>)> {
        Some(self.stage.wanted_size(shared))
    }

    fn resized_by_hand(&mut self, shared: &mut Shared) {
        self.stage.set_cell_size(None, shared);
    }

    fn game_in_play(&self) -> Option<&'static str> {
        (self.is_human() && !self.is_arriving && self.stage.game().in_play())
            .then_some(T::Game::NAME)
    }

    fn close(&mut self, shared: &mut Shared) {
        // A pause has saved it, and since then only the inspector can have changed it.
        if self.stage.is_running() {
            self.keep_unfinished(false, shared);
        }
        self.save_recording(shared);
        if self.recorder.is_some() {
            shared.say(Tone::Plain, "The recording ends here");
        }
    }
}
