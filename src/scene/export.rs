//! Writes a draw list as a scene.

use std::io;
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::files;
use crate::raster::{Rect, Size};
use crate::sprites::{Call, DrawList};

/// Writes a scene to `path` that draws `list` on a canvas of `size`.
///
/// The sheets go beside it: those of `frame.json` are `frame.sheet-0.png` and so on.
pub fn export(list: &DrawList, size: Size, path: &Path) -> io::Result<()> {
    let mut images = Map::new();
    let mut sheets = Vec::new();
    let mut ops = Vec::new();
    let (mut current_alpha, mut current_smoothing) = (255, true);
    for call in list.calls() {
        let (alpha, smoothing) = match call {
            Call::Fill { .. } => (255, current_smoothing),
            Call::Sprite { alpha, smoothing, .. } => (alpha, smoothing),
        };
        if std::mem::replace(&mut current_alpha, alpha) != alpha {
            ops.push(json!(["globalAlpha", f64::from(alpha) / 255.0]));
        }
        if std::mem::replace(&mut current_smoothing, smoothing) != smoothing {
            ops.push(json!(["imageSmoothingEnabled", smoothing]));
        }
        match call {
            Call::Fill { rect: Rect { x, y, w, h }, color } => {
                ops.extend([
                    json!(["fillStyle", color.to_string()]),
                    json!(["fillRect", x, y, w, h]),
                ]);
            }
            Call::Sprite { sheet, source: s, destination: d, .. } => {
                let index = sheets.iter().position(|&known| known == sheet);
                let name = format!("sheet-{}", index.unwrap_or(sheets.len()));
                if index.is_none() {
                    sheets.push(sheet);
                    let file = path.with_extension(format!("{name}.png"));
                    sheet.image().save(&file)?;
                    let file_name = file.file_name().unwrap_or_default().to_string_lossy();
                    images.insert(name.clone(), file_name.into());
                }
                ops.push(json!(["drawImage", name, s.x, s.y, s.w, s.h, d.x, d.y, d.w, d.h]));
            }
        }
    }
    // One op to a line, for people who go on to edit the scene.
    let ops = ops.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n");
    let (Size { w, h }, images) = (size, Value::Object(images));
    let json =
        format!("{{\"width\":{w},\"height\":{h},\"images\":{images},\"ops\":[\n{ops}\n]}}\n");
    files::write(path, json.as_bytes())
}
