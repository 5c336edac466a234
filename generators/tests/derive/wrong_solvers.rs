//! Wrong solvers that call the rules directly, and share no code with the fault models.

use crate::labs::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet, VecDeque};

/// Costs are counted in millionths.
const SCALE: i64 = 1_000_000;

pub type Solver = fn(&TestLab, &Case) -> Option<i64>;

fn list_successors(lab: &TestLab, case: &Case, state: State) -> Vec<(State, i64)> {
    (lab.list_moves)(case, state)
        .iter()
        .map(|step| (step.target, (step.cost.to_f64() * SCALE as f64) as i64))
        .collect()
}

/// A* that closes `get_key(state)` and orders its queue by `get_priority(state, cost)`.
fn run_best_first(
    lab: &TestLab,
    case: &Case,
    get_key: impl Fn(State) -> State,
    get_priority: impl Fn(State, i64) -> i64,
) -> Option<i64> {
    let (mut queue, mut closed) = (BinaryHeap::from([Reverse((0, case.start, 0))]), HashSet::new());
    while let Some(Reverse((_, state, cost))) = queue.pop() {
        if case.is_goal(state) {
            return Some(cost);
        }
        if closed.insert(get_key(state)) {
            let successors = list_successors(lab, case, state).into_iter();
            queue.extend(
                successors.map(|(next, step)| Reverse((get_priority(next, cost + step), next, cost + step))),
            );
        }
    }
    None
}

pub fn solve_correctly(lab: &TestLab, case: &Case) -> Option<i64> {
    run_best_first(lab, case, |state| state, |_, cost| cost)
}

fn solve_with_key(lab: &TestLab, case: &Case, get_extra: fn(i64) -> i64) -> Option<i64> {
    run_best_first(lab, case, |(row, column, extra)| (row, column, get_extra(extra)), |_, cost| cost)
}

/// A* with the Manhattan distance times `weight`.
fn solve_with_heuristic(lab: &TestLab, case: &Case, weight: f64) -> Option<i64> {
    let estimate_cost = |state: State| {
        ((case.goal.0 - state.0 + case.goal.1 - state.1) as f64 * weight * SCALE as f64) as i64
    };
    run_best_first(lab, case, |state| state, |state, cost| cost + estimate_cost(state))
}

/// A label-correcting search that queues a state at most `max_count` times.
fn solve_with_requeue_limit(lab: &TestLab, case: &Case, max_count: usize) -> Option<i64> {
    let (mut queue, mut records) = (VecDeque::from([case.start]), HashMap::from([(case.start, (0, 0))]));
    while let Some(state) = queue.pop_front() {
        for (next, step) in list_successors(lab, case, state) {
            let cost = records[&state].0 + step;
            let record = records.entry(next).or_insert((i64::MAX, 0));
            if cost < record.0 {
                record.0 = cost;
                if record.1 < max_count && !queue.contains(&next) {
                    record.1 += 1;
                    queue.push_back(next);
                }
            }
        }
    }
    records.iter().filter(|(state, _)| case.is_goal(**state)).map(|(_, record)| record.0).min()
}

/// Sweeps the states forwards and backwards in turn.
fn solve_with_sweeps(lab: &TestLab, case: &Case, sweep_count: usize) -> Option<i64> {
    use std::ops::Bound::{Excluded, Unbounded};
    let mut costs = BTreeMap::from([(case.start, 0)]);
    for sweep in 0..sweep_count {
        let mut bound = Unbounded;
        while let Some((&state, &cost)) = if sweep % 2 == 0 {
            costs.range((bound, Unbounded)).next()
        } else {
            costs.range((Unbounded, bound)).next_back()
        } {
            bound = Excluded(state);
            for (next, step) in list_successors(lab, case, state) {
                let best = costs.entry(next).or_insert(i64::MAX);
                *best = (cost + step).min(*best);
            }
        }
    }
    costs.iter().filter(|(state, _)| case.is_goal(**state)).map(|(_, &cost)| cost).min()
}

fn solve_with_move_limit(lab: &TestLab, case: &Case, max_count: usize) -> Option<i64> {
    solve_correctly(lab, case).filter(|&cost| cost <= max_count as i64 * SCALE)
}

/// Counts the queue entries of a breadth-first search that marks a state when it is dequeued, layer by layer.
pub fn count_late_marking_entries(lab: &TestLab, case: &Case) -> u64 {
    let (mut layer, mut visited, mut entry_count) = (HashMap::from([(case.start, 1)]), HashSet::new(), 0);
    while !layer.is_empty() && !layer.keys().any(|&state| case.is_goal(state)) {
        visited.extend(layer.keys().copied());
        for (state, count) in std::mem::take(&mut layer) {
            for (next, _) in list_successors(lab, case, state) {
                if !visited.contains(&next) {
                    *layer.entry(next).or_insert(0) += count;
                    entry_count += count;
                }
            }
        }
    }
    entry_count
}

/// Each lab, with the solvers that its suite must fail.
pub fn list_wrong_solvers() -> Vec<(TestLab, Vec<(&'static str, Solver)>)> {
    vec![
        (
            JUMP_MAZE,
            vec![
                ("jump: 5 sweeps", |lab, case| solve_with_sweeps(lab, case, 5)),
                ("jump: 8 sweeps", |lab, case| solve_with_sweeps(lab, case, 8)),
                ("jump: at most 2 × side moves", |lab, case| {
                    solve_with_move_limit(lab, case, 2 * case.rows.len())
                }),
                ("jump: inadmissible heuristic", |lab, case| solve_with_heuristic(lab, case, 0.15)),
            ],
        ),
        (
            KEYS_AND_DOORS,
            vec![
                ("keys: visited by key count", |lab, case| {
                    solve_with_key(lab, case, |keys| keys.count_ones().into())
                }),
                ("keys: visited by any key", |lab, case| solve_with_key(lab, case, |keys| keys.min(1))),
                ("keys: third key not in visited", |lab, case| solve_with_key(lab, case, |keys| keys & 3)),
                ("keys: at most 4 × side moves", |lab, case| {
                    solve_with_move_limit(lab, case, 4 * case.rows.len())
                }),
            ],
        ),
        (
            FUEL,
            vec![
                ("fuel: visited by half of the fuel", |lab, case| solve_with_key(lab, case, |fuel| fuel / 2)),
                ("fuel: visited by fuel up to 4", |lab, case| solve_with_key(lab, case, |fuel| fuel.min(4))),
                ("fuel: at most 3 × side moves", |lab, case| {
                    solve_with_move_limit(lab, case, 3 * case.rows.len())
                }),
            ],
        ),
        (
            TURNS,
            vec![
                ("turns: queued once", |lab, case| solve_with_requeue_limit(lab, case, 1)),
                ("turns: inadmissible heuristic", |lab, case| solve_with_heuristic(lab, case, 1.5)),
                ("turns: 5 sweeps", |lab, case| solve_with_sweeps(lab, case, 5)),
            ],
        ),
        (
            KNIGHT,
            vec![
                ("knight: inadmissible heuristic", |lab, case| solve_with_heuristic(lab, case, 0.6)),
                ("knight: 3 sweeps", |lab, case| solve_with_sweeps(lab, case, 3)),
                ("knight: at most side + 3 moves", |lab, case| {
                    solve_with_move_limit(lab, case, case.rows.len() + 3)
                }),
            ],
        ),
        (
            OCTILE,
            vec![
                ("octile: inadmissible heuristic", |lab, case| solve_with_heuristic(lab, case, 0.8)),
                ("octile: queued once", |lab, case| solve_with_requeue_limit(lab, case, 1)),
                ("octile: 2 sweeps", |lab, case| solve_with_sweeps(lab, case, 2)),
            ],
        ),
        (
            ROADS,
            vec![
                ("roads: queued twice", |lab, case| solve_with_requeue_limit(lab, case, 2)),
                ("roads: queued 3 times", |lab, case| solve_with_requeue_limit(lab, case, 3)),
                ("roads: 6 sweeps", |lab, case| solve_with_sweeps(lab, case, 6)),
                ("roads: infinity is 80", |lab, case| solve_with_move_limit(lab, case, 80)),
            ],
        ),
        (
            SLIDING_PUZZLE,
            vec![("puzzle: at most 14 moves", |lab, case| solve_with_move_limit(lab, case, 14))],
        ),
    ]
}
