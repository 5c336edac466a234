//! The `[tiles]` table of `grader.toml`.

use crate::model::settings::{KeyError, Settings};
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use solver::map::{Tile, TileCostTable};

pub const TILES_KEY: &str = "tiles";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `distance`, `time` and `damage`")]
struct TileCosts {
    distance: u32,
    time: u32,
    damage: u32,
}

/// Returns the default cost table with the entries of `[tiles]` applied.
pub fn parse_cost_table(settings: &Settings) -> Result<TileCostTable> {
    let Some(value) = settings.assignment_tables.0.get(TILES_KEY) else {
        return Ok(TileCostTable::default());
    };
    let tiles = value.as_object().ok_or_else(|| {
        KeyError::new(&[TILES_KEY], "`tiles` must be a table of tiles, such as [tiles.desert]".into())
    })?;
    Ok(tiles.iter().try_fold(TileCostTable::default(), |cost_table, (name, costs)| {
        apply_tile_costs(cost_table, name, costs)
            .map_err(|message| KeyError::new(&[TILES_KEY, name], message))
    })?)
}

/// As [`parse_cost_table`], for `settings` that `config` has validated.
pub fn get_cost_table(settings: &Settings) -> TileCostTable {
    parse_cost_table(settings).unwrap_or_default()
}

fn apply_tile_costs(cost_table: TileCostTable, name: &str, costs: &Value) -> Result<TileCostTable, String> {
    let tile = Tile::from_name(name).filter(|&tile| tile != Tile::Mountain).ok_or_else(|| {
        format!("unknown key `{name}` in [tiles]; the tiles are plain, desert, facility, metro and ruin")
    })?;
    let costs = TileCosts::deserialize(costs).map_err(|error| format!("in [tiles.{name}]: {error}"))?;
    cost_table.with_costs(tile, [costs.distance, costs.time, costs.damage]).ok_or_else(|| {
        format!("in [tiles.{name}], distance and time must be from 1 to 99, and damage from 0 to 99")
    })
}
