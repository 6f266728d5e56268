//! Damages valid files at random, and reads them.

use blitcade::game::Dice;
use blitcade::golden::{Frames, Golden};
use blitcade::raster::Image;
use proptest::prelude::*;

use crate::formats::{BOARDS, MBF, RAWVF};
use crate::readers::read_every_way;
use crate::support::{files_in, grid, seeded};

fn samples() -> Vec<Vec<u8>> {
    let files = [
        files_in("tests/stored", "mines.json"),
        files_in("tests/stored", "dino.json"),
        files_in("tests/scenes/rules", ".json"),
        files_in("tests/atlases", ".json"),
    ];
    let others =
        ["tests/positions/count-1.mine", "tests/scenes/rules/source/ruler.png"].map(Into::into);
    let files = files.into_iter().flatten().chain(others).map(|path| std::fs::read(path).unwrap());
    let texts = BOARDS
        .map(|(_, text)| text)
        .into_iter()
        .chain([RAWVF])
        .map(|text| text.as_bytes().to_vec());
    files
        .chain(texts)
        .chain([MBF.to_vec()])
        .chain(crate::recordings::samples().map(|it| it.1))
        .collect()
}

/// Text that is likely to upset a parser.
const SPLICES: [&str; 16] = [
    "0",
    "-1",
    "255",
    "256",
    "4294967295",
    "1e308",
    "NaN",
    "null",
    "\n",
    "é",
    "*",
    "[",
    "\"",
    "(",
    "x",
    "\u{feff}",
];

/// Replaces up to three bytes with a random byte, a digit, another part of the file or a splice.
fn damage(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let start = dice.index(bytes.len() + 1);
    let span = start..bytes.len().min(start + dice.index(4));
    let patch = match dice.index(4) {
        0 => vec![dice.bits() as u8],
        1 => vec![b'0' + dice.index(10) as u8],
        2 => bytes[dice.index(bytes.len())..].iter().take(dice.index(30)).copied().collect(),
        _ => SPLICES[dice.index(SPLICES.len())].into(),
    };
    bytes.splice(span, patch);
}

#[test]
fn no_damaged_file_causes_a_panic() {
    let samples = samples();
    assert!(samples.iter().all(|sample| read_every_way(sample) > 0));
    proptest!(seeded(4000), |(sample in 0..samples.len(), seed: u64, wounds in 1..4)| {
        let (mut bytes, mut dice) = (samples[sample].clone(), Dice::new(seed));
        (0..wounds).for_each(|_| damage(&mut bytes, &mut dice));
        read_every_way(&bytes);
    });
}

/// Changes a byte in one chunk of a PNG file, and mends its checksum so that the decoder goes on.
fn damage_chunk(png: &mut [u8], dice: &mut Dice) {
    let (mut chunks, mut start) = (Vec::new(), 8);
    while let Some(&length) = png[start..].first_chunk() {
        let end = start + 8 + u32::from_be_bytes(length) as usize;
        chunks.push((start + 4, end));
        start = end + 4;
    }
    // The last chunk is empty. In the others, four bytes of name come before the data.
    let (name, end) = chunks[dice.index(chunks.len() - 1)];
    png[name + 4 + dice.index(end - name - 4)] = dice.index(9) as u8;
    let mut sum = flate2::Crc::new();
    sum.update(&png[name..end]);
    png[end..end + 4].copy_from_slice(&sum.sum().to_be_bytes());
}

#[test]
fn a_damaged_reference_never_passes_another_picture() {
    let film = |last: &str| {
        let mut film = Frames::new();
        ["R..", ".G.", last].into_iter().for_each(|row| film.push(grid(&[row, "RGB"]), 10));
        film
    };
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("film.png");
    Golden::new(&reference).bless(true).assert(film("..B"));
    let sound = std::fs::read(&reference).unwrap();
    proptest!(seeded(400), |(seed: u64, wounds in 1..4)| {
        let (mut png, mut dice) = (sound.clone(), Dice::new(seed));
        (0..wounds).for_each(|_| damage_chunk(&mut png, &mut dice));
        _ = Image::from_png(&png);
        std::fs::write(&reference, png).unwrap();
        prop_assert!(Golden::new(&reference).bless(false).check(film("GGG")).is_err());
    });
}
