//! A deterministic graph layout: stress majorisation, then a local search for fewer overlaps.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so a page is equal on every platform.

/// (x, y) in cell widths. A node has a radius of about 0.4.
pub type Point = [f64; 2];

const EDGE_LENGTH: f64 = 2.2;
/// Leaves room for a weight between two nodes.
const MIN_NODE_DISTANCE: f64 = 1.7;
const MIN_EDGE_DISTANCE: f64 = 0.75;
const START_COUNT: usize = 4;
const MAJORIZATION_ROUND_COUNT: usize = 60;

/// Returns the centre of each node. The least x and the least y are 0.
pub fn compute_layout(node_count: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    let mut edges: Vec<(usize, usize)> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    edges.sort_unstable();
    edges.dedup();
    let distances = compute_hop_distances(node_count, &edges);
    let layouts = (0..START_COUNT).map(|start| {
        let mut points = minimize_stress(&distances, start);
        reduce_overlaps(&mut points, &edges);
        ((0..node_count).map(|node| compute_penalty(&points, &edges, node)).sum::<f64>(), points)
    });
    let mut points = layouts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, points)| points).unwrap_or_default();
    for axis in 0..2 {
        let minimum = points.iter().map(|point| point[axis]).fold(f64::INFINITY, f64::min);
        points.iter_mut().for_each(|point| point[axis] = ((point[axis] - minimum) * 100.0).round() / 100.0);
    }
    points
}

/// Floyd–Warshall. Nodes in different components get a small distance, which keeps the drawing compact.
fn compute_hop_distances(node_count: usize, edges: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let mut distances = vec![vec![f64::INFINITY; node_count]; node_count];
    for &(a, b) in edges {
        (distances[a][b], distances[b][a]) = (1.0, 1.0);
    }
    for via in 0..node_count {
        for a in 0..node_count {
            for b in 0..node_count {
                distances[a][b] = distances[a][b].min(distances[a][via] + distances[via][b]);
            }
        }
    }
    let fallback = (node_count as f64).sqrt() * 0.6;
    distances
        .iter_mut()
        .flatten()
        .filter(|distance| distance.is_infinite())
        .for_each(|distance| *distance = fallback);
    distances
}

fn minimize_stress(distances: &[Vec<f64>], start: usize) -> Vec<Point> {
    // A quadratic irrational sequence scatters the initial points without a random generator.
    let scatter_node = |node: usize| {
        let index = (node + 1 + start * distances.len()) as f64;
        [0.754_877_666, 0.569_840_291].map(|step| (index * index * step).fract() * 4.0 * EDGE_LENGTH)
    };
    let mut points: Vec<Point> = (0..distances.len()).map(scatter_node).collect();
    for _ in 0..MAJORIZATION_ROUND_COUNT {
        for (node, row) in distances.iter().enumerate() {
            let (mut sum, mut weight_sum) = ([0.0; 2], 0.0);
            for (other, &hops) in row.iter().enumerate().filter(|&(other, _)| other != node) {
                let weight = 1.0 / (hops * hops);
                let scale = hops * EDGE_LENGTH / measure_distance(points[node], points[other]).max(1e-6);
                for (axis, total) in sum.iter_mut().enumerate() {
                    *total +=
                        weight * (points[other][axis] + scale * (points[node][axis] - points[other][axis]));
                }
                weight_sum += weight;
            }
            if weight_sum > 0.0 {
                points[node] = sum.map(|total| total / weight_sum);
            }
        }
    }
    points
}

fn reduce_overlaps(points: &mut [Point], edges: &[(usize, usize)]) {
    const DIRECTIONS: [Point; 8] = [
        [1.0, 0.0],
        [0.7, 0.7],
        [0.0, 1.0],
        [-0.7, 0.7],
        [-1.0, 0.0],
        [-0.7, -0.7],
        [0.0, -1.0],
        [0.7, -0.7],
    ];
    for step in [0.5, 2.0, 1.0, 0.5, 1.5, 0.7, 0.4, 0.2, 0.2] {
        for node in 0..points.len() {
            let [x, y] = points[node];
            let mut best = (compute_penalty(points, edges, node), points[node]);
            for [dx, dy] in DIRECTIONS {
                points[node] = [x + dx * step, y + dy * step];
                let penalty = compute_penalty(points, edges, node);
                if penalty < best.0 {
                    best = (penalty, points[node]);
                }
            }
            points[node] = best.1;
        }
    }
}

/// Sums the overlaps, crossings and edge lengths that depend on the point of `node`.
fn compute_penalty(points: &[Point], edges: &[(usize, usize)], node: usize) -> f64 {
    let penalize_overlap = |distance: f64, minimum: f64| 40.0 * (1.0 - distance / minimum).max(0.0);
    let penalize_edge = |other: usize, (a, b): (usize, usize)| {
        penalize_overlap(measure_segment_distance(points[other], points[a], points[b]), MIN_EDGE_DISTANCE)
    };
    let others = (0..points.len()).filter(|&other| other != node);
    let mut penalty: f64 = others
        .map(|other| 2.0 * penalize_overlap(measure_distance(points[node], points[other]), MIN_NODE_DISTANCE))
        .sum();
    for &(a, b) in edges {
        if a != node && b != node {
            penalty += penalize_edge(node, (a, b));
            continue;
        }
        let stretch = measure_distance(points[a], points[b]) - EDGE_LENGTH;
        penalty += 0.3 * stretch * stretch;
        penalty += (0..points.len())
            .filter(|&other| other != a && other != b)
            .map(|other| penalize_edge(other, (a, b)))
            .sum::<f64>();
        let crossings = edges.iter().filter(|&&(c, d)| has_crossing([a, b, c, d].map(|index| points[index])));
        penalty += 2.0 * crossings.count() as f64;
    }
    penalty
}

fn measure_distance([x0, y0]: Point, [x1, y1]: Point) -> f64 {
    ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)).sqrt()
}

fn measure_segment_distance([x, y]: Point, [x0, y0]: Point, [x1, y1]: Point) -> f64 {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let fraction = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
    measure_distance([x, y], [x0 + fraction * dx, y0 + fraction * dy])
}

/// Tests whether the interiors of the segments ab and cd intersect.
fn has_crossing([a, b, c, d]: [Point; 4]) -> bool {
    let compute_area =
        |p: Point, q: Point, r: Point| (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
    compute_area(a, b, c) * compute_area(a, b, d) < 0.0 && compute_area(c, d, a) * compute_area(c, d, b) < 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_node_overlaps_a_node_or_an_edge() {
        let complete: Vec<_> = (0..6).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let star: Vec<_> = (1..14).map(|leaf| (0, leaf)).collect();
        let chords: Vec<_> = (0..20).flat_map(|a| [(a, (a + 1) % 20), (a, (a + 7) % 20)]).collect();
        for (node_count, edges) in [(1, vec![]), (9, vec![(0, 1)]), (6, complete), (14, star), (20, chords)] {
            let points = compute_layout(node_count, &edges);
            assert!(points.iter().flatten().all(|coordinate| (0.0..20.0).contains(coordinate)));
            for (node, &point) in points.iter().enumerate() {
                assert!(
                    points[..node].iter().all(|&other| measure_distance(point, other) > 1.0),
                    "{edges:?}"
                );
                for &(a, b) in edges.iter().filter(|&&(a, b)| a != node && b != node) {
                    assert!(measure_segment_distance(point, points[a], points[b]) > 0.42, "{edges:?}");
                }
            }
        }
    }

    #[test]
    fn a_lattice_has_no_crossings() {
        let rows = (0..16).filter(|node| node % 4 < 3).map(|node| (node, node + 1));
        let edges: Vec<_> = rows.chain((0..12).map(|node| (node, node + 4))).collect();
        let points = compute_layout(16, &edges);
        for &(a, b) in &edges {
            assert!(!edges.iter().any(|&(c, d)| has_crossing([a, b, c, d].map(|index| points[index]))));
        }
    }
}
