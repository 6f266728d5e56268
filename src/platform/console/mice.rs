//! Mice, touchpads and tablets, through evdev.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use evdev::{
    AbsoluteAxisCode as Absolute, Device, EventSummary, InputEvent, KeyCode, PropType,
    RelativeAxisCode as Relative,
};

use crate::game::{Button, Input};
use crate::raster::Size;

/// A touch that is this short, and moves less than this many pixels, is a click.
const TAP_TIME: Duration = Duration::from_millis(180);
const TAP_TRAVEL: f32 = 16.0;
/// Two fingers scroll by a notch for this many pixels.
const NOTCH: f32 = 48.0;

/// Every pointing device, and the one position that they all move.
pub(super) struct Mice {
    devices: Vec<(PathBuf, Device, Mouse)>,
    /// It tells when a device is plugged in.
    changes: Option<File>,
    position: Position,
    /// Whether there is a device that we may not open.
    pub is_denied: bool,
}

/// The size of the screen and the pointer's place on it, each as x and y.
struct Position {
    screen: [f32; 2],
    at: [f32; 2],
}

impl Position {
    fn set(&mut self, axis: usize, to: f32) {
        self.at[axis] = to.clamp(0.0, self.screen[axis] - 1.0);
    }
}

/// One device's state.
#[derive(Default)]
struct Mouse {
    is_touchpad: bool,
    /// The least and greatest value of each absolute axis.
    ranges: [(i32, i32); 2],
    touch: Option<Touch>,
    fingers: u8,
    /// What a touchpad's own button counted as when it went down.
    pressed: Option<Button>,
    /// They wait for the end of a report, which may move the pointer first.
    clicks: Vec<Input>,
}

/// A touch on a touchpad that has not ended.
struct Touch {
    began: SystemTime,
    /// The latest value of each axis.
    last: [Option<i32>; 2],
    /// In pixels: how far it has gone, and what it has scrolled short of a notch.
    travelled: f32,
    scrolled: f32,
    most_fingers: u8,
}

impl Mice {
    pub fn open(screen: Size) -> Self {
        let screen = [screen.w as f32, screen.h as f32];
        let position = Position { screen, at: screen.map(|side| side / 2.0) };
        let mut mice =
            Self { devices: Vec::new(), changes: watch_devices(), position, is_denied: false };
        mice.find_devices();
        mice
    }

    fn find_devices(&mut self) {
        for entry in fs::read_dir("/sys/class/input").into_iter().flatten().flatten() {
            // The axes are a mask in hex, whose lowest two bits are x and y.
            let has = |axes: &str| {
                fs::read_to_string(entry.path().join("device/capabilities").join(axes))
                    .is_ok_and(|bits| bits.trim_end().ends_with(['3', '7', 'b', 'f']))
            };
            let path = Path::new("/dev/input").join(entry.file_name());
            // Opening and closing a device is slow, and keyboards are not ours to open.
            if !entry.file_name().as_encoded_bytes().starts_with(b"event")
                || !(has("rel") || has("abs"))
                || self.devices.iter().any(|it| it.0 == path)
            {
                continue;
            }
            match Device::open(&path) {
                Ok(device) => {
                    self.devices.extend(Mouse::of(&device).map(|mouse| (path, device, mouse)))
                }
                Err(error) => self.is_denied |= error.kind() == ErrorKind::PermissionDenied,
            }
        }
    }

    pub fn descriptors(&self) -> impl Iterator<Item = RawFd> {
        self.devices
            .iter()
            .map(|it| it.1.as_raw_fd())
            .chain(self.changes.as_ref().map(File::as_raw_fd))
    }

    /// Hands over what has happened, each input with its age in milliseconds.
    pub fn read(&mut self, push: &mut dyn FnMut(u64, Input)) {
        if self.changes.as_mut().is_some_and(|changes| changes.read(&mut [0; 4096]).is_ok()) {
            self.find_devices();
        }
        let now = SystemTime::now();
        self.devices.retain_mut(|(_, device, mouse)| match device.fetch_events() {
            Ok(events) => {
                for event in events {
                    let age = now
                        .duration_since(event.timestamp())
                        .map_or(0, |age| age.as_millis() as u64);
                    mouse.follow(event, &mut self.position, &mut |input| push(age, input));
                }
                true
            }
            Err(error) => error.kind() == ErrorKind::WouldBlock,
        });
    }
}

#[allow(unsafe_code)]
fn watch_devices() -> Option<File> {
    // SAFETY: the descriptor is checked, and is nobody else's.
    unsafe {
        let fd = Some(libc::inotify_init1(libc::IN_NONBLOCK | libc::IN_CLOEXEC))
            .filter(|&fd| fd >= 0)?;
        libc::inotify_add_watch(fd, c"/dev/input".as_ptr(), libc::IN_CREATE | libc::IN_ATTRIB);
        Some(File::from_raw_fd(fd))
    }
}

impl Mouse {
    /// `None` for a joystick, or anything else with axes but no way to click.
    fn of(device: &Device) -> Option<Self> {
        let keys = device
            .supported_keys()
            .filter(|keys| keys.contains(KeyCode::BTN_LEFT) || keys.contains(KeyCode::BTN_TOUCH))?;
        device.set_nonblocking(true).ok()?;
        let range = |axis| {
            device
                .get_absinfo()
                .ok()?
                .find(|it| it.0 == axis)
                .map(|(_, it)| (it.minimum(), it.maximum()))
        };
        Some(Self {
            is_touchpad: keys.contains(KeyCode::BTN_TOOL_FINGER)
                && !device.properties().contains(PropType::DIRECT),
            ranges: [Absolute::ABS_X, Absolute::ABS_Y].map(|axis| range(axis).unwrap_or((0, 1))),
            ..Self::default()
        })
    }

    fn follow(&mut self, event: InputEvent, position: &mut Position, push: &mut dyn FnMut(Input)) {
        match event.destructure() {
            EventSummary::RelativeAxis(_, axis @ (Relative::REL_X | Relative::REL_Y), by) => {
                position.set(axis.0.into(), position.at[usize::from(axis.0)] + by as f32)
            }
            EventSummary::RelativeAxis(_, Relative::REL_WHEEL, by) => {
                self.clicks.push(Input::Wheel(0, -by))
            }
            EventSummary::RelativeAxis(_, Relative::REL_HWHEEL, by) => {
                self.clicks.push(Input::Wheel(by, 0))
            }
            EventSummary::AbsoluteAxis(_, axis @ (Absolute::ABS_X | Absolute::ABS_Y), to) => {
                self.slide(axis.0.into(), to, position)
            }
            EventSummary::Key(_, KeyCode::BTN_TOUCH, value) if self.is_touchpad => {
                self.touch(value != 0, event.timestamp())
            }
            EventSummary::Key(_, KeyCode::BTN_TOOL_FINGER, 1) => self.count_fingers(1),
            EventSummary::Key(_, KeyCode::BTN_TOOL_DOUBLETAP, 1) => self.count_fingers(2),
            EventSummary::Key(_, KeyCode::BTN_TOOL_TRIPLETAP, 1) => self.count_fingers(3),
            EventSummary::Key(_, KeyCode::BTN_LEFT | KeyCode::BTN_TOUCH, 1) => {
                // A press is no tap as well.
                self.touch.iter_mut().for_each(|touch| touch.travelled = f32::INFINITY);
                let button = button_for(if self.touch.is_some() { self.fingers } else { 1 });
                self.pressed = Some(button);
                self.clicks.push(Input::Press(button));
            }
            EventSummary::Key(_, KeyCode::BTN_LEFT | KeyCode::BTN_TOUCH, 0) => {
                self.clicks.extend(self.pressed.take().map(Input::Release))
            }
            EventSummary::Key(
                _,
                code @ (KeyCode::BTN_RIGHT | KeyCode::BTN_MIDDLE),
                value @ (0 | 1),
            ) => {
                let button =
                    if code == KeyCode::BTN_RIGHT { Button::Right } else { Button::Middle };
                self.clicks.push(if value == 1 {
                    Input::Press(button)
                } else {
                    Input::Release(button)
                });
            }
            EventSummary::Synchronization(..) => {
                push(Input::Pointer(position.at[0] as i32, position.at[1] as i32));
                self.clicks.drain(..).for_each(push);
            }
            _ => {}
        }
    }

    /// A tablet's axes are the screen's. A touchpad's only say how far the finger has gone.
    fn slide(&mut self, axis: usize, to: i32, position: &mut Position) {
        let span = |(least, greatest): (i32, i32)| greatest as f32 - least as f32 + 1.0;
        if !self.is_touchpad {
            return position.set(
                axis,
                (to as f32 - self.ranges[axis].0 as f32) * position.screen[axis]
                    / span(self.ranges[axis]),
            );
        }
        let Some(touch) = &mut self.touch else { return };
        let by = (to - touch.last[axis].replace(to).unwrap_or(to)) as f32 * position.screen[0]
            / span(self.ranges[0]);
        touch.travelled += by.abs();
        if self.fingers < 2 {
            position.set(axis, position.at[axis] + by);
        } else if axis == 1 {
            let notches = ((touch.scrolled + by) / NOTCH) as i32;
            touch.scrolled = (touch.scrolled + by) % NOTCH;
            self.clicks.extend((notches != 0).then_some(Input::Wheel(0, notches)));
        }
    }

    fn count_fingers(&mut self, fingers: u8) {
        self.fingers = fingers;
        if let Some(touch) = &mut self.touch {
            // The axes may follow another finger from now on.
            (touch.last, touch.most_fingers) = ([None; 2], touch.most_fingers.max(fingers));
        }
    }

    fn touch(&mut self, is_down: bool, at: SystemTime) {
        let new = is_down.then_some(Touch {
            began: at,
            last: [None; 2],
            travelled: 0.0,
            scrolled: 0.0,
            most_fingers: 1,
        });
        if let Some(ended) = std::mem::replace(&mut self.touch, new)
            && at.duration_since(ended.began).is_ok_and(|length| length < TAP_TIME)
            && ended.travelled < TAP_TRAVEL
        {
            let button = button_for(ended.most_fingers);
            self.clicks.extend([Input::Press(button), Input::Release(button)]);
        }
    }
}

fn button_for(fingers: u8) -> Button {
    match fingers {
        2 => Button::Right,
        3 => Button::Middle,
        _ => Button::Left,
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    fn on_a_touchpad(reports: &[&[(EventType, u16, i32)]]) -> Vec<Input> {
        let mut pad =
            Mouse { is_touchpad: true, ranges: [(0, 1999), (0, 999)], ..Mouse::default() };
        let (mut position, mut inputs) =
            (Position { screen: [1000.0, 600.0], at: [500.0, 300.0] }, Vec::new());
        for &(kind, code, value) in reports
            .iter()
            .flat_map(|report| report.iter().chain(&[(EventType::SYNCHRONIZATION, 0, 0)]))
        {
            pad.follow(InputEvent::new(kind.0, code, value), &mut position, &mut |input| {
                inputs.push(input)
            });
        }
        inputs.dedup();
        inputs
    }

    #[test]
    fn a_finger_moves_the_pointer_by_how_far_it_goes_and_two_tap_the_right_button() {
        let (key, x) = (
            |code: KeyCode, value| (EventType::KEY, code.0, value),
            |to| (EventType::ABSOLUTE, Absolute::ABS_X.0, to),
        );
        let (down, up) = (key(KeyCode::BTN_TOUCH, 1), key(KeyCode::BTN_TOUCH, 0));
        let inputs = on_a_touchpad(&[
            &[down, key(KeyCode::BTN_TOOL_FINGER, 1), x(100)],
            &[x(300)],
            &[up],
            &[down, key(KeyCode::BTN_TOOL_DOUBLETAP, 1), x(1500)],
            &[up],
        ]);
        assert_eq!(
            inputs,
            [
                Input::Pointer(500, 300),
                Input::Pointer(600, 300),
                Input::Press(Button::Right),
                Input::Release(Button::Right)
            ]
        );
    }
}
