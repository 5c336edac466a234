//! The safe house's inputs: maps with queries, and operation scripts for the graph and the queue.

mod cycle;
mod families;
mod graph_script;
mod health;
mod keywords;
mod larac_simulation;
mod long_routes;
mod many_rounds;
mod map_format;
mod map_input;
mod map_space;
mod metros;
mod queue_script;
mod scaling_probe;
mod shrink;
mod shuffle;
mod terrain;
mod tile_case;

pub use families::{FAMILIES, MapFamily};
pub use graph_script::{GraphScript, GraphStep, GraphTarget};
pub use health::HealthClass;
pub use larac_simulation::count_min_larac_iterations;
pub use map_input::{Goal, MapInput, Query};
pub use queue_script::{QueueScenario, QueueScript, QueueStep, QueueTarget};
pub use scaling_probe::{KeyOverride, ScalingProbe};
pub use shuffle::ShuffleSeed;
pub use tile_case::TileCase;

use crate::dat::{self, DatError, Line};
use keywords::KeywordParser;
use solver::map::TileCostTable;

/// The input in a `.dat` file of this assignment.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's type is documented")]
pub enum Input {
    Tile(TileCase),
    Graph(GraphScript),
    Queue(QueueScript),
    Scaling(ScalingProbe),
    MapInput(MapInput),
}

/// A `.dat` file.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseFile {
    /// The name and line number in the file's `check` line, if it has one.
    pub check: Option<(String, usize)>,
    /// The input parsed from the other lines.
    pub input: Input,
}

/// Whether `text`, valid or not, belongs to this assignment: most of its first lines start with a letter.
pub fn matches_case_file(text: &str) -> bool {
    let initials: Vec<char> =
        dat::iter_lines(text).take(20).filter_map(|line| line.iter_tokens().next()?.chars().next()).collect();
    2 * initials.iter().filter(|initial| initial.is_alphabetic()).count() > initials.len()
}

/// Parses a map, a tile case or a script, selected by the first keyword of `text`.
pub fn parse_case_file(text: &str, cost_table: TileCostTable) -> Result<CaseFile, DatError> {
    let (checks, lines): (Vec<Line>, Vec<Line>) =
        dat::iter_lines(text).partition(|&line| KeywordParser::new(line).name == "check");
    let check = match checks[..] {
        [] => None,
        [line] => {
            Some((KeywordParser::new(line).parse_line(KeywordParser::next_token)?.to_owned(), line.number))
        }
        [_, second, ..] => return Err(second.create_error("a file names one check")),
    };
    let first = lines.first().ok_or(Line { number: 1, text: "" }.create_error("the file holds no map"))?;
    let input = match KeywordParser::new(*first).name.as_str() {
        "tile" | "fix" => Input::Tile(TileCase::parse_lines(&lines)?),
        "graph" => Input::Graph(GraphScript::parse_lines(&lines)?),
        "queue" => Input::Queue(QueueScript::parse_lines(&lines)?),
        "scaling" => Input::Scaling(ScalingProbe::parse_lines(&lines)?),
        _ => Input::MapInput(map_format::parse_map_input(&lines, cost_table)?),
    };
    Ok(CaseFile { check, input })
}
