//! A case of a custom assignment as the pipeline runs it.

use super::checks::GIVEN_CASES_CHECK;
use super::solved_case::SolvedCase;
use super::{arguments, case_file, stored_answer, view};
use crate::assignment::function::{ReferencePath, ReturnKind};
use crate::assignment::judge::JudgeResult;
use crate::assignment::typed_case::TypedCase;
use crate::assignment::view::GridView;
use crate::protocol::{Reader, Writer};
use generators::derive::{Choices, Lab, Recipe, list_shrink_candidates};
use serde_json::Value;
use solver::space::Limits;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Longer answers are truncated in `results.json`.
const MAX_STORED_ITEMS: usize = 2000;
const MAX_RENDERED_LINES: usize = 30;
const MAX_RENDERED_BYTES: usize = 2000;
const MAX_LARGE_SHRINK_CANDIDATES: usize = 16;
const MAX_LABEL_PROPERTIES: usize = 64;

pub struct CustomCase {
    pub solved: Arc<SolvedCase>,
    pub control: Option<Arc<SolvedCase>>,
}

impl From<SolvedCase> for CustomCase {
    fn from(solved: SolvedCase) -> Self {
        Self { solved: Arc::new(solved), control: None }
    }
}

impl CustomCase {
    fn list_simpler_recipes(&self) -> Option<Vec<Recipe>> {
        let (rules, recipe) = (&self.solved.rules, self.solved.recipe.as_ref()?);
        let (min_size, max_size) = rules.manifest.sizes.clone().into_inner();
        let mut choices = Choices::new(recipe);
        rules.generate_case(&mut choices, recipe.size).ok()?;
        let mut recipes = list_shrink_candidates(&choices, min_size);
        // `generate_case` accepts no size between `sizes` and `large_size`.
        if recipe.size > max_size {
            recipes.truncate(MAX_LARGE_SHRINK_CANDIDATES);
            recipes.iter_mut().for_each(|recipe| recipe.size = recipe.size.min(max_size));
        }
        Some(recipes)
    }

    fn create_shrink_candidate(&self, recipe: Recipe) -> Option<Self> {
        let SolvedCase { rules, prepared: original, scalar_count, state_count, .. } = &*self.solved;
        let prepared = rules.generate_from_recipe(&recipe).ok()?;
        if prepared.arguments == original.arguments
            || arguments::count_scalars(&prepared.arguments) > *scalar_count
        {
            return None;
        }
        let limits = Limits { max_states: 2 * *state_count as u32 + 1000, ..Limits::default() };
        SolvedCase::solve(rules, prepared, Some(recipe), limits).ok().map(Self::from)
    }
}

impl TypedCase for CustomCase {
    const KIND_NAME: &'static str = "case";

    fn get_check_name(&self) -> &'static str {
        GIVEN_CASES_CHECK
    }

    fn encode_request(&self, request: &mut Writer) {
        self.solved.rules.manifest.function.write_request(&self.solved.prepared.arguments, request);
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        let function = &self.solved.rules.manifest.function;
        let reference = self
            .solved
            .optimum
            .as_ref()
            .map(|optimum| ReferencePath { labels: &optimum.labels, cost: optimum.cost });
        function.judge_answer(&self.solved.create_space(), reference, &function.read_answer(answer)?)
    }

    fn get_size(&self) -> usize {
        self.solved.scalar_count
    }

    fn get_time_limit(&self) -> Duration {
        self.solved.compute_time_limit()
    }

    fn get_timeout_hint(&self) -> Option<String> {
        let state_count = Some(self.solved.state_count).filter(|&count| count > 3000)?;
        Some(format!(
            "a search here reaches about {state_count} states, so scanning a list or copying a path for each is too slow"
        ))
    }

    fn format_dimensions(&self) -> String {
        arguments::format_dimensions(
            &self.solved.rules.manifest.function.parameters,
            &self.solved.prepared.arguments,
        )
    }

    fn render_text(&self) -> String {
        let text = case_file::format_arguments(&self.solved.prepared.arguments, &self.solved.rules.manifest);
        if text.len() > MAX_RENDERED_BYTES || text.lines().count() > MAX_RENDERED_LINES {
            String::new()
        } else {
            text
        }
    }

    fn to_dat(&self) -> String {
        case_file::format_case_file(&self.solved.prepared.arguments, &self.solved.rules.manifest)
    }

    fn create_control_case(&self) -> Option<Self> {
        self.control.clone().map(|solved| Self { solved, control: None })
    }

    fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        self.list_simpler_recipes()
            .into_iter()
            .flatten()
            .filter_map(|recipe| self.create_shrink_candidate(recipe))
    }

    fn evaluate_properties(&self) -> Vec<(bool, &'static str)> {
        let optimum = self.solved.optimum.as_ref();
        let costs = optimum.map_or(&[][..], |optimum| &optimum.move_costs);
        let mut properties = vec![
            (optimum.is_none(), "has no path"),
            (optimum.is_some() && costs.is_empty(), "starts at the goal"),
            (!costs.is_empty(), "has a path"),
            (costs.contains(&0.0), "has a reference path with a move of cost 0"),
            (costs.iter().any(|&cost| cost != costs[0]), "has a reference path whose moves differ in cost"),
            (costs.len() >= 1000, "needs 1,000 moves or more"),
        ];
        let returns = &self.solved.rules.manifest.function.returns;
        if returns.iter().any(|kind| matches!(kind, ReturnKind::Moves | ReturnKind::MoveList)) {
            let mut labels: Vec<_> = optimum.iter().flat_map(|optimum| &optimum.labels).collect();
            labels.sort_unstable();
            labels.dedup();
            if labels.len() <= MAX_LABEL_PROPERTIES {
                properties.extend(labels.into_iter().map(|label| (true, get_label_property(label))));
            }
        }
        properties
    }

    fn decode_answer(&self, answer: &mut Reader) -> Value {
        let function = &self.solved.rules.manifest.function;
        (function.read_answer(answer))
            .map_or(Value::Null, |answer| stored_answer::convert_answer(&answer, function, MAX_STORED_ITEMS))
    }

    fn get_expected_answer(&self) -> Value {
        let answer = self.solved.create_reference_answer().unwrap_or_default();
        stored_answer::convert_reference_answer(&answer, MAX_STORED_ITEMS)
    }

    fn build_view(&self, answer: &Value) -> Option<GridView> {
        view::build_view(&self.solved, answer)
    }
}

/// Interns the text, since a property is `'static`.
fn get_label_property(label: &Arc<str>) -> &'static str {
    static PROPERTIES: Mutex<BTreeMap<Arc<str>, &str>> = Mutex::new(BTreeMap::new());
    let mut properties = PROPERTIES.lock().unwrap_or_else(PoisonError::into_inner);
    properties
        .entry(label.clone())
        .or_insert_with(|| format!("has a reference path with the move {label}").leak())
}
