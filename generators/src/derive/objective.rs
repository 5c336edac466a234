//! The graded objectives of the search, and the score of a graph on each.
//!
//! Scores use only arithmetic that IEEE 754 defines exactly, so they are equal on every platform.

use super::CheckKind;
use solver::space::{Analysis, FaultModel, Graph, PassOrder, Route, TieBreak, simulate_fault};
use std::sync::Arc;

/// More distinct labels than this are data, such as vertex names, and not a fixed set of moves.
pub(super) const MAX_LABEL_COUNT: usize = 16;

/// Bounds the time of a simulation, which is linear in the number of passes.
const MAX_SIMULATED_PASS_COUNT: u32 = 16;

/// A search that queues this many entries exceeds the time limit of a small case in most languages.
const MIN_EXCESSIVE_PATH_COUNT: f64 = 1e7;

/// The property of a graph without which a fault model cannot be wrong.
#[derive(Clone, Copy)]
enum Precondition {
    None,
    VariedCosts,
    FloatCosts,
    SharedPositions,
}

/// The simulated models, with their names in the coverage report.
const FAULTS: [(FaultModel, Precondition, &str); 13] = [
    (FaultModel::DepthFirst, Precondition::None, "depth first"),
    (FaultModel::InadmissibleHeuristic(0.5), Precondition::None, "A* with an inadmissible heuristic"),
    (FaultModel::FewestMoves, Precondition::VariedCosts, "fewest moves"),
    (FaultModel::FirstDiscoveryFinal, Precondition::VariedCosts, "first discovery final"),
    (FaultModel::GoalOnDiscovery, Precondition::VariedCosts, "goal tested on discovery"),
    (FaultModel::Greedy, Precondition::VariedCosts, "greedy"),
    (FaultModel::KeyNeverLowered, Precondition::VariedCosts, "key never lowered in the queue"),
    (FaultModel::VisitedByPosition, Precondition::SharedPositions, "visited by position"),
    (FaultModel::TruncatedCosts, Precondition::FloatCosts, "costs truncated to integers"),
    (FaultModel::RoundedCosts(1.0), Precondition::FloatCosts, "costs rounded to integers"),
    (FaultModel::RoundedCosts(0.1), Precondition::FloatCosts, "costs rounded to one decimal"),
    (FaultModel::Epsilon(0.5), Precondition::FloatCosts, "costs compared within 0.5"),
    (FaultModel::Epsilon(0.01), Precondition::FloatCosts, "costs compared within 0.01"),
];

/// A quantity to maximise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Objective {
    /// An optimum of no moves or of one.
    TrivialPath(usize),
    /// Every optimal path has this label.
    RequiredLabel(Arc<str>),
    /// The optimum starts with this required label.
    FirstLabel(Arc<str>),
    /// The optimum ends with this required label.
    LastLabel(Arc<str>),
    /// The tie-breaking orders under which the model at this index of `FAULTS` is defeated.
    Fault(usize),
    /// The passes of relaxation required.
    Passes(PassOrder),
    /// The optimum divided by its difference from the next best cost.
    NarrowGap,
    /// Many near-optimal paths and few optimal ones, so that almost any error changes the answer.
    NearOptimalPaths,
    /// The shortest paths to all states, each of which a search queues if it marks a state only when it is dequeued.
    ShortestPathCount,
    /// The states of the optimum whose position another state reaches as cheaply.
    ContestedPositions,
    /// The most such competitors at one position.
    CompetingStates,
    /// The moves of the optimum that return to a position.
    RepeatedPositions,
    /// The reachable states of an unsolvable case.
    UnsolvableStates,
    /// The moves of the optimum.
    MoveCount,
    /// The cost of the optimum, where costs vary.
    PathCost,
    /// The states of a solvable case.
    SolvableStates,
}

impl Objective {
    pub fn get_check(&self) -> CheckKind {
        match self {
            Self::TrivialPath(_) => CheckKind::SmallCases,
            Self::RequiredLabel(_) | Self::FirstLabel(_) | Self::LastLabel(_) => CheckKind::EveryMove,
            Self::UnsolvableStates => CheckKind::NoPath,
            Self::MoveCount | Self::PathCost | Self::SolvableStates => CheckKind::LongPaths,
            _ => CheckKind::LeastCost,
        }
    }

    /// Returns the share of the climbing budget, given how many archived cases already qualify.
    pub fn get_climb_weight(&self, qualified_count: usize) -> usize {
        match self {
            Self::TrivialPath(_) | Self::FirstLabel(_) | Self::LastLabel(_) | Self::SolvableStates => 0,
            Self::ShortestPathCount => 0,
            Self::RequiredLabel(_) => usize::from(qualified_count < 6),
            Self::Fault(_) if qualified_count == 0 => 1,
            Self::Fault(_) => 2 * usize::from(qualified_count < 32),
            Self::UnsolvableStates | Self::PathCost | Self::Passes(PassOrder::Descending) => 1,
            Self::NarrowGap | Self::ContestedPositions | Self::CompetingStates | Self::RepeatedPositions => 1,
            Self::NearOptimalPaths => 3,
            Self::Passes(PassOrder::Ascending) => 4,
            Self::MoveCount | Self::Passes(PassOrder::BreadthFirst) => 6,
        }
    }
}

pub(super) fn get_fault_name(index: usize) -> &'static str {
    FAULTS[index].2
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    pub value: f64,
    /// Whether the case belongs in the objective's check. Other cases are kept only for breeding.
    pub is_qualified: bool,
}

/// The objectives that apply to a case, and its score on each.
pub(super) type Scores = Vec<(Objective, Score)>;

/// `labels` names the label indices of `graph`; it is empty if there are too many.
///
/// Simulations cost as much as the rules do, so only `focus` gets those that refine a score.
pub(super) fn score_graph(graph: &Graph, labels: &[Arc<str>], focus: Option<&Objective>) -> Scores {
    let mut scores = Vec::new();
    let mut add_score =
        |objective, value, is_qualified| scores.push((objective, Score { value, is_qualified }));
    let (Some(optimum), Some(analysis)) = (graph.get_optimum(), Analysis::new(graph)) else {
        add_score(Objective::UnsolvableStates, graph.count_states() as f64, true);
        return scores;
    };
    let move_count = optimum.edges.len();
    if move_count < 2 {
        add_score(Objective::TrivialPath(move_count), 1.0, true);
    }
    if move_count == 0 {
        return scores;
    }
    // It lies in (0, 1], and is 1 if the optimal path is unique.
    let uniqueness = move_count as f64 / analysis.count_moves_within(0.0) as f64;
    let has_varied_costs = !graph.has_uniform_costs();
    add_score(Objective::MoveCount, move_count as f64 + uniqueness / 2.0, true);
    add_score(Objective::SolvableStates, graph.count_states() as f64, true);
    if has_varied_costs {
        add_score(Objective::PathCost, optimum.cost.to_f64(), true);
    } else {
        let path_count = analysis.count_shortest_paths();
        add_score(Objective::ShortestPathCount, path_count, path_count >= MIN_EXCESSIVE_PATH_COUNT);
    }
    score_labels(&analysis, optimum, labels, uniqueness, &mut add_score);

    let mut defeats_fault = false;
    for (index, &(model, precondition, _)) in FAULTS.iter().enumerate() {
        let is_applicable = match precondition {
            Precondition::None => true,
            Precondition::VariedCosts => has_varied_costs,
            Precondition::FloatCosts => has_varied_costs && graph.has_float_costs(),
            Precondition::SharedPositions => graph.has_shared_positions(),
        };
        if is_applicable {
            let tie_breaks = if focus == Some(&Objective::Fault(index)) {
                &TieBreak::ALL
            } else {
                std::slice::from_ref(&TieBreak::ALL[graph.count_moves() % TieBreak::ALL.len()])
            };
            let score = score_fault(graph, &analysis, model, tie_breaks, uniqueness);
            defeats_fault |= score.is_qualified;
            add_score(Objective::Fault(index), score.value, score.is_qualified);
        }
    }
    // With uniform costs, one pass in breadth-first order is always right.
    for order in
        PassOrder::ALL.into_iter().filter(|&order| has_varied_costs || order != PassOrder::BreadthFirst)
    {
        let pass_count = analysis.count_required_passes(order);
        // A case is closer to needing another pass if states near its optimum already need one.
        let needs_gradient = order == PassOrder::BreadthFirst || focus == Some(&Objective::Passes(order));
        let proximity = if needs_gradient && pass_count <= MAX_SIMULATED_PASS_COUNT {
            let model = FaultModel::RelaxationPasses { order, pass_count };
            analysis.measure_proximity(&simulate_fault(graph, model, TieBreak::Listed).suboptimal_states)
        } else {
            0.0
        };
        let fraction =
            normalize_amount(8.0 * proximity + uniqueness * normalize_amount(move_count as f64 / 8.0));
        add_score(Objective::Passes(order), f64::from(pass_count) + fraction, pass_count > 1);
    }
    if let Some(gap) = analysis.find_cost_gap() {
        let cost = optimum.cost.to_f64();
        if has_varied_costs {
            add_score(Objective::NarrowGap, cost / gap, defeats_fault);
        }
        let max_slack = gap.max(cost / move_count as f64 / 2.0);
        let near_count = analysis.count_moves_within(max_slack) - analysis.count_moves_within(0.0);
        add_score(Objective::NearOptimalPaths, near_count as f64 * uniqueness * uniqueness, defeats_fault);
    }
    if graph.has_shared_positions() {
        score_positions(graph, &analysis, optimum, uniqueness, &mut add_score);
    }
    scores
}

/// Maps a non-negative amount monotonically into [0, 1).
fn normalize_amount(amount: f64) -> f64 {
    amount / (amount + 1.0)
}

fn score_fault(
    graph: &Graph,
    analysis: &Analysis,
    model: FaultModel,
    tie_breaks: &[TieBreak],
    uniqueness: f64,
) -> Score {
    let (mut defeat_count, mut proximity) = (0, 0.0);
    for &tie_break in tie_breaks {
        let simulation = simulate_fault(graph, model, tie_break);
        defeat_count += u32::from(simulation.is_defeated);
        proximity += analysis.measure_proximity(&simulation.suboptimal_states);
    }
    let fraction = match (defeat_count, model, analysis.find_cost_gap()) {
        (1.., ..) => uniqueness / 2.0,
        (0, FaultModel::Epsilon(unit) | FaultModel::RoundedCosts(unit), Some(gap)) => {
            (unit / (unit + gap) + normalize_amount(proximity)) / 2.0
        }
        _ => normalize_amount(proximity),
    };
    Score { value: f64::from(defeat_count) + fraction, is_qualified: defeat_count > 0 }
}

fn score_labels(
    analysis: &Analysis,
    optimum: &Route,
    labels: &[Arc<str>],
    uniqueness: f64,
    add_score: &mut impl FnMut(Objective, f64, bool),
) {
    let (required_labels, slacks) = (analysis.find_required_labels(), analysis.compute_label_slacks());
    for (index, label) in (0..).zip(labels) {
        if required_labels >> index & 1 == 0 {
            add_score(
                Objective::RequiredLabel(label.clone()),
                uniqueness / (2.0 + slacks[index as usize]),
                false,
            );
            continue;
        }
        let use_count = optimum.edges.iter().filter(|edge| edge.label == index).count();
        add_score(Objective::RequiredLabel(label.clone()), use_count as f64 + uniqueness, true);
        if optimum.edges.first().is_some_and(|edge| edge.label == index) {
            add_score(Objective::FirstLabel(label.clone()), uniqueness, true);
        }
        if optimum.edges.last().is_some_and(|edge| edge.label == index) {
            add_score(Objective::LastLabel(label.clone()), uniqueness, true);
        }
    }
}

/// These objectives generalise `VisitedByPosition` to searches that omit only a part of the state.
fn score_positions(
    graph: &Graph,
    analysis: &Analysis,
    optimum: &Route,
    uniqueness: f64,
    add_score: &mut impl FnMut(Objective, f64, bool),
) {
    let competitor_counts = analysis.count_competing_states();
    let mut positions: Vec<u32> = optimum.iter_states().map(|state| graph.get_position(state)).collect();
    positions.sort_unstable();
    let counts = [
        (Objective::ContestedPositions, competitor_counts.iter().filter(|&&count| count > 0).count()),
        (Objective::CompetingStates, competitor_counts.iter().copied().max().unwrap_or(0)),
        (Objective::RepeatedPositions, positions.windows(2).filter(|pair| pair[0] == pair[1]).count()),
    ];
    for (objective, count) in counts {
        add_score(objective, count as f64 + uniqueness / 2.0, count > 0);
    }
}
