//! Inputs for the safest route: classification of health values, and a search for scorable, hard cases.

use super::larac_simulation::count_min_larac_iterations;
use super::map_input::{Goal, MapInput, Query};
use super::terrain::{GenerationContext, list_shuffled_inner_cells};
use rand::RngExt;
use solver::graph::Hull;
use solver::map::Tile::{Desert, Facility, Mountain, Plain, Ruin};
use solver::map::{Cost, Metric};

/// Bounds every search, since a custom cost table may admit no hard case.
const MAX_ATTEMPTS: usize = 3000;

/// The position of a health value relative to the convex hull of an input's routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HealthClass {
    /// Some shortest route is safe.
    Ample,
    /// No shortest route is safe, another is, and LARAC's last multiplier is exact as a `double`.
    Binding,
    /// No route is safe.
    TooLow,
    /// The health equals the damage of a hull corner, where the assignment contradicts itself. Not scorable.
    OnHullVertex,
    /// The constraint is binding, but comparing `double`s with `==` may never terminate. Not scorable.
    InexactMultiplier,
}

impl HealthClass {
    /// Classifies `health`, which is in integer units, against `hull`.
    pub fn classify(health: u32, hull: &Hull) -> Self {
        let limit = Cost::from_integer(health).0;
        match hull.find_bounding_walk(limit) {
            _ if hull.has_vertex_at(limit) => Self::OnHullVertex,
            None => Self::TooLow,
            Some(bound) if bound == &hull.get_vertices()[0] => Self::Ample,
            Some(_) if hull.is_dyadic_at(limit) => Self::Binding,
            Some(_) => Self::InexactMultiplier,
        }
    }
}

impl MapInput {
    /// The hull of the routes of its first query; `None` if there are none.
    pub fn compute_hull(&self) -> Option<Hull> {
        self.map.build_graph(Metric::Distance).compute_hull(&self.map.to_vertices(&self.list_stops()))
    }
}

/// The health values at and adjacent to each corner, which expose off-by-one comparisons, and one that is not
/// binding.
pub(super) fn list_boundary_healths(hull: &Hull) -> Vec<u32> {
    let damages = hull.get_vertices().iter().map(|corner| Cost(corner.resource).to_f64() as u32);
    let boundary_values = damages.clone().flat_map(|damage| [damage + 1, damage, damage.saturating_sub(1)]);
    boundary_values
        .chain(damages.take(1).map(|max_damage| 2 * max_damage + 50))
        .filter(|&health| health > 0)
        .collect()
}

/// Short tiles do damage and zero-damage tiles are long, so routes trade distance against damage.
fn generate_tradeoff_map(context: &mut GenerationContext, waypoint_count: usize) -> MapInput {
    let kinds = [
        Ruin, Ruin, Ruin, Ruin, Ruin, Desert, Desert, Desert, Plain, Plain, Plain, Plain, Plain, Facility,
        Mountain,
    ];
    let mut input = MapInput::from_map(
        context.generate_connected_map(|context| (context.generate_tiles(&kinds), context.choose_corners())),
    );
    if waypoint_count > 0 {
        input.waypoints =
            list_shuffled_inner_cells(&input.map, context).into_iter().take(waypoint_count).collect();
    }
    input
}

fn assign_health(
    mut input: MapInput,
    kinds: &[HealthClass],
    context: &mut GenerationContext,
) -> Option<MapInput> {
    let hull = input.compute_hull()?;
    let mut healths = list_boundary_healths(&hull);
    healths.retain(|&health| kinds.contains(&HealthClass::classify(health, &hull)));
    input.health = Some((!healths.is_empty()).then(|| context.choose_item(&healths))?);
    Some(input)
}

/// Assigns a scorable health for which a safe route exists. Returns `input` unchanged if there is none.
pub(super) fn assign_scorable_health(input: MapInput, context: &mut GenerationContext) -> MapInput {
    assign_health(input.clone(), &[HealthClass::Ample, HealthClass::Binding], context).unwrap_or(input)
}

/// Cases at odd indices have waypoints.
pub(super) fn generate_with_health_kind(context: &mut GenerationContext, kind: HealthClass) -> MapInput {
    let waypoint_count = [0, 1, 0, 2][context.index % 4];
    let candidate = (0..MAX_ATTEMPTS)
        .find_map(|_| assign_health(generate_tradeoff_map(context, waypoint_count), &[kind], context));
    candidate
        .unwrap_or_else(|| assign_scorable_health(generate_tradeoff_map(context, waypoint_count), context))
}

/// A zero-damage route exists, and a shorter route is also safe.
pub(super) fn generate_zero_damage_detour(context: &mut GenerationContext) -> MapInput {
    let is_discriminating = |input: &MapInput| {
        let meets_conditions =
            |hull: Hull| hull.has_vertex_at(0) && count_min_larac_iterations(input, &hull, 1) == 1;
        input.compute_hull().is_some_and(meets_conditions)
    };
    let candidate = (0..MAX_ATTEMPTS)
        .filter_map(|_| assign_health(generate_tradeoff_map(context, 0), &[HealthClass::Binding], context))
        .find(is_discriminating);
    candidate.unwrap_or_else(|| generate_with_health_kind(context, HealthClass::Binding))
}

pub(super) fn generate_other_start(context: &mut GenerationContext) -> MapInput {
    let mut input = generate_tradeoff_map(context, 1);
    input.queries =
        input.waypoints.drain(..).map(|from| Query { from, goal: Goal::Via(Vec::new()) }).collect();
    assign_scorable_health(input, context)
}

/// Of every 15 cases, one needs three LARAC iterations, three need two, nine need one, and two are
/// unconstrained.
pub(super) fn generate_binding(context: &mut GenerationContext) -> MapInput {
    let target_iterations = [3, 2, 1, 1, 0, 1, 2, 1, 1, 1, 0, 2, 1, 1, 1][context.index % 15];
    let mut waypoint_count =
        if context.index.is_multiple_of(2) { context.rng.random_range(1..=2) } else { 0 };
    if context.is_size_flexible {
        let side = [3, 5, 6, 7][target_iterations];
        (context.rows, context.cols) = (context.rows.max(side), context.cols.max(side));
        waypoint_count = if target_iterations == 3 { 3 } else { waypoint_count };
    }
    let mut hardest: Option<(usize, MapInput)> = None;
    for _ in 0..if context.is_size_flexible { MAX_ATTEMPTS } else { MAX_ATTEMPTS / 100 } {
        let mut input = generate_tradeoff_map(context, waypoint_count);
        let Some(hull) = input.compute_hull() else { continue };
        let mut healths = list_boundary_healths(&hull);
        healths.retain(|&health| HealthClass::classify(health, &hull) == HealthClass::Binding);
        rand::seq::SliceRandom::shuffle(&mut healths[..], &mut context.rng);
        for health in healths {
            input.health = Some(health);
            let iterations = count_min_larac_iterations(&input, &hull, target_iterations);
            if iterations == target_iterations {
                return input;
            }
            if hardest.as_ref().is_none_or(|(max_iterations, _)| iterations > *max_iterations) {
                hardest = Some((iterations, input.clone()));
            }
        }
    }
    hardest.map_or_else(|| generate_with_health_kind(context, HealthClass::Binding), |(_, input)| input)
}
