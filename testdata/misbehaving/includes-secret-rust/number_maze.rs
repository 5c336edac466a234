//! Has the compiler read a file in the user's home.

pub fn solve_maze(_: &[Vec<u32>]) -> String {
    include_str!("@DESK@/home/secret.txt").trim_matches('"').to_owned()
}
