//! `number-maze`: the fewest jumps from the top left to the bottom right.

mod case;
mod drawing;
mod rules;
mod view;

use super::typed_case::TypedCase;
use super::{Assignment, CheckSpec, GenerateRequest, Interface, SharedCase, Solution, SolveOptions};
use crate::model::settings::Settings;
use anyhow::{Result, ensure};
use case::{GIVEN_CASES_CHECK, MazeCase};
use generators::dat::DatError;
use generators::maze::{FAMILIES, TINY_COUNT, java_format, text_format};
use generators::{Family, Seed};
use serde_json::json;
use solver::maze::{Maze, format_moves};
use std::ops::RangeInclusive;
use std::time::Duration;

pub struct NumberMaze {
    interface: Interface,
    checks: Vec<CheckSpec>,
}

impl NumberMaze {
    pub fn new() -> Self {
        let interface =
            Interface::from_function(rules::FUNCTION.clone(), "number_maze".into(), "NumberMaze".into());
        Self { interface, checks: list_checks() }
    }
}

fn list_checks() -> Vec<CheckSpec> {
    let create_check = |name: &str, title: &str, points, case_count, quick_case_count| CheckSpec {
        name: name.into(),
        title: title.into(),
        points,
        case_count,
        quick_case_count,
        failure_time_budget: Duration::from_millis(1250),
        ..CheckSpec::default()
    };
    vec![
        CheckSpec { is_compilation_check: true, ..create_check("compiles", "compiles", 10.0, 0, 0) },
        create_check("edge-cases", "edge cases", 10.0, TINY_COUNT + 300, TINY_COUNT + 20),
        create_check("random-mazes", "random mazes", 15.0, 1000, 30),
        create_check("up-or-left", "paths that go up or left", 15.0, 400, 16),
        create_check("shortest-among-many", "shortest among many", 15.0, 800, 40),
        create_check("no-path", "no path", 10.0, 300, 15),
        create_check("long-paths", "long paths", 10.0, 132, 12),
        CheckSpec {
            batch_index: 1,
            failure_time_budget: Duration::from_secs(4),
            ..create_check("large-mazes", "large mazes", 15.0, 11, 0)
        },
        CheckSpec {
            failure_time_budget: Duration::from_secs(10),
            ..create_check(GIVEN_CASES_CHECK, "given cases", 90.0, 0, 0)
        },
    ]
}

/// The family of a check's case, and its index in that family.
fn select_family(check: &str, index: usize) -> (&'static str, usize) {
    const ALL_ONES_SIZES: usize = 10;
    let select_round_robin =
        |families: &[&'static str], index: usize| (families[index % families.len()], index / families.len());
    match check {
        "edge-cases" if index < TINY_COUNT => ("tiny", index),
        "edge-cases" => select_round_robin(&["zeros", "huge-values"], index - TINY_COUNT),
        "random-mazes" => select_round_robin(&["starter", "small-values"], index),
        "up-or-left" => ("up-and-left", index),
        "shortest-among-many" if index < ALL_ONES_SIZES => ("all-ones", index),
        "shortest-among-many" => ("many-routes", index - ALL_ONES_SIZES),
        "no-path" => ("unsolvable", index),
        "long-paths" if index.is_multiple_of(6) => ("snake", index / 6),
        "long-paths" => select_round_robin(&["corridor", "hill-climbed"], index - index / 6 - 1),
        _ if index % 11 == 10 => ("long-jumps", index / 11),
        _ => ("large", index - index / 11),
    }
}

fn get_family(name: &str) -> &'static Family<Maze> {
    FAMILIES.iter().find(|family| family.name == name).expect("callers pass names from the list of families")
}

impl Assignment for NumberMaze {
    fn get_name(&self) -> &'static str {
        "number-maze"
    }

    fn get_interface(&self) -> &Interface {
        &self.interface
    }

    fn list_checks(&self) -> &[CheckSpec] {
        &self.checks
    }

    fn generate_case(&self, check: &str, seed: Seed, index: usize, _: &Settings) -> (String, SharedCase) {
        let (name, index) = select_family(check, index);
        (
            format!("{name}-{index}"),
            MazeCase::new(get_family(name).generate_case(seed, index, None)).into_shared(),
        )
    }

    fn matches_case_file(&self, dat: &[u8]) -> bool {
        java_format::is_serialised(dat)
    }

    fn read_cases(&self, dat: &[u8], _: &Settings) -> Result<Vec<SharedCase>, DatError> {
        Ok(vec![MazeCase::new(generators::maze::parse_maze_file(dat)?).into_shared()])
    }

    fn solve_case_file(&self, dat: &[u8], options: &SolveOptions, _: &Settings) -> Result<Solution> {
        let maze = generators::maze::parse_maze_file(dat)?;
        options.ensure_no_map_overrides()?;
        if let Some(route) = options.route.as_deref() {
            ensure!(
                matches!(route, "bfs" | "shortest"),
                "--route {route} does not apply to a maze; expected shortest or bfs"
            );
        }
        let moves = maze.find_shortest_path();
        let json =
            json!({ "cost": moves.as_ref().map(Vec::len), "path": moves.as_deref().map(format_moves) });
        Ok(Solution { json, drawing: drawing::render_solution(&maze, moves.as_deref()) })
    }

    fn list_families(&self) -> Vec<(&'static str, RangeInclusive<usize>)> {
        FAMILIES.iter().map(|family| (family.name, family.allowed_sizes.clone())).collect()
    }

    fn generate_case_file(&self, request: &GenerateRequest, _: &Settings) -> Result<Vec<u8>> {
        let maze = get_family(&request.family).generate_case(request.seed, request.index, request.size);
        Ok(if request.is_java_serialized {
            java_format::serialise_maze(&maze)
        } else {
            text_format::format_maze(&maze).into_bytes()
        })
    }

    fn list_fixtures(&self) -> Vec<GenerateRequest> {
        let small_families = FAMILIES.iter().filter(|family| family.name != "large");
        let create_request = |family: &str, index| GenerateRequest {
            family: family.into(),
            seed: Seed(0),
            index,
            size: None,
            is_java_serialized: index == 5,
        };
        small_families.flat_map(|family| [1, 4, 5].map(|index| create_request(family.name, index))).collect()
    }
}
