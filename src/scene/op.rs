//! One canvas call of a scene: reading it, and making it.

use serde_json::Value;

use crate::raster::{Canvas, Color, Image};

/// The image name that stands for the canvas.
pub(super) const CANVAS: &str = "self";

const NAMES: [&str; 11] = [
    "drawImage",
    "fillRect",
    "clearRect",
    "clipRect",
    "fillStyle",
    "globalAlpha",
    "imageSmoothingEnabled",
    "translate",
    "scale",
    "save",
    "restore",
];

#[derive(Debug)]
pub(super) enum Op {
    /// The image's place in the scene's list, or `None` for the canvas.
    DrawImage(Option<usize>, Destination),
    FillRect([f64; 4]),
    ClearRect([f64; 4]),
    ClipRect([f64; 4]),
    FillStyle(Color),
    GlobalAlpha(f64),
    Smoothing(bool),
    Translate([f64; 2]),
    Scale([f64; 2]),
    Save,
    Restore,
}

/// The three forms of `drawImage`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Destination {
    At([f64; 2]),
    Stretched([f64; 4]),
    Cropped([f64; 8]),
}

impl Op {
    /// Reads an op, or says what was expected. `images` is sorted.
    pub fn parse(op: &Value, images: &[String]) -> Result<Self, String> {
        let Some([Value::String(name), args @ ..]) = op.as_array().map(Vec::as_slice) else {
            return Err("expected a list that starts with the name of a call".into());
        };
        let known = NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name.trim()));
        Self::from_args(known.unwrap_or(name), args, images)
            .map_err(|problem| format!("{name:?}: {problem}"))
    }

    fn from_args(name: &str, args: &[Value], images: &[String]) -> Result<Self, String> {
        const RECT: &str = "4 numbers (x y w h)";
        Ok(match (name, args) {
            ("drawImage", [Value::String(image), args @ ..]) => {
                const FORMS: &str = "2, 4 or 8 numbers after the image's name";
                let destination = match args.len() {
                    2 => Destination::At(numbers(args, FORMS)?),
                    4 => Destination::Stretched(numbers(args, FORMS)?),
                    _ => Destination::Cropped(numbers(args, FORMS)?),
                };
                let missing =
                    |_| format!("expected \"self\" or a name in \"images\", found {image:?}");
                let index = (image != CANVAS).then(|| images.binary_search(image).map_err(missing));
                Self::DrawImage(index.transpose()?, destination)
            }
            ("drawImage", _) => return Err("expected an image's name first".into()),
            ("fillRect", _) => Self::FillRect(numbers(args, RECT)?),
            ("clearRect", _) => Self::ClearRect(numbers(args, RECT)?),
            ("clipRect", _) => Self::ClipRect(numbers(args, RECT)?),
            ("fillStyle", [Value::String(color)]) => {
                Self::FillStyle(color.parse::<Color>().map_err(|error| error.to_string())?)
            }
            ("fillStyle", _) => return Err("expected one colour, such as \"#87ceeb\"".into()),
            ("globalAlpha", _) => Self::GlobalAlpha(numbers::<1>(args, "1 number")?[0]),
            ("imageSmoothingEnabled", &[Value::Bool(on)]) => Self::Smoothing(on),
            ("imageSmoothingEnabled", _) => return Err("expected true or false".into()),
            ("translate", _) => Self::Translate(numbers(args, "2 numbers (x y)")?),
            ("scale", _) => Self::Scale(numbers(args, "2 numbers (x y)")?),
            ("save", []) => Self::Save,
            ("restore", []) => Self::Restore,
            ("save" | "restore", _) => return Err("expected no arguments".into()),
            _ => return Err(format!("expected one of {}", NAMES.join(", "))),
        })
    }

    pub fn apply(&self, canvas: &mut Canvas, images: &[Image]) {
        match *self {
            Self::DrawImage(index, destination) => {
                let image = index.map(|index| &images[index]);
                let size = image.map_or(canvas.size(), |image| image.bounds().size());
                let (w, h) = (size.w.into(), size.h.into());
                let [sx, sy, sw, sh, dx, dy, dw, dh] = match destination {
                    Destination::At([dx, dy]) => [0.0, 0.0, w, h, dx, dy, w, h],
                    Destination::Stretched([dx, dy, dw, dh]) => [0.0, 0.0, w, h, dx, dy, dw, dh],
                    Destination::Cropped(args) => args,
                };
                match image {
                    Some(image) => canvas.draw_image(image, sx, sy, sw, sh, dx, dy, dw, dh),
                    None => canvas.draw_self(sx, sy, sw, sh, dx, dy, dw, dh),
                }
            }
            Self::FillRect([x, y, w, h]) => canvas.fill_rect(x, y, w, h),
            Self::ClearRect([x, y, w, h]) => canvas.clear_rect(x, y, w, h),
            Self::ClipRect([x, y, w, h]) => canvas.clip_rect(x, y, w, h),
            Self::FillStyle(color) => canvas.set_fill_color(color),
            Self::GlobalAlpha(alpha) => canvas.set_global_alpha(alpha),
            Self::Smoothing(on) => canvas.set_image_smoothing(on),
            Self::Translate([x, y]) => canvas.translate(x, y),
            Self::Scale([x, y]) => canvas.scale(x, y),
            Self::Save => canvas.save(),
            Self::Restore => canvas.restore(),
        }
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
