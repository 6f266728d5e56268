//! Collision in two stages: one cheap box around each body, then a few that follow its shape.

use arrayvec::ArrayVec;

use super::runner::STANDING_SIZE;
use super::{Kind, Obstacle, Pose, Runner};
use crate::raster::Rect;

/// The boxes of one body.
#[derive(Clone, Debug)]
pub struct HitBoxes {
    /// The box for the first, rough test.
    pub outer: Rect,
    /// The x, y, width and height of each inner box, from the corner of the outer one.
    shape: ArrayVec<[i32; 4], 6>,
}

impl HitBoxes {
    fn new(sprite: Rect, shape: &[[i32; 4]]) -> Self {
        Self { outer: sprite.inset(1), shape: shape.iter().copied().collect() }
    }

    /// The boxes for the second, close test.
    pub fn inner(&self) -> impl Iterator<Item = Rect> {
        self.shape
            .iter()
            .map(|&[x, y, w, h]| Rect::new(x, y, w, h).moved(self.outer.x, self.outer.y))
    }

    /// Whether the two bodies have met.
    pub fn hit(&self, other: &Self) -> bool {
        self.outer.overlaps(other.outer)
            && self.inner().any(|mine| other.inner().any(|theirs| mine.overlaps(theirs)))
    }
}

const UPRIGHT: &[[i32; 4]] = &[
    [22, 0, 17, 16],
    [1, 18, 30, 9],
    [10, 35, 14, 8],
    [1, 24, 29, 5],
    [5, 30, 21, 4],
    [9, 34, 15, 4],
];
const DUCKING: &[[i32; 4]] = &[[1, 18, 55, 25]];
const PTERODACTYL: &[[i32; 4]] =
    &[[15, 15, 16, 5], [18, 21, 24, 6], [2, 14, 4, 3], [6, 10, 4, 7], [10, 8, 6, 9]];

impl Runner {
    /// Its boxes. The outer one is the same in every pose, so a ducking dino's nose is safe.
    pub fn hit_boxes(&self) -> HitBoxes {
        let shape = if self.pose == Pose::Ducking { DUCKING } else { UPRIGHT };
        HitBoxes::new(STANDING_SIZE.at(self.x, self.y), shape)
    }
}

impl Obstacle {
    /// Its boxes. A group of cacti has the arms of one, and a stretched trunk.
    pub fn hit_boxes(&self) -> HitBoxes {
        let w = self.bounds().w;
        let shape: &[_] = match (self.kind, self.count) {
            (Kind::Small, 1) => &[[0, 7, 5, 27], [4, 0, 6, 34], [10, 4, 7, 14]],
            (Kind::Small, _) => &[[0, 7, 5, 27], [4, 0, w - 12, 34], [w - 7, 4, 7, 14]],
            (Kind::Large, 1) => &[[0, 12, 7, 38], [8, 0, 7, 49], [13, 10, 10, 38]],
            (Kind::Large, _) => &[[0, 12, 7, 38], [8, 0, w - 17, 49], [w - 10, 10, 10, 38]],
            (Kind::Ptero, _) => PTERODACTYL,
        };
        HitBoxes::new(self.bounds(), shape)
    }
}
