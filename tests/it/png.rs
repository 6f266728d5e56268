//! PNG files in and out.

use std::io::Cursor;

use blitcade::raster::{AnimatedPng, Color, Image, Size};
use png::{BitDepth, ColorType};

use crate::blitter::noise;
use crate::support::grid;

fn encode(
    color: ColorType,
    depth: BitDepth,
    row: &[u8],
    prepare: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    prepare(&mut encoder);
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

/// A valid header that claims this size, and no pixels.
pub fn header_claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, width, height).write_header().unwrap());
    file
}

#[test]
fn grey_palette_and_deep_files_load() {
    let load = |file: Vec<u8>| Image::from_png(&file).unwrap().pixels().to_vec();
    assert_eq!(
        load(encode(ColorType::Grayscale, BitDepth::Two, &[0b0001_1100], |_| {})),
        [0xff000000, 0xff555555, 0xffffffff]
    );
    assert_eq!(
        load(encode(
            ColorType::GrayscaleAlpha,
            BitDepth::Eight,
            &[10, 255, 200, 128, 9, 0],
            |_| {}
        )),
        [0xff0a0a0a, 0x80646464, 0]
    );
    assert_eq!(
        load(encode(ColorType::Grayscale, BitDepth::Sixteen, &[1, 255, 2, 0, 3, 128], |_| {})),
        [0xff010101, 0xff020202, 0xff030303]
    );
    let indexed = encode(ColorType::Indexed, BitDepth::One, &[0b0100_0000], |encoder| {
        encoder.set_palette(vec![9, 9, 9, 1, 2, 3]);
        encoder.set_trns(vec![0]);
    });
    assert_eq!(load(indexed), [0, 0xff010203, 0]);
}

#[test]
fn an_image_survives_being_saved() {
    for image in (0..3).map(|kind| noise(37, 11, kind)) {
        let mut file = Vec::new();
        image.write_png(&mut file).unwrap();
        assert_eq!(Image::from_png(&file).unwrap(), image);
        // The last bytes are checksums and the end mark, which the pixels do not need.
        assert!((0..file.len() - 24).all(|len| Image::from_png(&file[..len]).is_err()));
    }
}

#[test]
fn a_huge_size_is_refused_before_any_memory_is_taken() {
    let file = header_claiming(100_000, 100_000);
    let used = allocation_counter::measure(|| {
        assert!(Image::from_png(&file).unwrap_err().cause().contains("outside the limits"))
    });
    assert!(used.bytes_max < 1 << 20);
}

/// Each frame of an animated PNG, composed as a viewer would, with its delay's numerator.
pub fn play(file: &[u8]) -> Vec<(Image, u16)> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut screen =
        Image::new(reader.info().width as usize, reader.info().height as usize).unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let count = reader.info().animation_control.unwrap().num_frames;
    let next = |_| {
        reader.next_frame(&mut bytes).unwrap();
        let frame = reader.info().frame_control.unwrap();
        let color = |x, y| {
            let [r, g, b, a] = bytes.as_chunks().0[y * frame.width as usize + x];
            Color { r, g, b, a }
        };
        let patch = Image::from_fn(frame.width as usize, frame.height as usize, color).unwrap();
        screen.canvas().draw_image_at(&patch, frame.x_offset.into(), frame.y_offset.into());
        (screen.clone(), frame.delay_num)
    };
    (0..count).map(next).collect()
}

#[test]
fn an_animation_plays_back_frame_for_frame() {
    let frames =
        [["KKK", "KKK"], ["KKK", "KKR"], ["KKK", "KKR"], ["GKB", "KKR"]].map(|rows| grid(&rows));
    let mut file = Vec::new();
    let mut png = AnimatedPng::new(&mut file, Size::new(3, 2), 4).unwrap();
    frames.iter().zip(1..).for_each(|(frame, delay)| png.add_frame(frame, delay, 60).unwrap());
    png.finish().unwrap();
    assert_eq!(play(&file), frames.into_iter().zip(1..).collect::<Vec<_>>());
}
