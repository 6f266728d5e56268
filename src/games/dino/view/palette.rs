//! The desert's colours through the day. Behind the obstacles they stay light even at night, so
//! that their dark outlines always stand out.

use crate::raster::Color;

/// The hour moves on in this many steps from one palette to the next. Each repaints the window.
const STEPS: f64 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Palette {
    /// The sky, from the top down.
    pub zenith: Color,
    pub middle: Color,
    pub horizon: Color,
    pub sun: Color,
    pub cloud: Color,
    /// The far mesas, and the near ones.
    pub far: Color,
    pub near: Color,
    pub ground: Color,
    pub foreground: Color,
    pub detail: Color,
    pub dust: Color,
    pub text: Color,
    /// How much of night there is, out of 255.
    pub night: u8,
}

const DAY: Palette = Palette {
    zenith: Color::rgb(0x3f8fdc),
    middle: Color::rgb(0x8fcdf0),
    horizon: Color::rgb(0xfff2d8),
    sun: Color::rgb(0xfffbe0),
    cloud: Color::rgb(0xffffff),
    far: Color::rgb(0xeccfd2),
    near: Color::rgb(0xfcb48e),
    ground: Color::rgb(0xf9dea8),
    foreground: Color::rgb(0xe3a468),
    detail: Color::rgb(0xfad090),
    dust: Color::rgb(0xfffaea),
    text: Color::rgb(0x1c2c3c),
    night: 0,
};

const SUNSET: Palette = Palette {
    zenith: Color::rgb(0x3c3486),
    middle: Color::rgb(0xe08aa4),
    horizon: Color::rgb(0xffcc80),
    sun: Color::rgb(0xfff6c4),
    cloud: Color::rgb(0xffd2b4),
    far: Color::rgb(0xeea4a0),
    near: Color::rgb(0xe88a80),
    ground: Color::rgb(0xf6b880),
    foreground: Color::rgb(0x9c5260),
    detail: Color::rgb(0xffbc8c),
    dust: Color::rgb(0xffe8c8),
    text: Color::rgb(0x140a1e),
    night: 0,
};

const NIGHT: Palette = Palette {
    zenith: Color::rgb(0x070926),
    middle: Color::rgb(0x666cc4),
    horizon: Color::rgb(0xb0bcf0),
    sun: Color::rgb(0xfff0c8),
    cloud: Color::rgb(0x868cd8),
    far: Color::rgb(0x7e90d0),
    near: Color::rgb(0xb0a8e8),
    ground: Color::rgb(0xa8ace4),
    foreground: Color::rgb(0x3a3c82),
    detail: Color::rgb(0xb0b4f8),
    dust: Color::rgb(0xe4eaff),
    text: Color::rgb(0xffffff),
    night: 255,
};

const DAWN: Palette = Palette {
    zenith: Color::rgb(0x4a5cae),
    middle: Color::rgb(0xb4b0e4),
    horizon: Color::rgb(0xffdcb4),
    sun: Color::rgb(0xfffbe6),
    cloud: Color::rgb(0xffe0e0),
    far: Color::rgb(0xd8bcdc),
    near: Color::rgb(0xe8a4ac),
    ground: Color::rgb(0xf4d0b4),
    foreground: Color::rgb(0xa87898),
    detail: Color::rgb(0xffccb8),
    dust: Color::rgb(0xfff2e6),
    text: Color::rgb(0x0c0c24),
    night: 0,
};

/// The palette at each whole hour.
const HOURS: [Palette; 4] = [DAY, SUNSET, NIGHT, DAWN];
/// The sun's way from each of those to the next. It passes under the ground at night.
const SUN_PATHS: [[(f64, f64); 2]; 4] = [
    [(380.0, 32.0), (450.0, 92.0)],
    [(450.0, 92.0), (470.0, 160.0)],
    [(120.0, 160.0), (140.0, 90.0)],
    [(140.0, 90.0), (380.0, 32.0)],
];
/// With this much of night, the sky is dark enough for night's text.
const DARK: u8 = 245;

/// The whole hour, and how far it is to the next, from 0 up to 1.
fn split(hour: f64) -> (usize, f64) {
    (hour as usize % HOURS.len(), (hour.fract() * STEPS).floor() / STEPS)
}

/// Where the sun's centre is.
pub(super) fn sun_at(hour: f64) -> (f64, f64) {
    let (whole, along) = split(hour);
    let [(x0, y0), (x1, y1)] = SUN_PATHS[whole];
    (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along)
}

impl Palette {
    /// The palette at an `hour` from 0 up to 4.
    pub fn at(hour: f64) -> Self {
        let (whole, along) = split(hour);
        let (from, to) = (&HOURS[whole], &HOURS[(whole + 1) % HOURS.len()]);
        let share = (along * 255.0) as u8;
        let night = match (from.night, to.night) {
            (0, 0) => 0,
            (0, _) => share,
            _ => 255 - share,
        };
        // Text that faded from dark to white would pass through the sky's own brightness.
        let text = match night {
            0 => from.text.mixed(to.text, share),
            DARK.. => NIGHT.text,
            _ if from.night == 0 => from.text,
            _ => to.text,
        };
        Self {
            zenith: from.zenith.mixed(to.zenith, share),
            middle: from.middle.mixed(to.middle, share),
            horizon: from.horizon.mixed(to.horizon, share),
            sun: from.sun.mixed(to.sun, share),
            cloud: from.cloud.mixed(to.cloud, share),
            far: from.far.mixed(to.far, share),
            near: from.near.mixed(to.near, share),
            ground: from.ground.mixed(to.ground, share),
            foreground: from.foreground.mixed(to.foreground, share),
            detail: from.detail.mixed(to.detail, share),
            dust: from.dust.mixed(to.dust, share),
            text,
            night,
        }
    }
}
