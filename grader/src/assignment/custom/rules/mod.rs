//! The rules of a custom assignment: its manifest, and the functions of `rules.star`.

mod diagnosis;
mod interpreter;
mod library;
mod space;
mod values;

pub use diagnosis::{RulesError, RulesSource};
pub use space::{CaseExploration, RulesSpace};
pub use values::State;

use super::arguments::validate_argument;
use super::case_file::format_arguments;
use super::manifest::Manifest;
use crate::protocol::{WireValue, Writer};
use crate::support::text::truncate_chars;
use generators::derive::{Choices, ExplorationResult, Lab, Recipe};
use interpreter::{Call, Interpreter, RuleFunction, freeze_value};
use library::{ChoiceSource, get_random_object};
use solver::space::{Limits, SearchError, explore_space};
use starlark::environment::Module;
use starlark::values::dict::DictRef;
use starlark::values::structs::{AllocStruct, StructRef};
use starlark::values::{OwnedFrozenValue, Value};
use std::cell::RefCell;
use std::sync::{Arc, OnceLock};
use values::{convert_from_wire, convert_to_wire, describe_value};

const MAX_QUOTED_CASE_CHARS: usize = 600;

pub struct Rules {
    pub manifest: Manifest,
    interpreter: Interpreter,
    generate_case: RuleFunction,
    get_start: RuleFunction,
    is_goal: RuleFunction,
    list_moves: RuleFunction,
    get_position: Option<RuleFunction>,
    is_valid_case: Option<RuleFunction>,
    prepare_case: Option<RuleFunction>,
    /// The one-character labels of a fixed sample of cases.
    pub(super) sampled_alphabet: OnceLock<Vec<char>>,
}

/// Valid arguments, and the `case` value that the rules receive for them.
pub struct PreparedCase {
    pub arguments: Vec<WireValue>,
    value: OwnedFrozenValue,
}

impl Rules {
    pub fn load(manifest: Manifest, source: RulesSource) -> Result<Self, RulesError> {
        let interpreter = Interpreter::load(source)?;
        Ok(Self {
            manifest,
            generate_case: interpreter.get_function("generate_case(random, size)")?,
            get_start: interpreter.get_function("get_start(case)")?,
            is_goal: interpreter.get_function("is_goal(case, state)")?,
            list_moves: interpreter.get_function("list_moves(case, state)")?,
            get_position: interpreter.find_function("get_position"),
            is_valid_case: interpreter.find_function("is_valid_case"),
            prepare_case: interpreter.find_function("prepare_case"),
            interpreter,
            sampled_alphabet: OnceLock::new(),
        })
    }

    /// Returns `None` if `is_valid_case` rejects `arguments`.
    pub fn prepare_case(&self, arguments: &[WireValue]) -> Result<Option<PreparedCase>, RulesError> {
        let describe_case = || self.describe_case(arguments);
        self.create_case_value(arguments, &describe_case)
            .map(|value| value.map(|value| PreparedCase { arguments: arguments.into(), value }))
            .map_err(|error| error.with_note(&describe_case()))
    }

    fn create_case_value(
        &self,
        arguments: &[WireValue],
        describe_case: &dyn Fn() -> String,
    ) -> Result<Option<OwnedFrozenValue>, RulesError> {
        let case = Module::with_temp_heap(|module| {
            let names = self.manifest.function.parameters.iter().map(|parameter| parameter.name.as_str());
            let values = arguments.iter().map(|argument| convert_from_wire(argument, module.heap()));
            freeze_value(module.heap().alloc(AllocStruct(names.zip(values))), module).map_err(RulesError)
        })?;
        if let Some(function) = &self.is_valid_case {
            let (is_valid, _) = self.interpreter.call_function(
                &Call { function, choice_source: None, describe_case },
                |heap| [heap.access_owned_frozen_value(&case)],
                |result, _| convert_bool(result),
            )?;
            if !is_valid {
                return Ok(None);
            }
        }
        let Some(function) = &self.prepare_case else { return Ok(Some(case)) };
        let (extended_case, _) = self.interpreter.call_function(
            &Call { function, choice_source: None, describe_case },
            |heap| [heap.access_owned_frozen_value(&case)],
            |result, module| {
                let original = StructRef::from_value(module.heap().access_owned_frozen_value(&case));
                let mut fields: Vec<_> = original
                    .iter()
                    .flat_map(StructRef::iter)
                    .map(|(name, value)| (name.as_str(), value))
                    .collect();
                for (name, value) in list_entries(result)? {
                    if fields.iter().any(|(existing_name, _)| *existing_name == name) {
                        return Err(format!("it returned the key {name:?}, which is already a parameter"));
                    }
                    fields.push((name, value));
                }
                freeze_value(module.heap().alloc(AllocStruct(fields)), module)
            },
        )?;
        Ok(Some(extended_case))
    }

    fn convert_arguments(&self, result: Value) -> Result<Vec<WireValue>, String> {
        let (entries, parameters) = (list_entries(result)?, &self.manifest.function.parameters);
        if let Some((key, _)) =
            entries.iter().find(|(key, _)| parameters.iter().all(|parameter| parameter.name != *key))
        {
            return Err(format!("it returned the key {key:?}, which is not in [parameters]"));
        }
        let mut arguments = Vec::new();
        for parameter in parameters {
            let (name, wire_type) = (&parameter.name, &parameter.wire_type);
            let (_, value) = (entries.iter().find(|(key, _)| key == name)).ok_or_else(|| {
                format!("it returned no value for `{name}`, which is under [parameters] in assignment.toml")
            })?;
            let argument = convert_to_wire(*value, wire_type)
                .map_err(|cause| format!("`{name}` must have the type {wire_type}: {cause}"))?;
            validate_argument(parameter, &argument)?;
            arguments.push(argument);
        }
        Ok(arguments)
    }

    fn describe_case(&self, arguments: &[WireValue]) -> String {
        let text = truncate_chars(&format_arguments(arguments, &self.manifest), MAX_QUOTED_CASE_CHARS);
        format!("in the case:\n{text}")
    }

    /// Adds the location and `case` to a failed search.
    pub fn explain_search_error(&self, error: SearchError<RulesError>, case: &PreparedCase) -> RulesError {
        let error = match error {
            SearchError::Rules(error) => error,
            SearchError::TooManyStates(_) | SearchError::TooManyMoves(_) => self
                .interpreter
                .source
                .create_error(self.list_moves.name, &error.to_string())
                .with_note(space::STATE_COUNT_HINT),
            _ => self.interpreter.source.create_error(self.list_moves.name, &error.to_string()),
        };
        error.with_note(&self.describe_case(&case.arguments))
    }

    pub fn create_unsolvable_error(&self) -> RulesError {
        let cause = "no generated case has a path of one move or more";
        let hint = "hint: check that is_goal accepts a state that list_moves returns, and that generate_case can produce such a case";
        self.interpreter.source.create_error(self.is_goal.name, cause).with_note(hint)
    }

    pub fn generate_from_recipe(&self, recipe: &Recipe) -> Result<PreparedCase, RulesError> {
        self.generate_case(&mut Choices::new(recipe), recipe.size)
    }
}

impl Lab for Rules {
    type Case = PreparedCase;
    type Label = Arc<str>;
    type Position = State;
    type Error = RulesError;

    fn generate_case(&self, choices: &mut Choices, size: usize) -> Result<PreparedCase, RulesError> {
        let describe_case = || format!("in generate_case(random, size = {size})");
        let source = ChoiceSource(RefCell::new(std::mem::replace(choices, Choices::new(&Recipe::default()))));
        let result = self.interpreter.call_function(
            &Call {
                function: &self.generate_case,
                choice_source: Some(&source),
                describe_case: &describe_case,
            },
            |heap| [get_random_object(), heap.alloc(size)],
            |result, _| self.convert_arguments(result),
        );
        *choices = source.0.into_inner();
        let (arguments, _) = result.map_err(|error| error.with_note(&describe_case()))?;
        self.prepare_case(&arguments)?.ok_or_else(|| {
            let error = self
                .interpreter
                .source
                .create_error("is_valid_case", "it rejects a case that generate_case returned");
            error.with_note(&self.describe_case(&arguments))
        })
    }

    fn encode_case(&self, case: &PreparedCase) -> Vec<u8> {
        let mut writer = Writer::new(0);
        self.manifest.function.write_request(&case.arguments, &mut writer);
        writer.finish()
    }

    fn explore_case(&self, case: &PreparedCase, limits: Limits) -> ExplorationResult<Self> {
        explore_space(&RulesSpace::new(self, case, &[]), limits)
    }
}

fn convert_bool(result: Value) -> Result<bool, String> {
    result
        .unpack_bool()
        .ok_or_else(|| format!("it must return True or False, but returned {}", describe_value(result)))
}

fn list_entries<'v>(result: Value<'v>) -> Result<Vec<(&'v str, Value<'v>)>, String> {
    let entries = DictRef::from_value(result)
        .and_then(|dict| dict.iter().map(|(key, value)| Some((key.unpack_str()?, value))).collect());
    entries.ok_or_else(|| {
        format!("it must return a dict with string keys, but returned {}", describe_value(result))
    })
}
