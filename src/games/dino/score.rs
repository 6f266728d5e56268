//! The score, the high score, and the flash at every hundred points.

const PIXELS_PER_POINT: u64 = 40;
const POINTS_BETWEEN_FLASHES: u32 = 100;
const FLASH_TICKS: u32 = 122;

#[derive(Clone, Copy, Debug)]
struct Flash {
    score: u32,
    age: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Meter {
    distance: f64,
    pub hi: u32,
    flash: Option<Flash>,
}

impl Meter {
    pub fn new(hi: u32) -> Self {
        Self { distance: 0.0, hi, flash: None }
    }

    pub fn score(&self) -> u32 {
        ((self.distance.ceil() as u64 + PIXELS_PER_POINT / 2) / PIXELS_PER_POINT) as u32
    }

    /// The number on display. A flash holds its round number, and blinks it off four times.
    pub fn shown(&self) -> Option<u32> {
        match self.flash {
            Some(Flash { age: 1..=15 | 31..=45 | 61..=75 | 91..=105, .. }) => None,
            Some(flash) => Some(flash.score),
            None => Some(self.score()),
        }
    }

    pub fn advance(&mut self, speed: f64) {
        self.distance += speed;
    }

    /// Ages the flash by a tick, and says whether a new one began.
    pub fn tick_flash(&mut self) -> bool {
        let score = self.score();
        let begins =
            self.flash.is_none() && score > 0 && score.is_multiple_of(POINTS_BETWEEN_FLASHES);
        self.flash = match self.flash {
            Some(flash) => {
                Some(Flash { age: flash.age + 1, ..flash }).filter(|it| it.age < FLASH_TICKS)
            }
            None => begins.then_some(Flash { score, age: 0 }),
        };
        begins
    }

    pub fn crash(&mut self) {
        (self.hi, self.flash) = (self.hi.max(self.score()), None);
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.hi);
    }
}
