//! A pilot that plays through the same events as a person.
//!
//! It tries each jump in its head first, and takes the earliest that works: landing early leaves
//! the most time for the next obstacle.

use super::{Action, Dino, Event, Kind, Obstacle, Phase, Pose, RESTART_DELAY_TICKS, Runner};
use crate::game::{Controls, Input};

/// It starts ducking this many ticks before a pterodactyl arrives.
const DUCK_AHEAD_TICKS: f64 = 12.0;
/// No jump lasts this long, so an obstacle further off needs no thought yet.
const LONGEST_JUMP_TICKS: f64 = 55.0;
/// The air that it leaves between an obstacle and its tail on landing.
const LANDING_ROOM: i32 = 6;
/// A pterodactyl at this y is too low to duck under.
const LOW_FLIGHT_Y: i32 = 100;

/// The controls of `--autoplay`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pilot;

impl Controls<Dino> for Pilot {
    fn input(&mut self, _: &Dino, _: Input, _: u32, _: &mut Vec<Event>) -> bool {
        false
    }

    fn after_tick(&mut self, game: &Dino, events: &mut Vec<Event>) {
        match game.phase {
            Phase::Waiting => events.push(Event::Down(Action::Jump)),
            Phase::Crashed if game.phase_ticks >= RESTART_DELAY_TICKS => {
                events.push(Event::Up(Action::Restart))
            }
            Phase::Running if !game.runner.is_airborne() => steer(game, events),
            _ => {}
        }
    }
}

fn steer(game: &Dino, events: &mut Vec<Event>) {
    let runner = &game.runner;
    let next = game.obstacles().iter().find(|obstacle| !is_behind(obstacle, runner, 0));
    let arrives_within =
        |ticks: f64| next.filter(|it| f64::from(it.x - runner.x) < ticks * game.speed);
    let overhead = |obstacle: &Obstacle| obstacle.kind == Kind::Ptero && obstacle.y < LOW_FLIGHT_Y;

    let duck = arrives_within(DUCK_AHEAD_TICKS).is_some_and(overhead);
    if duck != (runner.pose == Pose::Ducking) {
        events.push(if duck { Event::Down(Action::Duck) } else { Event::Up(Action::Duck) });
    }
    if arrives_within(LONGEST_JUMP_TICKS).is_some_and(|it| !overhead(it) && jump_clears(game, *it))
    {
        events.push(Event::Down(Action::Jump));
    }
}

fn is_behind(obstacle: &Obstacle, runner: &Runner, room: i32) -> bool {
    obstacle.bounds().right() + room <= runner.x
}

/// Whether a full jump, begun now, would carry the dino right over `obstacle`.
fn jump_clears(game: &Dino, mut obstacle: Obstacle) -> bool {
    let (mut runner, mut speed) = (game.runner, game.speed);
    runner.take_off(speed, game.pace);
    while runner.is_airborne() {
        runner.fly(game.pace);
        obstacle.advance(speed);
        speed = game.pace.accelerate(speed);
        if obstacle.hit_boxes().hit(&runner.hit_boxes()) {
            return false;
        }
    }
    is_behind(&obstacle, &runner, LANDING_ROOM)
}
