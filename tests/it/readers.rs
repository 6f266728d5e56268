//! Gives any bytes to every parser that we wrote, and uses whatever they accept. Nothing may
//! panic. The seeded test in `fuzz.rs` and the libFuzzer target in `fuzz/` both come here.

use blitcade::cabinet::Cabinet;
use blitcade::game::Game;
use blitcade::games::dino::Dino;
use blitcade::games::mines::formats::{BoardFile, parse_rawvf, parse_recording, to_evf};
use blitcade::games::mines::{Cell, Measures, Mines, review, solver};
use blitcade::raster::Image;
use blitcade::replay::Replay;
use blitcade::scene::Scene;
use blitcade::sprites::{Atlas, DrawList, Sheet};

/// Returns how many of the parsers accepted the bytes.
pub fn read_every_way(bytes: &[u8]) -> usize {
    let text = String::from_utf8_lossy(bytes);
    let boards = ["", "mbf", "hex", "ptt", "mine"]
        .map(|extension| BoardFile::parse(bytes, extension).map(study).is_ok());
    let recordings = ["avf", "evf", "mvf", "rmv"].map(|extension| {
        let Some(Ok(replay)) = parse_recording(bytes, extension) else { return false };
        _ = (to_evf(&replay), review::review(replay.clone(), || true));
        play(replay);
        true
    });
    let others = [
        Atlas::parse(&text, &Sheet::new(Image::new(64, 128).unwrap())).is_ok(),
        Replay::<Dino>::parse(&text).map(play).is_ok(),
        Replay::<Mines>::parse(&text).map(play).is_ok(),
        parse_rawvf(&text).map(play).is_ok(),
        Scene::parse(&text).is_ok_and(|scene| scene.draw("tests/scenes/rules".as_ref()).is_ok()),
        Image::from_png(bytes).is_ok(),
    ];
    boards.into_iter().chain(recordings).chain(others).filter(|&accepted| accepted).count()
}

fn study(file: BoardFile) {
    if let BoardFile::Position(position, _) = &file {
        _ = solver::probabilities(position, solver::Budget::INTERACTIVE);
        _ = solver::hint(position, Cell::default(), |_| false);
    }
    _ = file.into_board().map(|board| Measures::of(board.field()));
}

fn play<G: Game>(replay: Replay<G>) {
    let json = replay.to_json().unwrap();
    assert_eq!(
        Replay::<G>::parse(&json).unwrap().to_json().unwrap(),
        json,
        "what is read can be saved and read again"
    );
    let mut cabinet = Cabinet::load(replay);
    cabinet.seek(cabinet.replay().ticks.min(2000));
    cabinet.draw(&mut DrawList::new());
}
