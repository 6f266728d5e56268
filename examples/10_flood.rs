//! Chapter 10: numbering a minefield, and opening it with a queue.

use std::collections::VecDeque;

use blitcade::game::Dice;
use blitcade::raster::{Color, Image, Rect, Size};
use blitcade::sprites::{DrawList, Sheet};

const WIDTH: usize = 19;
const HEIGHT: usize = 9;
const START: usize = 4 * WIDTH + 9;

/// Cells are numbered in reading order.
fn neighbours(cell: usize) -> Vec<usize> {
    let (x, y) = (cell % WIDTH, cell / WIDTH);
    let mut around = Vec::new();
    for ny in y.saturating_sub(1)..=(y + 1).min(HEIGHT - 1) {
        for nx in x.saturating_sub(1)..=(x + 1).min(WIDTH - 1) {
            if (nx, ny) != (x, y) {
                around.push(ny * WIDTH + nx);
            }
        }
    }
    around
}

fn number(mines: &[usize]) -> Vec<usize> {
    let mut numbers = vec![0; WIDTH * HEIGHT];
    for &mine in mines {
        for cell in neighbours(mine) {
            numbers[cell] += 1;
        }
    }
    numbers
}

/// The cells that a click on `start` opens, in order.
fn flood(numbers: &[usize], start: usize) -> Vec<usize> {
    let mut opened = vec![start];
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        if numbers[cell] == 0 {
            for next in neighbours(cell) {
                if !opened.contains(&next) {
                    opened.push(next);
                    queue.push_back(next);
                }
            }
        }
    }
    opened
}

pub(crate) fn picture() -> Image {
    let mut allowed: Vec<usize> = (0..WIDTH * HEIGHT).collect();
    allowed.retain(|cell| *cell != START && !neighbours(START).contains(cell));
    let numbers = number(Dice::new(5).choose(&mut allowed, 18));
    let opened = flood(&numbers, START);

    let sheet = Sheet::new(Image::load("assets/mines.png").unwrap());
    let digits = sheet.strip::<9>(Rect::new(0, 0, 16, 16));
    let lid = sheet.sprite(Rect::new(0, 16, 16, 16));
    let tile =
        |cell: usize| Rect::new((cell % WIDTH * 16) as i32, (cell / WIDTH * 16) as i32, 16, 16);
    let mut list = DrawList::new();
    (0..WIDTH * HEIGHT).for_each(|cell| list.sprite_scaled(&lid, tile(cell)));
    for (turn, &cell) in opened.iter().enumerate() {
        list.sprite_scaled(&digits[numbers[cell]], tile(cell));
        let earliness = 140 - 140 * turn / opened.len();
        list.fill(tile(cell), Color::rgb(0xff9a00).with_alpha(earliness as u8));
    }
    list.to_enlarged_image(Size::new(16 * WIDTH as i32, 16 * HEIGHT as i32), 2).unwrap()
}

fn main() -> std::io::Result<()> {
    picture().save("10_flood.png")
}
