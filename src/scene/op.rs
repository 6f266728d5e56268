//! One call of a scene, read from its JSON.

use std::collections::HashMap;

use serde_json::Value;

use super::SceneError;
use crate::raster::{Color, CompositeMode, Rect, checked_area};

/// The name that stands for the scene's own canvas.
pub(super) const OWN_CANVAS: &str = "self";

const CALLS: [&str; 23] = [
    "drawImage",
    "fillRect",
    "strokeRect",
    "clearRect",
    "clipRect",
    "fillStyle",
    "strokeStyle",
    "lineWidth",
    "globalAlpha",
    "globalCompositeOperation",
    "imageSmoothingEnabled",
    "translate",
    "scale",
    "rotate",
    "transform",
    "setTransform",
    "resetTransform",
    "save",
    "restore",
    "target",
    "getImageData",
    "createImageData",
    "putImageData",
];

/// Pictures and buffers are known by their places in [`Names`].
#[derive(Debug)]
pub(super) enum Op {
    DrawImage(usize, Destination),
    FillRect([f64; 4]),
    StrokeRect([f64; 4]),
    ClearRect([f64; 4]),
    ClipRect([f64; 4]),
    FillStyle(Color),
    StrokeStyle(Color),
    LineWidth(f64),
    GlobalAlpha(f64),
    /// `None` for a name that a browser does not know, and so ignores.
    Mode(Option<CompositeMode>),
    Smoothing(bool),
    Translate([f64; 2]),
    Scale([f64; 2]),
    Rotate(f64),
    Transform([f64; 6]),
    SetTransform([f64; 6]),
    Save,
    Restore,
    Target(usize),
    GetImageData(usize, Rect),
    /// With the width, the height, and straight-alpha bytes.
    CreateImageData(usize, [usize; 2], Box<[u8]>),
    /// With its place on the canvas, and the part to put if that is not the whole.
    PutImageData(usize, [i32; 2], Option<Rect>),
}

/// The three forms of `drawImage`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Destination {
    At([f64; 2]),
    Stretched([f64; 4]),
    Cropped([f64; 8]),
}

/// What a scene's names stand for.
pub(super) struct Names {
    /// The canvases, beginning with its own, and then the images.
    pub pictures: HashMap<String, usize>,
    /// How many of the pictures are canvases.
    pub canvases: usize,
    /// The buffers that its ops have made so far.
    pub buffers: HashMap<String, usize>,
}

impl Names {
    /// Numbers the scene's own canvas, the other `canvases` and the `images`, in that order.
    pub fn new<'a>(
        canvases: impl ExactSizeIterator<Item = &'a String>,
        images: impl Iterator<Item = &'a String>,
    ) -> Result<Self, SceneError> {
        let mut names = Self {
            pictures: HashMap::from([(OWN_CANVAS.into(), 0)]),
            canvases: 1 + canvases.len(),
            buffers: HashMap::new(),
        };
        for name in canvases.chain(images) {
            if names.pictures.insert(name.clone(), names.pictures.len()).is_some() {
                return Err(SceneError::Name(name.clone()));
            }
        }
        Ok(names)
    }

    fn new_buffer(&mut self, name: &str) -> usize {
        let next = self.buffers.len();
        *self.buffers.entry(name.into()).or_insert(next)
    }
}

/// Modes that a browser has and we lack. Ignoring one would give another picture.
const MISSING_MODES: [&str; 10] = [
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
    "plus-lighter",
];

impl Op {
    /// Reads an op, or says what was expected.
    pub fn parse(op: &Value, names: &mut Names) -> Result<Self, String> {
        let Some([Value::String(name), args @ ..]) = op.as_array().map(Vec::as_slice) else {
            return Err("expected a list that starts with the name of a call".into());
        };
        let known = CALLS.into_iter().find(|known| known.eq_ignore_ascii_case(name.trim()));
        Self::from_args(known.unwrap_or(name), args, names)
            .map_err(|problem| format!("{name:?}: {problem}"))
    }

    fn from_args(name: &str, args: &[Value], names: &mut Names) -> Result<Self, String> {
        const RECT: &str = "4 numbers (x y w h)";
        const MATRIX: &str = "6 numbers (a b c d e f)";
        let one = || numbers::<1>(args, "1 number").map(|[number]| number);
        let color = || match args {
            [Value::String(color)] => color.parse::<Color>().map_err(|error| error.to_string()),
            _ => Err("expected one colour, such as \"#87ceeb\"".into()),
        };
        Ok(match (name, args) {
            ("fillRect", _) => Self::FillRect(numbers(args, RECT)?),
            ("strokeRect", _) => Self::StrokeRect(numbers(args, RECT)?),
            ("clearRect", _) => Self::ClearRect(numbers(args, RECT)?),
            ("clipRect", _) => Self::ClipRect(numbers(args, RECT)?),
            ("fillStyle", _) => Self::FillStyle(color()?),
            ("strokeStyle", _) => Self::StrokeStyle(color()?),
            ("lineWidth", _) => Self::LineWidth(one()?),
            ("globalAlpha", _) => Self::GlobalAlpha(one()?),
            ("imageSmoothingEnabled", &[Value::Bool(on)]) => Self::Smoothing(on),
            ("imageSmoothingEnabled", _) => return Err("expected true or false".into()),
            ("translate", _) => Self::Translate(numbers(args, "2 numbers (x y)")?),
            ("scale", _) => Self::Scale(numbers(args, "2 numbers (x y)")?),
            ("rotate", _) => Self::Rotate(one()?),
            ("transform", _) => Self::Transform(numbers(args, MATRIX)?),
            ("setTransform", _) => Self::SetTransform(numbers(args, MATRIX)?),
            ("resetTransform", []) => Self::SetTransform([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
            ("save", []) => Self::Save,
            ("restore", []) => Self::Restore,
            ("save" | "restore" | "resetTransform", _) => {
                return Err("expected no arguments".into());
            }
            _ if !CALLS.contains(&name) => {
                return Err(format!("expected one of {}", CALLS.join(", ")));
            }
            (_, [Value::String(first), rest @ ..]) => Self::with_a_name(name, first, rest, names)?,
            _ => return Err("expected a name first".into()),
        })
    }

    /// The calls whose first argument is a name.
    fn with_a_name(
        call: &str,
        name: &str,
        args: &[Value],
        names: &mut Names,
    ) -> Result<Self, String> {
        let picture = names.pictures.get(name).copied();
        Ok(match (call, args) {
            ("drawImage", _) => {
                const FORMS: &str = "2, 4 or 8 numbers after the image's name";
                let destination = match args.len() {
                    2 => Destination::At(numbers(args, FORMS)?),
                    4 => Destination::Stretched(numbers(args, FORMS)?),
                    _ => Destination::Cropped(numbers(args, FORMS)?),
                };
                let missing = || {
                    format!("expected \"self\", a canvas or a name in \"images\", found {name:?}")
                };
                Self::DrawImage(picture.ok_or_else(missing)?, destination)
            }
            ("globalCompositeOperation", []) if MISSING_MODES.contains(&name) => {
                let count = CompositeMode::ALL.len();
                return Err(format!(
                    "the mode {name:?} is not one of the {count} that blitcade has"
                ));
            }
            ("globalCompositeOperation", []) => Self::Mode(CompositeMode::from_name(name)),
            ("target", []) => {
                Self::Target(picture.filter(|&index| index < names.canvases).ok_or_else(|| {
                    format!("expected \"self\" or a name in \"canvases\", found {name:?}")
                })?)
            }
            ("getImageData", _) => {
                let [x, y, w, h] = integers(args, "4 numbers (x y w h) after the buffer's name")?;
                Self::GetImageData(names.new_buffer(name), Rect::new(x, y, w, h))
            }
            ("createImageData", [size @ .., Value::String(hex)]) => {
                let [w, h] = integers(size, "2 numbers (w h) after the buffer's name")?
                    .map(|it| it.unsigned_abs() as usize);
                let area = checked_area(w, h).map_err(|error| error.to_string())?;
                let bytes = hex::decode(hex.trim()).ok().filter(|bytes| bytes.len() == 4 * area);
                let bytes = bytes.ok_or("expected eight hex digits for each pixel")?;
                Self::CreateImageData(names.new_buffer(name), [w, h], bytes.into())
            }
            ("createImageData", _) => {
                return Err("expected a name, w, h and a string of hex digits".into());
            }
            ("putImageData", _) => {
                const FORMS: &str = "2 or 6 numbers after the buffer's name";
                let buffer = *names
                    .buffers
                    .get(name)
                    .ok_or_else(|| format!("no op before it makes a buffer named {name:?}"))?;
                match args.len() {
                    2 => Self::PutImageData(buffer, integers(args, FORMS)?, None),
                    _ => {
                        let [dx, dy, x, y, w, h] = integers(args, FORMS)?;
                        Self::PutImageData(buffer, [dx, dy], Some(Rect::new(x, y, w, h)))
                    }
                }
            }
            _ => return Err("expected only a name".into()),
        })
    }
}

fn numbers<const N: usize>(args: &[Value], expected: &str) -> Result<[f64; N], String> {
    if args.len() != N {
        return Err(format!("expected {expected}, found {}", args.len()));
    }
    let mut numbers = [0.0; N];
    for (number, arg) in numbers.iter_mut().zip(args) {
        *number = match arg.as_str() {
            Some("NaN") => f64::NAN,
            Some("Infinity") => f64::INFINITY,
            Some("-Infinity") => f64::NEG_INFINITY,
            _ => arg.as_f64().ok_or_else(|| {
                format!("expected a number, \"NaN\", \"Infinity\" or \"-Infinity\", found {arg}")
            })?,
        };
    }
    Ok(numbers)
}

/// A browser drops the fractions of these, and throws on one that does not fit.
fn integers<const N: usize>(args: &[Value], expected: &str) -> Result<[i32; N], String> {
    let numbers = numbers::<N>(args, expected)?;
    match numbers
        .iter()
        .find(|number| !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(number))
    {
        Some(number) => Err(format!("expected a number that fits 32 bits, found {number}")),
        None => Ok(numbers.map(|number| number as i32)),
    }
}
