//! `blitcade deal`.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::{args, json_line, wrong_call};
use crate::game::next_seed;
use crate::games::mines::{Cell, DealError};

#[derive(Serialize)]
struct Dealt {
    rows: Vec<String>,
    start: Cell,
    seed: u64,
}

pub fn run(args: &args::Deal, out: &mut impl Write) -> Result<()> {
    let (level, first_click) = (args.dealing.level()?, args.dealing.first_click());
    let start = args.start.map_or(level.grid().center(), Cell::from);
    let mut seed = args.dealing.seed.unwrap_or_else(crate::platform::fresh_seed);
    for n in 0..args.count {
        let rows = match level.deal(first_click, seed, start) {
            Err(error @ DealError::OffBoard(..)) => return Err(wrong_call(error)),
            dealt => dealt?.rows(),
        };
        if args.json {
            json_line(out, &Dealt { rows, start, seed })?;
        } else {
            let gap = if n == 0 { "" } else { "\n" };
            writeln!(out, "{gap}# {level}, {}, seed {seed}, start at {start}", first_click.name())?;
            writeln!(out, "{}", rows.join("\n"))?;
        }
        seed = next_seed(seed);
    }
    Ok(())
}
