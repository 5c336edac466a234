//! One maze with its reference answer.

use super::rules::{FUNCTION, MazeRules};
use super::{drawing, view};
use crate::assignment::function::ReferencePath;
use crate::assignment::judge::JudgeResult;
use crate::assignment::typed_case::TypedCase;
use crate::assignment::view::{GridView, MAX_CELL_COUNT};
use crate::protocol::{Reader, Writer};
use crate::support::text::truncate_chars;
use generators::maze::{generate_control_maze, generate_shrink_candidates, text_format};
use serde_json::{Value, json};
use solver::Direction;
use solver::maze::{Maze, MazeSearch, format_moves};
use solver::space::Cost;
use std::time::Duration;

/// The check of every maze that is read from a file.
pub const GIVEN_CASES_CHECK: &str = "given-cases";
/// Longer answers are truncated in `results.json`.
const MAX_STORED_MOVES: usize = 2000;

pub struct MazeCase {
    maze: Maze,
    shortest_path: Option<Vec<Direction>>,
}

impl MazeCase {
    pub fn new(maze: Maze) -> Self {
        Self { shortest_path: maze.find_shortest_path(), maze }
    }
}

impl TypedCase for MazeCase {
    const KIND_NAME: &'static str = "maze";

    fn encode_request(&self, request: &mut Writer) {
        request.write_length(self.maze.get_side()).write_u32_array(self.maze.get_values());
    }

    /// From 0.25 s to 5 s at n = 1000.
    fn get_time_limit(&self) -> Duration {
        Duration::from_secs_f64(0.25 + 4.75 * self.get_size() as f64 / 1e6)
    }

    fn get_timeout_hint(&self) -> Option<String> {
        let move_count = self.shortest_path.as_ref().map(Vec::len).filter(|&count| count > 20_000)?;
        Some(format!(
            "the answer has {move_count} moves, so copying a path at each step is too slow, as is `path = move + path`; append, and reverse once"
        ))
    }

    fn get_size(&self) -> usize {
        self.maze.get_values().len()
    }

    fn get_check_name(&self) -> &'static str {
        GIVEN_CASES_CHECK
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        let reference = self
            .shortest_path
            .as_deref()
            .map(|labels| ReferencePath { labels, cost: Cost::Integer(labels.len() as i64) });
        FUNCTION.judge_answer(&MazeRules(&self.maze), reference, &FUNCTION.read_answer(answer)?)
    }

    fn create_control_case(&self) -> Option<Self> {
        let needs_no_moves = self.shortest_path.as_ref().is_none_or(Vec::is_empty);
        needs_no_moves.then(|| Self::new(generate_control_maze(&self.maze)))
    }

    fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        generate_shrink_candidates(&self.maze).map(Self::new)
    }

    fn evaluate_properties(&self) -> Vec<(bool, &'static str)> {
        let maze = &self.maze;
        let shortest_path = self.shortest_path.as_deref().unwrap_or_default();
        let mut search = MazeSearch::default();
        let mut needs_any_of = |directions: &[Direction]| {
            shortest_path.iter().any(|direction| directions.contains(direction))
                && (!search.run_search_without(maze, directions)
                    || search.get_moves().len() > shortest_path.len())
        };
        let cells = maze.replay_moves(shortest_path).cells;
        let returns_to_edge = cells.windows(2).any(|step| {
            step[1] < step[0] && (step[0].row > 0 && step[1].row == 0 || step[0].col > 0 && step[1].col == 0)
        });
        vec![
            (maze.get_side() == 1, "is 1 × 1"),
            (self.shortest_path.is_none(), "has no path"),
            (!shortest_path.is_empty(), "has a path"),
            (returns_to_edge, "has a reference path that jumps back into row 0 or column 0"),
            (needs_any_of(&[Direction::Up]), "needs an Up move"),
            (needs_any_of(&[Direction::Left]), "needs a Left move"),
            (needs_any_of(&[Direction::Up, Direction::Left]), "needs an Up or a Left move"),
            (maze.get_values().iter().any(|&value| value > 1 << 30), "holds a value near 2³¹"),
            (maze.get_value(maze.get_goal()) == 0, "has a 0 at the goal"),
            (shortest_path.len() > 32_767, "needs more than 32,767 moves"),
            (shortest_path.len() >= 1000, "needs 1,000 moves or more"),
        ]
    }

    fn format_dimensions(&self) -> String {
        format!("{0} × {0}", self.maze.get_side())
    }

    fn render_text(&self) -> String {
        if self.maze.get_side() > 16 { String::new() } else { drawing::render_grid(&self.maze, &[]) }
    }

    fn to_dat(&self) -> String {
        text_format::format_maze(&self.maze)
    }

    fn decode_answer(&self, answer: &mut Reader) -> Value {
        // The viewer needs the whole of a long path, even one with a separator after each move.
        let max_length = if self.get_size() <= MAX_CELL_COUNT {
            MAX_STORED_MOVES.max(2 * self.get_size())
        } else {
            MAX_STORED_MOVES
        };
        json!(
            answer
                .read_bytes()
                .ok()
                .flatten()
                .map(|bytes| truncate_chars(&String::from_utf8_lossy(bytes), max_length))
        )
    }

    fn get_expected_answer(&self) -> Value {
        let path = self
            .shortest_path
            .as_deref()
            .map(|shortest_path| truncate_chars(&format_moves(shortest_path), MAX_STORED_MOVES));
        json!({ "cost": self.shortest_path.as_ref().map(Vec::len), "path": path })
    }

    fn build_view(&self, answer: &Value) -> Option<GridView> {
        view::build_view(&self.maze, self.shortest_path.as_deref(), answer.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::results::Verdict;

    fn get_verdict(values: &[u32], answer: Option<&str>) -> Verdict {
        let case = MazeCase::new(Maze::new(values.len().isqrt(), values.to_vec()).unwrap()).into_shared();
        let body =
            answer.map_or(vec![255; 4], |text| Writer::new(0).write_bytes(text).finish()[5..].to_vec());
        case.judge_answer(&body).unwrap().map_or(Verdict::Accepted, |error| error.verdict)
    }

    #[test]
    fn answers_get_the_verdicts_of_the_rules() {
        let (solvable, unsolvable) = (&[1, 1, 1, 1], &[1, 0, 0, 0]);
        for (maze, answer, expected) in [
            (&solvable[..], Some("RD"), Verdict::Accepted),
            (solvable, Some("d -> r"), Verdict::Accepted),
            (solvable, Some("RDUD"), Verdict::NotMinimal),
            (solvable, Some("R"), Verdict::InvalidPath),
            (solvable, Some("?"), Verdict::MissedPath),
            (unsolvable, Some(""), Verdict::Accepted),
            (unsolvable, Some("No solution"), Verdict::InvalidPath),
            (unsolvable, None, Verdict::WrongAnswer),
            (&[0], Some(""), Verdict::Accepted),
            (&[0], Some("D"), Verdict::InvalidPath),
        ] {
            assert_eq!(get_verdict(maze, answer), expected, "{maze:?} {answer:?}");
        }
    }
}
