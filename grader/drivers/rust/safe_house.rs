//! Calls the traversals and the route finders.

use crate::wire::{Reader, Writer};

type Cell = (usize, usize);
type Cells = Vec<Cell>;
type Grid = Vec<Vec<char>>;
type Costs = Vec<Vec<[u32; 3]>>;
type Traversal = fn(&Grid, Cell) -> Cells;
type Finder = fn(&Grid, &Costs, &Cells) -> Option<(Cells, f64)>;
type SafeFinder = fn(&Grid, &Costs, &Cells, u32) -> Option<(Cells, f64, f64)>;

const NONE: i32 = -1;
const OFF_THE_MAP: i32 = -2;

pub struct Student {
    pub bfs: Traversal,
    pub dfs: Traversal,
    pub shortest: Finder,
    pub fastest: Finder,
    pub safest: SafeFinder,
}

/// The student's functions of these names hide them.
pub mod absent {
    use super::{Cell, Cells, Costs, Grid};

    pub fn bfs(_: &Grid, _: Cell) -> Cells {
        crate::absent("bfs")
    }

    pub fn dfs(_: &Grid, _: Cell) -> Cells {
        crate::absent("dfs")
    }

    pub fn shortest_route(_: &Grid, _: &Costs, _: &Cells) -> Option<(Cells, f64)> {
        crate::absent("shortest_route")
    }

    pub fn fastest_route(_: &Grid, _: &Costs, _: &Cells) -> Option<(Cells, f64)> {
        crate::absent("fastest_route")
    }

    pub fn safest_route(_: &Grid, _: &Costs, _: &Cells, _: u32) -> Option<(Cells, f64, f64)> {
        crate::absent("safest_route")
    }
}

pub fn serve(student: Student) {
    crate::serve(move |case, reply| answer(&student, case, reply));
}

fn answer(student: &Student, mut case: Reader, reply: &mut Writer) {
    case.skip(1); // the kind
    let (rows, cols) = (case.number(), case.number());
    let (mut grid, mut costs) = (vec![Vec::new(); rows], vec![Vec::new(); rows]);
    for tile in 0..rows * cols {
        grid[tile / cols].push(char::from(case.int() as u8));
        costs[tile / cols].push([case.int(), case.int(), case.int()]);
        case.skip(1); // its id
    }
    case.skip(2); // the start and the destination
    let joins = case.number();
    case.skip(2 * joins);
    let (task, health) = (case.int(), case.int());
    case.skip(1); // what to report
    for _ in 0..case.int() {
        case.skip(1); // the form
        let stops: Cells =
            (0..case.int()).map(|_| case.number()).map(|tile| (tile / cols, tile % cols)).collect();
        let costed = |(route, cost)| (route, vec![cost]);
        let found = match task {
            0 => Some(((student.bfs)(&grid, stops[0]), Vec::new())),
            1 => Some(((student.dfs)(&grid, stops[0]), Vec::new())),
            2 => (student.shortest)(&grid, &costs, &stops).map(costed),
            3 => (student.fastest)(&grid, &costs, &stops).map(costed),
            _ => (student.safest)(&grid, &costs, &stops, health)
                .map(|(route, distance, damage)| (route, vec![distance, damage])),
        };
        reply.int(found.as_ref().map_or(NONE, |(route, _)| route.len() as i32));
        let (route, reported) = found.unwrap_or_default();
        for (row, col) in route {
            reply.int(if row < rows && col < cols { (row * cols + col) as i32 } else { OFF_THE_MAP });
        }
        reply.int(reported.len() as i32);
        reported.into_iter().for_each(|cost| reply.real(cost));
    }
}
