//! `blitcade analyze`.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::{InFile, args, json_line};
use crate::games::mines::formats::BoardFile;
use crate::games::mines::solver::{self, Budget, Position};
use crate::games::mines::{Board, Measures, PerCell};

/// Each cell's chance of a mine, or `None` if it is open.
type Chances = PerCell<Option<f64>>;

pub fn run(args::Analyze { file, json }: &args::Analyze, out: &mut impl Write) -> Result<()> {
    let (board, position) = match BoardFile::load(file).in_file(file)? {
        BoardFile::Layout(board) => (Some(board), None),
        BoardFile::Position(position, board) => {
            let chances = solver::probabilities(&position, Budget::ANALYSIS).in_file(file)?;
            (board.ok(), Some((position, chances)))
        }
    };
    if *json {
        let mut fields = board.as_ref().map_or(json!({}), board_json);
        if let Some((position, chances)) = &position {
            add_position(&mut fields, position, chances);
        }
        return json_line(out, &fields);
    }
    if let Some(board) = board {
        let Measures { width, height, mines, bbbv, openings, islands } =
            Measures::of(board.field());
        writeln!(
            out,
            "size      {width}x{height}\nmines     {mines}\n3BV       {bbbv}\nopenings  {openings}\nislands   {islands}"
        )?;
    }
    position.map_or(Ok(()), |(position, chances)| print_chances(&position, &chances, out))
}

fn board_json(board: &Board) -> Value {
    let mut fields = json!(Measures::of(board.field()));
    fields["rows"] = board.field().rows().into();
    fields
}

/// How many cells have exactly this chance.
fn count(chances: &Chances, chance: f64) -> usize {
    chances.rows().flatten().filter(|&&it| it == Some(chance)).count()
}

fn add_position(fields: &mut Value, position: &Position, chances: &Chances) {
    fields["width"] = json!(chances.grid().width());
    fields["height"] = json!(chances.grid().height());
    fields["mines"] = json!(position.mines);
    fields["safe"] = json!(count(chances, 0.0));
    fields["certain_mines"] = json!(count(chances, 1.0));
    fields["p"] = json!(chances.rows().collect::<Vec<_>>());
}

fn print_chances(position: &Position, chances: &Chances, out: &mut impl Write) -> Result<()> {
    let (grid, safe, mined) = (chances.grid(), count(chances, 0.0), count(chances, 1.0));
    writeln!(out, "{grid}/{}: {safe} certainly safe, {mined} certainly mined", position.mines)?;
    writeln!(
        out,
        "Each covered cell's chance of a mine, in percent; open cells are in brackets.\n"
    )?;
    writeln!(out, "   {}", (0..grid.width()).map(|x| format!("{x:>5}")).collect::<String>())?;
    for (y, (chances, numbers)) in chances.rows().zip(position.numbers.rows()).enumerate() {
        write!(out, "{y:>3}")?;
        for (chance, number) in chances.iter().zip(numbers) {
            match (chance, number) {
                (None, number) => write!(out, "  [{}]", number.unwrap_or_default()),
                (Some(0.0), _) => write!(out, " safe"),
                (Some(1.0), _) => write!(out, " mine"),
                // Only a certainty may look like one.
                (Some(chance), _) => write!(out, "{:>5.1}", (chance * 100.0).clamp(0.1, 99.9)),
            }?;
        }
        writeln!(out)?;
    }
    Ok(())
}
