//! The slow, obvious twin of the blitter: one pixel and one channel at a time, with no fast
//! paths, tables or vectors. It shares no code with the library.

type Pixel = [u32; 4];

/// Premultiplied `0xAARRGGBB` pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub size: [i64; 2],
    pub pixels: Vec<u32>,
}

/// The state of a canvas. Each pair is for x and then y.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub alpha: f64,
    pub smoothing: bool,
    pub scale: [f32; 2],
    pub offset: [f32; 2],
    /// The first pixel inside the clip, and the first past it.
    pub clip: [[i64; 2]; 2],
}

impl State {
    pub fn new(size: [i64; 2]) -> Self {
        Self {
            alpha: 1.0,
            smoothing: true,
            scale: [1.0; 2],
            offset: [0.0; 2],
            clip: size.map(|side| [0, side]),
        }
    }

    fn edges(&self, axis: usize, start: f32, len: f32) -> Option<[f32; 2]> {
        let [a, b] = [start, start + len].map(|edge| edge * self.scale[axis] + self.offset[axis]);
        (a.abs() <= f32::MAX / 4.0 && b.abs() <= f32::MAX / 4.0).then_some([a.min(b), a.max(b)])
    }

    fn hard(&self, axis: usize, edges: [f32; 2]) -> [i64; 2] {
        edges.map(|edge| round(edge).clamp(self.clip[axis][0], self.clip[axis][1]))
    }

    /// The edges in 256ths of a pixel.
    fn soft(&self, axis: usize, edges: [f32; 2]) -> [i64; 2] {
        let [low, high] = self.clip[axis].map(|edge| edge as f32);
        edges.map(|edge| ((edge.clamp(low, high) * 65536.0) as i64 + 128) >> 8)
    }
}

impl Bitmap {
    fn get(&self, x: i64, y: i64) -> Pixel {
        self.pixels[(y * self.size[0] + x) as usize].to_be_bytes().map(u32::from)
    }

    fn set(&mut self, x: i64, y: i64, pixel: Pixel) {
        self.pixels[(y * self.size[0] + x) as usize] =
            u32::from_be_bytes(pixel.map(|channel| channel as u8));
    }
}

fn round(value: f32) -> i64 {
    (f64::from(value) + 0.5).floor().clamp(-1e15, 1e15) as i64
}

fn fade(source: Pixel, amount: u32) -> Pixel {
    source.map(|channel| (channel * (amount + 1)) >> 8)
}

fn over(source: Pixel, below: Pixel) -> Pixel {
    [0, 1, 2, 3].map(|n| source[n] + ((below[n] * (256 - source[0])) >> 8))
}

fn mix(source: Pixel, below: Pixel, amount: u32) -> Pixel {
    let v = 65535 - source[0] * (amount + 1);
    [0, 1, 2, 3].map(|n| (source[n] * (amount + 1) + below[n] * ((v + (v >> 8)) >> 8)) >> 8)
}

const TINY: f32 = 1.0 / (1 << 20) as f32;

fn span(start: f64, len: f64) -> Option<(f32, f32)> {
    let narrow = |value: f64| value.clamp(f32::MIN.into(), f32::MAX.into()) as f32;
    let finite = start.is_finite() && len.is_finite();
    Some((narrow(start + len.min(0.0)), narrow(len.abs()))).filter(|&(_, len)| finite && len > TINY)
}

fn coverage(soft: [[i64; 2]; 2], at: [i64; 2]) -> u32 {
    let [wx, wy] = [0, 1]
        .map(|n| (soft[n][1].min(at[n] * 256 + 256) - soft[n][0].max(at[n] * 256)).max(0) as u32);
    let [one_column, one_row] = soft.map(|[from, to]| from >> 8 == (to - 1) >> 8);
    match () {
        () if wx == 0 || wy == 0 => 0,
        () if one_row => ((wy - 1) * wx) >> 8,
        () if wy < 256 => (wy * wx) >> 8,
        () if one_column => wx - 1,
        () => wx.min(255),
    }
}

fn pixels_in([columns, rows]: [[i64; 2]; 2]) -> impl Iterator<Item = [i64; 2]> {
    (rows[0]..rows[1]).flat_map(move |y| (columns[0]..columns[1]).map(move |x| [x, y]))
}

/// `color` is straight red, green, blue and alpha.
pub fn fill_rect(canvas: &mut Bitmap, state: &State, color: [u8; 4], rect: [f64; 4]) -> Option<()> {
    let soft = |n: usize| {
        span(rect[n], rect[n + 2])
            .and_then(|(at, len)| state.edges(n, at, len))
            .map(|it| state.soft(n, it))
    };
    let soft = [soft(0)?, soft(1)?];
    let alpha = round(f32::from(color[3]) / 255.0 * state.alpha as f32 * 255.0) as u32;
    let source =
        [255, color[0], color[1], color[2]].map(|channel| (u32::from(channel) * alpha + 127) / 255);
    for [x, y] in pixels_in(state.clip) {
        canvas.set(x, y, over(fade(source, coverage(soft, [x, y])), canvas.get(x, y)));
    }
    Some(())
}

pub fn draw_image(
    canvas: &mut Bitmap,
    state: &State,
    image: &Bitmap,
    args: [f64; 8],
) -> Option<()> {
    let mut source = [span(args[0], args[2])?, span(args[1], args[3])?];
    let mut target = [span(args[4], args[6])?, span(args[5], args[7])?];
    let size = image.size.map(|side| side as f32);
    if (0..2).any(|n| source[n].0 < 0.0 || source[n].0 + source[n].1 > size[n]) {
        for n in 0..2 {
            let zoom = target[n].1 / source[n].1;
            let origin = target[n].0 - source[n].0 * zoom;
            let start = source[n].0.max(0.0);
            source[n] = (start, (source[n].0 + source[n].1).min(size[n]) - start);
            target[n] = (start * zoom + origin, source[n].1 * zoom);
            (zoom > TINY && source[n].1 > TINY && target[n].1 > TINY).then_some(())?;
        }
    }
    let edges =
        [state.edges(0, target[0].0, target[0].1)?, state.edges(1, target[1].0, target[1].1)?];
    let thin = (0..2).any(|n| target[n].1 * state.scale[n].abs() < 1.0);
    let alpha = Some(round(state.alpha as f32 * 255.0) as u32).filter(|&alpha| alpha > 0)?;

    // The readable area, and the mapping from it to the canvas.
    let (mut first, mut len, mut scale, mut offset) = ([0; 2], image.size, [0.0; 2], [0.0; 2]);
    for n in 0..2 {
        let ((s0, s_len), (d0, d_len)) = (source[n], target[n]);
        let k = (d0 + d_len - d0) / (s0 + s_len - s0);
        let mut j = d0 - s0 * k;
        if !state.smoothing {
            first[n] = s0.floor() as i64;
            len[n] = Some(((s0 + s_len).ceil() as i64).min(image.size[n]) - first[n])
                .filter(|&len| len > 0)?;
            j += k * s0.floor();
        }
        (scale[n], offset[n]) = (state.scale[n] * k, state.scale[n] * j + state.offset[n]);
    }

    let whole = |n: usize| {
        source[n].0 == 0.0
            && (source[n].1 == size[n] || !state.smoothing && source[n].1.fract() == 0.0)
    };
    let aligned = |n: usize| scale[n] > 0.0 && (!state.smoothing || offset[n].fract() == 0.0);
    let fineness = if thin { 16 } else { 1 };
    let lands = |n: usize, at: i64| {
        round((at as f32 * scale[n] + offset[n]) * fineness as f32)
            == (round(offset[n]) + at) * fineness
    };
    if (0..2).all(|n| whole(n) && aligned(n))
        && (scale == [1.0; 2] || (0..2).all(|n| lands(n, 0) && lands(n, len[n])))
    {
        let corner = offset.map(round);
        let area = [0, 1]
            .map(|n| [corner[n].max(state.clip[n][0]), (corner[n] + len[n]).min(state.clip[n][1])]);
        for [x, y] in pixels_in(area) {
            let (above, below) = (image.get(x - corner[0], y - corner[1]), canvas.get(x, y));
            canvas.set(
                x,
                y,
                if alpha == 255 { over(above, below) } else { mix(above, below, alpha) },
            );
        }
        return Some(());
    }

    let mut inverse = scale.map(|scale| 1.0 / scale);
    let mut shift = [0, 1].map(|n| -offset[n] * inverse[n]);
    inverse.iter().chain(&shift).all(|it| it.is_finite()).then_some(())?;
    let mut bilinear = state.smoothing;
    if inverse.iter().all(|it| (it - 1.0).abs() <= 1.0 / 32768.0) {
        (shift, inverse) = ([0, 1].map(|n| shift[n] * (1.0 / inverse[n])), [1.0; 2]);
        bilinear &= shift.iter().any(|it| (it - it.round()).abs() > 1.0 / 256.0);
    }
    let fix = |value: f32| i128::from((value * 4_294_967_296.0) as i64);
    let position = |n: usize, at: i64| {
        fix((at as f32 + 0.5) * inverse[n] + shift[n]) - if bilinear { 1 << 31 } else { 1 << 16 }
    };
    let read = |at: [i128; 2]| {
        let [x, y] = [0, 1].map(|n| first[n] + at[n].clamp(0, (len[n] - 1).into()) as i64);
        image.get(x, y)
    };

    let (hard, soft) =
        ([0, 1].map(|n| state.hard(n, edges[n])), [0, 1].map(|n| state.soft(n, edges[n])));
    for [x, y] in pixels_in(if thin { state.clip } else { hard }) {
        // A soft row has three runs: its partial left pixel, its middle, its partial right one.
        let middle = if thin { [(soft[0][0] + 255) >> 8, soft[0][1] >> 8] } else { hard[0] };
        let from_start = if (middle[0]..middle[1]).contains(&x) { x - middle[0] } else { 0 };
        let steps = if bilinear { from_start % 127 } else { from_start };
        let at = [position(0, x - steps) + i128::from(steps) * fix(inverse[0]), position(1, y)];
        let ([left, top], [p, q]) = (at.map(|it| it >> 32), at.map(|it| (it >> 28) as u32 & 15));
        let sample = if bilinear {
            let corners =
                [[left, top], [left + 1, top], [left, top + 1], [left + 1, top + 1]].map(read);
            let weights = [(16 - p) * (16 - q), p * (16 - q), (16 - p) * q, p * q];
            [0, 1, 2, 3]
                .map(|channel| (0..4).map(|n| corners[n][channel] * weights[n]).sum::<u32>() >> 8)
        } else {
            read([left, top])
        };
        match if thin { coverage(soft, [x, y]) } else { 255 } {
            0 => {}
            255 => canvas.set(x, y, over(fade(sample, alpha), canvas.get(x, y))),
            partly => canvas.set(x, y, mix(fade(sample, alpha), canvas.get(x, y), partly)),
        }
    }
    Some(())
}
