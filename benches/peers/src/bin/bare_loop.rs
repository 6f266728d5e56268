//! The floor for the footprint: presents one unchanging buffer 60 times a second: bare_loop W H

use std::time::{Duration, Instant};

use minifb::{ScaleMode, UseGPU, Window, WindowOptions};

fn main() {
    let [width, height] = [1, 2].map(|n| std::env::args().nth(n).unwrap().parse().unwrap());
    let options = WindowOptions {
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let mut window = Window::new("bare blitcade floor", width, height, options).unwrap();
    window.set_target_fps(0);
    let buffer = vec![0x00f7_f7f7; width * height];
    let mut deadline = Instant::now();
    while window.is_open() {
        window.update_with_buffer(&buffer, width, height).unwrap();
        deadline += Duration::from_secs(1) / 60;
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
    }
}
