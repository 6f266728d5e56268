//! The dino itself: jumping, dropping, ducking, and moving its legs.

use serde::Serialize;

use super::{pace::Pace, round};
use crate::raster::Size;

pub(super) const STANDING_SIZE: Size = Size::new(44, 47);
/// The y of the top of the sprite when the dino is on the ground.
const GROUND_Y: i32 = 93;
/// The upward velocity that is left of a jump once it is cut.
const CUT_VELOCITY: f64 = -5.0;
/// A drop out of a jump is this many times as fast as a fall.
const DROP_FACTOR: f64 = 3.0;

/// What the dino is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the poses are explained by their names")]
pub enum Pose {
    Waiting,
    Running,
    Jumping,
    Ducking,
    Crashed,
}

/// A drawing of the dino.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Stand,
    Blink,
    RunA,
    RunB,
    Crash,
    DuckA,
    DuckB,
}

/// Frames that are shown in turn, each for `period` ticks.
struct Cycle {
    frames: &'static [Frame],
    period: u32,
}

/// How far through a cycle the legs are.
#[derive(Clone, Copy, Debug, Default)]
struct Legs {
    frame: usize,
    ticks: u32,
}

impl Legs {
    /// Goes on to the next frame, if this one has had its time.
    fn turn_if_due(&mut self, cycle: Cycle) {
        if self.ticks >= cycle.period {
            *self = Self { frame: (self.frame + 1) % cycle.frames.len(), ticks: 0 };
        }
    }
}

impl Pose {
    fn cycle(self) -> Cycle {
        match self {
            Self::Waiting | Self::Jumping => Cycle { frames: &[Frame::Stand], period: 1 },
            Self::Running => Cycle { frames: &[Frame::RunA, Frame::RunB], period: 5 },
            Self::Ducking => Cycle { frames: &[Frame::DuckA, Frame::DuckB], period: 8 },
            Self::Crashed => Cycle { frames: &[Frame::Crash], period: 1 },
        }
    }

    /// Chrome times a flight by the frame rate of the pose. A drop that stops exactly on the
    /// ground changes pose while still airborne, so the rest of it goes in slow motion.
    fn flight_rate(self) -> f64 {
        match self {
            Self::Ducking => 2.0 / 15.0,
            Self::Running => 1.0 / 5.0,
            _ => 1.0,
        }
    }
}

/// The dino.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Runner {
    /// The left of its sprite.
    pub x: i32,
    /// The top of its sprite.
    pub y: i32,
    /// What it is doing.
    pub pose: Pose,
    #[serde(skip)]
    velocity: f64,
    #[serde(skip)]
    airborne: bool,
    #[serde(skip)]
    dropping: bool,
    #[serde(skip)]
    legs: Legs,
}

impl Runner {
    pub(super) fn new() -> Self {
        let (pose, legs) = (Pose::Waiting, Legs::default());
        Self { x: 0, y: GROUND_Y, pose, velocity: 0.0, airborne: false, dropping: false, legs }
    }

    /// Whether it is in a jump.
    pub fn is_airborne(&self) -> bool {
        self.airborne
    }

    /// Whether it is ducking, or dropping out of a jump.
    pub(super) fn is_going_down(&self) -> bool {
        self.dropping || self.pose == Pose::Ducking
    }

    /// Whether it is on the ground and upright.
    pub fn can_jump(&self) -> bool {
        !self.airborne && self.pose != Pose::Ducking
    }

    pub(super) fn frame(&self) -> Frame {
        let frames = self.pose.cycle().frames;
        frames[self.legs.frame % frames.len()]
    }

    pub(super) fn move_legs(&mut self) {
        self.legs.turn_if_due(self.pose.cycle());
        self.legs.ticks += 1;
    }

    fn take_pose(&mut self, pose: Pose) {
        // The beat carries over, so that the legs keep their rhythm.
        self.legs.turn_if_due(self.pose.cycle());
        (self.pose, self.legs.frame) = (pose, 0);
    }

    pub(super) fn walk_in(&mut self) {
        self.x += 1;
    }

    pub(super) fn take_off(&mut self, speed: f64, pace: &Pace) {
        self.take_pose(Pose::Jumping);
        self.airborne = true;
        self.velocity = pace.take_off_velocity - speed / 10.0;
    }

    /// Makes the jump a short one, once it is high enough to clear something.
    pub(super) fn cut_jump(&mut self, pace: &Pace) {
        if self.y < pace.lowest_cut_y {
            self.velocity = self.velocity.max(CUT_VELOCITY);
        }
    }

    pub(super) fn duck(&mut self) {
        if self.airborne {
            (self.dropping, self.velocity) = (true, 1.0);
        } else if self.pose != Pose::Ducking {
            self.take_pose(Pose::Ducking);
        }
    }

    pub(super) fn rise(&mut self) {
        self.dropping = false;
        if self.pose == Pose::Ducking {
            self.take_pose(Pose::Running);
        }
    }

    /// Flies for a tick if it is in the air, and says whether it landed.
    pub(super) fn fly(&mut self, pace: &Pace) -> bool {
        if !self.airborne {
            return false;
        }
        let rate = self.pose.flight_rate();
        self.y += round(self.velocity * if self.dropping { DROP_FACTOR } else { 1.0 } * rate);
        self.velocity += pace.gravity * rate;
        if self.y < pace.forced_cut_y {
            self.cut_jump(pace);
        }
        if self.y > GROUND_Y {
            self.land();
        }
        !self.airborne
    }

    fn land(&mut self) {
        (self.y, self.velocity, self.airborne) = (GROUND_Y, 0.0, false);
        self.take_pose(Pose::Running);
        self.end_drop_on_ground();
    }

    /// A drop that has reached the ground turns into a duck. As in Chrome, it is a toggle.
    pub(super) fn end_drop_on_ground(&mut self) {
        if self.dropping && self.y == GROUND_Y {
            self.dropping = false;
            self.take_pose(if self.pose == Pose::Ducking { Pose::Running } else { Pose::Ducking });
        }
    }

    pub(super) fn crash(&mut self) {
        // Chrome moves a ducking dino on by a pixel as it stands it up.
        self.x += i32::from(self.pose == Pose::Ducking);
        (self.pose, self.legs) = (Pose::Crashed, Legs::default());
    }

    pub(super) fn restart(&mut self, x: i32) {
        self.x = x;
        self.land();
    }
}
