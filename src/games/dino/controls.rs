//! From the keyboard and mouse to the dino's events.

use super::{Action, Dino, Event, Phase, Pose};
use crate::game::{self, Button, Game, Input, Key};

/// A person's controls: Space, Up or the left button to jump, Down or the right one to duck, and
/// Enter or a click to restart.
#[derive(Debug, Default)]
pub struct Controls {
    /// For each [`JumpKey`].
    jump_held: [bool; 3],
    duck_held: bool,
    /// Whether the latest jump press came after a crash. Only then may its release restart.
    pressed_after_crash: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum JumpKey {
    Space,
    Up,
    LeftButton,
}

impl Controls {
    fn jump(&mut self, game: &Dino, key: JumpKey, down: bool, events: &mut Vec<Event>) {
        let was_held = std::mem::replace(&mut self.jump_held[key as usize], down);
        let crashed = game.phase() == Phase::Crashed;
        if down {
            self.pressed_after_crash = crashed;
            events.push(Event::Down(Action::Jump));
        } else if was_held
            && !self.jump_held.contains(&true)
            && (!crashed || self.pressed_after_crash)
        {
            // A click restarts at once. A key has to wait, in case it was meant as a jump.
            let restarts = crashed && key == JumpKey::LeftButton;
            events.push(Event::Up(if restarts { Action::Restart } else { Action::Jump }));
        }
    }

    fn duck(&mut self, down: bool, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.duck_held, down) != down {
            events.push(if down { Event::Down(Action::Duck) } else { Event::Up(Action::Duck) });
        }
    }
}

impl game::Controls<Dino> for Controls {
    fn input(&mut self, game: &Dino, input: Input, _: u32, events: &mut Vec<Event>) -> bool {
        let down = matches!(input, Input::KeyDown(_) | Input::Press(_));
        match input {
            Input::KeyDown(key) | Input::KeyUp(key) => match key {
                Key::Space => self.jump(game, JumpKey::Space, down, events),
                Key::Up => self.jump(game, JumpKey::Up, down, events),
                Key::Down => self.duck(down, events),
                Key::Enter | Key::F(2) | Key::Char('n')
                    if down && game.phase() == Phase::Crashed =>
                {
                    events.push(Event::Up(Action::Restart));
                }
                _ => return false,
            },
            Input::Press(Button::Right) | Input::Release(Button::Right) => self.duck(down, events),
            Input::Press(Button::Left) | Input::Release(Button::Left) => {
                self.jump(game, JumpKey::LeftButton, down, events);
            }
            // The jump key is forgotten but not released, so that a pause keeps a jump whole.
            Input::Blur => {
                self.jump_held = [false; 3];
                self.duck_held |= game.runner().is_going_down();
                self.duck(false, events);
            }
            _ => return false,
        }
        true
    }

    /// A key that is still held when the dino lands acts again at once.
    fn after_tick(&mut self, game: &Dino, events: &mut Vec<Event>) {
        let runner = game.runner();
        if !game.in_play() || runner.is_airborne() || runner.pose == Pose::Ducking {
            return;
        }
        if self.duck_held {
            events.push(Event::Down(Action::Duck));
        } else if self.jump_held.contains(&true) {
            self.pressed_after_crash = false;
            events.push(Event::Down(Action::Jump));
        }
    }
}
