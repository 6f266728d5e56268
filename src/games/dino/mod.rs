//! The dino runner. It plays tick for tick as chrome://dino does at 60 frames a second.

mod art;
mod blink;
mod collision;
mod controls;
mod course;
mod event;
mod pace;
mod pilot;
mod report;
mod runner;
mod scenery;
mod score;
mod sky;
mod sounds;
mod title;
mod view;

use serde::{Deserialize, Serialize};

pub use art::{Art, SheetSizeError};
pub use collision::HitBoxes;
pub use controls::Controls;
pub use course::{Kind, Obstacle};
pub use event::{Action, Event};
pub use pilot::Pilot;
pub use runner::{Pose, Runner};
pub use title::{DinoRun, Look, Options};

use crate::app::View;
use crate::game::{Game, Record, Rest, Room, Score, Signal};
use crate::raster::Size;
use crate::sprites::DrawList;
use blink::Blink;
use course::Course;
use pace::Pace;
use scenery::Scenery;
use score::Meter;
use sky::Sky;

/// The size of the field of play, and of the picture when it has no window to fill.
pub const SCREEN: Size = Size::new(600, 150);
/// The dino walks in by a pixel on each of these ticks.
const INTRO_TICKS: u32 = 24;
/// Each life begins with this many ticks of open ground.
const CLEAR_TICKS: u32 = 180;
/// After a crash, the jump key does not restart for this long.
const RESTART_DELAY_TICKS: u32 = 72;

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
    /// Whether it begins in mid-stride, as after a restart.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub running: bool,
}

impl Setup {
    /// The normal game, with no high score yet.
    pub fn new(seed: u64) -> Self {
        Self { seed, slow: false, hi: 0, running: false }
    }
}

/// The table of records for the normal or the slow game.
const fn record_table(slow: bool) -> &'static str {
    if slow { "dino-slow" } else { "dino" }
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
    /// The setup that this life began with, unless its course goes on from an earlier one's.
    setup: Option<Setup>,
    room: Option<Room>,
    pace: &'static Pace,
    phase: Phase,
    /// The ticks since the phase began.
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

    fn restart(&mut self) {
        self.setup = None;
        self.enter(Phase::Running);
        self.speed = self.pace.opening_speed();
        self.meter.restart();
        self.sky.restart();
        self.course.restart();
        self.scenery.restart();
        self.runner.restart(INTRO_TICKS as i32);
    }

    /// Moves the world past the dino, and says whether they met.
    fn scroll(&mut self) -> bool {
        self.scenery.advance(self.speed);
        if self.phase_ticks <= CLEAR_TICKS {
            return false;
        }
        self.scenery.note_leaving(self.course.obstacles().first(), self.speed);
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
        Record { table: record_table(self.pace.is_slow).into(), score: Score::Points(self.score()) }
    }

    /// Gains distance and speed, and in the intro walks in.
    fn make_headway(&mut self) {
        if self.phase != Phase::Starting {
            self.meter.advance(self.speed);
        }
        self.speed = self.pace.accelerate(self.speed);
        if self.phase == Phase::Intro {
            self.runner.walk_in();
        }
    }

    /// A tick of play, in the order of Chrome's own update.
    fn update(&mut self, signals: &mut Vec<Signal>) {
        if self.phase == Phase::Intro && self.phase_ticks == INTRO_TICKS {
            self.enter(Phase::Running);
        }
        let landed = self.runner.fly(self.pace);
        self.scenery.raise_dust(landed.then_some(self.runner.x));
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
        if self.meter.tick_flash() {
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

    fn new(setup @ &Setup { seed, slow, hi, running }: &Setup) -> Self {
        let pace = if slow { &pace::SLOW } else { &pace::NORMAL };
        // Each part has dice of its own, so that none can disturb another's rolls.
        let mut game = Self {
            setup: None,
            room: None,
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
        };
        if running {
            game.restart();
        }
        Self { setup: Some(*setup), ..game }
    }

    fn apply(&mut self, &event: &Event, signals: &mut Vec<Signal>) {
        use {Action::*, Event::*, Phase::*};
        match (self.phase, event) {
            (Waiting, Down(Jump)) => {
                self.enter(Starting);
                self.speed = self.pace.opening_speed();
                self.take_off(signals);
            }
            (Waiting, _) => {}
            (_, Course(seed)) => {
                let setup =
                    Setup { seed, slow: self.pace.is_slow, hi: self.meter.hi, running: true };
                *self = Self { room: self.room, ..Self::new(&setup) };
                signals.push(Signal::RoundStarted);
            }
            (_, Up(Duck)) => self.runner.rise(),
            (Crashed, Up(action))
                if action == Restart || self.phase_ticks >= RESTART_DELAY_TICKS =>
            {
                self.restart();
                signals.extend([Signal::RoundStarted, Signal::Sound(&sounds::JUMP)]);
            }
            (Crashed, _) | (_, Down(Restart) | Up(Restart)) => {}
            (_, Down(Jump)) if self.runner.can_jump() => self.take_off(signals),
            (_, Down(Jump)) => {}
            (_, Up(Jump)) => self.runner.cut_jump(self.pace),
            (_, Down(Duck)) => self.runner.duck(),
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
        self.room.map_or(SCREEN, |room| room.size)
    }

    fn draw(&self, art: &Art, list: &mut DrawList) {
        view::draw(self, art, View::default(), list);
    }

    fn report(&self) -> impl Serialize {
        report::Report::of(self)
    }

    fn rest(&self) -> Rest {
        match self.phase {
            Phase::Waiting => self.blink.rest(),
            Phase::Crashed if self.phase_ticks < RESTART_DELAY_TICKS => {
                Rest::Ticks(RESTART_DELAY_TICKS - self.phase_ticks)
            }
            Phase::Crashed => Rest::Forever,
            _ => Rest::Busy,
        }
    }

    fn in_play(&self) -> bool {
        !matches!(self.phase, Phase::Waiting | Phase::Crashed)
    }

    fn fit(&mut self, room: Option<Room>) {
        self.room = room;
    }

    fn round_setup(&self) -> Option<Setup> {
        self.setup
    }

    fn draw_explained(&self, art: &Art, _step: usize, list: &mut DrawList) {
        self.draw(art, list);
        view::draw_hit_boxes(self, list);
    }
}

/// Rounds as JavaScript does, with halves going up. `f64::round` differs at -0.5, -1.5 and so on.
fn round(value: f64) -> i32 {
    (value + 0.5).floor() as i32
}
