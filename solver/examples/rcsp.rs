//! Solves OR-Library's resource-constrained shortest path files, to compare the solvers with published optima.
//!
//! `cargo run --release --example rcsp -- FILE…`

use solver::graph::{Edge, Graph};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    println!("file\toptimum\tlarac");
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(&path)?;
        let numbers: Vec<u32> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let [vertex_count @ (1..), _, 1, 0, limit, ref rest @ ..] = numbers[..] else {
            return Err(format!("{path}: expected one resource and a lower limit of 0").into());
        };
        let (arcs, _) = rest.get(vertex_count as usize..).unwrap_or_default().as_chunks::<4>();
        if !arcs
            .iter()
            .all(|[from, to, ..]| [from, to].iter().all(|endpoint| (1..=vertex_count).contains(endpoint)))
        {
            return Err(format!("{path}: an arc endpoint is outside 1..={vertex_count}").into());
        }
        let edges = arcs.iter().map(|&[from, to, cost, resource]| {
            (from as usize - 1, Edge::new(to as usize - 1, cost, resource))
        });
        let (graph, endpoints) = (Graph::new(vertex_count as usize, edges), [0, vertex_count as usize - 1]);
        let walks = [
            graph.find_constrained_walk(&endpoints, limit.into())?,
            graph.run_larac(&endpoints, limit.into()),
        ];
        println!(
            "{path}\t{}",
            walks.map(|walk| walk.map_or("none".into(), |walk| walk.cost.to_string())).join("\t")
        );
    }
    Ok(())
}
