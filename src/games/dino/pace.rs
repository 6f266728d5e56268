//! The numbers that differ between the normal game and slow mode.

#[derive(Debug)]
pub(super) struct Pace {
    pub is_slow: bool,
    /// Speeds are in pixels a tick.
    pub first_speed: f64,
    pub top_speed: f64,
    pub acceleration: f64,
    pub gravity: f64,
    pub take_off_velocity: f64,
    /// Above this y, letting go cuts a jump short.
    pub lowest_cut_y: i32,
    /// Above this y, a jump is cut even if the key is held.
    pub forced_cut_y: i32,
    pub large_groups_from_speed: f64,
    pub pterodactyls_from_speed: f64,
    pub pterodactyl_heights: &'static [i32],
    /// Stretches the part of a gap that does not grow with the speed.
    pub gap_factor: f64,
    pub points_between_nights: u32,
}

pub(super) static NORMAL: Pace = Pace {
    is_slow: false,
    first_speed: 6.0,
    top_speed: 13.0,
    acceleration: 0.001,
    gravity: 0.6,
    take_off_velocity: -10.0,
    lowest_cut_y: 63,
    forced_cut_y: 30,
    large_groups_from_speed: 7.0,
    pterodactyls_from_speed: 8.5,
    pterodactyl_heights: &[100, 75, 50],
    gap_factor: 1.0,
    points_between_nights: 700,
};

pub(super) static SLOW: Pace = Pace {
    is_slow: true,
    first_speed: 4.2,
    top_speed: 9.0,
    acceleration: 0.0005,
    gravity: 0.25,
    take_off_velocity: -30.0,
    lowest_cut_y: 75,
    forced_cut_y: 75,
    large_groups_from_speed: 3.5,
    pterodactyls_from_speed: 4.25,
    pterodactyl_heights: &[100],
    gap_factor: 3.0,
    points_between_nights: 350,
};

impl Pace {
    /// The speed one tick later.
    pub fn accelerate(&self, speed: f64) -> f64 {
        if speed < self.top_speed { speed + self.acceleration } else { speed }
    }

    /// Chrome updates once inside the key event that starts a life, which speeds it up a notch.
    pub fn opening_speed(&self) -> f64 {
        self.accelerate(self.first_speed)
    }
}
