//! Worked examples for the game's rules.

use tutorial::rules::{Clock, bounce_at, flood, frame_at, overlaps};
use tutorial::types::Rect;

use crate::Check;

fn case<T: PartialEq + std::fmt::Debug + 'static>(
    name: &str,
    expected: T,
    actual: impl Fn() -> T + 'static,
) -> Check {
    let run = move || match actual() {
        actual if actual == expected => Ok(()),
        actual => Err(format!("  expected {expected:?}\n  you have {actual:?}")),
    };
    Check { name: name.into(), run: Box::new(run) }
}

fn ticks<const N: usize>(frames: [u32; N]) -> [u32; N] {
    let mut clock = Clock::default();
    frames.map(|ms| clock.ticks(ms))
}

/// The letters that a flood from `start` reaches, in its order.
fn flooded(rows: &'static [&str], start: char) -> String {
    let letters: Vec<char> = rows.concat().chars().collect();
    let walls: Vec<bool> = letters.iter().map(|&it| it == '#').collect();
    flood(&walls, rows[0].len(), letters.iter().position(|&it| it == start).unwrap())
        .into_iter()
        .map(|n| letters[n])
        .collect()
}

fn sorted(text: String) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort();
    letters.into_iter().collect()
}

pub fn of(chapter: usize) -> Vec<Check> {
    let square = Rect::new(10.0, 10.0, 10.0, 10.0);
    let hits = move |x, y, w, h| {
        move || [overlaps(square, Rect::new(x, y, w, h)), overlaps(Rect::new(x, y, w, h), square)]
    };
    match chapter {
        11 => vec![
            case("frames of 16, 16 and 16 ms", [1; 3], || ticks([16; 3])),
            case("frames of 21, 9, 40 and 14 ms", [1, 0, 3, 1], || ticks([21, 9, 40, 14])),
            case("a thousand frames of 7 ms", 437, || ticks([7; 1000]).iter().sum::<u32>()),
            case("a stall of 5000 ms counts as 250, then a frame of 6", [15, 1], || {
                ticks([5000, 6])
            }),
        ],
        12 => vec![
            case("4 frames of 5 ticks, at ticks 0, 4, 5, 19 and 20", [0, 0, 1, 3, 0], || {
                [0, 4, 5, 19, 20].map(|tick| frame_at(tick, 5, 4))
            }),
            case("3 frames of 1 tick, at ticks 0 to 4", [0, 1, 2, 0, 1], || {
                [0, 1, 2, 3, 4].map(|tick| frame_at(tick, 1, 3))
            }),
            case("exercise", [0, 1, 2, 3, 2, 1, 0, 1], || {
                [0, 2, 4, 6, 8, 10, 12, 14].map(|tick| bounce_at(tick, 2, 4))
            }),
        ],
        13 => vec![
            case("the corners overlap", [true; 2], hits(15.0, 15.0, 10.0, 10.0)),
            case("a cross, with no corner inside the other", [true; 2], hits(0.0, 14.0, 30.0, 2.0)),
            case("one is inside the other", [true; 2], hits(12.0, 12.0, 1.0, 1.0)),
            case("a gap across", [false; 2], hits(21.0, 10.0, 5.0, 5.0)),
            case("a gap down", [false; 2], hits(10.0, 0.0, 5.0, 5.0)),
            case("the edges only touch", [false; 2], hits(20.0, 10.0, 5.0, 5.0)),
        ],
        14 => vec![
            case("from a in abcd, in order", "abcd".to_owned(), || flooded(&["abcd"], 'a')),
            case("from a in ab#/#cd, in order", "abcd".to_owned(), || {
                flooded(&["ab#", "#cd"], 'a')
            }),
            case("from a in a#/#b: not across a corner", "a".to_owned(), || {
                flooded(&["a#", "#b"], 'a')
            }),
            case("from a in ##a/b##: not round the edge", "a".to_owned(), || {
                flooded(&["##a", "b##"], 'a')
            }),
            case("from b in ##a/b##: nor the other way", "b".to_owned(), || {
                flooded(&["##a", "b##"], 'b')
            }),
            case("from e in abc/def/ghi: each once, sorted", "abcdefghi".to_owned(), || {
                sorted(flooded(&["abc", "def", "ghi"], 'e'))
            }),
            case(
                "from c in abcde: the nearest first, sorted in pairs",
                ["bd".to_owned(), "ae".to_owned()],
                || {
                    [1, 3].map(|skip| {
                        sorted(flooded(&["abcde"], 'c').chars().skip(skip).take(2).collect())
                    })
                },
            ),
        ],
        _ => Vec::new(),
    }
}
