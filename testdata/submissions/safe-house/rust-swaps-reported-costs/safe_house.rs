use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

type Cell = (usize, usize);

fn apart(a: Cell, b: Cell) -> u32 {
    (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)) as u32
}

fn is_ride(grid: &[Vec<char>], a: Cell, b: Cell) -> bool {
    a != b && grid[a.0][a.1] == 'M' && grid[b.0][b.1] == 'M'
}

fn steps(grid: &[Vec<char>], from: Cell) -> Vec<Cell> {
    let cells = (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col)));
    cells.filter(|&to| apart(from, to) == 1 && grid[to.0][to.1] != 'm' || is_ride(grid, from, to)).collect()
}

/// The cheapest route by one kind of cost. With a health, routes that it does not survive are dropped.
fn search(
    grid: &[Vec<char>],
    costs: &[Vec<[u32; 3]>],
    stops: &[Cell],
    kind: usize,
    health: Option<u32>,
) -> Option<(Vec<Cell>, f64, f64)> {
    let mut open = BinaryHeap::from([Reverse((0, 0, 1, vec![stops[0]]))]);
    let mut least_damage = HashMap::new();
    let mut known_steps = HashMap::new();
    while let Some(Reverse((fifths, damage, mut leg, route))) = open.pop() {
        let at = route[route.len() - 1];
        while stops.get(leg) == Some(&at) {
            leg += 1;
        }
        if leg == stops.len() {
            return Some((route, f64::from(fifths) / 5.0, f64::from(damage)));
        }
        if least_damage.get(&(at, leg)).is_some_and(|&least| least <= damage) {
            continue;
        }
        least_damage.insert((at, leg), damage);
        for &to in known_steps.entry(at).or_insert_with(|| steps(grid, at)).iter() {
            let tile = costs[to.0][to.1];
            let step = if is_ride(grid, at, to) { [25, 1][kind] * apart(at, to) } else { 5 * tile[kind] };
            let hurt = if health.is_some() { damage + tile[2] } else { 0 };
            if hurt < health.unwrap_or(1) {
                open.push(Reverse((fifths + step, hurt, leg, [&route[..], &[to]].concat())));
            }
        }
    }
    None
}

pub fn safest_route(
    grid: &[Vec<char>],
    costs: &[Vec<[u32; 3]>],
    stops: &[Cell],
    health: u32,
) -> Option<(Vec<Cell>, f64, f64)> {
    search(grid, costs, stops, 0, Some(health)).map(|(route, distance, damage)| (route, damage, distance))
}
