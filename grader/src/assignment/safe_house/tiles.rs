//! Level 0's tiles, and level 7's `fixMetro`.

use super::case::{MIN_TIME_LIMIT, RequestKind, is_close};
use super::checks::{self, Check, CheckKind};
use crate::assignment::judge::{JudgeResult, reject_answer};
use crate::assignment::typed_case::TypedCase;
use crate::model::results::Verdict::{WrongAnswer, WrongCost};
use crate::protocol::{Reader, Writer};
use generators::house::TileCase;
use solver::map::{IMPASSABLE, Metric, Tile, TileCostTable, compute_ride_cost};
use std::time::Duration;

const CLASSES: [&str; 6] =
    ["PlainTile", "DesertTile", "MountainTile", "FacilityTile", "MetroTile", "ZombieInfectedRuinTile"];
/// "Moutain" is the spelling in the course's `TileType`.
const TYPES: [&str; 6] = ["Plain", "Desert", "Moutain", "Facility", "Metro", "ZombieInfectedRuin"];

pub struct TileClassCase {
    pub check: &'static Check,
    pub case: TileCase,
    pub cost_table: TileCostTable,
}

/// Writes the letter, the three costs and the node ID of `tile`.
pub fn encode_tile(request: &mut Writer, tile: Tile, cost_table: TileCostTable, id: u32) -> &mut Writer {
    request
        .write_length(tile.to_letter() as usize)
        .write_u32_array(&Metric::ALL.map(|metric| cost_table.get_cost(tile, metric).into()))
        .write_u32_array(&[id])
}

impl TypedCase for TileClassCase {
    const KIND_NAME: &'static str = "tile";

    fn get_check_name(&self) -> &str {
        self.check.name
    }

    fn encode_request(&self, request: &mut Writer) {
        match self.case {
            TileCase::New(tile) => {
                _ = request.write_length(RequestKind::Tile as usize).write_length(tile.to_letter() as usize)
            }
            TileCase::Fix { metro, other, other_cell } => {
                request.write_length(RequestKind::FixMetro as usize);
                for (id, (tile, cell)) in (0..).zip([(Tile::Metro, metro), (other, other_cell)]) {
                    encode_tile(request, tile, self.cost_table, id)
                        .write_length(cell.row)
                        .write_length(cell.col);
                }
            }
        }
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        match self.case {
            TileCase::New(tile) => {
                let (costs, actual_type) =
                    ([answer.read_f64()?, answer.read_f64()?, answer.read_f64()?], answer.read_text()?);
                let (class, expected_type) = (CLASSES[tile as usize], TYPES[tile as usize]);
                if self.check.kind == CheckKind::TileType {
                    return if actual_type == expected_type {
                        Ok(())
                    } else {
                        reject_answer(
                            WrongAnswer,
                            format!("a new {class} has the type {actual_type}, not TileType.{expected_type}"),
                        )
                    };
                }
                for (metric, cost) in Metric::ALL.into_iter().zip(costs) {
                    let expected = self.cost_table.get_cost(tile, metric);
                    if !is_close(cost, expected.into()) {
                        return reject_answer(
                            WrongCost,
                            format!("a new {class} has {metric}Cost {cost}, but the table says {expected}"),
                        );
                    }
                }
            }
            TileCase::Fix { metro, other, other_cell } => {
                for (metric, field, operator) in
                    [(Metric::Time, "metroTimeCost", '×'), (Metric::Distance, "metroDistanceCost", '/')]
                {
                    let ride = compute_ride_cost(metro, other_cell, metric).filter(|_| other == Tile::Metro);
                    let cost = answer.read_f64()?;
                    if !is_close(cost, ride.map_or(IMPASSABLE.into(), |ride| ride.to_f64())) {
                        let distance = metro.distance_to(other_cell);
                        let rule = match ride {
                            Some(ride) => format!(
                                "the metros are {distance} apart, so it should be {distance} {operator} 0.2 = {ride}"
                            ),
                            None => format!("the other tile is no metro, so it should stay {IMPASSABLE}"),
                        };
                        return reject_answer(
                            WrongCost,
                            format!("after fixMetro, {field} is {cost}; {rule}"),
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn get_size(&self) -> usize {
        if let TileCase::Fix { metro, other_cell, .. } = self.case {
            metro.distance_to(other_cell)
        } else {
            0
        }
    }

    fn get_time_limit(&self) -> Duration {
        MIN_TIME_LIMIT
    }

    fn format_dimensions(&self) -> String {
        CLASSES[if let TileCase::New(tile) = self.case { tile } else { Tile::Metro } as usize].into()
    }

    fn render_text(&self) -> String {
        match self.case {
            TileCase::New(tile) => format!("new {}()", CLASSES[tile as usize]),
            TileCase::Fix { metro, other, other_cell } => {
                format!("a MetroTile at {metro}: fixMetro(a {} at {other_cell})", CLASSES[other as usize])
            }
        }
    }

    fn to_dat(&self) -> String {
        self.check.format_case_file(&self.case)
    }

    fn create_control_case(&self) -> Option<Self> {
        let TileCase::Fix { metro, other, other_cell } = self.case else { return None };
        let case = TileCase::Fix { metro, other: Tile::Metro, other_cell };
        (other != Tile::Metro).then(|| Self { check: checks::get_check("l7-fix-metro"), case, ..*self })
    }
}
