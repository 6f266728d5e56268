//! The mouse pointer, which on the console is ours to draw.

use crate::platform::window;
use crate::raster::{Color, Image, Rect, Size};
use crate::sprites::Damage;

const ARROW: [&str; 14] = [
    "#         ",
    "##        ",
    "#.#       ",
    "#..#      ",
    "#...#     ",
    "#....#    ",
    "#.....#   ",
    "#......#  ",
    "#.......# ",
    "#.....####",
    "#..#..#   ",
    "#.# #..#  ",
    "##  #..#  ",
    "     ##   ",
];

pub(super) struct Pointer {
    arrow: Image,
    /// It shows only once a mouse has moved.
    place: Option<Rect>,
    beneath: Vec<u32>,
}

impl Pointer {
    pub fn new(screen: Size) -> Self {
        let scale = (screen.h as usize / 500).max(1);
        let color = |x: usize, y: usize| match ARROW[y / scale].as_bytes()[x / scale] {
            b'#' => Color::BLACK,
            b'.' => Color::WHITE,
            _ => Color::TRANSPARENT,
        };
        let arrow = Image::from_fn(ARROW[0].len() * scale, ARROW.len() * scale, color)
            .expect("it is small");
        Self { arrow, place: None, beneath: Vec::new() }
    }

    /// Returns where it was and where it is.
    pub fn move_to(&mut self, x: i32, y: i32) -> Damage {
        let place = self.arrow.size().at(x, y);
        let mut damage = Damage::whole(place);
        if let Some(before) = self.place.replace(place) {
            damage.add(before);
        }
        damage
    }

    /// Lets `look` see the frame with the pointer on it, and then takes that off again.
    pub fn over<T>(&mut self, frame: &mut [u32], size: Size, look: impl FnOnce(&[u32]) -> T) -> T {
        let Some(place) = self.place else { return look(frame) };
        let covered = || window::rows(place.clipped(size.at(0, 0)), size).flatten();
        self.beneath.clear();
        self.beneath.extend(covered().map(|index| frame[index]));
        window::canvas(frame, size).draw_image_at(&self.arrow, place.x.into(), place.y.into());
        let seen = look(frame);
        covered().zip(&self.beneath).for_each(|(index, &pixel)| frame[index] = pixel);
        seen
    }
}
