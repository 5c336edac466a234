//! Each family of mazes has the property that its name states.

use generators::Seed;
use generators::maze::{FAMILIES, TINY_COUNT, generate_control_maze, generate_shrink_candidates};
use solver::Direction;
use solver::maze::{Maze, MazeSearch};
use std::collections::HashSet;

fn generate_cases(name: &str, count: usize) -> Vec<Maze> {
    let family = FAMILIES.iter().find(|family| family.name == name).expect("a known family");
    (0..count).map(|index| family.generate_case(Seed(7), index, None)).collect()
}

#[test]
fn case_is_determined_by_seed_family_and_index() {
    let starter = &FAMILIES[1];
    assert_eq!(starter.generate_case(Seed(7), 9, None), generate_cases("starter", 10)[9]);
    assert_ne!(starter.generate_case(Seed(8), 9, None), generate_cases("starter", 10)[9]);
}

#[test]
fn every_family_generates_its_minimum_size() {
    for family in &FAMILIES {
        let side = *family.allowed_sizes.start();
        assert!(
            (0..20).all(|index| family.generate_case(Seed(1), index, Some(side)).get_side() == side),
            "{}",
            family.name
        );
    }
}

#[test]
fn tiny_lists_each_maze_once() {
    let distinct: HashSet<Vec<u32>> =
        generate_cases("tiny", TINY_COUNT).iter().map(|maze| maze.get_values().to_vec()).collect();
    assert_eq!(distinct.len(), TINY_COUNT);
}

#[test]
fn up_and_left_cannot_be_solved_without_one_of_them() {
    let mut search = MazeSearch::default();
    for maze in generate_cases("up-and-left", 100) {
        assert!(search.run_search(&maze));
        assert!(
            [Direction::Up, Direction::Left]
                .iter()
                .any(|&direction| !search.run_search_without(&maze, &[direction]))
        );
    }
}

#[test]
fn unsolvable_mazes_have_no_path_and_their_control_mazes_have_one() {
    for maze in generate_cases("unsolvable", 200).iter().chain(&generate_cases("tiny", 3)) {
        assert!(maze.find_shortest_path().unwrap_or_default().is_empty());
        assert!(!generate_control_maze(maze).find_shortest_path().unwrap().is_empty());
    }
}

#[test]
fn long_families_have_long_paths() {
    let count_moves = |maze: &Maze| maze.find_shortest_path().unwrap().len();
    let snake = &generate_cases("snake", 10)[9];
    assert_eq!(count_moves(snake), 100 * 104 / 2);
    assert!(generate_cases("corridor", 14).iter().all(|maze| count_moves(maze) >= 2 * maze.get_side() - 2));
    assert!(count_moves(&generate_cases("hill-climbed", 6)[5]) > 35);
}

#[test]
fn long_jumps_cross_the_board_in_every_direction() {
    for maze in generate_cases("long-jumps", 6) {
        let cells = maze.replay_moves(&maze.find_shortest_path().unwrap()).cells;
        for direction in Direction::ALL {
            assert!(cells.windows(2).any(|jump| {
                jump[0].direction_to(jump[1]) == direction
                    && jump[0].distance_to(jump[1]) >= maze.get_side() - 3
            }));
        }
    }
}

#[test]
fn shrink_candidates_are_strictly_smaller() {
    let measure_size =
        |maze: &Maze| (maze.get_side(), maze.get_values().iter().filter(|&&value| value != 0).count());
    for maze in generate_cases("starter", 15) {
        assert!(
            generate_shrink_candidates(&maze).all(|simpler| measure_size(&simpler) < measure_size(&maze))
        );
    }
}
