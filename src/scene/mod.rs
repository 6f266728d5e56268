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

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

pub use export::export;

use crate::raster::{Image, MAX_PIXELS, PngError, SizeError};
use crate::{files, json};
use op::Op;

/// The largest scene file, in MiB: room for about a million calls.
pub const MAX_FILE_MIB: u64 = 64;
/// The most calls in a scene.
pub const MAX_OPS: usize = 1_000_000;
/// The most pixels in all of a scene's images together.
pub const MAX_IMAGE_PIXELS: usize = 2 * MAX_PIXELS;

/// Why a scene could not be drawn.
#[derive(Debug, thiserror::Error)]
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
    /// The canvas is too large or empty.
    #[error("canvas: {0}")]
    Size(SizeError),
    /// An image could not be loaded.
    #[error("image {}: {}", .0.display(), .1)]
    Image(PathBuf, PngError),
    /// The list of images is wrong.
    #[error("\"images\" should map names to paths, and \"self\" is kept for the canvas")]
    Images,
    /// It is past [`MAX_IMAGE_PIXELS`].
    #[error("the images together have more pixels than the limit, two of 8192x8192")]
    TooManyPixels,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with width, height, images and ops")]
struct File<'a> {
    width: usize,
    height: usize,
    #[serde(borrow)]
    images: Option<&'a RawValue>,
    #[serde(borrow)]
    ops: &'a RawValue,
}

/// A canvas size, some image files, and the calls to make.
#[derive(Debug)]
pub struct Scene {
    width: usize,
    height: usize,
    images: Vec<PathBuf>,
    ops: Vec<Op>,
}

impl Scene {
    /// Reads and checks a scene.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        let File { width, height, images, ops: list } =
            serde_json::from_str(text).map_err(SceneError::Json)?;
        json::check_head(text, list).map_err(SceneError::Json)?;
        let images =
            serde_json::from_str::<BTreeMap<String, PathBuf>>(images.map_or("{}", RawValue::get));
        let images =
            images.ok().filter(|it| !it.contains_key(op::CANVAS)).ok_or(SceneError::Images)?;
        let ((names, images), mut ops): ((Vec<_>, _), _) = (images.into_iter().unzip(), Vec::new());
        let take = |op| match ops.len() {
            MAX_OPS => Err(format!("past the limit of {MAX_OPS} ops")),
            _ => Op::parse(&op, &names).map(|op| ops.push(op)),
        };
        json::for_each_item(list, take)
            .map_err(|(number, problem)| SceneError::Op { number, problem })?;
        Ok(Self { width, height, images, ops })
    }

    /// Makes the calls on a transparent canvas. Image paths start from `folder`.
    pub fn draw(&self, folder: &Path) -> Result<Image, SceneError> {
        let mut picture = Image::new(self.width, self.height).map_err(SceneError::Size)?;
        let paths = || self.images.iter().map(|path| folder.join(path));
        let mut pixels = 0;
        for path in paths() {
            pixels +=
                Image::pixels_in_file(&path).map_err(|error| SceneError::Image(path, error))?;
            if pixels > MAX_IMAGE_PIXELS {
                return Err(SceneError::TooManyPixels);
            }
        }
        let load = |path| Image::load(&path).map_err(|error| SceneError::Image(path, error));
        let images = paths().map(load).collect::<Result<Vec<_>, _>>()?;

        let mut canvas = picture.canvas();
        self.ops.iter().for_each(|op| op.apply(&mut canvas, &images));
        Ok(picture)
    }

    /// Reads the scene file at `path` and draws it.
    pub fn draw_file(path: &Path) -> Result<Image, SceneError> {
        let scene = Self::parse(&files::text(&files::read(path, MAX_FILE_MIB)?))?;
        scene.draw(path.parent().unwrap_or(path))
    }
}
