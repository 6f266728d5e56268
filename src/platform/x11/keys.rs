//! From X11's key codes and symbols to our keys.

use x11_dl::keysym::*;

use crate::game::Key;

/// The rows of a US keyboard, each after the code of its first key.
const US_ROWS: [(u32, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

/// The key with this code, whose symbols are `plain` and, with Shift, `shifted`.
#[allow(non_upper_case_globals, reason = "Xlib's names")]
pub(super) fn key_of(code: u32, [plain, shifted]: [u32; 2]) -> Option<Key> {
    let digit = |symbol| char::from_u32(symbol).filter(char::is_ascii_digit);
    Some(match plain {
        // A French keyboard has its digits on Shift, and so does every keypad.
        _ if let Some(digit) = digit(plain).or(digit(shifted)) => Key::Char(digit),
        _ if (XK_KP_0..=XK_KP_9).contains(&shifted) => {
            Key::Char(char::from_digit(shifted - XK_KP_0, 10)?)
        }
        XK_a..=XK_z => Key::Char(char::from_u32(plain)?),
        XK_F1..=XK_F12 => Key::F((plain - XK_F1 + 1) as u8),
        XK_Up => Key::Up,
        XK_Down => Key::Down,
        XK_Left => Key::Left,
        XK_Right => Key::Right,
        XK_space => Key::Space,
        XK_Return | XK_KP_Enter => Key::Enter,
        XK_Escape => Key::Escape,
        XK_Tab => Key::Tab,
        XK_BackSpace => Key::Backspace,
        XK_Page_Up => Key::PageUp,
        XK_Page_Down => Key::PageDown,
        XK_Home => Key::Home,
        XK_End => Key::End,
        XK_Shift_L | XK_Shift_R => Key::Shift,
        // A letter of another alphabet stands for the Latin one printed beside it.
        0x100.. => {
            let in_row =
                |&(first, row): &(u32, &str)| row.chars().nth(code.checked_sub(first)? as usize);
            Key::Char(US_ROWS.iter().find_map(in_row)?)
        }
        _ => return None,
    })
}
