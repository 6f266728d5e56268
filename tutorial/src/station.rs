//! The game: fly to the core of each dark room to light it, and keep clear of the drones.

use std::f64::consts::PI;

use blitcade::raster::Image;

use crate::blitter::blit;
use crate::rules::{flood, frame_at, overlaps};
use crate::types::{Bitmap, DrawImage, Mode, Rect, Style};

pub const WIDTH: i32 = 400;
pub const HEIGHT: i32 = 240;
const TILE: f64 = 16.0;
/// `#` is a wall, `+` a door that stops all but the ship, `*` a core and `o` a drone.
const MAP: [&str; 15] = [
    "#########################",
    "#       #        #      #",
    "#       +   o    +    * #",
    "#       +        +      #",
    "#       +      * +  o   #",
    "#     * #        #      #",
    "###+++#######+++####+++##",
    "#          #            #",
    "#  o       #     o      #",
    "#          +            #",
    "#          +   ####     #",
    "#          +   ####     #",
    "# *     o  #            #",
    "#          #         *  #",
    "#########################",
];
const COLUMNS: usize = MAP[0].len();
const START: Body = Body { x: 48.0, y: 48.0, dx: 0.0, dy: 0.0 };
/// In each tick the ship keeps this share of its speed, and an arrow key adds this much.
const SPEED_KEPT: f64 = 0.9;
const THRUST: f64 = 0.22;
/// The tick at which a dark tile will be lit.
const NEVER: u32 = u32::MAX;

/// The ship or a drone: where its middle is, and how far it moves in a tick.
#[derive(Clone, Copy)]
struct Body {
    x: f64,
    y: f64,
    dx: f64,
    dy: f64,
}

impl Body {
    fn hit_box(self) -> Rect {
        Rect::new(self.x - 8.0, self.y - 8.0, 16.0, 16.0)
    }

    /// Moves one axis at a time. It rebounds from the tiles in `solid`, with `bounce` of its speed.
    fn fly(&mut self, solid: &str, bounce: f64) {
        let is_free = |body: Self| !tiles(solid).any(|(_, tile)| overlaps(body.hit_box(), tile));
        let across = Self { x: self.x + self.dx, ..*self };
        *self = if is_free(across) { across } else { Self { dx: -self.dx * bounce, ..*self } };
        let down = Self { y: self.y + self.dy, ..*self };
        *self = if is_free(down) { down } else { Self { dy: -self.dy * bounce, ..*self } };
    }
}

/// The index and the place of each tile that has one of these letters.
fn tiles(letters: &str) -> impl Iterator<Item = (usize, Rect)> {
    let all = MAP
        .iter()
        .flat_map(|row| row.chars())
        .enumerate()
        .filter(|&(_, letter)| letters.contains(letter));
    all.map(|(n, _)| {
        (n, Rect::new((n % COLUMNS) as f64 * TILE, (n / COLUMNS) as f64 * TILE, TILE, TILE))
    })
}

pub struct Station {
    /// The floor, the wall, the ship, the drone's two frames and a glow.
    art: [Bitmap; 6],
    ship: Body,
    angle: f64,
    drones: Vec<Body>,
    /// The tick at which the light reaches each tile.
    lit_at: Vec<u32>,
    tick: u32,
}

impl Default for Station {
    fn default() -> Self {
        let load = |name| {
            Image::load(format!(
                "{}/../examples/shooter/art/{name}.png",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap()
            .into()
        };
        let drones = tiles("o").map(|(n, tile)| Body {
            x: tile.x,
            y: tile.y + 8.0,
            dx: 0.75,
            dy: [0.5, -0.5][n % 2],
        });
        let art = ["tile-0", "tile-2", "ship", "enemy-0", "enemy-1", "glow"].map(load);
        Self {
            art,
            ship: START,
            angle: PI / 2.0,
            drones: drones.collect(),
            lit_at: vec![NEVER; COLUMNS * MAP.len()],
            tick: 0,
        }
    }
}

impl Station {
    pub fn dark_rooms(&self) -> usize {
        self.dark_cores().count()
    }

    fn dark_cores(&self) -> impl Iterator<Item = (usize, Rect)> {
        tiles("*").filter(|&(n, _)| self.lit_at[n] == NEVER)
    }

    /// One step of 16 ms. `push` is the way that the arrow keys point.
    pub fn tick(&mut self, push: [f64; 2]) {
        self.tick += 1;
        self.ship.dx = self.ship.dx * SPEED_KEPT + push[0] * THRUST;
        self.ship.dy = self.ship.dy * SPEED_KEPT + push[1] * THRUST;
        if push != [0.0; 2] {
            self.angle = self.ship.dx.atan2(-self.ship.dy);
        }
        self.ship.fly("#", 0.3);
        self.drones.iter_mut().for_each(|drone| drone.fly("#+", 1.0));
        if self.drones.iter().any(|drone| overlaps(drone.hit_box(), self.ship.hit_box())) {
            self.ship = START;
        }
        let touched = self.dark_cores().find(|&(_, tile)| overlaps(tile, self.ship.hit_box()));
        if let Some((core, _)) = touched {
            self.light_room(core);
        }
    }

    fn light_room(&mut self, core: usize) {
        let walls: Vec<bool> = MAP.concat().chars().map(|letter| "#+".contains(letter)).collect();
        // The flood gives the nearest tiles first, so the light spreads out, two tiles a tick.
        for (order, n) in (0..).zip(flood(&walls, COLUMNS, core)) {
            self.lit_at[n] = self.tick + order / 2;
        }
    }

    pub fn draw(&self, canvas: &mut Bitmap, draw_image: DrawImage) {
        let [floor, wall, ship, drone @ .., glow] = &self.art;
        let whole = |image: &Bitmap| Rect::new(0.0, 0.0, image.width.into(), image.height.into());
        let added = Style { mode: Mode::Lighter, ..Style::PLAIN };
        let darkened = Style { mode: Mode::Multiply, ..Style::PLAIN };

        // A tile that is added to itself grows brighter, and one multiplied by itself darker.
        for (_, tile) in tiles(" +*o") {
            blit(canvas, floor, whole(floor), tile.x as i32, tile.y as i32);
        }
        for (n, tile) in tiles(" *o") {
            let style = if self.lit_at[n] <= self.tick { &added } else { &darkened };
            draw_image(canvas, floor, whole(floor), tile, style);
        }
        for (_, tile) in tiles("#") {
            blit(canvas, wall, whole(wall), tile.x as i32, tile.y as i32);
            (0..2).for_each(|_| draw_image(canvas, wall, whole(wall), tile, &added));
        }
        for (_, Rect { x, y, .. }) in self.dark_cores() {
            draw_image(canvas, glow, whole(glow), Rect::new(x - 8.0, y - 8.0, 32.0, 32.0), &added);
        }

        let frame = &drone[frame_at(self.tick, 10, drone.len())];
        for Body { x, y, .. } in &self.drones {
            blit(canvas, frame, whole(frame), *x as i32 - 12, *y as i32 - 12);
        }
        // The ship is drawn around the origin, so that it turns about its middle.
        let (sin, cos) = self.angle.sin_cos();
        let turned = Style {
            transform: [cos, sin, -sin, cos, self.ship.x.round(), self.ship.y.round()],
            ..Style::PLAIN
        };
        draw_image(canvas, ship, whole(ship), Rect::new(-12.0, -12.0, 24.0, 24.0), &turned);
    }
}
