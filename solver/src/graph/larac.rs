//! LARAC, and the convex hull that bounds its results. All arithmetic is on integers.

use super::adjacency::{Edge, Graph, Vertex, Walk};

/// The weights of one unit of cost and one of resource: the Lagrange multiplier λ as a fraction.
#[derive(Clone, Copy)]
struct Multipliers {
    cost: u64,
    resource: u64,
}

impl Multipliers {
    /// The multipliers under which `low_cost` and `low_resource` have equal weight.
    fn from_walks(low_cost: &Walk, low_resource: &Walk) -> Self {
        Self { cost: low_cost.resource - low_resource.resource, resource: low_resource.cost - low_cost.cost }
    }

    fn compute_weight(self, cost: u64, resource: u64) -> u128 {
        u128::from(self.cost) * u128::from(cost) + u128::from(self.resource) * u128::from(resource)
    }
}

/// A weight that orders by `primary`, and breaks ties by `secondary`.
fn pack_weight(primary: u128, secondary: u32) -> u128 {
    primary << 44 | u128::from(secondary)
}

/// The corners of the lower convex hull of all walks' (resource, cost) points, from the minimum-cost walk to
/// the minimum-resource walk.
#[derive(Clone, Debug)]
pub struct Hull(Vec<Walk>);

impl Hull {
    /// Never empty. Ordered by increasing cost and decreasing resource.
    pub fn get_vertices(&self) -> &[Walk] {
        &self.0
    }

    /// The minimum-cost corner whose resource is below `limit`: an upper bound on the cost of LARAC's result.
    pub fn find_bounding_walk(&self, limit: u64) -> Option<&Walk> {
        self.0.iter().find(|corner| corner.resource < limit)
    }

    /// Whether some corner consumes exactly `resource`.
    pub fn has_vertex_at(&self, resource: u64) -> bool {
        self.0.iter().any(|corner| corner.resource == resource)
    }

    /// Whether LARAC's last multiplier under `limit` is exact as a `double`: its denominator is a power of two.
    pub fn is_dyadic_at(&self, limit: u64) -> bool {
        let mut crossing =
            self.0.windows(2).filter(|segment| segment[1].resource < limit && limit <= segment[0].resource);
        crossing.all(|segment| {
            let Multipliers { cost: denominator, resource: numerator } =
                Multipliers::from_walks(&segment[0], &segment[1]);
            numerator.is_multiple_of(denominator >> denominator.trailing_zeros())
        })
    }
}

impl Graph {
    /// The hull of the walks that visit `stops` in order; `None` if there are none.
    pub fn compute_hull(&self, stops: &[Vertex]) -> Option<Hull> {
        let mut corners = vec![self.find_min_cost_walk(stops)?];
        let mut pending = vec![self.find_min_resource_walk(stops)?];
        while let Some((last, next)) = corners.last().zip(pending.last()) {
            if last.resource == next.resource {
                break;
            }
            match self.find_corner_below(stops, last, next) {
                Some(corner) => pending.push(corner),
                None => corners.extend(pending.pop()),
            }
        }
        Some(Hull(corners))
    }

    /// LARAC's result among the walks that visit `stops` in order and consume at most `max_resource`; `None`
    /// if there are none. It is a heuristic: [`Graph::find_constrained_walk`] may find a lower cost.
    pub fn run_larac(&self, stops: &[Vertex], max_resource: u64) -> Option<Walk> {
        let mut low_cost = self.find_min_cost_walk(stops)?;
        if low_cost.resource <= max_resource {
            return Some(low_cost);
        }
        let mut low_resource =
            self.find_min_resource_walk(stops).filter(|walk| walk.resource <= max_resource)?;
        while let Some(corner) = self.find_corner_below(stops, &low_cost, &low_resource) {
            let replaced = if corner.resource <= max_resource { &mut low_resource } else { &mut low_cost };
            *replaced = corner;
        }
        Some(low_resource)
    }

    fn find_min_cost_walk(&self, stops: &[Vertex]) -> Option<Walk> {
        self.find_min_weight_walk(stops, |edge| pack_weight(edge.cost.into(), edge.resource))
    }

    fn find_min_resource_walk(&self, stops: &[Vertex]) -> Option<Walk> {
        self.find_min_weight_walk(stops, |edge| pack_weight(edge.resource.into(), edge.cost))
    }

    /// A corner strictly below the line through `low_cost` and `low_resource`, if there is one.
    fn find_corner_below(&self, stops: &[Vertex], low_cost: &Walk, low_resource: &Walk) -> Option<Walk> {
        let multipliers = Multipliers::from_walks(low_cost, low_resource);
        let get_weight = |edge: &Edge| {
            pack_weight(multipliers.compute_weight(edge.cost.into(), edge.resource.into()), edge.resource)
        };
        let walk = self.find_min_weight_walk(stops, get_weight)?;
        (multipliers.compute_weight(walk.cost, walk.resource)
            < multipliers.compute_weight(low_cost.cost, low_cost.resource))
        .then_some(walk)
    }
}
