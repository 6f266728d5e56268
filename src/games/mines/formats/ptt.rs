//! PTT links: `...?b=SIZE&m=DATA`, with five cells to each base-32 digit.

use super::text::lines;
use super::{FormatError, Place};
use crate::games::mines::{Grid, Level, Minefield};

const CELLS_PER_DIGIT: usize = 5;

pub(super) fn parse(text: &str) -> Result<Minefield, FormatError> {
    let place = lines(text).next().map_or(Place::Line(1), |line| line.place);
    // A link that was pasted may have been wrapped.
    let link = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let parameter = |name: &str| {
        let mut values = link.split(['?', '&', '#']).filter_map(|pair| pair.strip_prefix(name));
        match (values.next(), values.next()) {
            (Some(value), None) => Ok(value),
            (None, _) if name == "m=" => Ok(""),
            _ => Err(place.error(format!("expected one link, with {name} in it once"))),
        }
    };
    let grid = parse_size(parameter("b=")?).map_err(|problem| place.error(problem))?;
    let digit = |c: char| {
        c.to_digit(32)
            .ok_or_else(|| place.error(format!("expected 0-9 or a-v after m=, found {c:?}")))
    };
    let digits = parameter("m=")?.chars().map(digit).collect::<Result<Vec<_>, _>>()?;

    // A link to a board with no mines leaves them out.
    if digits.is_empty() {
        return Ok(Minefield::new(grid, []));
    }
    let expected = grid.area().div_ceil(CELLS_PER_DIGIT);
    if digits.len() != expected {
        return Err(place.error(format!(
            "a board of {grid} takes {expected} digits after m=, but there are {}",
            digits.len()
        )));
    }
    let mut bits = digits
        .iter()
        .flat_map(|digit| (0..CELLS_PER_DIGIT).rev().map(move |bit| digit >> bit & 1 == 1));
    let field = Minefield::new(grid, grid.cells().filter(|_| bits.next() == Some(true)));
    if bits.any(|mined| mined) {
        return Err(
            place.error(format!("the last digit after m= has a mine beyond a board of {grid}"))
        );
    }
    Ok(field)
}

fn parse_size(size: &str) -> Result<Grid, String> {
    // The height is padded to the width's digits, but the width never is.
    let halves = size.split_at_checked(size.len() / 2);
    match (size, halves.map(|(width, height)| (width.parse(), height.parse()))) {
        ("1", _) => Ok(Level::BEGINNER.grid()),
        ("2", _) => Ok(Level::INTERMEDIATE.grid()),
        ("3", _) => Ok(Level::EXPERT.grid()),
        (_, Some((Ok(width), Ok(height)))) => {
            Grid::new(width, height).map_err(|error| error.to_string())
        }
        _ => Err(format!(
            "expected 1, 2, 3, or a width and height such as 3016 after b=, found \"{size:.20}\""
        )),
    }
}
