//! The floor for the footprint: presents one unchanging 1200x300 buffer, 60 times a second.

use std::time::{Duration, Instant};

use minifb::{ScaleMode, UseGPU, Window, WindowOptions};

fn main() {
    let options = WindowOptions {
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let mut window = Window::new("bare blitcade floor", 1200, 300, options).unwrap();
    window.set_target_fps(0);
    let buffer = vec![0x00f7_f7f7; 1200 * 300];
    let mut deadline = Instant::now();
    while window.is_open() {
        window.update_with_buffer(&buffer, 1200, 300).unwrap();
        deadline += Duration::from_secs(1) / 60;
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
    }
}
