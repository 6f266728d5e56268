//! Memory for pixels.

use std::ops::{Deref, DerefMut};

/// Pixels that begin on a cache line, so that a vector of them straddles no more than it must.
#[derive(Default)]
pub(super) struct AlignedBuffer {
    storage: Vec<u32>,
    start: usize,
}

impl AlignedBuffer {
    const CACHE_LINE: usize = 16;

    /// `None` if the system will not give the memory.
    pub fn zeroed(len: usize) -> Option<Self> {
        let mut storage: Vec<u32> = bytemuck::try_zeroed_vec(len + Self::CACHE_LINE).ok()?;
        let start = (storage.as_ptr().addr() / size_of::<u32>()).wrapping_neg() % Self::CACHE_LINE;
        storage.truncate(start + len);
        Some(Self { storage, start })
    }

    /// The first `len` pixels. If there were fewer, all are replaced by zeros.
    #[inline]
    pub fn reserve(&mut self, len: usize) -> &mut [u32] {
        if self.len() < len {
            *self = Self::zeroed(len).expect("there is memory for pixels");
        }
        &mut self[..len]
    }
}

impl Deref for AlignedBuffer {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.storage[self.start..]
    }
}

impl DerefMut for AlignedBuffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.storage[self.start..]
    }
}

impl Clone for AlignedBuffer {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.reserve(self.len()).copy_from_slice(self);
        copy
    }
}
