//! The machine: a window or the Linux console, sound and saved data. It knows no game's rules.

#[cfg(all(feature = "window", target_os = "linux"))]
mod console;
mod desktop;
mod folder;
#[cfg(all(feature = "window", target_os = "linux"))]
mod linux;
#[cfg(all(feature = "window", not(any(target_os = "linux", windows))))]
mod polling;
#[cfg(feature = "window")]
mod show;
mod sound;
#[cfg(feature = "window")]
mod stop;
mod threads;
#[cfg(all(feature = "window", windows))]
mod win32;
#[cfg(feature = "window")]
mod window;
#[cfg(all(feature = "window", target_os = "linux"))]
mod x11;

pub use desktop::Desktop;
pub use folder::Folder;
#[cfg(feature = "window")]
pub use show::{WindowError, play, run, watch};
#[cfg(feature = "window")]
pub use stop::Stop;
#[cfg(all(feature = "cli", windows))]
pub(crate) use win32::drop_own_console;

/// A seed that differs from launch to launch.
pub fn fresh_seed() -> u64 {
    use rand::TryRng;
    let bits = rand::rngs::SysRng.try_next_u64().expect("the system has random numbers");
    crate::game::seed_from(bits)
}
