//! The promises of `Canvas`, one at a time.

use blitcade::raster::{Canvas, Color, Image, MAX_SIDE, Opacity, SizeError};

use crate::support::{assert_grid, grid};

fn drawn(blank: &str, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut frame = grid(&[blank]);
    let mut canvas = frame.canvas();
    canvas.set_image_smoothing(false);
    draw(&mut canvas);
    frame
}

#[test]
fn a_negative_width_moves_the_rectangle_without_mirroring_it() {
    let frame =
        drawn("....", |canvas| canvas.draw_image(&grid(&["RG"]), 0., 0., 2., 1., 3., 0., -2., 1.));
    assert_grid(&frame, &[".RG."]);
}

#[test]
fn a_negative_scale_mirrors() {
    let frame = drawn("....", |canvas| {
        canvas.scale(-1., 1.);
        canvas.draw_image_at(&grid(&["RGB"]), -3., 0.);
    });
    assert_grid(&frame, &["BGR."]);
}

#[test]
fn an_overhanging_source_is_cut_and_keeps_its_scale() {
    let frame = drawn("......", |canvas| {
        canvas.draw_image(&grid(&["RG"]), -1., 0., 3., 1., 0., 0., 6., 1.)
    });
    assert_grid(&frame, &["..RRGG"]);
}

#[test]
fn halving_keeps_the_even_pixels() {
    let frame = drawn("..", |canvas| canvas.draw_image_scaled(&grid(&["RGBW"]), 0., 0., 2., 1.));
    assert_grid(&frame, &["RB"]);
}

#[test]
fn a_canvas_drawn_on_itself_reads_what_was_there_before() {
    assert_grid(
        &drawn("RGBW", |canvas| canvas.draw_self(0., 0., 3., 1., 1., 0., 3., 1.)),
        &["RRGB"],
    );
}

#[test]
fn an_alpha_of_zero_leaves_every_pixel_alone() {
    let frame = drawn("GG", |canvas| {
        canvas.set_global_alpha(0.0);
        canvas.draw_image_at(&grid(&["RR"]), 0., 0.);
    });
    assert_grid(&frame, &["GG"]);
}

#[test]
fn a_barely_thin_cut_out_is_blended_once_it_is_smoothed() {
    let mut frame = grid(&["W"]);
    frame.canvas().draw_image_scaled(&grid(&["K."]), 0., 0., 1., 0.999);
    // Half of black is alpha 127, which lets 129/256 of the white through.
    assert_eq!(frame.pixel(0, 0), 0xff80_8080);
}

#[test]
fn restore_undoes_a_clip_and_a_scale_by_zero() {
    let frame = drawn("WWWW", |canvas| {
        canvas.save();
        canvas.clip_rect(0., 0., 1., 1.);
        canvas.clear_rect(0., 0., 4., 1.);
        canvas.scale(0., 1.);
        canvas.fill_rect(0., 0., 4., 1.);
        canvas.restore();
        canvas.restore();
        canvas.fill_rect(3., 0., 1., 1.);
    });
    assert_grid(&frame, &[".WWK"]);
}

#[test]
fn a_callers_buffer_keeps_the_pixels_between_its_rows() {
    let mut buffer = [7; 8];
    Canvas::with_stride(&mut buffer, 2, 3, 3).unwrap().fill_rect(-9., -9., 99., 99.);
    const K: u32 = 0xff00_0000;
    assert_eq!(buffer, [K, K, 7, K, K, 7, K, K]);
}

#[test]
fn a_buffer_without_alpha_gets_the_same_colours() {
    let [plain, opaque] = [0x0033_66cc, 0xff33_66cc].map(|pixel| {
        let mut buffer = [pixel];
        let mut canvas = Canvas::new(&mut buffer, 1, 1).unwrap();
        canvas.set_fill_color(Color::WHITE.with_alpha(100));
        canvas.fill_rect(0., 0., 1., 1.);
        buffer[0] & 0xff_ffff
    });
    assert_eq!([plain, opaque], [0x83a2e0; 2]);
}

#[test]
fn sizes_that_cannot_be_are_refused() {
    assert!(matches!(Canvas::new(&mut [0; 5], 2, 3), Err(SizeError::Buffer { .. })));
    assert!(matches!(Canvas::with_stride(&mut [0; 9], 3, 2, 2), Err(SizeError::Buffer { .. })));
    assert!(matches!(
        Canvas::with_stride(&mut [0; 9], 3, 2, usize::MAX),
        Err(SizeError::Buffer { .. })
    ));
    for (w, h) in [(0, 1), (MAX_SIDE + 1, 1), (8192, 8193), (usize::MAX, usize::MAX)] {
        assert_eq!(Image::new(w, h).unwrap_err(), SizeError::OutOfRange(w, h));
    }
    assert!(Image::new(8192, 8192).is_ok());
}

#[test]
fn an_image_that_is_drawn_on_forgets_that_it_was_opaque() {
    let mut image = grid(&["RR"]);
    assert_eq!((image.opacity(), grid(&["R."]).opacity()), (Opacity::Opaque, Opacity::Cutout));
    image.canvas().clear_rect(1., 0., 1., 1.);
    assert_grid(&drawn("GG", |canvas| canvas.draw_image_at(&image, 0., 0.)), &["RG"]);
}

#[test]
fn colours_are_read_in_every_css_hex_form() {
    let read = |text: &str| text.parse::<Color>().map(|color| color.to_string()).ok();
    for text in ["#f80", "#F80f", " #ff8800 ", "#FF8800FF"] {
        assert_eq!(read(text).unwrap(), "#ff8800ff");
    }
    assert_eq!(["f80", "#ff", "#ff880", "#gg8800", "#+f8", "#é80"].map(read), [const { None }; 6]);
}

#[test]
fn every_pixel_survives_being_read_back() {
    for alpha in 0..=255_u32 {
        for pixel in (0..=alpha).map(|level| alpha << 24 | (level * 0x01_0101)) {
            assert_eq!(Color::from_premultiplied(pixel).premultiply(), pixel);
        }
    }
}
