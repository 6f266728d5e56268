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
        // Packers list a repeated picture many times, and it is turned upright only once.
        let (mut turned, mut room) = (BTreeMap::new(), 4 * sheet.image().bounds().area());
        for frame in self.frames {
            let Place { x, y, w, h } = frame.frame;
            let rect = if frame.rotated { Rect::new(x, y, h, w) } else { Rect::new(x, y, w, h) };
            let mut sprite = sheet
                .try_sprite(rect)
                .map_err(|error| AtlasError::OffSheet(frame.filename.clone(), error))?;
            if frame.rotated {
                if !turned.contains_key(&[x, y, w, h]) {
                    let overlapping = || {
                        AtlasError::Invalid(
                            frame.filename.clone(),
                            "the turned frames overlap too much",
                        )
                    };
                    room = room.checked_sub(rect.area()).ok_or_else(overlapping)?;
                }
                let upright = || sprite.rearranged(Size::new(w, h), |x, y| (h - 1 - y, x));
                sprite = turned.entry([x, y, w, h]).or_insert_with(upright).clone();
            }
            if let (Some(part), Some(whole)) = (frame.sprite_source_size, frame.source_size) {
                if [part.x, part.y, whole.w, whole.h].iter().any(|it| it.unsigned_abs() > 1 << 20)
                    || whole.w < 0
                    || whole.h < 0
                {
                    return Err(AtlasError::Invalid(
                        frame.filename,
                        "its untrimmed size is impossible",
                    ));
                }
                sprite = sprite.untrimmed(part.x, part.y, Size::new(whole.w, whole.h));
            }
            atlas.names.entry(frame.filename).or_insert(atlas.frames.len());
            atlas.frames.push((sprite, frame.duration.unwrap_or(DEFAULT_DURATION_MS)));
        }
        let mut room = MAX_TAGGED_FRAMES;
        for Tag { name, from, to, direction } in self.meta.frame_tags {
            let invalid = |why| AtlasError::Invalid(name.clone(), why);
            let frames = atlas
                .frames
                .get(from..=to)
                .ok_or_else(|| invalid("the tag has frames that the file lacks"))?;
            room = room
                .checked_sub(frames.len())
                .ok_or_else(|| invalid("the tags pass the limit of a million frames"))?;
            let mut frames = frames.to_vec();
            if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
                frames.reverse();
            }
            if matches!(direction, Direction::Pingpong | Direction::PingpongReverse) {
                frames.extend(frames.clone().into_iter().skip(1).rev().skip(1));
            }
            let animation =
                Animation::new(frames).ok_or_else(|| invalid("the tag takes no time"))?;
            atlas.tags.entry(name).or_insert(animation);
        }
        Ok(atlas)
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
