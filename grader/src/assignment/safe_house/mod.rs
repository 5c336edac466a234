//! `safe-house`: tiles, traversals, a graph, a priority queue, and routes that are short, fast or safe.

mod case;
mod case_file;
mod check_routing;
mod checks;
mod drawing;
mod edges;
mod families;
mod graph;
mod imports;
mod interface;
mod map;
mod map_case;
mod map_judge;
mod map_protocol;
mod queue;
mod queue_scaling;
mod settings;
mod solution;
mod tiles;
mod view;

use super::typed_case::TypedCase;
use super::{
    Assignment, CheckSpec, ClassReferences, GenerateRequest, ImportPolicyResult, Interface, SharedCase,
    Solution, SolveOptions,
};
use crate::model::settings::Settings;
use anyhow::{Result, bail, ensure};
use checks::{CHECKS, Check, CheckKind};
use families::{generate_map_input, get_family};
use generators::Seed;
use generators::dat::DatError;
use generators::encoding::decode_text;
use generators::house::{self, FAMILIES, GraphScript, Input, MapInput, QueueScript, ScalingProbe, TileCase};
use graph::GraphCase;
use map_case::MapCase;
use queue::QueueCase;
use queue_scaling::QueueScalingCase;
use settings::{get_cost_table, parse_cost_table};
use solver::map::Tile;
use std::ops::RangeInclusive;
use tiles::TileClassCase;

pub struct SafeHouse {
    interface: Interface,
    checks: Vec<CheckSpec>,
}

impl SafeHouse {
    pub fn new() -> Self {
        Self {
            interface: interface::describe_interface(),
            checks: CHECKS.iter().map(Check::to_spec).collect(),
        }
    }
}

/// Parses the map in `dat` and applies `options`. Returns `None` if the file is not a map.
fn read_map_with_overrides(
    dat: &[u8],
    options: &SolveOptions,
    settings: &Settings,
) -> Result<Option<MapInput>> {
    let Input::MapInput(mut input) =
        house::parse_case_file(&decode_text(dat), get_cost_table(settings))?.input
    else {
        return Ok(None);
    };
    input.health = options.health.or(input.health);
    if let Some(waypoints) = &options.waypoints {
        for &cell in waypoints {
            ensure!(
                input.map.is_walkable(cell),
                "waypoint {cell} is a mountain or outside the map; expected row,column, counted from 0"
            );
        }
        (input.waypoints, input.queries) = (waypoints.clone(), Vec::new());
    }
    Ok(Some(input))
}

impl Assignment for SafeHouse {
    fn get_name(&self) -> &'static str {
        "safe-house"
    }

    fn get_interface(&self) -> &Interface {
        &self.interface
    }

    fn list_checks(&self) -> &[CheckSpec] {
        &self.checks
    }

    fn generate_case(
        &self,
        check: &str,
        seed: Seed,
        index: usize,
        settings: &Settings,
    ) -> (String, SharedCase) {
        let (check, cost_table) = (checks::get_check(check), get_cost_table(settings));
        let seed = seed.derive_seed(check.name);
        let create_tile_case = |case| TileClassCase { check, case, cost_table }.into_shared();
        let case = match check.kind {
            CheckKind::TileCosts | CheckKind::TileType => {
                create_tile_case(TileCase::New(Tile::ALL[index % Tile::ALL.len()]))
            }
            CheckKind::FixMetro => create_tile_case(TileCase::generate_fix_metro(seed, index, Tile::Metro)),
            CheckKind::FixOtherTile => create_tile_case(TileCase::generate_fix_metro(
                seed,
                index,
                [Tile::Plain, Tile::Desert, Tile::Facility, Tile::Ruin][index % 4],
            )),
            CheckKind::Graph(focus) => {
                GraphCase { check, script: GraphScript::generate(seed, index, focus) }.into_shared()
            }
            CheckKind::Queue(operation, _) => {
                QueueCase { check, script: QueueScript::generate(seed, index, operation) }.into_shared()
            }
            CheckKind::Scenario(scenario) => {
                QueueCase { check, script: QueueScript::generate_scenario(seed, index, scenario) }
                    .into_shared()
            }
            CheckKind::QueueScaling => {
                QueueScalingCase { check, probe: ScalingProbe::generate(seed, index) }.into_shared()
            }
            CheckKind::Map(..) => {
                let generated = generate_map_input(check, seed, index, None, cost_table)
                    .and_then(|(name, input)| Some((name, MapCase::new(check, input)?.into_shared())));
                return generated.expect("a check on maps has a family");
            }
        };
        (format!("{}-{index}", check.name), case)
    }

    fn matches_case_file(&self, dat: &[u8]) -> bool {
        !generators::maze::java_format::is_serialised(dat)
            && house::matches_case_file(&decode_text(&dat[..dat.len().min(1 << 16)]))
    }

    fn read_cases(&self, dat: &[u8], settings: &Settings) -> Result<Vec<SharedCase>, DatError> {
        let file = house::parse_case_file(&decode_text(dat), get_cost_table(settings))?;
        let line = Some(file.check.as_ref().map_or(1, |(_, line)| *line));
        let create_unknown_check_error = |name: &str| DatError {
            line,
            cause: format!("unknown check {name:?}; `grader init` lists them"),
        };
        let check = file
            .check
            .as_ref()
            .map(|(name, _)| checks::find_check(name).ok_or_else(|| create_unknown_check_error(name)))
            .transpose()?;
        let cases = case_file::create_cases(file.input, check, get_cost_table(settings));
        let cause = match check {
            Some(check) => format!(
                "check {} does not apply to this file's input; remove this line to use the checks that do",
                check.name
            ),
            None => "no check applies to this file's input".into(),
        };
        if cases.is_empty() { Err(DatError { line, cause }) } else { Ok(cases) }
    }

    fn list_viewer_cases(
        &self,
        dat: &[u8],
        options: &SolveOptions,
        settings: &Settings,
    ) -> Result<Vec<SharedCase>> {
        let Some(input) = read_map_with_overrides(dat, options, settings)? else {
            return Ok(self.read_cases(dat, settings)?);
        };
        let named_check = house::parse_case_file(&decode_text(dat), get_cost_table(settings))?
            .check
            .and_then(|(name, _)| checks::find_check(&name));
        let route_checks = if input.waypoints.is_empty() {
            ["l4-routes", "l6-routes"]
        } else {
            ["l5-waypoints", "l6-waypoints"]
        };
        let default_checks = [route_checks[0], route_checks[1], "l8-binding-health", "l1-bfs", "l1-dfs"]
            .map(checks::get_check);
        let mut cases: Vec<MapCase> =
            named_check.and_then(|check| MapCase::new(check, input.clone())).into_iter().collect();
        for case in default_checks
            .into_iter()
            .filter_map(|check| MapCase::new(check, MapInput { queries: Vec::new(), ..input.clone() }))
        {
            if cases.iter().all(|existing| {
                existing.spec.task != case.spec.task
                    || existing.spec.property == checks::CheckedProperty::Graphs
            }) {
                cases.push(case);
            }
        }
        Ok(cases.into_iter().map(TypedCase::into_shared).collect())
    }

    fn solve_case_file(&self, dat: &[u8], options: &SolveOptions, settings: &Settings) -> Result<Solution> {
        let Some(input) = read_map_with_overrides(dat, options, settings)? else {
            bail!("this case is not a map; `grader replay` runs it")
        };
        solution::solve_map(&input, options.route.as_deref().unwrap_or("shortest"))
    }

    fn list_families(&self) -> Vec<(&'static str, RangeInclusive<usize>)> {
        FAMILIES.iter().map(|family| (family.name, family.allowed_sizes.clone())).collect()
    }

    fn generate_case_file(&self, request: &GenerateRequest, settings: &Settings) -> Result<Vec<u8>> {
        ensure!(!request.is_java_serialized, "--format java applies only to mazes");
        Ok(get_family(&request.family)
            .generate_case(request.seed, request.index, request.size, get_cost_table(settings))
            .to_string()
            .into_bytes())
    }

    fn list_fixtures(&self) -> Vec<GenerateRequest> {
        let create_request = |family: &str, index| GenerateRequest {
            family: family.into(),
            seed: Seed(0),
            index,
            size: None,
            is_java_serialized: false,
        };
        FAMILIES.iter().flat_map(|family| [4, 9].map(|index| create_request(family.name, index))).collect()
    }

    fn list_settings_keys(&self) -> &[&str] {
        &[settings::TILES_KEY]
    }

    fn get_settings_template(&self) -> &str {
        include_str!("template.toml")
    }

    fn validate_settings(&self, settings: &Settings) -> Result<()> {
        parse_cost_table(settings).map(drop)
    }

    fn apply_import_policy(&self, references: &ClassReferences, settings: &Settings) -> ImportPolicyResult {
        imports::apply_import_policy(references, settings.java.imports, &self.interface.classes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_points_match_the_course_specification() {
        let sum_points = |level: usize| {
            CHECKS
                .iter()
                .filter(|check| check.get_level() == level)
                .map(|check| check.to_spec().points)
                .sum::<f64>()
        };
        assert_eq!(std::array::from_fn(sum_points), [5.0, 10.0, 15.0, 15.0, 25.0, 5.0, 5.0, 5.0, 15.0]);
    }

    #[test]
    fn every_scored_case_round_trips_through_its_file_to_the_same_check() {
        let settings = Settings::default();
        let house = SafeHouse::new();
        for spec in house.list_checks().iter().filter(|spec| spec.points > 0.0) {
            for index in 0..spec.case_count.min(130) {
                let (_, case) = house.generate_case(&spec.name, Seed(9), index, &settings);
                let parsed = house.read_cases(case.to_dat().as_bytes(), &settings).unwrap();
                assert!(
                    parsed.len() == 1
                        && parsed[0].get_check_name() == spec.name
                        && parsed[0].get_request() == case.get_request(),
                    "{}",
                    case.to_dat()
                );
            }
        }
    }
}
