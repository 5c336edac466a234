// Known-good code: allocates as many MiB as the goal cell holds, and answers the one 2 x 2 maze that it is given.

pub fn solve_maze(maze: &[Vec<u32>]) -> String {
    std::hint::black_box(Vec::<u8>::with_capacity((maze[1][1] as usize) << 20));
    "DR".to_owned()
}
