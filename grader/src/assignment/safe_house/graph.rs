//! Level 2: scripts on a student's `Graph`.

use super::case::{MIN_TIME_LIMIT, RequestKind, is_close};
use super::checks::Check;
use super::drawing::{format_script_tile, render_script};
use super::edges::{self, EdgeWeights};
use crate::assignment::judge::{JudgeResult, reject_answer};
use crate::assignment::typed_case::TypedCase;
use crate::model::results::Verdict::{WrongAnswer, WrongCost};
use crate::protocol::{Reader, Writer};
use crate::support::text::{format_list, pluralize};
use generators::house::{GraphScript, GraphStep};
use std::time::Duration;

pub struct GraphCase {
    pub check: &'static Check,
    pub script: GraphScript,
}

fn format_call(step: &GraphStep) -> String {
    match step {
        GraphStep::Add { from, to, weight } => format!("addEdge(t{from}, t{to}, {weight})"),
        GraphStep::Edges => "getAllEdges()".into(),
        GraphStep::Neighbors(tile) => format!("getNeighbors(t{tile})"),
        GraphStep::Cost(path) => {
            format!("computePathCost([{}])", format_list(path.iter().map(|tile| format!("t{tile}")), 12))
        }
        GraphStep::NewEdge { from, to, weight } => format!("new Edge(t{from}, t{to}, {weight})"),
        GraphStep::Switch => "go on with the other of two graphs".into(),
    }
}

fn judge_step(step: &GraphStep, edges: &EdgeWeights, answer: &mut Reader, index: usize) -> JudgeResult {
    let describe_step = || format!("step {}, {},", index + 1, format_call(step));
    match *step {
        GraphStep::Add { .. } | GraphStep::Switch => Ok(()),
        GraphStep::Edges => {
            let rule = "each addEdge makes one edge, in one direction, of that very weight";
            edges::judge_edges(
                answer,
                edges,
                &format!("the graph at step {}", index + 1),
                |tile| format!("t{tile}"),
                rule,
            )
        }
        GraphStep::Neighbors(tile) => {
            let expected: Vec<i32> =
                edges.range((tile, 0)..(tile + 1, 0)).map(|(edge, _)| edge.1 as i32).collect();
            let actual = answer.read_list(Reader::read_i32)?;
            let mut sorted = actual.clone();
            sorted.iter_mut().for_each(|tiles| tiles.sort_unstable());
            if sorted.as_ref() == Some(&expected) {
                return Ok(());
            }
            let format_tiles =
                |tiles: Vec<i32>| format!("[{}]", format_list(tiles.into_iter().map(format_script_tile), 12));
            reject_answer(
                WrongAnswer,
                format!(
                    "{} returned {}, but the edges out of t{tile} lead to {}",
                    describe_step(),
                    actual.map_or("null".into(), format_tiles),
                    format_tiles(expected)
                ),
            )
        }
        GraphStep::Cost(ref path) => {
            let weights: Vec<f64> =
                path.windows(2).filter_map(|pair| edges.get(&(pair[0], pair[1])).copied()).collect();
            let (actual, expected) = (answer.read_f64()?, weights.iter().sum::<f64>() + 0.0);
            if is_close(actual, expected) {
                return Ok(());
            }
            let expected = (expected * 1e6).round() / 1e6;
            reject_answer(
                WrongCost,
                format!(
                    "{} returned {actual}, but the weights on that path, [{}], add up to {expected}",
                    describe_step(),
                    format_list(weights, 12)
                ),
            )
        }
        GraphStep::NewEdge { from, to, weight } => {
            for (member, expected) in
                [("getStart()", from), ("getEnd()", to), ("origin", from), ("destination", to)]
            {
                match answer.read_i32()? {
                    actual if actual == expected as i32 => {}
                    actual => {
                        return reject_answer(
                            WrongAnswer,
                            format!(
                                "after {}, {member} is {}, not t{expected}",
                                format_call(step),
                                format_script_tile(actual)
                            ),
                        );
                    }
                }
            }
            match answer.read_f64()? {
                actual if is_close(actual, weight.into()) => Ok(()),
                actual => {
                    reject_answer(WrongCost, format!("after {}, weight is {actual}", format_call(step)))
                }
            }
        }
    }
}

impl TypedCase for GraphCase {
    const KIND_NAME: &'static str = "graph script";

    fn get_check_name(&self) -> &str {
        self.check.name
    }

    fn encode_request(&self, request: &mut Writer) {
        let GraphScript { tile_count, joined: has_map_neighbors, ids, steps } = &self.script;
        request
            .write_length(RequestKind::Graph as usize)
            .write_length(*tile_count)
            .write_u32_array(&ids.generate_node_ids(*tile_count))
            .write_i32((*has_map_neighbors).into())
            .write_length(steps.len());
        for step in steps {
            match step {
                GraphStep::Add { from, to, weight } => {
                    request.write_i32(0).write_length(*from).write_length(*to).write_f64(*weight)
                }
                GraphStep::Edges => request.write_i32(1),
                GraphStep::Neighbors(tile) => request.write_i32(2).write_length(*tile),
                GraphStep::Cost(path) => request.write_i32(3).write_index_list(path),
                GraphStep::NewEdge { from, to, weight } => {
                    request.write_i32(4).write_length(*from).write_length(*to).write_u32_array(&[*weight])
                }
                GraphStep::Switch => request.write_i32(5),
            };
        }
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        let (mut edges, mut other) = (EdgeWeights::new(), EdgeWeights::new());
        for (index, step) in self.script.steps.iter().enumerate() {
            match *step {
                GraphStep::Add { from, to, weight } => _ = edges.insert((from, to), weight),
                GraphStep::Switch => std::mem::swap(&mut edges, &mut other),
                _ => judge_step(step, &edges, answer, index)?,
            }
        }
        Ok(())
    }

    fn get_size(&self) -> usize {
        self.script.tile_count + self.script.steps.len()
    }

    fn get_time_limit(&self) -> Duration {
        MIN_TIME_LIMIT + Duration::from_millis(self.get_size() as u64)
    }

    fn format_dimensions(&self) -> String {
        format!(
            "{}, {}",
            pluralize(self.script.tile_count, "tile"),
            pluralize(self.script.steps.len(), "step")
        )
    }

    fn render_text(&self) -> String {
        let GraphScript { tile_count, joined: has_map_neighbors, ids, steps } = &self.script;
        let neighbor_clause =
            if *has_map_neighbors { ", each with the next among its own neighbours" } else { "" };
        let header = format!(
            "new Graph([{}]){neighbor_clause}",
            format_list((0..*tile_count).map(|tile| format!("t{tile}")), 12)
        );
        render_script(header, *ids, *tile_count, steps.iter().map(format_call))
    }

    fn to_dat(&self) -> String {
        self.check.format_case_file(&self.script)
    }

    fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        self.script.generate_shrink_candidates().map(|script| Self { script, ..*self })
    }

    fn evaluate_properties(&self) -> Vec<(bool, &'static str)> {
        let steps = &self.script.steps;
        let iter_added_edges = || {
            steps.iter().filter_map(|step| {
                if let GraphStep::Add { from, to, weight } = *step { Some((from, to, weight)) } else { None }
            })
        };
        let queries_dead_end = steps.iter().enumerate().any(|(index, step)| {
            let has_outgoing_edge = |tile| {
                steps[..index]
                    .iter()
                    .any(|earlier| matches!(*earlier, GraphStep::Add { from, .. } if from == tile))
            };
            matches!(*step, GraphStep::Neighbors(tile) if !has_outgoing_edge(tile))
        });
        vec![
            (iter_added_edges().any(|edge| edge.2.fract() != 0.0), "has a weight that is not whole"),
            (iter_added_edges().any(|edge| edge.2 == 0.0), "has an edge that weighs 0"),
            (iter_added_edges().any(|edge| edge.2 >= 100.0), "has a weight of 100 or more"),
            (
                iter_added_edges().any(|forward| {
                    iter_added_edges().any(|reverse| (reverse.1, reverse.0) == (forward.0, forward.1))
                }),
                "joins two tiles in both directions",
            ),
            (queries_dead_end, "asks for the neighbours of a tile with no edges out"),
        ]
    }
}
