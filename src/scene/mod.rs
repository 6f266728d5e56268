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

use std::collections::{BTreeMap, HashMap};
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
    buffers: usize,
    ops: Vec<Op>,
    shortcuts: bool,
}

impl Scene {
    /// Reads and checks a scene.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        let mut fields = json::fields(text)?;
        let list = fields.remove("ops").ok_or_else(|| serde_json::Error::missing_field("ops"))?;
        json::check_head(text, list)?;
        let width = field(&mut fields, "width", "null", "a whole number")?;
        let height = field(&mut fields, "height", "null", "a whole number")?;
        let images: BTreeMap<String, PathBuf> =
            field(&mut fields, "images", "{}", "names with their paths")?;
        let canvases: BTreeMap<String, [usize; 2]> =
            field(&mut fields, "canvases", "{}", "names with their [width, height]")?;
        // Other fields are notes, unless they look like a slip.
        let is_slip =
            |name: &&String| ["images", "canvases"].contains(&name.trim().to_lowercase().as_str());
        if let Some(name) = fields.keys().find(is_slip) {
            return Err(serde_json::Error::custom(format!(
                "the field {name:?} should be in lower case"
            ))
            .into());
        }

        let mut names = Names {
            pictures: HashMap::new(),
            canvases: 1 + canvases.len(),
            buffers: HashMap::new(),
        };
        for name in [&op::CANVAS.into()].into_iter().chain(canvases.keys()).chain(images.keys()) {
            if names.pictures.insert(name.clone(), names.pictures.len()).is_some() {
                return Err(SceneError::Name(name.clone()));
            }
        }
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

    /// The files of its images, from the scene's folder.
    pub fn image_paths(&self) -> &[PathBuf] {
        &self.images
    }

    /// Makes the calls on a transparent canvas. Image paths start from `folder`.
    pub fn draw(&self, folder: &Path) -> Result<Image, SceneError> {
        let paths = || self.images.iter().map(|path| folder.join(path));
        // The headers alone tell whether it all fits.
        let header = |path: PathBuf| {
            png::with_file(&path, png::open).map(|(_, size)| size).map_err(SceneError::Image)
        };
        let mut room = MAX_PIXELS_IN_ALL;
        for size in self.canvases[1..].iter().map(|&size| Ok(size)).chain(paths().map(header)) {
            let [w, h] = size?;
            room = room
                .checked_sub(checked_area(w, h).map_err(SceneError::Size)?)
                .ok_or(SceneError::TooManyPixels)?;
        }
        let canvases =
            self.canvases.iter().map(|&[w, h]| Image::new(w, h).map_err(SceneError::Size));
        let images = paths().map(|path| Image::load(path).map_err(SceneError::Image));
        let pictures =
            canvases.chain(images).map(|picture| picture.map(Some)).collect::<Result<_, _>>()?;
        let buffers = vec![None; self.buffers];
        run::Pictures { pictures, buffers, room, shortcuts: self.shortcuts }
            .run(&self.ops, self.canvases.len())
    }

    /// Reads the scene file at `path` and draws it.
    pub fn draw_file(path: impl AsRef<Path>) -> Result<Image, SceneError> {
        Self::load(&path)?.draw(files::folder_of(path.as_ref()))
    }
}

fn field<T: DeserializeOwned>(
    fields: &mut BTreeMap<String, &RawValue>,
    name: &str,
    default: &str,
    expected: &str,
) -> serde_json::Result<T> {
    let text =
        fields.remove(name).map(RawValue::get).filter(|&text| text != "null").unwrap_or(default);
    serde_json::from_str(text)
        .map_err(|_| Error::custom(format!("expected {expected} for {name:?}")))
}
