//! Scripts of operations on a student's graph.

use super::keywords::{KeywordParser, format_items};
use super::shrink::iter_chunk_removals;
use super::shuffle::ShuffleSeed;
use crate::dat::{DatError, Line};
use crate::seed::Seed;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::collections::HashSet;
use std::fmt;

const MAX_TILES: usize = 1000;

/// One method call. Tiles are identified by index.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are the call's arguments")]
pub enum GraphStep {
    /// `addEdge`.
    Add { from: usize, to: usize, weight: f64 },
    /// `getAllEdges`.
    Edges,
    /// `getNeighbors`.
    Neighbors(usize),
    /// `computePathCost`.
    Cost(Vec<usize>),
    /// `new Edge`, and its getters.
    NewEdge { from: usize, to: usize, weight: u32 },
    /// Later steps are on the other of two graphs over the same tiles.
    Switch,
}

/// The behaviour that a script tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variant names are self-explanatory")]
pub enum GraphTarget {
    Edges,
    Neighbors,
    PathCost,
    EdgeClass,
    PreciseWeights,
    OneTilePath,
    MapNeighbors,
    TwoGraphs,
}

/// A graph over some tiles, and the calls that are made on it.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphScript {
    /// The number of tiles.
    pub tile_count: usize,
    /// Whether each tile has the next in its own list of neighbours, as on a map.
    pub joined: bool,
    /// Determines the tiles' node IDs.
    pub ids: ShuffleSeed,
    /// The calls, in execution order.
    pub steps: Vec<GraphStep>,
}

impl GraphScript {
    /// Generates a script for `focus` that an empty implementation fails.
    pub fn generate(seed: Seed, index: usize, focus: GraphTarget) -> Self {
        let mut rng = seed.create_rng("graph", index);
        let tiles = [2, 3, 3, 4, 4, 5, 6, 8, 12, 20][index % 10];
        let mut pairs: Vec<_> = (0..tiles * tiles)
            .map(|pair| (pair / tiles, pair % tiles))
            .filter(|(from, to)| from != to)
            .collect();
        pairs.shuffle(&mut rng);
        // Some tiles get more than the four edges that a grid would give them.
        pairs.truncate(rng.random_range(1..=pairs.len().min(4 * tiles)));
        let mut steps = Vec::new();
        for (count, &(from, to)) in (1..).zip(&pairs) {
            let denominator = *[1, 1, 4, 5, 10].choose(&mut rng).unwrap_or(&1);
            let max_weight = if rng.random_bool(0.1) { 250 } else { 9 };
            let weight = f64::from(rng.random_range(0..=max_weight * denominator)) / f64::from(denominator);
            // A full mantissa and a large magnitude expose rounding to any decimals, or to a `float`.
            let weight =
                if focus == GraphTarget::PreciseWeights { rng.random_range(0.0..999.0) } else { weight };
            steps.push(GraphStep::Add {
                from,
                to,
                weight: if count == 1 && focus != GraphTarget::PreciseWeights {
                    weight.ceil() + 1.0
                } else {
                    weight
                },
            });
            if count < pairs.len() && !rng.random_bool(0.5 / tiles as f64) {
                continue;
            }
            let added = &pairs[..count];
            let mut generate_cost_step = |(from, to): (usize, usize)| {
                let mut path = vec![from, to];
                for _ in 0..rng.random_range(0..2 * tiles) {
                    let outgoing: Vec<_> =
                        added.iter().filter(|edge| edge.0 == path[path.len() - 1]).collect();
                    path.extend(outgoing.choose(&mut rng).map(|edge| edge.1));
                }
                GraphStep::Cost(path)
            };
            match focus {
                GraphTarget::Edges => steps.extend([GraphStep::Edges, GraphStep::Edges]),
                GraphTarget::Neighbors => {
                    steps.extend((0..2 * tiles).map(|tile| GraphStep::Neighbors(tile % tiles)))
                }
                GraphTarget::PathCost => steps.extend([
                    generate_cost_step(added[0]),
                    generate_cost_step((from, to)),
                    generate_cost_step(added[count / 2]),
                ]),
                GraphTarget::PreciseWeights => {
                    steps.extend([GraphStep::Edges, generate_cost_step((from, to))])
                }
                GraphTarget::OneTilePath => {
                    steps.extend([generate_cost_step(added[0]), GraphStep::Cost(vec![to])])
                }
                GraphTarget::MapNeighbors => {
                    steps.extend([GraphStep::Edges, GraphStep::Neighbors(from), GraphStep::Neighbors(to)])
                }
                GraphTarget::TwoGraphs => steps.extend([
                    GraphStep::Switch,
                    GraphStep::Add { from: to, to: from, weight: weight.ceil() + 2.0 },
                    GraphStep::Edges,
                    GraphStep::Switch,
                    GraphStep::Neighbors(to),
                    generate_cost_step(added[0]),
                ]),
                GraphTarget::EdgeClass => {
                    steps = vec![GraphStep::NewEdge { from, to, weight: weight as u32 + 1 }]
                }
            }
        }
        Self {
            tile_count: tiles,
            joined: focus == GraphTarget::MapNeighbors,
            ids: ShuffleSeed(rng.random()),
            steps,
        }
    }

    /// The index of the first step whose behaviour the assignment leaves undefined, and the reason.
    fn find_invalid_step(&self) -> Option<(usize, &'static str)> {
        let (mut edges, mut other) = (HashSet::new(), HashSet::new());
        self.steps.iter().enumerate().find_map(|(index, step)| {
            let is_path = |path: &[usize]| {
                !path.is_empty() && path.windows(2).all(|pair| edges.contains(&(pair[0], pair[1])))
            };
            match step {
                GraphStep::Cost(path) if !is_path(path) => {
                    return Some((index, "the path does not follow the edges added so far"));
                }
                GraphStep::Add { from, to, .. } if from == to || !edges.insert((*from, *to)) => {
                    return Some((index, "an edge joins two tiles, and is added once"));
                }
                GraphStep::Switch => std::mem::swap(&mut edges, &mut other),
                _ => {}
            }
            None
        })
    }

    /// The first behaviour that the script uses and the assignment does not specify.
    pub fn find_unscored_target(&self) -> Option<GraphTarget> {
        let one_tile = self.steps.iter().any(|step| matches!(step, GraphStep::Cost(path) if path.len() == 1));
        let features = [
            (self.joined, GraphTarget::MapNeighbors),
            (self.steps.contains(&GraphStep::Switch), GraphTarget::TwoGraphs),
            (one_tile, GraphTarget::OneTilePath),
        ];
        features.into_iter().find(|(is_used, _)| *is_used).map(|(_, focus)| focus)
    }

    /// Shrink candidates, largest reduction first.
    pub fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        let with_steps = |steps| Self { steps, ..self.clone() };
        let shorter_paths = self.steps.iter().enumerate().flat_map(move |(index, step)| {
            let path = match step {
                GraphStep::Cost(path) if path.len() > 2 => &path[..],
                _ => &[],
            };
            [path.split_last(), path.split_first()].into_iter().flatten().map(move |(_, rest)| {
                with_steps(
                    [&self.steps[..index], &[GraphStep::Cost(rest.to_vec())], &self.steps[index + 1..]]
                        .concat(),
                )
            })
        });
        let unshuffled = (self.ids != ShuffleSeed(0)).then(|| Self { ids: ShuffleSeed(0), ..self.clone() });
        let fewer_tiles = (0..self.tile_count).rev().filter_map(|tile| self.remove_tile(tile));
        let candidates = unshuffled
            .into_iter()
            .chain(iter_chunk_removals(&self.steps).map(with_steps))
            .chain(fewer_tiles)
            .chain(shorter_paths);
        candidates.filter(|script| script.find_invalid_step().is_none())
    }

    /// A copy without `removed_tile`; `None` if a step references it or no tile would remain.
    fn remove_tile(&self, removed_tile: usize) -> Option<Self> {
        let mut script = Self { tile_count: self.tile_count - 1, ..self.clone() };
        for step in &mut script.steps {
            let references: Vec<&mut usize> = match step {
                GraphStep::Add { from, to, .. } | GraphStep::NewEdge { from, to, .. } => vec![from, to],
                GraphStep::Neighbors(tile) => vec![tile],
                GraphStep::Cost(path) => path.iter_mut().collect(),
                GraphStep::Edges | GraphStep::Switch => Vec::new(),
            };
            for tile in references {
                *tile = (*tile != removed_tile).then(|| *tile - usize::from(*tile > removed_tile))?;
            }
        }
        (script.tile_count > 0).then_some(script)
    }

    pub(super) fn parse_lines(lines: &[Line]) -> Result<Self, DatError> {
        let mut script = KeywordParser::new(lines[0]).parse_line(|parser| {
            let (tiles, joined) = (parser.parse_number(1..=MAX_TILES)?, parser.consume_token("joined"));
            let ids = ShuffleSeed(if parser.consume_token("ids") {
                parser.parse_number(0..=u32::MAX)?
            } else {
                0
            });
            Ok(Self { tile_count: tiles, joined, ids, steps: Vec::new() })
        })?;
        let parse_tile = |parser: &mut KeywordParser| parser.parse_number(0..=script.tile_count - 1);
        let parse_step = |parser: &mut KeywordParser| {
            Ok(match parser.name.as_str() {
                "add" => GraphStep::Add {
                    from: parse_tile(parser)?,
                    to: parse_tile(parser)?,
                    weight: parser.parse_number(0.0..=1e9)?,
                },
                "edges" => GraphStep::Edges,
                "neighbors" => GraphStep::Neighbors(parse_tile(parser)?),
                "cost" => GraphStep::Cost(parser.parse_remaining(parse_tile)?),
                "edge" => GraphStep::NewEdge {
                    from: parse_tile(parser)?,
                    to: parse_tile(parser)?,
                    weight: parser.parse_number(0..=1_000_000_000)?,
                },
                "switch" => GraphStep::Switch,
                _ => {
                    return Err(parser
                        .create_error("a graph's steps are add, edges, neighbors, cost, edge and switch"));
                }
            })
        };
        script.steps = lines[1..]
            .iter()
            .map(|&line| KeywordParser::new(line).parse_line(parse_step))
            .collect::<Result<_, _>>()?;
        script
            .find_invalid_step()
            .map_or(Ok(script), |(index, cause)| Err(lines[index + 1].create_error(cause)))
    }
}

impl fmt::Display for GraphScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids = if self.ids.0 == 0 { String::new() } else { format!(" ids {}", self.ids.0) };
        writeln!(f, "graph {}{}{ids}", self.tile_count, if self.joined { " joined" } else { "" })?;
        self.steps.iter().try_for_each(|step| match step {
            GraphStep::Add { from, to, weight } => writeln!(f, "add {from} {to} {weight}"),
            GraphStep::Edges => writeln!(f, "edges"),
            GraphStep::Neighbors(tile) => writeln!(f, "neighbors {tile}"),
            GraphStep::Cost(path) => writeln!(f, "cost{}", format_items(path)),
            GraphStep::NewEdge { from, to, weight } => writeln!(f, "edge {from} {to} {weight}"),
            GraphStep::Switch => writeln!(f, "switch"),
        })
    }
}
