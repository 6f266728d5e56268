//! Sheets that come with a JSON file of their frames, from Aseprite or TexturePacker.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Animation, OffSheet, Sheet, Sprite};
use crate::files;
use crate::raster::{Image, PngError, Rect, Size};

/// The largest JSON file, in MiB: some 50,000 frames.
const MAX_FILE_MIB: u64 = 16;
/// The most frames in all the animations together.
const MAX_TAGGED_FRAMES: usize = 1_000_000;
/// The greatest side of a frame before it was trimmed.
const MAX_UNTRIMMED: u32 = 1 << 20;
/// How long a frame stays if the file does not say, as in Aseprite.
const DEFAULT_DURATION_MS: u32 = 100;

/// Named sprites and animations on one sheet.
///
/// Both of each program's layouts are read, *hash* and *array*. Frames may be trimmed, and turned
/// on their side: they draw as they were before packing.
///
/// ```
/// use blitcade::sprites::Atlas;
///
/// let atlas = Atlas::load("examples/shooter/atlas.json")?;
/// assert_eq!(atlas.sprite("ship")?.size().w, 24);
/// # Ok::<(), blitcade::sprites::AtlasError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Atlas {
    /// Each with its duration, in the file's order.
    frames: Vec<(Sprite, u32)>,
    names: BTreeMap<String, usize>,
    tags: BTreeMap<String, Animation<Sprite>>,
}

/// Why an atlas could not be read, or lacks what was asked for.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum AtlasError {
    /// The JSON file could not be read.
    #[error("{}: {}", files::shown(.0), .1)]
    File(PathBuf, Box<dyn std::error::Error + Send + Sync>),
    /// It is not JSON of the right shape.
    #[error("not an Aseprite or TexturePacker atlas: {0}")]
    Json(#[from] serde_json::Error),
    /// It does not say which image it goes with.
    #[error("it names no image in \"meta\"")]
    NoImage,
    /// Its image could not be loaded.
    #[error(transparent)]
    Image(#[from] PngError),
    /// A frame is not on the image.
    #[error("frame {0:?}: {1}")]
    OffSheet(String, OffSheet),
    /// A frame or a tag cannot be as the file has it.
    #[error("{0:?}: {1}")]
    Invalid(String, &'static str),
    /// There is no frame or tag of this name.
    #[error("the atlas has nothing named {0:?}")]
    Missing(String),
}

impl fmt::Debug for AtlasError {
    /// This is what `unwrap` and a failing `main` show.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Atlas {
    /// Reads a JSON file, and the image that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, AtlasError> {
        let path = path.as_ref();
        let read = || -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
            let file: File = serde_json::from_str(&files::text(&files::read(path, MAX_FILE_MIB)?))
                .map_err(AtlasError::Json)?;
            let image = file.meta.image.as_deref().ok_or(AtlasError::NoImage)?.replace('\\', "/");
            Ok(file.cut(&Sheet::new(Image::load(path.with_file_name(image))?))?)
        };
        read().map_err(|error| AtlasError::File(path.into(), error))
    }

    /// Like [`load`](Self::load), for files that are built into the program.
    pub fn parse(json: &str, sheet: &Sheet) -> Result<Self, AtlasError> {
        serde_json::from_str::<File>(&files::text(json.as_bytes()))?.cut(sheet)
    }

    /// The frame with this name. An ending such as `.png` may be left off.
    pub fn sprite(&self, name: &str) -> Result<Sprite, AtlasError> {
        let with_ending = || {
            let mut longer = self.names.range(format!("{name}.")..format!("{name}/"));
            longer.find(|(known, _)| !known[name.len() + 1..].contains('.')).map(|(_, index)| index)
        };
        let index = self
            .names
            .get(name)
            .or_else(with_ending)
            .ok_or_else(|| AtlasError::Missing(name.into()))?;
        Ok(self.frames[*index].0.clone())
    }

    /// The names of its frames, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// The animation that Aseprite tagged with this name, in its direction and at its pace.
    pub fn animation(&self, tag: &str) -> Result<Animation<Sprite>, AtlasError> {
        self.tags.get(tag).cloned().ok_or_else(|| AtlasError::Missing(tag.into()))
    }

    /// All the frames in the file's order, as one animation. `None` if there are none.
    pub fn whole_animation(&self) -> Option<Animation<Sprite>> {
        Animation::new(self.frames.iter().cloned())
    }
}

#[derive(Deserialize)]
struct File {
    #[serde(deserialize_with = "hash_or_array")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    /// Its size is the upright one, even if it lies on its side.
    frame: Place,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Place>,
    source_size: Option<Place>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Place {
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    w: i32,
    h: i32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl File {
    fn cut(self, sheet: &Sheet) -> Result<Atlas, AtlasError> {
        let mut atlas = Atlas { frames: Vec::new(), names: BTreeMap::new(), tags: BTreeMap::new() };
        let mut turned =
            Turned { upright: BTreeMap::new(), room: 4 * sheet.image().bounds().area() };
        for frame in self.frames {
            let sprite = frame.cut(sheet, &mut turned)?;
            atlas.names.entry(frame.filename).or_insert(atlas.frames.len());
            atlas.frames.push((sprite, frame.duration.unwrap_or(DEFAULT_DURATION_MS)));
        }
        let mut room = MAX_TAGGED_FRAMES;
        for tag in self.meta.frame_tags {
            match tag.animate(&atlas.frames, &mut room) {
                Ok(animation) => atlas.tags.entry(tag.name).or_insert(animation),
                Err(why) => return Err(AtlasError::Invalid(tag.name, why)),
            };
        }
        Ok(atlas)
    }
}

/// The frames that lay on their side. Packers list a repeated picture many times, and it is turned
/// upright only once.
struct Turned {
    upright: BTreeMap<[i32; 4], Sprite>,
    /// The pixels that more of them may take.
    room: u64,
}

impl Frame {
    fn cut(&self, sheet: &Sheet, turned: &mut Turned) -> Result<Sprite, AtlasError> {
        let invalid = |why| AtlasError::Invalid(self.filename.clone(), why);
        let Place { x, y, w, h } = self.frame;
        let rect = if self.rotated { Rect::new(x, y, h, w) } else { Rect::new(x, y, w, h) };
        let mut sprite = sheet
            .try_sprite(rect)
            .map_err(|error| AtlasError::OffSheet(self.filename.clone(), error))?;
        if self.rotated {
            if !turned.upright.contains_key(&[x, y, w, h]) {
                let room = turned.room.checked_sub(rect.area());
                turned.room = room.ok_or_else(|| invalid("the turned frames overlap too much"))?;
            }
            let upright = || sprite.rearranged(Size::new(w, h), |x, y| (h - 1 - y, x));
            sprite = turned.upright.entry([x, y, w, h]).or_insert_with(upright).clone();
        }
        let Some((part, whole)) = self.sprite_source_size.zip(self.source_size) else {
            return Ok(sprite);
        };
        let is_modest =
            [part.x, part.y, whole.w, whole.h].iter().all(|it| it.unsigned_abs() <= MAX_UNTRIMMED);
        if !is_modest || whole.w < 0 || whole.h < 0 {
            return Err(invalid("its untrimmed size is impossible"));
        }
        Ok(sprite.untrimmed(part.x, part.y, Size::new(whole.w, whole.h)))
    }
}

impl Tag {
    /// Its animation, out of all the `frames`. Those that it uses are taken from `room`.
    fn animate(
        &self,
        frames: &[(Sprite, u32)],
        room: &mut usize,
    ) -> Result<Animation<Sprite>, &'static str> {
        let frames =
            frames.get(self.from..=self.to).ok_or("the tag has frames that the file lacks")?;
        *room =
            room.checked_sub(frames.len()).ok_or("the tags pass the limit of a million frames")?;
        let mut frames = frames.to_vec();
        if matches!(self.direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        if matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse) {
            // On the way back, neither end is shown again.
            frames.extend(frames.clone().into_iter().skip(1).rev().skip(1));
        }
        Animation::new(frames).ok_or("the tag takes no time")
    }
}

/// Tags count frames in the file's order, which a map would lose.
fn hash_or_array<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;
    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of frames, or an object of them by name")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<Frame>, A::Error> {
            let named = |(filename, frame): (String, Frame)| Frame { filename, ..frame };
            std::iter::from_fn(|| map.next_entry().transpose())
                .map(|entry| entry.map(named))
                .collect()
        }
    }
    input.deserialize_any(Frames)
}
