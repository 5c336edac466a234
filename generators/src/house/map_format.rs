//! The text format of a map input: rows of letters, then keyword lines.

use super::keywords::{KeywordParser, format_cells};
use super::map_input::{Goal, MapInput, Query};
use super::shuffle::ShuffleSeed;
use crate::dat::{DatError, Line, quote_token};
use solver::Cell;
use solver::map::{MAX_SIDE, Map, MapError, Tile, TileCostTable};
use std::fmt;

const KEYWORDS: [&str; 5] = ["health", "waypoints", "query", "order", "ids"];
/// Applies to each list separately.
const MAX_WAYPOINTS_OR_QUERIES: usize = 100;

impl MapInput {
    /// The letter of `cell`, with `s` and `e` for the endpoints.
    pub fn letter(&self, cell: Cell) -> char {
        match cell {
            _ if cell == self.map.get_start() => 's',
            _ if cell == self.map.get_destination() => 'e',
            _ => self.map.get_tile(cell).map_or(' ', Tile::to_letter),
        }
    }
}

impl fmt::Display for MapInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.map.row_count() {
            writeln!(
                f,
                "{}",
                (0..self.map.column_count()).map(|col| self.letter(Cell::new(row, col))).collect::<String>()
            )?;
        }
        if let Some(health) = self.health {
            writeln!(f, "health {health}")?;
        }
        if !self.waypoints.is_empty() {
            writeln!(f, "waypoints{}", format_cells(&self.waypoints))?;
        }
        for Query { from, goal } in &self.queries {
            let goal = match goal {
                Goal::Destination => String::new(),
                Goal::Tile(to) => format!(" to{}", format_cells(&[*to])),
                Goal::Via(waypoints) => format!(" via{}", format_cells(waypoints)),
            };
            writeln!(f, "query{}{goal}", format_cells(&[*from]))?;
        }
        let mut shuffles =
            [("order", self.order.0), ("ids", self.ids.0)].into_iter().filter(|(_, number)| *number != 0);
        shuffles.try_for_each(|(keyword, number)| writeln!(f, "{keyword} {number}"))
    }
}

pub fn parse_map_input(lines: &[Line], cost_table: TileCostTable) -> Result<MapInput, DatError> {
    let (keyword_lines, rows): (Vec<Line>, Vec<Line>) =
        lines.iter().partition(|&&line| KEYWORDS.contains(&KeywordParser::new(line).name.as_str()));
    let mut input = MapInput::from_map(parse_map(&rows, lines[0], cost_table)?);
    let mut seen_keywords = Vec::new();
    for line in keyword_lines {
        KeywordParser::new(line).parse_line(|parser| {
            if seen_keywords.contains(&parser.name) && parser.name != "query" {
                return Err(parser.create_error("an earlier line gives this too"));
            }
            seen_keywords.push(parser.name.clone());
            parse_keyword_line(parser, &mut input)?;
            match input
                .waypoints
                .len()
                .max(input.queries.len())
                .max(input.queries.last().map_or(2, |query| query.list_stops(&input.map).len()) - 2)
            {
                ..=MAX_WAYPOINTS_OR_QUERIES => Ok(()),
                _ => Err(parser.create_error(format!(
                    "there are at most {MAX_WAYPOINTS_OR_QUERIES} waypoints, and as many queries"
                ))),
            }
        })?;
    }
    Ok(input)
}

fn parse_keyword_line(parser: &mut KeywordParser, input: &mut MapInput) -> Result<(), DatError> {
    let parse_walkable_cell = |parser: &mut KeywordParser| match parser.parse_cell()? {
        cell if input.map.is_walkable(cell) => Ok(cell),
        cell => Err(parser.create_error(format!(
            "{cell} is a mountain, or off the map; a cell is row,column, counted from 0"
        ))),
    };
    match parser.name.as_str() {
        "health" => input.health = Some(parser.parse_number(1..=i32::MAX as u32)?),
        "waypoints" => input.waypoints = parser.parse_remaining(parse_walkable_cell)?,
        "order" => input.order = ShuffleSeed(parser.parse_number(0..=u32::MAX)?),
        "ids" => input.ids = ShuffleSeed(parser.parse_number(0..=u32::MAX)?),
        _ => {
            let from = parse_walkable_cell(parser)?;
            let goal = match () {
                () if parser.consume_token("to") => Goal::Tile(parse_walkable_cell(parser)?),
                () if parser.consume_token("via") => Goal::Via(parser.parse_remaining(parse_walkable_cell)?),
                () => Goal::Destination,
            };
            input.queries.push(Query { from, goal });
        }
    }
    Ok(())
}

/// A row ends at a line's end or at a `/`.
fn parse_map(lines: &[Line], first_line: Line, cost_table: TileCostTable) -> Result<Map, DatError> {
    let rows = lines.iter().flat_map(|line| line.text.split('/').map(|text| Line { text, ..*line }));
    let rows: Vec<Line> = rows.filter(|row| row.iter_tokens().next().is_some()).collect();
    let (mut tiles, mut cols, mut endpoints) = (Vec::new(), 0, [None; 2]);
    for (row, line) in rows.iter().enumerate() {
        for (col, letter) in line.iter_tokens().flat_map(str::chars).enumerate() {
            let format_unknown_tile = || {
                let (token, keywords) = (quote_token(line.text.trim()), KEYWORDS.join(", "));
                format!(
                    "{letter:?} in {token} is not a tile (s e p d m x f M r z), and the line starts with no keyword ({keywords})"
                )
            };
            tiles.push(Tile::from_letter(letter).ok_or_else(|| line.create_error(format_unknown_tile()))?);
            let end = ['s', 'e'].iter().position(|end| end.eq_ignore_ascii_case(&letter));
            if end.is_some_and(|end| endpoints[end].replace(Cell::new(row, col)).is_some()) {
                return Err(line.create_error(format!(
                    "this is a second {letter:?}; a map has one start and one destination"
                )));
            }
            if row.max(col) >= MAX_SIDE {
                return Err(line.create_error(MapError::Shape));
            }
        }
        if row == 0 {
            cols = tiles.len();
        } else if tiles.len() != (row + 1) * cols {
            return Err(line.create_error(format!(
                "this row has {} tiles, but the first has {cols}",
                tiles.len() - row * cols
            )));
        }
    }
    if tiles.contains(&Tile::Metro) && !rows.iter().any(|row| row.text.contains(char::is_lowercase)) {
        return Err(first_line.create_error(
            "the map is all in capitals, so M could be a metro or a mountain (m); write it in lower case",
        ));
    }
    let [Some(start), Some(destination)] = endpoints else {
        return Err(first_line.create_error(format!(
            "the map has no {}",
            if endpoints[0].is_none() { "start (s)" } else { "destination (e)" }
        )));
    };
    Map::new(cols, tiles, [start, destination], cost_table).map_err(|error| match error {
        MapError::Metros(third) => rows[third.row].create_error(error),
        _ => first_line.create_error(error),
    })
}
