//! Chapter 4: translucent pixels, and why they are stored premultiplied.

use blitcade::raster::Image;

const WIDTH: usize = 600;
const HEIGHT: usize = 200;

/// Alpha, red, green and blue.
type Pixel = [u32; 4];

fn premultiply([alpha, red, green, blue]: Pixel) -> Pixel {
    [255, red, green, blue].map(|channel| (channel * alpha + 127) / 255)
}

fn over(source: Pixel, below: Pixel) -> Pixel {
    let showing = 256 - source[0];
    [0, 1, 2, 3].map(|n| source[n] + below[n] * showing / 256)
}

/// A disc that is solid in the middle and fades towards its rim.
fn lamp(buffer: &mut [Pixel], centre: [usize; 2], [red, green, blue]: [u32; 3]) {
    for (n, below) in buffer.iter_mut().enumerate() {
        let (dx, dy) = ((n % WIDTH).abs_diff(centre[0]), (n / WIDTH).abs_diff(centre[1]));
        let alpha = 230_usize.saturating_sub((dx * dx + dy * dy) / 36) as u32;
        *below = over(premultiply([alpha, red, green, blue]), *below);
    }
}

pub(crate) fn picture() -> Image {
    let square =
        |n: usize| if (n % WIDTH / 20 + n / WIDTH / 20).is_multiple_of(2) { 255 } else { 200 };
    let mut buffer: Vec<Pixel> =
        (0..WIDTH * HEIGHT).map(square).map(|grey| [255, grey, grey, grey]).collect();
    lamp(&mut buffer, [190, 100], [255, 40, 80]);
    lamp(&mut buffer, [300, 100], [255, 200, 0]);
    lamp(&mut buffer, [410, 100], [0, 120, 255]);
    let packed: Vec<u32> =
        buffer.iter().map(|[_, red, green, blue]| red << 16 | green << 8 | blue).collect();
    Image::from_0rgb(&packed, WIDTH, HEIGHT).unwrap()
}

fn main() -> std::io::Result<()> {
    picture().save("04_alpha.png")
}
