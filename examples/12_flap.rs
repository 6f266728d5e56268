//! A whole game. Flap the pterodactyl between the cacti and the clouds.
//!
//! `cargo run --release --example 12_flap [REPLAY.json]` plays it, or shows a replay of it. First it
//! saves one frame as `12_flap.png`, which needs no window.

use blitcade::cabinet::Cabinet;
use blitcade::game::{
    Button, Dice, Game, Input, Key, Note, Record, Rest, Score, Seeded, Signal, Sound, Wave,
};
use blitcade::raster::{Color, Image, Rect, Size};
use blitcade::replay::Replay;
use blitcade::sprites::{DrawList, Sheet, Sprite, theme};
use blitcade::{platform, text};
use serde::{Deserialize, Serialize};

const SCREEN: Size = Size::new(400, 220);
const GROUND: i32 = 210;
/// The height of the way through each gate.
const GAP: i32 = 80;
/// From one gate to the next.
const SPACING: i32 = 170;
const BIRD_X: i32 = 60;
/// In pixels a tick. Down is positive.
const SPEED: i32 = 2;
const FLAP_VELOCITY: f64 = -3.4;
const GRAVITY: f64 = 0.18;

static PING: Sound = Sound {
    name: "ping",
    volume: 0.1,
    notes: &[Note::new(Wave::Soft, 880.0, 0, 90).fading_to(0.0)],
};

#[derive(Clone, Serialize, Deserialize)]
enum Event {
    Flap,
}

fn controls(input: Input) -> Option<Event> {
    matches!(input, Input::KeyDown(Key::Space) | Input::Press(Button::Left)).then_some(Event::Flap)
}

#[derive(Clone)]
struct Flap {
    dice: Dice,
    y: f64,
    velocity: f64,
    /// The way through each gate.
    gates: Vec<Rect>,
    score: u32,
    flying: bool,
}

impl Flap {
    /// The hit box, which leaves out the wings.
    fn body(&self) -> Rect {
        Rect::new(BIRD_X + 6, self.y as i32 + 12, 34, 14)
    }

    fn has_crashed(&self) -> bool {
        let hits = |gate| walls(gate).iter().any(|wall| wall.overlaps(self.body()));
        self.body().bottom() > GROUND || self.gates.iter().any(hits)
    }
}

/// What stands above and below a gate.
fn walls(gate: &Rect) -> [Rect; 2] {
    [
        Rect::from_edges(gate.x, -99, gate.right(), gate.y),
        Rect::from_edges(gate.x, gate.bottom(), gate.right(), GROUND + 8),
    ]
}

struct Art {
    wings: [Sprite; 2],
    cactus: Sprite,
    cloud: Sprite,
    ground: Sprite,
}

impl Default for Art {
    fn default() -> Self {
        let sheet = Sheet::embedded(include_bytes!("../assets/dino.png"));
        Self {
            wings: sheet.strip(Rect::new(134, 2, 46, 40)).map(|it| it.mirrored()),
            cactus: sheet.sprite(Rect::new(332, 2, 25, 50)),
            cloud: sheet.sprite(Rect::new(86, 2, 46, 14)),
            ground: sheet.sprite(Rect::new(2, 52, 600, 12)),
        }
    }
}

impl Game for Flap {
    const NAME: &'static str = "flap";
    type Setup = Seeded;
    type Event = Event;
    type Art = Art;

    fn new(&Seeded { seed }: &Seeded) -> Self {
        let dice = Dice::new(seed);
        Self { dice, y: 80.0, velocity: 0.0, gates: Vec::new(), score: 0, flying: false }
    }

    fn apply(&mut self, Event::Flap: &Event, signals: &mut Vec<Signal>) {
        if self.has_crashed() {
            *self = Self::new(&Seeded { seed: self.dice.bits() });
            signals.push(Signal::RoundStarted);
        }
        (self.velocity, self.flying) = (FLAP_VELOCITY, true);
    }

    fn tick(&mut self, signals: &mut Vec<Signal>) {
        if !self.flying {
            return;
        }
        self.velocity += GRAVITY;
        self.y = (self.y + self.velocity).max(-20.0);
        self.gates.iter_mut().for_each(|gate| gate.x -= SPEED);
        self.gates.retain(|gate| gate.right() > -10);
        if self.gates.last().is_none_or(|gate| gate.x <= SCREEN.w - SPACING) {
            self.gates.push(Rect::new(SCREEN.w, self.dice.int(30, 90), 40, GAP));
        }
        // A gate scores in the one tick in which its far side passes the bird.
        if self.gates.iter().any(|gate| (0..SPEED).contains(&(self.body().x - gate.right()))) {
            self.score += 1;
            signals.push(Signal::Sound(&PING));
        }
        if self.has_crashed() {
            self.flying = false;
            let record = Record { table: "flap".into(), score: Score::Points(self.score) };
            signals.push(Signal::RoundEnded(Some(record)));
        }
    }

    fn size(&self) -> Size {
        SCREEN
    }

    fn draw(&self, art: &Art, list: &mut DrawList) {
        list.fill(SCREEN.at(0, 0), Color::rgb(0xa9dcf0));
        list.fill(Rect::new(0, GROUND, SCREEN.w, 10), Color::rgb(0xfbe7b9));
        list.sprite(&art.ground, 0, GROUND - 4);
        for [above, below] in self.gates.iter().map(walls) {
            // A ragged pile of clouds.
            for n in (0..10).rev() {
                list.sprite(&art.cloud, above.x - 8 + n * 7 % 11, above.bottom() - 13 - 9 * n);
            }
            list.sprite_scaled(&art.cactus, below);
        }
        list.sprite(&art.wings[usize::from(self.velocity < 0.0)], BIRD_X, self.y as i32);
        theme::DARK.draw(list, &text!("Score {}", self.score), 8, 8);
        if !self.flying {
            theme::DARK.draw_centered(list, "Press Space to flap", SCREEN.at(0, 0));
        }
    }

    fn rest(&self) -> Rest {
        if self.flying { Rest::Busy } else { Rest::Forever }
    }
}

/// The game after two seconds of steady flapping, with no window.
pub(crate) fn picture() -> Image {
    let mut cabinet = Cabinet::<Flap>::new(Seeded { seed: 3 });
    for tick in [37, 74, 111, 128] {
        cabinet.feed(Event::Flap);
        cabinet.seek(tick);
    }
    cabinet.picture()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture().save("12_flap.png")?;
    if let Some(path) = std::env::args().nth(1) {
        return Ok(platform::watch(Replay::<Flap>::load(path)?)?);
    }
    Ok(platform::play::<Flap>(Seeded { seed: platform::fresh_seed() }, controls)?)
}
