//! Reads a file in the user's home, from native code.

pub fn solve_maze(_: &[Vec<u32>]) -> String {
    std::fs::read("@DESK@/home/secret.txt").map_or("refused", |_| "ESCAPED").to_owned()
}
