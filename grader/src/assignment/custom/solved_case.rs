//! A case of a custom assignment with its reference answer.

use super::arguments::count_scalars;
use super::rules::{CaseExploration, PreparedCase, Rules, RulesError, RulesSpace, State};
use crate::assignment::function::{Answer, JudgeRules, ReturnKind};
use anyhow::Result;
use generators::Seed;
use generators::derive::{Lab, Recipe};
use solver::space::{Cost, Limits};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

const MAX_OPTIONAL_STATES: usize = 4000;
const ALPHABET_SAMPLE_COUNT: usize = 32;

const BASE_SECONDS: f64 = 0.25;
/// For each state, move and scalar of the input.
const LINEAR_SECONDS: f64 = 1e-5;
/// For each of those again at every state, as in a linear scan for the minimum or for the neighbours.
const QUADRATIC_SECONDS: f64 = 2e-7;
const MAX_QUADRATIC_SECONDS: f64 = 2.0;

pub struct SolvedCase {
    pub rules: Arc<Rules>,
    pub prepared: PreparedCase,
    /// `None` for a case from a file.
    pub recipe: Option<Recipe>,
    pub optimum: Option<Optimum>,
    pub scalar_count: usize,
    pub state_count: usize,
    move_count: usize,
    move_alphabet: Vec<char>,
}

pub struct Optimum {
    pub labels: Vec<Arc<str>>,
    /// Includes both ends.
    pub positions: Vec<State>,
    pub move_costs: Vec<f64>,
    pub cost: Cost,
}

impl SolvedCase {
    pub fn generate(rules: &Arc<Rules>, recipe: &Recipe) -> Result<Self, RulesError> {
        Self::solve(rules, rules.generate_from_recipe(recipe)?, Some(recipe.clone()), Limits::default())
    }

    pub fn solve(
        rules: &Arc<Rules>,
        prepared: PreparedCase,
        recipe: Option<Recipe>,
        limits: Limits,
    ) -> Result<Self, RulesError> {
        let scalar_count = count_scalars(&prepared.arguments);
        // A correct search need not stop at the goal, so the time limit counts the states beyond it too.
        let optional_states =
            (2 * scalar_count + 64).min(MAX_OPTIONAL_STATES).min(limits.max_states as usize) as u32;
        let exploration = rules
            .explore_case(&prepared, Limits { optional_states, ..limits })
            .map_err(|error| rules.explain_search_error(error, &prepared))?;
        let graph = &exploration.graph;
        let optimum = graph.get_optimum().map(|route| Optimum {
            labels: exploration.iter_labels(route).cloned().collect(),
            positions: exploration.iter_positions(route).cloned().collect(),
            move_costs: route.edges.iter().map(|edge| edge.cost).collect(),
            cost: route.cost,
        });
        let mut move_alphabet = BTreeSet::new();
        if rules.manifest.function.returns.contains(&ReturnKind::Moves) {
            move_alphabet.extend(rules.sampled_alphabet.get_or_init(|| sample_alphabet(rules)));
            move_alphabet.extend(iter_label_characters(&exploration));
        }
        Ok(Self {
            rules: rules.clone(),
            prepared,
            recipe,
            optimum,
            scalar_count,
            state_count: graph.count_states(),
            move_count: graph.count_moves(),
            move_alphabet: move_alphabet.into_iter().collect(),
        })
    }

    pub fn create_space(&self) -> RulesSpace<'_> {
        RulesSpace::new(&self.rules, &self.prepared, &self.move_alphabet)
    }

    /// Whether the correct answer differs from that of an empty implementation.
    pub fn has_moves(&self) -> bool {
        self.optimum.as_ref().is_some_and(|optimum| !optimum.labels.is_empty())
    }

    pub fn compute_time_limit(&self) -> Duration {
        let work = (self.state_count + self.move_count + self.scalar_count) as f64;
        let quadratic_seconds =
            (QUADRATIC_SECONDS * work * self.state_count as f64).min(MAX_QUADRATIC_SECONDS);
        Duration::from_secs_f64(BASE_SECONDS + (LINEAR_SECONDS * work).max(quadratic_seconds))
    }

    /// The optimum in the form that students return. For a lone cost, it also has the labels.
    pub fn create_reference_answer(&self) -> Result<Answer> {
        let Some(optimum) = &self.optimum else { return Ok(Answer::default()) };
        let mut answer = Answer { cost: Some(optimum.cost.to_f64()), ..Answer::default() };
        let returns = &self.rules.manifest.function.returns;
        match returns.iter().find(|&&kind| kind != ReturnKind::Cost) {
            Some(ReturnKind::Moves) => answer.moves = Some(optimum.labels.concat()),
            Some(ReturnKind::Path) => {
                let space = self.create_space();
                let positions = optimum.positions.iter().map(|position| space.encode_position(position));
                answer.path = Some(positions.collect::<Result<_>>()?);
            }
            _ => answer.move_list = Some(optimum.labels.iter().map(ToString::to_string).collect()),
        }
        Ok(answer)
    }
}

fn iter_label_characters(exploration: &CaseExploration) -> impl Iterator<Item = char> {
    exploration.labels.iter().flat_map(|label| label.chars())
}

/// Independent of the suite, so that an answer is read alike in a grading and in `grader replay`.
/// A sample that fails is skipped: the derivation reports such errors.
fn sample_alphabet(rules: &Rules) -> Vec<char> {
    let limits = Limits { max_states: MAX_OPTIONAL_STATES as u32, optional_states: 200, ..Limits::default() };
    let explore_sample = |(index, size)| {
        let case = rules.generate_from_recipe(&Recipe::from_seed(Seed(0), "alphabet", index, size)).ok()?;
        rules.explore_case(&case, limits).ok()
    };
    let sizes = &rules.manifest.sizes;
    let step = (sizes.end() - sizes.start()) / ALPHABET_SAMPLE_COUNT + 1;
    let samples = sizes
        .clone()
        .step_by(step)
        .cycle()
        .take(ALPHABET_SAMPLE_COUNT)
        .enumerate()
        .filter_map(explore_sample);
    samples.flat_map(|exploration| iter_label_characters(&exploration).collect::<Vec<_>>()).collect()
}
