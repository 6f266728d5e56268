//! The dino runner. It plays tick for tick as chrome://dino does at 60 frames a second.

mod art;
mod collision;
mod controls;
mod course;
mod pace;
mod pilot;
mod report;
mod runner;
mod scenery;
mod score;
mod sky;
pub mod sounds;
mod view;

use serde::{Deserialize, Serialize};

pub use art::{Art, SheetSizeError};
pub use collision::HitBoxes;
pub use controls::Keys;
pub use course::{Kind, Obstacle};
pub use pilot::Pilot;
pub use runner::{Pose, Runner};

use crate::game::{Game, Record, Rest, Score, Signal};
use crate::raster::{Color, Size};
use crate::sprites::DrawList;
use course::Course;
use pace::Pace;
use runner::Blink;
use scenery::Scenery;
use score::Meter;
use sky::Sky;

/// The size of the picture.
pub const SCREEN: Size = Size::new(600, 150);
/// The dino walks in by a pixel on each of these ticks.
const INTRO_TICKS: u32 = 24;
/// Each life begins with this many ticks of open ground.
const CLEAR_TICKS: u32 = 180;
/// After a crash, the jump key does not restart for this long.
const MOURNING_TICKS: u32 = 72;

/// How a game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Decides the obstacles and the scenery.
    pub seed: u64,
    /// Slow mode: a gentler pace, floatier jumps and wider gaps.
    #[serde(default)]
    pub slow: bool,
    /// The high score on display.
    #[serde(default)]
    pub hi: u32,
}

impl Setup {
    /// The normal game, with no high score yet.
    pub fn new(seed: u64) -> Self {
        Self { seed, slow: false, hi: 0 }
    }
}

/// The table of records for the normal or the slow game.
pub const fn record_table(slow: bool) -> &'static str {
    if slow { "dino-slow" } else { "dino" }
}

/// A key of the game going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event(pub Stroke, pub Action);

impl Event {
    /// The key goes down.
    pub const fn down(action: Action) -> Self {
        Self(Stroke::Down, action)
    }

    /// The key comes up.
    pub const fn up(action: Action) -> Self {
        Self(Stroke::Up, action)
    }
}

/// Which way a key moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stroke {
    /// Pressed.
    Down,
    /// Let go.
    Up,
}

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Jump, and higher if held.
    Jump,
    /// Duck, or drop if in the air.
    Duck,
    /// Run again after a crash.
    Restart,
}

/// The stages of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The dino stands and blinks.
    Waiting,
    /// The first jump.
    Starting,
    /// The dino walks in, and the world unrolls.
    Intro,
    /// The game proper.
    Running,
    /// Game over.
    Crashed,
}

/// The whole state of the game.
#[derive(Clone, Debug)]
pub struct Dino {
    pace: &'static Pace,
    phase: Phase,
    /// The updates since the phase began.
    phase_ticks: u32,
    speed: f64,
    runner: Runner,
    blink: Blink,
    course: Course,
    scenery: Scenery,
    meter: Meter,
    sky: Sky,
}

impl Dino {
    /// The stage that it has reached.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The points of this life.
    pub fn score(&self) -> u32 {
        self.meter.score()
    }

    /// Whether it is night.
    pub fn is_night(&self) -> bool {
        self.sky.is_night()
    }

    /// The dino itself.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// The obstacles, oldest first.
    pub fn obstacles(&self) -> &[Obstacle] {
        self.course.obstacles()
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    fn take_off(&mut self, signals: &mut Vec<Signal>) {
        self.runner.take_off(self.speed, self.pace);
        signals.push(Signal::Sound(&sounds::JUMP));
    }

    fn restart(&mut self, signals: &mut Vec<Signal>) {
        self.enter(Phase::Running);
        self.speed = self.pace.opening_speed();
        self.meter.restart();
        self.sky.restart();
        self.course.restart();
        self.scenery.restart();
        self.runner.restart(INTRO_TICKS as i32);
        signals.extend([Signal::RoundStarted, Signal::Sound(&sounds::JUMP)]);
    }

    /// Moves the world past the dino, and says whether they met.
    fn scroll(&mut self) -> bool {
        self.scenery.advance(self.speed);
        if self.phase_ticks <= CLEAR_TICKS {
            return false;
        }
        self.course.advance(self.speed, self.pace);
        // The dino cannot reach an obstacle before the one ahead of it has left the screen.
        self.obstacles().first().is_some_and(|it| it.hit_boxes().hit(&self.runner.hit_boxes()))
    }

    fn crash(&mut self, signals: &mut Vec<Signal>) {
        self.enter(Phase::Crashed);
        self.runner.crash();
        self.meter.crash();
        signals.extend([Signal::Sound(&sounds::CRASH), Signal::RoundEnded(Some(self.record()))]);
    }

    fn record(&self) -> Record {
        Record { table: self.pace.record_table.into(), score: Score::Points(self.score()) }
    }

    fn make_headway(&mut self) {
        if self.phase != Phase::Starting {
            self.meter.advance(self.speed);
        }
        self.speed = self.pace.accelerate(self.speed);
        if self.phase == Phase::Intro {
            self.runner.walk_in();
        }
    }

    fn update(&mut self, signals: &mut Vec<Signal>) {
        if self.phase == Phase::Intro && self.phase_ticks == INTRO_TICKS {
            self.enter(Phase::Running);
        }
        let landed = self.runner.fly(self.pace);
        if landed && self.phase == Phase::Starting {
            self.enter(Phase::Intro);
        }
        self.phase_ticks += 1;

        let hit = self.phase == Phase::Running && self.scroll();
        if hit {
            self.crash(signals);
        } else {
            self.make_headway();
            self.runner.move_legs();
        }
        if self.meter.flash() {
            signals.push(Signal::Sound(&sounds::SCORE));
        }
        self.sky.advance(self.score(), self.pace);
        self.runner.end_drop_on_ground();
    }
}

impl Game for Dino {
    const NAME: &'static str = "dino";
    type Setup = Setup;
    type Event = Event;
    type Art = Art;

    fn new(&Setup { seed, slow, hi }: &Setup) -> Self {
        let pace = if slow { &pace::SLOW } else { &pace::NORMAL };
        // Each part has dice of its own, so that none can disturb another's rolls.
        Self {
            pace,
            phase: Phase::Waiting,
            phase_ticks: 0,
            speed: pace.first_speed,
            runner: Runner::new(),
            blink: Blink::new(seed ^ 0xb11c),
            course: Course::new(seed),
            scenery: Scenery::new(seed ^ 0x9e37_79b9_7f4a_7c15),
            meter: Meter::new(hi),
            sky: Sky::new(seed ^ 0x57a2),
        }
    }

    fn apply(&mut self, &Event(stroke, action): &Event, signals: &mut Vec<Signal>) {
        use {Action::*, Phase::*, Stroke::*};
        match (self.phase, stroke, action) {
            (Waiting, Down, Jump) => {
                self.enter(Starting);
                self.speed = self.pace.opening_speed();
                self.take_off(signals);
            }
            (Waiting, ..) => {}
            (_, Up, Duck) => self.runner.rise(),
            (Crashed, Up, Jump) if self.phase_ticks >= MOURNING_TICKS => self.restart(signals),
            (Crashed, Up, Restart) => self.restart(signals),
            (Crashed, ..) | (_, _, Restart) => {}
            (_, Down, Jump) if self.runner.can_jump() => self.take_off(signals),
            (_, Down, Jump) => {}
            (_, Up, Jump) => self.runner.cut_jump(self.pace),
            (_, Down, Duck) => self.runner.duck(),
        }
    }

    fn tick(&mut self, signals: &mut Vec<Signal>) {
        match self.phase {
            Phase::Waiting => self.blink.tick(),
            Phase::Crashed => self.phase_ticks += 1,
            _ => self.update(signals),
        }
    }

    fn size(&self) -> Size {
        SCREEN
    }

    fn draw(&self, art: &Art, list: &mut DrawList) {
        view::draw(self, art, list);
    }

    fn backdrop(&self) -> Color {
        view::paper(self)
    }

    fn report(&self) -> impl Serialize {
        report::Report::of(self)
    }

    fn rest(&self) -> Rest {
        match self.phase {
            Phase::Waiting => self.blink.rest(),
            Phase::Crashed if self.phase_ticks < MOURNING_TICKS => {
                Rest::Ticks(MOURNING_TICKS - self.phase_ticks)
            }
            Phase::Crashed => Rest::Forever,
            _ => Rest::Busy,
        }
    }

    fn in_play(&self) -> bool {
        !matches!(self.phase, Phase::Waiting | Phase::Crashed)
    }

    fn standing_record(&self) -> Option<Record> {
        (self.score() > self.meter.hi).then(|| self.record())
    }

    fn draw_explained(&self, art: &Art, _step: usize, list: &mut DrawList) {
        view::draw(self, art, list);
        view::draw_hit_boxes(self, list);
    }
}

/// Rounds as JavaScript does, with halves going up. `f64::round` differs at -0.5, -1.5 and so on.
fn round(value: f64) -> i32 {
    (value + 0.5).floor() as i32
}
