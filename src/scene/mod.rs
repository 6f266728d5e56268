//! Scenes: lists of canvas calls in a JSON file, which a browser can draw as well as we can.
//!
//! ```
//! use blitcade::scene::Scene;
//!
//! let json = r##"{"width": 2, "height": 1, "ops": [["fillStyle", "#f00"], ["fillRect", 1, 0, 1, 1]]}"##;
//! let picture = Scene::parse(json)?.draw(".".as_ref())?;
//! assert_eq!(picture.pixels(), [0, 0xffff_0000]);
//! # Ok::<(), blitcade::scene::SceneError>(())
//! ```

mod export;
mod op;
mod run;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, Error};
use serde_json::value::RawValue;

pub use export::export;

use crate::raster::{Image, MAX_PIXELS, PngError, SizeError, checked_area, png};
use crate::{files, json};
use op::{Names, Op};

/// The largest scene file, in MiB: room for about a million calls.
pub const MAX_FILE_MIB: u64 = 64;
/// The most calls in a scene.
pub const MAX_OPS: usize = 1_000_000;
/// The most pixels in all of a scene's images, extra canvases and buffers together.
pub const MAX_PIXELS_IN_ALL: usize = 2 * MAX_PIXELS;

/// Why a scene could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not JSON of the right shape.
    #[error("not a scene: {0}")]
    Json(serde_json::Error),
    /// A call is wrong.
    #[error("op {number}: {problem}")]
    Op {
        /// Which call, counting from 1.
        number: usize,
        /// What was expected.
        problem: String,
    },
    /// A canvas is too large or empty.
    #[error("canvas: {0}")]
    Size(SizeError),
    /// An image could not be loaded.
    #[error("image {0}")]
    Image(PngError),
    /// Two pictures have this name.
    #[error("{0:?} names two of the images and canvases; \"self\" is kept for the scene's own")]
    Name(String),
    /// It is past [`MAX_PIXELS_IN_ALL`].
    #[error("the images and extra canvases have more pixels than the limit, two of 8192x8192")]
    TooManyPixels,
}

impl From<serde_json::Error> for SceneError {
    fn from(error: serde_json::Error) -> Self {
        Self::Json(error)
    }
}

/// The sizes of some canvases, some image files, and the calls to make.
#[derive(Debug)]
pub struct Scene {
    /// Its own comes first.
    canvases: Vec<[usize; 2]>,
    images: Vec<PathBuf>,
    /// How many buffers its ops name.
    buffers: usize,
    ops: Vec<Op>,
    shortcuts: bool,
}

impl Scene {
    /// Reads and checks a scene. Its images are not opened until it is drawn.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        let mut fields = json::fields(text)?;
        let list = fields.remove("ops").ok_or_else(|| serde_json::Error::missing_field("ops"))?;
        json::check_head(text, list)?;
        let width = field(&fields, "width", "null", "a whole number")?;
        let height = field(&fields, "height", "null", "a whole number")?;
        let images: BTreeMap<String, PathBuf> =
            field(&fields, "images", "{}", "names with their paths")?;
        let canvases: BTreeMap<String, [usize; 2]> =
            field(&fields, "canvases", "{}", "names with their [width, height]")?;
        refuse_slips(&fields)?;

        let mut names = Names::new(canvases.keys(), images.keys())?;
        let mut ops = Vec::new();
        let take = |op| match ops.len() {
            MAX_OPS => Err(format!("past the limit of {MAX_OPS} ops")),
            _ => Op::parse(&op, &mut names).map(|op| ops.push(op)),
        };
        json::for_each_item(list, take)
            .map_err(|(number, problem)| SceneError::Op { number, problem })?;
        Ok(Self {
            canvases: [[width, height]].into_iter().chain(canvases.into_values()).collect(),
            images: images.into_values().collect(),
            buffers: names.buffers.len(),
            ops,
            shortcuts: true,
        })
    }

    /// Reads the scene file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::parse(&files::text(&files::read(path.as_ref(), MAX_FILE_MIB)?))
    }

    /// The same scene, to be drawn by the general path alone.
    pub fn without_shortcuts(self) -> Self {
        Self { shortcuts: false, ..self }
    }

    /// The files of its images, as it names them: a relative path starts from the scene's folder.
    pub fn image_paths(&self) -> &[PathBuf] {
        &self.images
    }

    /// Makes the calls on a transparent canvas. Image paths start from `folder`.
    pub fn draw(&self, folder: &Path) -> Result<Image, SceneError> {
        let paths: Vec<PathBuf> = self.images.iter().map(|path| folder.join(path)).collect();
        let room = self.room_for_buffers(&paths)?;
        let canvases =
            self.canvases.iter().map(|&[w, h]| Image::new(w, h).map_err(SceneError::Size));
        let images = paths.iter().map(|path| Image::load(path).map_err(SceneError::Image));
        let pictures =
            canvases.chain(images).map(|picture| picture.map(Some)).collect::<Result<_, _>>()?;
        let buffers = vec![None; self.buffers];
        run::Pictures { pictures, buffers, room, shortcuts: self.shortcuts }
            .run(&self.ops, self.canvases.len())
    }

    /// The pixels that the extra canvases and these images leave of [`MAX_PIXELS_IN_ALL`]. Only
    /// headers are read, so a scene that is too large is refused before it takes any memory.
    fn room_for_buffers(&self, images: &[PathBuf]) -> Result<usize, SceneError> {
        let canvas_sizes = self.canvases[1..].iter().map(|&size| Ok(size));
        let image_sizes = images.iter().map(|path| {
            png::with_file(path, png::open).map(|(_, size)| size).map_err(SceneError::Image)
        });
        canvas_sizes.chain(image_sizes).try_fold(MAX_PIXELS_IN_ALL, |room, size| {
            let [w, h] = size?;
            let area = checked_area(w, h).map_err(SceneError::Size)?;
            room.checked_sub(area).ok_or(SceneError::TooManyPixels)
        })
    }

    /// Reads the scene file at `path` and draws it.
    pub fn draw_file(path: impl AsRef<Path>) -> Result<Image, SceneError> {
        Self::load(&path)?.draw(files::folder_of(path.as_ref()))
    }
}

/// Parses a field. One that is absent or null is read as the JSON in `default`.
fn field<T: DeserializeOwned>(
    fields: &BTreeMap<String, &RawValue>,
    name: &str,
    default: &str,
    expected: &str,
) -> serde_json::Result<T> {
    let text = fields.get(name).map(|it| it.get()).filter(|&text| text != "null");
    serde_json::from_str(text.unwrap_or(default))
        .map_err(|_| Error::custom(format!("expected {expected} for {name:?}")))
}

/// Fields that we do not know are taken for notes, unless one looks like an optional field mistyped.
fn refuse_slips(fields: &BTreeMap<String, &RawValue>) -> serde_json::Result<()> {
    for name in fields.keys() {
        let tidy = name.trim().to_lowercase();
        if tidy != *name && matches!(&*tidy, "images" | "canvases") {
            return Err(Error::custom(format!(
                "the field {name:?} should be {tidy:?}, in lower case"
            )));
        }
    }
    Ok(())
}
