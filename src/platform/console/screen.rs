//! The frame buffer device.
#![allow(unsafe_code)]

use std::env;
use std::ffi::c_ulong;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use super::terminal::ioctl;
use crate::files;
use crate::platform::window;
use crate::raster::{Rect, Size};

const FBIOGET_VSCREENINFO: u32 = 0x4600;
const FBIOGET_FSCREENINFO: u32 = 0x4602;

/// The kernel's `fb_var_screeninfo`.
#[repr(C)]
#[derive(Default)]
struct Mode {
    size: [u32; 2],
    virtual_size: [u32; 2],
    offset: [u32; 2],
    bits_per_pixel: u32,
    grayscale: u32,
    /// Red, green, blue and alpha: each one's lowest bit, its length, and a flag.
    channels: [[u32; 3]; 4],
    timings: [u32; 20],
}

/// The kernel's `fb_fix_screeninfo`.
#[repr(C)]
#[derive(Default)]
struct Layout {
    name: [u8; 16],
    address: c_ulong,
    kind: [u32; 4],
    pan_steps: [u16; 3],
    pitch: u32,
    rest: [c_ulong; 8],
}

pub(super) struct Screen {
    pub size: Size,
    device: File,
    mode: Mode,
    pitch: u64,
    row: Vec<u8>,
}

impl Screen {
    /// Opens `/dev/fb0`, or the device that `FRAMEBUFFER` names.
    pub fn open() -> Result<Self, String> {
        let path = PathBuf::from(env::var_os("FRAMEBUFFER").unwrap_or("/dev/fb0".into()));
        let explain = |error: io::Error| match (files::shown(&path), error.kind()) {
            (path, ErrorKind::PermissionDenied) => {
                format!("to use {path}, join the group \"video\" and log in again")
            }
            (path, ErrorKind::NotFound) => format!("it is in text mode, with no {path}"),
            (path, _) => format!("{path}: {error}"),
        };
        let device = File::options().write(true).open(&path).map_err(explain)?;
        let (mut mode, mut layout) = (Mode::default(), Layout::default());
        // SAFETY: each structure is at least as large as the kernel's, and holds only numbers.
        unsafe {
            ioctl(&device, FBIOGET_VSCREENINFO, &raw mut mode as usize).map_err(explain)?;
            ioctl(&device, FBIOGET_FSCREENINFO, &raw mut layout as usize).map_err(explain)?;
        }
        if ![15, 16, 24, 32].contains(&mode.bits_per_pixel) {
            return Err(format!(
                "it has {}-bit colour, but 16, 24 or 32 bits are needed",
                mode.bits_per_pixel
            ));
        }
        let [w, h] = mode.size.map(|side| side.clamp(1, window::LARGEST_SIDE as u32) as i32);
        Ok(Self {
            size: Size::new(w, h),
            device,
            mode,
            pitch: layout.pitch.into(),
            row: Vec::new(),
        })
    }

    /// Writes one rectangle of a frame that has the screen's size.
    pub fn write(&mut self, frame: &[u32], rect: Rect) -> io::Result<()> {
        let ([left, top], bytes) =
            (self.mode.offset.map(u64::from), u64::from(self.mode.bits_per_pixel.div_ceil(8)));
        if rect.right() as u64 * bytes == self.pitch {
            // Linux 6.1 does not refresh the screen after a write of one row that ends with the pitch.
            let rows = Rect::new(0, rect.y.min(self.size.h - 2), self.size.w, rect.h.max(2))
                .clipped(self.size.at(0, 0));
            let packed = self.mode.pack(
                &frame[(rows.y * rows.w) as usize..(rows.bottom() * rows.w) as usize],
                &mut self.row,
            );
            return self.device.write_all_at(packed, (top + rows.y as u64) * self.pitch);
        }
        for (y, row) in (rect.y as u64..).zip(window::rows(rect, self.size)) {
            let packed = self.mode.pack(&frame[row], &mut self.row);
            self.device
                .write_all_at(packed, (top + y) * self.pitch + (left + rect.x as u64) * bytes)?;
        }
        Ok(())
    }
}

impl Mode {
    /// The device's bytes for some pixels. `room` is used if they are not the same as ours.
    fn pack<'a>(&self, pixels: &'a [u32], room: &'a mut Vec<u8>) -> &'a [u8] {
        let [red, green, blue, alpha] =
            self.channels.map(|[shift, length, _]| (shift.min(31), length.min(16)));
        if self.bits_per_pixel == 32 && [red, green, blue] == [(16, 8), (8, 8), (0, 8)] {
            return bytemuck::cast_slice(pixels);
        }
        let place = |level: u32, (shift, length): (u32, u32)| {
            ((level & 0xff) * 0x101) >> (16 - length) << shift
        };
        let packed = pixels.iter().map(|&it| {
            (place(it >> 16, red) | place(it >> 8, green) | place(it, blue) | place(255, alpha))
                .to_le_bytes()
        });
        room.clear();
        match self.bits_per_pixel {
            32 => room.extend(packed.flatten()),
            24 => room.extend(packed.flat_map(|[a, b, c, _]| [a, b, c])),
            _ => room.extend(packed.flat_map(|[a, b, ..]| [a, b])),
        }
        room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_lands_at_any_depth_order_and_pitch() {
        let cases: [(u32, _, &[u8]); 4] = [
            (16, [[11, 5], [5, 6], [0, 5]], &[0x08, 0xfc]),
            (24, [[16, 8], [8, 8], [0, 8]], &[0x40, 0x80, 0xff]),
            (32, [[0, 8], [8, 8], [16, 8]], &[0xff, 0x80, 0x40, 0]),
            (32, [[16, 8], [8, 8], [0, 8]], &[0x40, 0x80, 0xff, 0xff]),
        ];
        for (bits_per_pixel, [r, g, b], expected) in cases {
            let mode = Mode {
                bits_per_pixel,
                channels: [r, g, b, [0, 0]].map(|[shift, length]| [shift, length, 0]),
                ..Mode::default()
            };
            let file = tempfile::NamedTempFile::new().unwrap();
            let mut screen = Screen {
                size: Size::new(3, 2),
                device: file.reopen().unwrap(),
                mode,
                pitch: 21,
                row: Vec::new(),
            };
            screen.write(&[1, 2, 3, 4, 5, 0xffff_8040], Rect::new(2, 1, 1, 1)).unwrap();
            assert_eq!(
                std::fs::read(file).unwrap(),
                [&vec![0; 21 + 2 * expected.len()], expected].concat()
            );
        }
    }
}
