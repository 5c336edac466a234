//! Cases on a single tile.

use super::keywords::{KeywordParser, format_cells};
use crate::dat::{DatError, Line, quote_token};
use crate::seed::Seed;
use rand::RngExt;
use solver::Cell;
use solver::map::Tile;
use std::fmt;

/// A test of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum TileCase {
    /// Construct the tile and read its properties.
    New(Tile),
    /// Call `fixMetro` on a metro, passing a tile at another cell.
    Fix { metro: Cell, other: Tile, other_cell: Cell },
}

impl TileCase {
    /// Generates a metro and an `other` tile at a Manhattan distance below 20.
    pub fn generate_fix_metro(seed: Seed, index: usize, other: Tile) -> Self {
        let mut rng = seed.create_rng("fix", index);
        let coordinate_limit = 3 + index % 8;
        loop {
            let [metro, other_cell] = [(); 2].map(|()| {
                Cell::new(rng.random_range(0..coordinate_limit), rng.random_range(0..coordinate_limit))
            });
            if metro != other_cell {
                return Self::Fix { metro, other, other_cell };
            }
        }
    }

    pub(super) fn parse_lines(lines: &[Line]) -> Result<Self, DatError> {
        if let Some(second) = lines.get(1) {
            return Err(second.create_error("a case on one tile has one line"));
        }
        let parse_tile = |parser: &mut KeywordParser| {
            let name = parser.next_token()?;
            Tile::from_name(name).ok_or_else(|| {
                parser.create_error(format!(
                    "{} is not one of {}",
                    quote_token(name),
                    Tile::ALL.map(Tile::get_name).join(", ")
                ))
            })
        };
        KeywordParser::new(lines[0]).parse_line(|parser| match parser.name.as_str() {
            "tile" => Ok(Self::New(parse_tile(parser)?)),
            _ => Ok(Self::Fix {
                metro: parser.parse_cell()?,
                other: parse_tile(parser)?,
                other_cell: parser.parse_cell()?,
            }),
        })
    }
}

impl fmt::Display for TileCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::New(tile) => writeln!(f, "tile {}", tile.get_name()),
            Self::Fix { metro, other, other_cell } => {
                writeln!(
                    f,
                    "fix{} {}{}",
                    format_cells(&[metro]),
                    other.get_name(),
                    format_cells(&[other_cell])
                )
            }
        }
    }
}
