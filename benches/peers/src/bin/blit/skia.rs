//! tiny-skia: `fill_rect` with a pattern, anti-aliased only where it is turned.

use tiny_skia::{
    BlendMode, Color, FilterQuality, Pattern, PixmapMut, PixmapRef, Rect, Shader, SpreadMode,
    Transform,
};

use crate::workloads::{Paint, Workload};
use crate::{Painter, Target};

/// Red and blue are swapped throughout, which changes nothing.
pub fn variants<'a>(workload: &'a Workload, target: &'a Target) -> Vec<Painter<'a>> {
    let quality = if workload.is_smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
    vec![Box::new(move |frame| {
        let bytes = bytemuck::cast_slice_mut(target.pixels());
        let mut screen =
            PixmapMut::from_bytes(bytes, workload.size.w as u32, workload.size.h as u32).unwrap();
        if let Some([b, g, r, a]) = workload.backdrop.map(u32::to_le_bytes) {
            screen.fill(Color::from_rgba8(b, g, r, a));
        }
        for draw in &workload.frames[frame] {
            let (shader, size) = match draw.paint {
                Paint::Fill(it) => (
                    Shader::SolidColor(Color::from_rgba8(it.b, it.g, it.r, it.a)),
                    draw.rounded().size(),
                ),
                Paint::Sprite(n) => {
                    let image = &workload.sprites[n];
                    let sprite = PixmapRef::from_bytes(
                        bytemuck::cast_slice(image.pixels()),
                        image.width() as u32,
                        image.height() as u32,
                    )
                    .unwrap();
                    (
                        Pattern::new(
                            sprite,
                            SpreadMode::Pad,
                            quality,
                            f32::from(draw.alpha) / 255.0,
                            Transform::identity(),
                        ),
                        image.size(),
                    )
                }
            };
            let blend_mode = if workload.can_copy(draw) {
                BlendMode::Source
            } else if workload.is_additive {
                BlendMode::Plus
            } else {
                BlendMode::SourceOver
            };
            let paint = tiny_skia::Paint {
                shader,
                blend_mode,
                anti_alias: draw.angle != 0.0,
                ..Default::default()
            };
            let [a, b, c, d, e, f] = draw.matrix(size).map(|it| it as f32);
            screen.fill_rect(
                Rect::from_xywh(0.0, 0.0, size.w as f32, size.h as f32).unwrap(),
                &paint,
                Transform::from_row(a, b, c, d, e, f),
                None,
            );
        }
    })]
}
