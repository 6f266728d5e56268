//! The desert's colours through the day. Behind the obstacles they stay light even at night, so
//! that their dark outlines always stand out.

use crate::raster::Color;

/// The hour moves on in this many steps from one palette to the next. Each repaints the window.
const STEPS: f64 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub zenith: Color,
    pub middle: Color,
    pub horizon: Color,
    pub sun: Color,
    pub cloud: Color,
    pub far: Color,
    pub near: Color,
    pub ground: Color,
    pub foreground: Color,
    pub detail: Color,
    pub dust: Color,
    pub text: Color,
    /// Where the sun's centre is.
    pub sun_at: (f64, f64),
    /// How much of night there is, out of 255.
    pub night: u8,
}

/// Day, sunset, night and dawn, each in the order of the fields above.
const COLORS: [[u32; 12]; 4] = [
    [
        0x3f8fdc, 0x8fcdf0, 0xfff2d8, 0xfffbe0, 0xffffff, 0xeccfd2, 0xfcb48e, 0xf9dea8, 0xe3a468,
        0xfad090, 0xfffaea, 0x1c2c3c,
    ],
    [
        0x3c3486, 0xe08aa4, 0xffcc80, 0xfff6c4, 0xffd2b4, 0xeea4a0, 0xe88a80, 0xf6b880, 0x9c5260,
        0xffbc8c, 0xffe8c8, 0x140a1e,
    ],
    [
        0x070926, 0x666cc4, 0xb0bcf0, 0xfff0c8, 0x868cd8, 0x7e90d0, 0xb0a8e8, 0xa8ace4, 0x3a3c82,
        0xb0b4f8, 0xe4eaff, 0xffffff,
    ],
    [
        0x4a5cae, 0xb4b0e4, 0xffdcb4, 0xfffbe6, 0xffe0e0, 0xd8bcdc, 0xe8a4ac, 0xf4d0b4, 0xa87898,
        0xffccb8, 0xfff2e6, 0x0c0c24,
    ],
];
const NIGHT: usize = 2;
/// The sun's way from each of those to the next. It passes under the ground at night.
const SUN: [[(f64, f64); 2]; 4] = [
    [(380.0, 32.0), (450.0, 92.0)],
    [(450.0, 92.0), (470.0, 160.0)],
    [(120.0, 160.0), (140.0, 90.0)],
    [(140.0, 90.0), (380.0, 32.0)],
];

impl Palette {
    /// The palette at an `hour` from 0 up to 4.
    pub fn at(hour: f64) -> Self {
        let (from, along) = (hour as usize % 4, (hour.fract() * STEPS).floor() / STEPS);
        let (to, share) = ((from + 1) % 4, (along * 255.0) as u8);
        let [
            zenith,
            middle,
            horizon,
            sun,
            cloud,
            far,
            near,
            ground,
            foreground,
            detail,
            dust,
            text,
        ] = std::array::from_fn(|n| {
            Color::rgb(COLORS[from][n]).mixed(Color::rgb(COLORS[to][n]), share)
        });
        let night = if from == NIGHT {
            255 - share
        } else if to == NIGHT {
            share
        } else {
            0
        };
        // On its way from dark to white, text would pass through the sky's own brightness.
        let text = match night {
            0 => text,
            245.. => Color::WHITE,
            _ => Color::rgb(COLORS[if from == NIGHT { to } else { from }][11]),
        };
        let [(x0, y0), (x1, y1)] = SUN[from];
        let sun_at = (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along);
        Self {
            zenith,
            middle,
            horizon,
            sun,
            cloud,
            far,
            near,
            ground,
            foreground,
            detail,
            dust,
            text,
            sun_at,
            night,
        }
    }
}
