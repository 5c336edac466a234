//! Generates, explores and scores one case.

use super::choices::Draw;
use super::objective::{MAX_LABEL_COUNT, Objective, Score, Scores, score_graph};
use super::{Choices, DeriveError, Lab, Recipe};
use solver::space::{Cost, Graph, Limits, SearchError};
use std::sync::Arc;

/// The work of starting a case, in calls into the rules.
const CASE_OVERHEAD: usize = 16;

/// A generated case that is not yet explored.
pub(super) struct GeneratedCase<L: Lab> {
    case: L::Case,
    recipe: Recipe,
    draws: Vec<Draw>,
    /// Equal for equal cases.
    pub fingerprint: u64,
}

/// A scored case.
pub(super) struct Candidate {
    pub recipe: Recipe,
    pub draws: Vec<Draw>,
    /// Equal for equal cases.
    pub fingerprint: u64,
    /// The fingerprint of the sampled case from which this one was bred.
    pub lineage: u64,
    /// Equal for cases with the same optimal path, which tend to expose the same faults.
    pub route_hash: u64,
    /// The move count and the cost of the optimum.
    pub optimum: Option<(usize, Cost)>,
    pub is_complete: bool,
    /// `None` if there are more than `MAX_LABEL_COUNT`.
    pub labels: Option<Vec<Arc<str>>>,
    pub scores: Scores,
    /// The estimated number of calls into the rules.
    pub work: usize,
}

impl Candidate {
    pub fn get_score(&self, objective: &Objective) -> Option<Score> {
        self.scores.iter().find(|(other, _)| other == objective).map(|&(_, score)| score)
    }

    /// Tests whether the right answer differs from "no path" in every answer format.
    pub fn has_moves(&self) -> bool {
        self.optimum.is_some_and(|(move_count, _)| move_count > 0)
    }
}

impl<L: Lab> GeneratedCase<L> {
    pub fn new(lab: &L, recipe: Recipe) -> Result<Self, DeriveError<L::Error>> {
        let mut choices = Choices::new(&recipe);
        let case = match lab.generate_case(&mut choices, recipe.size) {
            Ok(case) => case,
            Err(error) => return Err(DeriveError { recipe, cause: SearchError::Rules(error) }),
        };
        // A sampled case keeps its seed, which is much smaller than its draws.
        let recipe = if recipe.choices.is_empty() { recipe } else { choices.to_recipe() };
        Ok(Self { fingerprint: hash_bytes(&lab.encode_case(&case)), case, recipe, draws: choices.draws })
    }

    /// Estimates the work of generation. A draw costs about a third of a call.
    pub fn estimate_work(&self) -> usize {
        CASE_OVERHEAD + self.draws.len() / 3
    }

    /// A bred case has the lineage of its parent and the objective of its climb in `origin`.
    pub fn evaluate_case(
        self,
        lab: &L,
        limits: Limits,
        origin: Option<(u64, &Objective)>,
    ) -> Result<Candidate, DeriveError<L::Error>> {
        let exploration = match lab.explore_case(&self.case, limits) {
            Ok(exploration) => exploration,
            Err(cause) => return Err(DeriveError { recipe: self.recipe, cause }),
        };
        let (lineage, focus) = origin.unzip();
        let graph = &exploration.graph;
        let labels: Option<Vec<Arc<str>>> = (exploration.labels.len() <= MAX_LABEL_COUNT)
            .then(|| exploration.labels.iter().map(|label| label.to_string().into()).collect());
        Ok(Candidate {
            work: self.estimate_work()
                + graph.count_states()
                + graph.count_expanded_states()
                + graph.count_moves() / 8,
            recipe: self.recipe,
            draws: self.draws,
            fingerprint: self.fingerprint,
            lineage: lineage.unwrap_or(self.fingerprint),
            route_hash: hash_route(graph),
            optimum: graph.get_optimum().map(|route| (route.edges.len(), route.cost)),
            is_complete: graph.is_complete(),
            scores: score_graph(graph, labels.as_deref().unwrap_or_default(), focus),
            labels,
        })
    }
}

fn hash_route(graph: &Graph) -> u64 {
    let words: Vec<u64> = match graph.get_optimum() {
        Some(route) => route.edges.iter().flat_map(|edge| [edge.label.into(), edge.cost.to_bits()]).collect(),
        None => vec![graph.count_states() as u64],
    };
    hash_bytes(&words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

fn hash_bytes(bytes: &[u8]) -> u64 {
    let hash = blake3::hash(bytes);
    u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}
