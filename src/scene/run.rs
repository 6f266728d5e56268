//! Makes a scene's calls on its canvases.

use smallvec::SmallVec;

use super::op::{Destination, Op};
use super::{MAX_PIXELS_IN_ALL, SceneError};
use crate::raster::{Canvas, Image, SizeError, State};

/// All the pixels of a scene.
pub(super) struct Pictures {
    /// The canvases, beginning with its own, and then the images. One is `None` while it is
    /// being drawn on.
    pub pictures: Vec<Option<Image>>,
    /// Each is `None` until an op makes it.
    pub buffers: Vec<Option<Image>>,
    /// How many more pixels the buffers may take.
    pub room: usize,
    pub shortcuts: bool,
}

impl Pictures {
    /// Makes the calls, and returns the scene's own canvas.
    pub fn run(mut self, ops: &[Op], canvases: usize) -> Result<Image, SceneError> {
        // A canvas borrows its image, so between its turns only its state is kept.
        let mut states: Vec<Option<(State, SmallVec<_>)>> = vec![None; canvases];
        let (mut target, mut ops) = (Some(0), (1..).zip(ops));
        while let Some(current) = target.take() {
            let mut image = self.pictures[current].take().expect("it is put back after each turn");
            let mut canvas = image.canvas();
            if !self.shortcuts {
                canvas.disable_shortcuts();
            }
            if let Some(kept) = states[current].take() {
                (canvas.state, canvas.saved) = kept;
            }
            for (number, op) in &mut ops {
                if let &Op::Target(next) = op {
                    target = Some(next);
                    break;
                }
                self.apply(op, &mut canvas)
                    .map_err(|problem| SceneError::Op { number, problem })?;
            }
            states[current] = Some((canvas.state, std::mem::take(&mut canvas.saved)));
            self.pictures[current] = Some(image);
        }
        Ok(self.pictures.swap_remove(0).expect("it is put back after each turn"))
    }

    fn apply(&mut self, op: &Op, canvas: &mut Canvas) -> Result<(), String> {
        match *op {
            Op::DrawImage(index, destination) => {
                let image = self.pictures[index].as_ref();
                let [_, _, w, h] = image.map_or(canvas.size(), Image::size).at(0, 0).to_array();
                let [sx, sy, sw, sh, dx, dy, dw, dh] = match destination {
                    Destination::At([dx, dy]) => [0.0, 0.0, w, h, dx, dy, w, h],
                    Destination::Stretched([dx, dy, dw, dh]) => [0.0, 0.0, w, h, dx, dy, dw, dh],
                    Destination::Cropped(args) => args,
                };
                match image {
                    Some(image) => canvas.draw_image(image, sx, sy, sw, sh, dx, dy, dw, dh),
                    None => canvas.draw_self(sx, sy, sw, sh, dx, dy, dw, dh),
                }
                if canvas.ran_out_of_memory() {
                    return Err("there is not enough memory to draw the canvas on itself".into());
                }
            }
            Op::FillRect([x, y, w, h]) => canvas.fill_rect(x, y, w, h),
            Op::StrokeRect([x, y, w, h]) => canvas.stroke_rect(x, y, w, h),
            Op::ClearRect([x, y, w, h]) => canvas.clear_rect(x, y, w, h),
            Op::ClipRect([x, y, w, h]) => canvas.clip_rect(x, y, w, h),
            Op::FillStyle(color) => canvas.set_fill_color(color),
            Op::StrokeStyle(color) => canvas.set_stroke_color(color),
            Op::LineWidth(width) => canvas.set_line_width(width),
            Op::GlobalAlpha(alpha) => canvas.set_global_alpha(alpha),
            Op::Mode(mode) => canvas.set_composite_mode(mode.unwrap_or(canvas.composite_mode())),
            Op::Smoothing(on) => canvas.set_image_smoothing(on),
            Op::Translate([x, y]) => canvas.translate(x, y),
            Op::Scale([x, y]) => canvas.scale(x, y),
            Op::Rotate(radians) => canvas.rotate(radians),
            Op::Transform([a, b, c, d, e, f]) => canvas.transform(a, b, c, d, e, f),
            Op::SetTransform([a, b, c, d, e, f]) => canvas.set_transform(a, b, c, d, e, f),
            Op::Save => canvas.save(),
            Op::Restore => canvas.restore(),
            Op::Target(_) => unreachable!("it ends a canvas's turn"),
            Op::GetImageData(buffer, rect) => {
                self.fill_buffer(buffer, rect.normalized().area(), || canvas.get_image_data(rect))?
            }
            Op::CreateImageData(buffer, [w, h], ref bytes) => {
                self.fill_buffer(buffer, bytes.len() as u64 / 4, || Image::from_rgba(bytes, w, h))?
            }
            Op::PutImageData(buffer, [x, y], part) => {
                let data = self.buffers[buffer].as_ref().expect("an earlier op made it");
                canvas.put_image_data_part(data, x, y, part.unwrap_or(data.bounds()));
            }
        }
        Ok(())
    }

    /// Puts a new image of `area` pixels in a buffer, if there is room for it.
    fn fill_buffer(
        &mut self,
        buffer: usize,
        area: u64,
        make: impl FnOnce() -> Result<Image, SizeError>,
    ) -> Result<(), String> {
        self.room += self.buffers[buffer].take().map_or(0, |old| old.pixels().len());
        if area > self.room as u64 {
            return Err(format!(
                "with this buffer the scene passes the limit of {MAX_PIXELS_IN_ALL} pixels"
            ));
        }
        self.room -= area as usize;
        self.buffers[buffer] = Some(make().map_err(|error| error.to_string())?);
        Ok(())
    }
}
