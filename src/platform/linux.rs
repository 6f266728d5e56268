//! What the X11 window and the console share: sleeping on descriptors, and naming keys.
#![allow(unsafe_code)]

use std::os::fd::RawFd;

use smallvec::SmallVec;

use crate::game::Key;

/// The rows of a US keyboard, each after the kernel's code for its first key.
const US_ROWS: [(u32, &str); 3] = [(16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm")];

/// Sleeps until one of these can be read, a signal comes or the time is up. False if it was up.
pub(super) fn wait_for(
    descriptors: impl IntoIterator<Item = RawFd>,
    timeout_ms: Option<u64>,
) -> bool {
    let mut all: SmallVec<[_; 8]> = descriptors
        .into_iter()
        .map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 })
        .collect();
    let timeout = timeout_ms.map_or(-1, |ms| ms.try_into().unwrap_or(i32::MAX));
    // SAFETY: the pointer and the length are those of one live array.
    unsafe { libc::poll(all.as_mut_ptr(), all.len() as libc::nfds_t, timeout) != 0 }
}

/// The key with the kernel's `code`, which types `plain`, or with Shift `shifted`.
pub(super) fn typing_key(code: u32, plain: Option<char>, shifted: Option<char>) -> Option<Key> {
    // A French keyboard has its digits on Shift.
    let digit = [plain, shifted].into_iter().flatten().find(char::is_ascii_digit);
    // A letter of another alphabet stands for the Latin one printed beside it.
    let in_row = |&(first, row): &(u32, &str)| row.chars().nth(code.checked_sub(first)? as usize);
    let letter = digit
        .or(plain.filter(char::is_ascii_graphic))
        .or_else(|| US_ROWS.iter().find_map(in_row))?;
    Some(Key::Char(letter.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_what_is_printed_on_it() {
        let cases = [
            (16, 'a', 'A', Some('a')), // French
            (2, '&', '1', Some('1')),
            (33, 'а', 'А', Some('f')), // Russian
            (51, ',', '<', Some(',')),
            (39, 'ö', 'Ö', None),
        ];
        for (code, plain, shifted, expected) in cases {
            assert_eq!(typing_key(code, Some(plain), Some(shifted)), expected.map(Key::Char));
        }
    }
}
