//! The replay player, for any game: a timeline, speeds, steps, and the marks of a review.

use super::background::{POLL_MS, Task};
use super::help::Help;
use super::inspector::Inspector;
use super::pacer::NORMAL_SPEED;
use super::screen::{Next, Screen, Shared};
use super::session::Session;
use super::stage::{Mode, Stage};
use super::ui::{Timeline, Toolbar};
use super::{Icon, Mark, Outcome, Review, Title, Tone, Tool, View};
use crate::cabinet::{Cabinet, Place};
use crate::game::{Button, Game, Input, Key, Rest, Signal, TICKS_PER_SECOND};
use crate::raster::Size;
use crate::replay::Replay;
use crate::sprites::DrawList;
use crate::text;

/// How far an arrow skips.
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// The timeline creeps on at least this often, even while the game is still.
const CREEP_TICKS: u32 = 6;
const SLOWEST: u64 = NORMAL_SPEED / 4;
const FASTEST: u64 = NORMAL_SPEED * 8;
/// Any faster, and the sounds would be a din.
const FASTEST_WITH_SOUND: u64 = NORMAL_SPEED * 2;

const HOW_TO_SEEK: &str = "Click or drag on the timeline, or click on one of its marks.";
const KEYS: &[(&str, &str)] = &[
    ("Space", "plays or pauses"),
    ("Left, Right", "five seconds back or on"),
    (", and .", "one move back or on"),
    ("PgUp, PgDn", "the mark before or after"),
    ("Home, End", "the beginning, the end"),
    ("Down, Up", "slower, faster"),
    ("F4 or O", "the odds, in a game that has them"),
    ("F3 or R", "play this round yourself"),
    ("F2 or H", "play on from here"),
    ("F1 or G", "race its ghost, in a game that has one"),
    ("F7 or I", "inspect the frame"),
    ("Esc", "back"),
];

/// All that an annotated copy of the game depends on.
#[derive(PartialEq)]
struct MadeFor {
    place: Place,
    mark: Option<usize>,
    window: Size,
    cell_size: Option<i32>,
}

pub(super) struct Player<T: Title> {
    stage: Stage<T>,
    /// The replay's length in ticks.
    end: u32,
    review: Review,
    /// The review, until it is ready.
    reviewing: Option<Task<Review>>,
    shows_odds: bool,
    /// The mark that has been jumped to.
    mark: Option<usize>,
    /// The game with the odds or a mark's proof added, and what it was made for.
    annotated: Option<(T::Game, MadeFor)>,
    is_dragging: bool,
}

impl<T: Title> Player<T> {
    pub fn new(title: T, replay: Replay<T::Game>, shared: &mut Shared) -> Self {
        let ((task, slot), copy) = (Task::new(), replay.clone());
        shared.host.spawn(Box::new(move || slot.fill(T::review(copy, &slot.stop))));
        let (end, start) = (replay.ticks, replay.start);
        let mut stage =
            Stage::new(title, Cabinet::load(replay), Toolbar::HEIGHT + Timeline::HEIGHT, shared);
        stage.seek(stage.cabinet.place_at_tick(start), shared);
        Self {
            stage,
            end,
            review: Review::default(),
            reviewing: Some(task),
            shows_odds: false,
            mark: None,
            annotated: None,
            is_dragging: false,
        }
    }

    /// A player that opens at the end, on the review's summary.
    pub fn reviewing(title: T, replay: Replay<T::Game>, shared: &mut Shared) -> Self {
        let mut player = Self::new(title, replay, shared);
        player.go_to_tick(player.end, shared);
        player
    }

    fn start(&self) -> u32 {
        self.stage.cabinet.replay().start
    }

    fn is_over(&self) -> bool {
        self.stage.cabinet.ticks() >= self.end
    }

    fn is_playing(&self) -> bool {
        self.stage.is_running() && !self.is_over() && !self.is_dragging
    }

    /// How long nothing will change. The next event can end a game's rest.
    fn rest(&self) -> Rest {
        let cabinet = &self.stage.cabinet;
        let next = cabinet
            .next_event_tick()
            .map_or(self.end, |tick| tick + 1)
            .saturating_sub(cabinet.ticks());
        match cabinet.game().rest() {
            _ if !self.is_playing() => Rest::Forever,
            Rest::Busy => Rest::Busy,
            Rest::Ticks(ticks) => Rest::Ticks(ticks.min(next).min(CREEP_TICKS)),
            Rest::Forever => Rest::Ticks(next.min(CREEP_TICKS)),
        }
    }

    fn go_to_tick(&mut self, tick: u32, shared: &mut Shared) {
        self.mark = None;
        self.stage
            .seek(self.stage.cabinet.place_at_tick(tick.clamp(self.start(), self.end)), shared);
    }

    /// Stops just after the move before or after the present.
    fn step(&mut self, forwards: bool, shared: &mut Shared) {
        let (moves, cabinet) = (&self.review.moves, &self.stage.cabinet);
        let made = moves.partition_point(|&event| event < cabinet.place().events);
        let is_just_made = made > 0 && moves[made - 1] + 1 == cabinet.place().events;
        let index =
            if forwards { Some(made) } else { made.checked_sub(1 + usize::from(is_just_made)) };
        let place = index
            .and_then(|it| moves.get(it))
            .map(|&event| Place { events: event + 1, ..cabinet.place_before_event(event) });
        match place.filter(|place| place.ticks >= self.start()) {
            Some(place) => self.stage.seek(place, shared),
            None => self.go_to_tick(if forwards { self.end } else { 0 }, shared),
        }
        (self.stage.mode, self.mark) = (Mode::Paused, None);
    }

    /// Stops just before a mark's event.
    fn go_to_mark(&mut self, index: usize, shared: &mut Shared) {
        (self.stage.mode, self.mark) = (Mode::Paused, Some(index));
        self.stage
            .seek(self.stage.cabinet.place_before_event(self.review.marks[index].event), shared);
    }

    /// Goes to the next or the previous mark that is worth stopping at.
    fn jump(&mut self, forwards: bool, shared: &mut Shared) {
        let here = self.stage.cabinet.place().events;
        let mut marks = self
            .review
            .marks
            .iter()
            .enumerate()
            .filter(|(_, mark)| !matches!(mark.tone, Tone::Good | Tone::Quiet));
        let is_ahead = |&(index, mark): &(usize, &Mark)| {
            self.mark.map_or(mark.event >= here, |current| index > current)
        };
        let found = match forwards {
            true => marks.find(is_ahead),
            false => marks.rfind(|it| !is_ahead(it) && Some(it.0) != self.mark),
        };
        match found {
            Some((index, _)) => self.go_to_mark(index, shared),
            None if forwards => self.go_to_tick(self.end, shared),
            None => shared.say(Tone::Quiet, "There is no mark before this"),
        }
    }

    fn timeline(&self, shared: &Shared) -> Timeline {
        Timeline::new(self.start(), self.end, shared)
    }

    fn mark_ticks(&self) -> impl Iterator<Item = (u32, Tone)> + Clone {
        self.review
            .marks
            .iter()
            .map(|mark| (self.stage.cabinet.replay().events[mark.event].0, mark.tone))
    }

    fn toolbar(&self, shared: &Shared) -> Toolbar {
        let play = match self.is_playing() {
            true => Tool::new(Icon::Pause, Key::Space, "Pause (Space)"),
            false => Tool::new(Icon::Play, Key::Space, "Play (Space)"),
        };
        let has_marks = !self.review.marks.is_empty();
        let tools = [
            (true, Tool::new(Icon::Back, Key::Escape, "Back (Esc)")),
            (has_marks, Tool::new(Icon::PreviousMark, Key::PageUp, "The mark before (Page Up)")),
            (true, Tool::new(Icon::StepBack, Key::Char(','), "One move back (comma)")),
            (true, play),
            (true, Tool::new(Icon::StepForward, Key::Char('.'), "One move on (full stop)")),
            (has_marks, Tool::new(Icon::NextMark, Key::PageDown, "The next mark (Page Down)")),
            (true, Tool::new(Icon::Slower, Key::Down, "Slower (Down)")),
            (true, Tool::new(Icon::Faster, Key::Up, "Faster (Up)")),
            (
                T::ABOUT.has_odds,
                Tool::new(Icon::Odds, Key::F(4), "Show or hide the odds (F4 or O)"),
            ),
            (
                T::ABOUT.has_ghost,
                Tool::new(Icon::Ghost, Key::F(1), "Race this run's ghost (F1 or G)"),
            ),
            (
                !T::ABOUT.has_ghost,
                Tool::new(Icon::Board, Key::F(3), "Play this board, unranked (F3 or R)"),
            ),
            (true, Tool::new(Icon::PlayFromHere, Key::F(2), "Play from here, unranked (F2 or H)")),
        ];
        Toolbar::new(tools.into_iter().filter(|it| it.0).map(|it| it.1), shared)
            .lighting(|key| key == Key::F(4) && self.annotated.is_some())
    }

    fn play_or_pause(&mut self, shared: &mut Shared) {
        if self.is_playing() {
            self.stage.mode = Mode::Paused;
            return;
        }
        if self.is_over() {
            self.go_to_tick(0, shared);
        }
        (self.stage.mode, self.mark) = (Mode::Running, None);
    }

    /// A mark shows the odds too, so this puts it away.
    fn toggle_odds(&mut self) {
        let was_shown = self.mark.take().is_some() || self.shows_odds;
        self.shows_odds = T::ABOUT.has_odds && !was_shown;
    }

    /// Hands the controls to the player, at the end of `replay`.
    fn play_on(&self, replay: Replay<T::Game>, shared: &mut Shared) -> Next {
        Next::Play(Box::new(Session::resume(self.stage.title.clone(), replay, None, shared)))
    }

    fn play_from_here(&self, shared: &mut Shared) -> Next {
        if T::standing(self.stage.game()).is_some_and(|it| it.outcome != Outcome::Unfinished) {
            shared.say(Tone::Plain, "This round is over. Step back, and then play from there");
            return Next::Stay;
        }
        self.play_on(self.stage.cabinet.past(), shared)
    }

    fn key(&mut self, key: Key, is_repeat: bool, shared: &mut Shared) -> Next {
        let (cabinet, speed) = (&self.stage.cabinet, &mut self.stage.pacer.speed);
        let now = cabinet.ticks();
        match key {
            Key::Left => self.go_to_tick(now.saturating_sub(SKIP_TICKS), shared),
            Key::Right => self.go_to_tick(now + SKIP_TICKS, shared),
            Key::Char(',' | '.') => self.step(key == Key::Char('.'), shared),
            Key::PageUp | Key::PageDown => self.jump(key == Key::PageDown, shared),
            _ if is_repeat => {}
            Key::Down => *speed = (*speed / 2).max(SLOWEST),
            Key::Up => *speed = (*speed * 2).min(FASTEST),
            Key::Home | Key::Enter => self.go_to_tick(0, shared),
            Key::End => self.go_to_tick(self.end, shared),
            Key::Space | Key::F(5) | Key::Char('p') => self.play_or_pause(shared),
            Key::F(4) | Key::Char('o') => self.toggle_odds(),
            Key::F(3) | Key::Char('r') => return self.play_on(T::same_round(cabinet), shared),
            Key::F(2) | Key::Char('h') => return self.play_from_here(shared),
            Key::F(1) | Key::Char('g') if T::ABOUT.has_ghost => {
                let (title, replay) = (self.stage.title.clone(), cabinet.replay().clone());
                return Next::Play(Box::new(Session::race(title, replay, shared)));
            }
            Key::F(7) | Key::Char('i') => {
                self.stage.mode = Mode::Inspecting(Inspector::new(Place::default(), self.end));
            }
            Key::F(12) | Key::Char('/' | '?') => {
                self.stage.mode = Mode::Paused;
                return Next::Open(Box::new(Help::new("Replay", HOW_TO_SEEK, KEYS)));
            }
            Key::Escape => return Next::Leave,
            _ => return Next::Ignored,
        }
        Next::Stay
    }

    fn press(&mut self, shared: &mut Shared) -> Next {
        let timeline = self.timeline(shared);
        if let Some(key) = self.toolbar(shared).key_under_pointer(shared) {
            return Next::Press(key);
        }
        match timeline.mark_under_pointer(self.mark_ticks(), shared) {
            Some(index) => self.go_to_mark(index, shared),
            None if timeline.is_under_pointer(shared) => {
                self.is_dragging = true;
                self.go_to_tick(timeline.tick_at_pointer(shared), shared);
            }
            None => {}
        }
        Next::Stay
    }

    /// Runs the replay on to the wall time `to`.
    fn run(&mut self, to: u64, shared: &mut Shared) {
        let rest = self.rest();
        let Stage { cabinet, pacer, ended_at, .. } = &mut self.stage;
        pacer.run(to, shared.now, rest);
        while cabinet.ticks() < pacer.ticks().min(self.end) {
            for signal in cabinet.smallest_step() {
                match signal {
                    Signal::Sound(sound) if pacer.speed <= FASTEST_WITH_SOUND => shared.play(sound),
                    Signal::Sound(_) => {}
                    Signal::RoundEnded(_) => *ended_at = Some(shared.now),
                    Signal::RoundStarted => *ended_at = None,
                }
            }
            // A replay that cannot keep up goes slower.
            if !shared.has_time() {
                pacer.rewind_to(cabinet.ticks());
                shared.busy = true;
            }
        }
    }

    /// Makes the annotated copy of the game, if one is wanted and the last is out of date.
    fn annotate(&mut self, shared: &Shared) {
        let (cabinet, game, mark) = (&self.stage.cabinet, self.stage.game(), self.mark);
        let (place, cell_size) = (cabinet.place(), T::cell_size(game));
        let now = MadeFor { place, mark, window: shared.window, cell_size };
        if !self.shows_odds && mark.is_none() || shared.busy {
            self.annotated = None;
        } else if self.annotated.as_ref().is_none_or(|(_, made_for)| *made_for != now) {
            let mut copy = game.clone();
            let next = mark.map(|index| &cabinet.replay().events[self.review.marks[index].event].1);
            T::annotate(&mut copy, self.annotated.as_ref().map(|(before, _)| before), next);
            self.annotated = Some((copy, now));
        }
    }

    /// Draws the timeline, under the most pressing of the things that there are to say.
    fn draw_timeline(
        &self,
        game: &T::Game,
        toolbar: &Toolbar,
        shared: &Shared,
        list: &mut DrawList,
    ) {
        let timeline = self.timeline(shared);
        let hovered = timeline.mark_under_pointer(self.mark_ticks(), shared);
        let own = T::caption(game).filter(|&(tone, _)| tone != Tone::Quiet && !self.is_over());
        let caption = match hovered.or(self.mark).map(|index| &self.review.marks[index]) {
            Some(mark) => (mark.tone.max(Tone::Plain), mark.text.as_str()),
            None if let Some((tone, text)) = &own => (*tone, &**text),
            None if self.reviewing.is_some() => (Tone::Quiet, "Reviewing..."),
            None => (Tone::Plain, self.review.summary.as_str()),
        };
        let caption = toolbar.label_under_pointer(shared).or(shared.message()).unwrap_or(caption);
        timeline.draw(self.stage.cabinet.ticks(), self.mark_ticks(), caption, list);
    }

    /// Draws the buttons, with the speed and the time between them.
    fn draw_toolbar(&self, toolbar: &Toolbar, shared: &Shared, list: &mut DrawList) {
        let clock = |ticks: u32| {
            let seconds = ticks.saturating_sub(self.start()) / TICKS_PER_SECOND;
            text!("{}:{:02}", seconds / 60, seconds % 60)
        };
        let state = match self.stage.pacer.speed {
            _ if !self.is_playing() && !self.is_over() => text!("Replay, paused"),
            NORMAL_SPEED => text!("Replay"),
            speed => text!("Replay at {}x", speed as f64 / NORMAL_SPEED as f64),
        };
        let time = text!("{} / {}", clock(self.stage.cabinet.ticks()), clock(self.end));
        toolbar.draw_status(&state, &time, shared, list);
    }
}

impl<T: Title> Screen for Player<T> {
    fn input(&mut self, input: Input, _: u64, shared: &mut Shared) -> Next {
        match input {
            _ if self.stage.is_inspecting() => match self.stage.inspect(input, shared) {
                Next::Leave => (self.stage.mode, self.mark) = (Mode::Paused, None),
                next => return next,
            },
            _ if self.stage.zoom(input, shared) => {}
            Input::KeyDown(key) => return self.key(key, false, shared),
            Input::KeyRepeat(key) => return self.key(key, true, shared),
            Input::Press(Button::Left) => return self.press(shared),
            Input::Release(Button::Left) | Input::Blur => self.is_dragging = false,
            Input::Pointer(..) if self.is_dragging => {
                self.go_to_tick(self.timeline(shared).tick_at_pointer(shared), shared)
            }
            Input::Wheel(_, down @ (-1 | 1)) => self.step(down > 0, shared),
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, to: u64, shared: &mut Shared) {
        if let Some(review) = self.reviewing.as_ref().and_then(Task::take) {
            (self.review, self.reviewing) = (review, None);
        }
        self.stage.fit(shared);
        if self.stage.catch_up(shared) && self.is_playing() {
            self.run(to, shared);
        } else {
            self.stage.pacer.hold(to);
        }
        self.annotate(shared);
    }

    fn draw(&self, shared: &Shared, list: &mut DrawList) {
        let game = self.annotated.as_ref().map_or(self.stage.game(), |(game, _)| game);
        self.stage.draw(game, View { watching: true, ..View::default() }, shared, list);
        if !self.stage.is_inspecting() {
            let toolbar = self.toolbar(shared);
            self.draw_timeline(game, &toolbar, shared, list);
            self.draw_toolbar(&toolbar, shared, list);
        }
    }

    fn wake_at(&self, shared: &Shared) -> Option<u64> {
        let review = self.reviewing.as_ref().map(|_| shared.now + POLL_MS);
        self.stage.wake_at(self.rest(), shared).into_iter().chain(review).min()
    }

    fn wanted_size(&self, shared: &Shared) -> Option<(Size, Option<&str>)> {
        Some(self.stage.wanted_size(shared))
    }

    fn resized_by_hand(&mut self, shared: &mut Shared) {
        self.stage.set_cell_size(None, shared);
    }
}
