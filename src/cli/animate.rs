//! `blitcade replay --animate`.

use std::path::Path;

use anyhow::Result;
use indicatif::ProgressIterator;

use super::camera::Camera;
use super::{InFile, args, progress_bar, wrong_call};
use crate::cabinet::Cabinet;
use crate::files;
use crate::game::{Game, TICKS_PER_SECOND};
use crate::raster::AnimatedPng;
use crate::sprites::DrawList;

/// Writes the ticks from `args.from` up to `end`.
pub fn write<G: Game>(
    cabinet: &mut Cabinet<G>,
    args: &args::Replay,
    end: u32,
    path: &Path,
) -> Result<()> {
    if args.from >= end {
        return Err(wrong_call(format!(
            "there is no tick to animate: --from is {}, and it stops before {end}",
            args.from
        )));
    }
    // The file begins with its number of frames, so a first pass finds the ticks that change.
    let frames = frames(cabinet, args.from, end, args.every);
    let mut camera = Camera::new(cabinet.game().size(), args.window.scale)?;
    let bar = progress_bar(frames.len(), "frames");

    let mut list = DrawList::new();
    let written = files::write_with(path, |file| {
        let mut png = AnimatedPng::new(file, camera.size(), frames.len() as u32)?;
        for &(tick, ticks_shown) in frames.iter().progress_with(bar) {
            draw(cabinet, tick, &mut list);
            png.add_frame(camera.shoot(&list), ticks_shown, TICKS_PER_SECOND as u16)?;
        }
        png.finish()
    });
    written.in_file(path)
}

/// Describes the frame at the end of `tick`.
fn draw<G: Game>(cabinet: &mut Cabinet<G>, tick: u32, list: &mut DrawList) {
    cabinet.seek(tick + 1);
    list.clear();
    cabinet.draw(list);
}

/// Each frame's tick, and how many ticks it stays up.
fn frames<G: Game>(cabinet: &mut Cabinet<G>, from: u32, end: u32, every: u16) -> Vec<(u32, u16)> {
    let mut frames: Vec<(u32, u16)> = Vec::new();
    let (mut list, mut before) = (DrawList::new(), DrawList::new());
    // The last tick may hold the win, so it is always shown.
    for tick in (from..end - 1).step_by(every.into()).chain([end - 1]) {
        draw(cabinet, tick, &mut list);
        match frames.last_mut() {
            Some((_, shown)) if list == before && shown.checked_add(every).is_some() => {
                *shown += every
            }
            _ => frames.push((tick, every)),
        }
        std::mem::swap(&mut list, &mut before);
    }
    frames
}
