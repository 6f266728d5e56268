//! Times the review of whole games beside ms_toollib's analysis of them: review FILE...

use blitcade::cabinet::Cabinet;
use blitcade::games::mines::{formats, review};
use blitcade::sprites::DrawList;
use blitcade_peers::cpu_time;
use ms_toollib::EvfVideo;
use ms_toollib::videos::NewSomeVideo2;

fn least(mut work: impl FnMut()) -> f64 {
    (0..5).map(|_| cpu_time(&mut work)).fold(f64::INFINITY, f64::min) / 1e3
}

fn main() {
    println!(
        "| game | ms_toollib, ms | review, ms | times as fast | slowest seek, ms |\n|---|--:|--:|--:|--:|"
    );
    for path in std::env::args().skip(1).map(std::path::PathBuf::from) {
        let extension = path.extension().unwrap().to_str().unwrap();
        let replay =
            formats::parse_replay(&std::fs::read(&path).unwrap(), extension).unwrap().unwrap();
        // Both begin from the same bytes.
        let evf = formats::to_evf(&replay).unwrap();
        let ours = least(|| {
            _ = review::review(formats::parse_replay(&evf, "evf").unwrap().unwrap(), || true)
        });
        let theirs = least(|| {
            let mut video = <EvfVideo as NewSomeVideo2<_, _>>::new(evf.clone(), "");
            video.parse().unwrap();
            video.data.analyse();
            video.data.analyse_for_features(&["high_risk_guess", "needless_guess"].to_vec());
        });
        let (length, mut cabinet) = (replay.ticks, Cabinet::load(replay));
        let seek = |n: u32| {
            cpu_time(|| {
                cabinet.seek(length - length * (n * 37 % 100) / 100);
                cabinet.draw(&mut DrawList::new());
            })
        };
        let slowest = (0..100).map(seek).fold(0.0, f64::max) / 1e3;
        println!(
            "| {} | {theirs:.1} | {ours:.2} | {:.1} | {slowest:.2} |",
            path.file_name().unwrap().display(),
            theirs / ours
        );
    }
}
