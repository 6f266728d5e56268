//! Writes a draw list as a scene.

use std::io;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::op::OWN_CANVAS;
use crate::files;
use crate::raster::{Call, Color, Image, Rect, Size, Style};
use crate::sprites::{DrawList, Recorded};

/// The name of the second canvas, on which a copy of the first is tinted.
const TINTED: &str = "tinted";

/// Writes a scene to `path` that draws `list` on a canvas of `size`.
///
/// The images go beside it: those of `frame.json` are `frame.sheet-0.png` and so on. A browser has
/// no tint, so an image is written once for each tint that it is drawn with.
pub fn export(list: &DrawList, size: Size, path: &Path) -> io::Result<()> {
    let mut writer = Writer {
        size,
        ops: Vec::new(),
        style: None,
        alpha: 1.0,
        images: Vec::new(),
        tints_canvas: false,
    };
    list.calls().for_each(|call| writer.add(call));
    let mut images = Map::new();
    for (index, &(image, tint)) in writer.images.iter().enumerate() {
        let name = sheet_name(index);
        let file = path.with_extension(format!("{name}.png"));
        tinted(image, tint).save(&file)?;
        images.insert(name, file.file_name().unwrap_or_default().to_string_lossy().into());
    }
    // One op to a line, for people who go on to edit the scene.
    let ops = writer.ops.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n");
    let (Size { w, h }, images) = (size, Value::Object(images));
    let canvases = if writer.tints_canvas {
        format!("\"canvases\":{{\"{TINTED}\":[{w},{h}]}},")
    } else {
        String::new()
    };
    let json = format!(
        "{{\"width\":{w},\"height\":{h},\"images\":{images},{canvases}\"ops\":[\n{ops}\n]}}\n"
    );
    files::write(path, json.as_bytes())
}

fn sheet_name(index: usize) -> String {
    format!("sheet-{index}")
}

fn tinted(image: &Image, tint: Color) -> Image {
    let mut copy = image.clone();
    copy.pixels_mut().fill(0);
    let mut canvas = copy.canvas();
    canvas.set_tint(tint);
    canvas.draw_image_at(image, 0.0, 0.0);
    copy
}

struct Writer<'a> {
    size: Size,
    ops: Vec<Value>,
    /// The state that the ops so far have left, if they have set any.
    style: Option<Style>,
    alpha: f64,
    images: Vec<(&'a Image, Color)>,
    /// Whether the scene needs the [`TINTED`] canvas.
    tints_canvas: bool,
}

impl<'a> Writer<'a> {
    fn add(&mut self, Recorded { call, style, alpha }: Recorded<'a>) {
        self.set_style(style);
        if self.alpha != alpha {
            self.alpha = alpha;
            self.ops.push(json!(["globalAlpha", alpha]));
        }
        match call {
            Call::Image { image, source, destination } => {
                let name = self.name_of(image, style.tint);
                self.push(&["drawImage", &name], &[source, destination].concat());
            }
            Call::SelfImage { source, destination } => {
                let name = if style.tint == Color::WHITE {
                    OWN_CANVAS
                } else {
                    self.tint_canvas(style.tint)
                };
                self.push(&["drawImage", name], &[source, destination].concat());
            }
            Call::Fill { rect, color } => {
                self.push(&["fillStyle", &color.to_string()], &[]);
                self.push(&["fillRect"], &rect);
            }
            Call::Stroke { rect, color, width } => {
                self.push(&["strokeStyle", &color.to_string()], &[]);
                self.push(&["lineWidth"], &[width]);
                self.push(&["strokeRect"], &rect);
            }
            Call::Clear { rect } => self.push(&["clearRect"], &rect),
        }
    }

    /// The scene's name for an image in a tint, which is added if it is new.
    fn name_of(&mut self, image: &'a Image, tint: Color) -> String {
        let known = self
            .images
            .iter()
            .position(|&(other, other_tint)| other.shares_pixels_with(image) && other_tint == tint);
        sheet_name(known.unwrap_or_else(|| {
            self.images.push((image, tint));
            self.images.len() - 1
        }))
    }

    /// Adds an op, with its whole numbers written as `3` and not `3.0`.
    fn push(&mut self, words: &[&str], numbers: &[f64]) {
        let number = |&it: &f64| if it == it as i32 as f64 { json!(it as i32) } else { json!(it) };
        let words = words.iter().map(|&word| Value::from(word));
        self.ops.push(words.chain(numbers.iter().map(number)).collect());
    }

    /// Adds the ops that change the state so far into `style`.
    fn set_style(&mut self, style: &Style) {
        let (whole, mut old) = (self.size.at(0, 0), self.style.replace(*style));
        let clip = |style: &Style| -> Rect { style.clip.clipped(whole) };
        if old.as_ref().map(clip) != Some(clip(style)) {
            // A clip can only be widened by going back to before it.
            if old.take().is_some() {
                self.push(&["restore"], &[]);
            }
            self.alpha = 1.0;
            self.push(&["save"], &[]);
            self.push(&["clipRect"], &clip(style).to_array());
        }
        if old.is_none_or(|old| old.transform != style.transform) {
            self.push(&["setTransform"], &style.transform.to_array().map(f64::from));
        }
        if old.is_none_or(|old| old.mode != style.mode) {
            self.push(&["globalCompositeOperation", style.mode.name()], &[]);
        }
        if old.is_none_or(|old| old.smoothing != style.smoothing) {
            self.ops.push(json!(["imageSmoothingEnabled", style.smoothing]));
        }
    }

    /// Tints a copy of the canvas as a page would, and returns its name. That can differ from our
    /// own tint by a level or two.
    fn tint_canvas(&mut self, tint: Color) -> &'static str {
        self.tints_canvas = true;
        self.push(&["target", TINTED], &[]);
        self.push(&["fillStyle", &tint.with_alpha(255).to_string()], &[]);
        for (mode, alpha) in [("copy", 255), ("multiply", 255), ("destination-in", tint.a)] {
            self.push(&["globalCompositeOperation", mode], &[]);
            self.push(&["globalAlpha"], &[f64::from(alpha) / 255.0]);
            match mode {
                "multiply" => self.push(&["fillRect"], &self.size.at(0, 0).to_array()),
                _ => self.push(&["drawImage", OWN_CANVAS], &[0.0, 0.0]),
            }
        }
        self.push(&["target", OWN_CANVAS], &[]);
        TINTED
    }
}
