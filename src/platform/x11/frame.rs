//! A frame's pixels, and a shortcut that sends the server only some rectangles of them.
//!
//! If the server is on this machine, the pixels are in memory that it shares, and none are copied
//! down the socket.
#![allow(unsafe_code)]

use std::{mem, ptr, slice};

use x11_dl::xlib;
use x11_dl::xshm::{XShmSegmentInfo, Xext};

use super::display::Display;
use crate::raster::{Rect, Size};

/// Every `unsafe` block here rests on its being given the same live display each time.
pub(super) struct Frame {
    pub size: Size,
    memory: Memory,
    context: xlib::GC,
    depth: i32,
}

enum Memory {
    Own(Vec<u32>),
    Shared(Xext, XShmSegmentInfo),
}

impl Frame {
    pub fn new(display: &Display, size: Size) -> Self {
        let count = size.w as usize * size.h as usize;
        Self {
            size,
            memory: share(display, count).unwrap_or_else(|| Memory::Own(vec![0; count])),
            context: unsafe {
                (display.xlib.XCreateGC)(display.raw, display.window, 0, ptr::null_mut())
            },
            depth: display.attributes(display.window).depth,
        }
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        match &mut self.memory {
            Memory::Own(pixels) => pixels,
            // SAFETY: the segment is this large, and the server can only read it.
            Memory::Shared(_, segment) => unsafe {
                slice::from_raw_parts_mut(
                    segment.shmaddr.cast(),
                    self.size.w as usize * self.size.h as usize,
                )
            },
        }
    }

    pub fn send(&mut self, display: &Display, rects: &[Rect]) {
        let order = if cfg!(target_endian = "big") { xlib::MSBFirst } else { xlib::LSBFirst };
        // SAFETY: the image describes our pixels exactly, and the rectangles are within it.
        unsafe {
            let mut image = xlib::XImage {
                width: self.size.w,
                height: self.size.h,
                format: xlib::ZPixmap,
                data: self.pixels().as_mut_ptr().cast(),
                byte_order: order,
                bitmap_unit: 32,
                bitmap_bit_order: order,
                bitmap_pad: 32,
                depth: self.depth,
                bytes_per_line: 4 * self.size.w,
                bits_per_pixel: 32,
                ..mem::zeroed()
            };
            (display.xlib.XInitImage)(&mut image);
            for Rect { x, y, w, h } in rects.iter().map(|rect| rect.clipped(self.size.at(0, 0))) {
                let (raw, window, w, h) = (display.raw, display.window, w as u32, h as u32);
                match &mut self.memory {
                    Memory::Own(_) => (display.xlib.XPutImage)(
                        raw,
                        window,
                        self.context,
                        &mut image,
                        x,
                        y,
                        x,
                        y,
                        w,
                        h,
                    ),
                    Memory::Shared(xext, segment) => {
                        image.obdata = (&raw mut *segment).cast();
                        (xext.XShmPutImage)(
                            raw,
                            window,
                            self.context,
                            &mut image,
                            x,
                            y,
                            x,
                            y,
                            w,
                            h,
                            xlib::False,
                        )
                    }
                };
            }
        }
        if let Memory::Shared(..) = self.memory {
            // The next frame must not be painted while the server reads this one.
            display.sync();
        }
    }

    pub fn free(self, display: &Display) {
        unsafe {
            (display.xlib.XFreeGC)(display.raw, self.context);
            if let Memory::Shared(xext, mut segment) = self.memory {
                (xext.XShmDetach)(display.raw, &mut segment);
                libc::shmdt(segment.shmaddr.cast());
            }
        }
    }
}

/// Room for `count` pixels that the server has attached too, if it can.
fn share(display: &Display, count: usize) -> Option<Memory> {
    let xext = Xext::open().ok()?;
    // SAFETY: each result is checked before it is used.
    unsafe {
        if (xext.XShmQueryExtension)(display.raw) == 0 {
            return None;
        }
        let shmid = libc::shmget(libc::IPC_PRIVATE, 4 * count, libc::IPC_CREAT | 0o600);
        let address = libc::shmat(shmid, ptr::null(), 0);
        // From now on it goes away with its last user, however we end.
        libc::shmctl(shmid, libc::IPC_RMID, ptr::null_mut());
        if address as isize == -1 {
            return None;
        }
        let mut segment =
            XShmSegmentInfo { shmseg: 0, shmid, shmaddr: address.cast(), readOnly: xlib::True };
        (xext.XShmAttach)(display.raw, &mut segment);
        display.sync();
        // A server on another machine, or outside our container, may have a segment of this number too.
        let mut status: libc::shmid_ds = mem::zeroed();
        libc::shmctl(shmid, libc::IPC_STAT, &mut status);
        if status.shm_nattch < 2 {
            (xext.XShmDetach)(display.raw, &mut segment);
            libc::shmdt(address);
            return None;
        }
        Some(Memory::Shared(xext, segment))
    }
}
