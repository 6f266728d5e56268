//! tiny-skia: `fill_rect` with a pattern, and no anti-aliasing.

use blitcade::raster::Opacity;
use tiny_skia::{
    BlendMode, Color, FilterQuality, Paint, Pattern, PixmapMut, PixmapRef, Rect, SpreadMode,
    Transform,
};

use crate::workloads::Workload;
use crate::{Painter, Target};

/// Red and blue are swapped throughout, which changes nothing.
pub fn variants<'a>(workload: &'a Workload, target: &'a Target) -> Vec<Painter<'a>> {
    let quality = if workload.bilinear { FilterQuality::Bilinear } else { FilterQuality::Nearest };
    let blend_mode = if workload.sprites[0].opacity() == Opacity::Opaque {
        BlendMode::Source
    } else {
        BlendMode::SourceOver
    };
    vec![Box::new(move |draws| {
        let bytes = bytemuck::cast_slice_mut(target.pixels());
        let mut frame =
            PixmapMut::from_bytes(bytes, workload.size.w as u32, workload.size.h as u32).unwrap();
        if workload.clear {
            frame.fill(Color::from_rgba8(0xf7, 0xf7, 0xf7, 255));
        }
        for draw in draws {
            let image = &workload.sprites[draw.sprite];
            let (sw, sh) = (image.width() as u32, image.height() as u32);
            let sprite =
                PixmapRef::from_bytes(bytemuck::cast_slice(image.pixels()), sw, sh).unwrap();
            let [x, y, w, h] = [draw.to.x, draw.to.y, draw.to.w, draw.to.h].map(|it| it as f32);
            let place = Transform::from_row(w / sw as f32, 0.0, 0.0, h / sh as f32, x, y);
            let shader = Pattern::new(
                sprite,
                SpreadMode::Pad,
                quality,
                f32::from(workload.alpha) / 255.0,
                place,
            );
            let paint = Paint { shader, blend_mode, anti_alias: false, ..Paint::default() };
            frame.fill_rect(
                Rect::from_xywh(x, y, w, h).unwrap(),
                &paint,
                Transform::identity(),
                None,
            );
        }
    })]
}
