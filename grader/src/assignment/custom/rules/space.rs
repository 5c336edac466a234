//! The state space of one case, which calls the functions of `rules.star`.

use super::diagnosis::RulesError;
use super::interpreter::{Call, RuleFunction};
use super::values::{State, convert_to_wire, describe_value, unpack_int, unpack_number, unpack_sequence};
use super::{PreparedCase, Rules, convert_bool};
use crate::assignment::function::{JudgeRules, ReturnKind};
use crate::protocol::WireValue;
use crate::support::allocator::get_allocated_bytes;
use solver::space::{Cost, Exploration, Move, StateSpace};
use starlark::values::{Heap, Value};
use std::cell::Cell;
use std::cmp::Ordering;
use std::sync::Arc;

/// For one search or replay.
const MAX_TOTAL_TICKS: u64 = 200_000_000;
const MAX_TOTAL_BYTES: isize = 512 << 20;

pub const STATE_COUNT_HINT: &str = "hint: lower `sizes` or `large_size`, and keep unbounded values, such as a move count or a path, out of the state";

pub type CaseExploration = Exploration<Arc<str>, State>;

/// Create one for each search or replay, on the thread that runs it: its limits count from its creation.
pub struct RulesSpace<'a> {
    rules: &'a Rules,
    case: &'a PreparedCase,
    move_alphabet: &'a [char],
    tick_count: Cell<u64>,
    initial_allocated_bytes: isize,
}

impl<'a> RulesSpace<'a> {
    /// Only the judge reads `move_alphabet`.
    pub fn new(rules: &'a Rules, case: &'a PreparedCase, move_alphabet: &'a [char]) -> Self {
        Self {
            rules,
            case,
            move_alphabet,
            tick_count: Cell::new(0),
            initial_allocated_bytes: get_allocated_bytes(),
        }
    }

    fn has_return_kind(&self, kind: ReturnKind) -> bool {
        self.rules.manifest.function.returns.contains(&kind)
    }

    fn call_with_state<T>(
        &self,
        function: &RuleFunction,
        state: &State,
        convert_result: impl for<'v> FnOnce(Value<'v>) -> Result<T, String>,
    ) -> Result<T, RulesError> {
        let interpreter = &self.rules.interpreter;
        let describe_case = || self.rules.describe_case(&self.case.arguments);
        let (result, tick_count) = interpreter
            .call_function(
                &Call { function, choice_source: None, describe_case: &describe_case },
                |heap| [heap.access_owned_frozen_value(&self.case.value), state.to_value(heap)],
                |result, _| convert_result(result),
            )
            .map_err(|error| {
                error.with_note(&format!("in {}(case, state = {})", function.name, state.describe()))
            })?;
        self.tick_count.update(|total| total + tick_count);
        let cause = if self.tick_count.get() > MAX_TOTAL_TICKS {
            format!("one search exceeds the limit of {MAX_TOTAL_TICKS} calls and loop iterations")
        } else if get_allocated_bytes() - self.initial_allocated_bytes > MAX_TOTAL_BYTES {
            format!("the states of one search exceed the limit of {} MiB", MAX_TOTAL_BYTES >> 20)
        } else {
            return Ok(result);
        };
        Err(interpreter.source.create_error(self.rules.list_moves.name, &cause).with_note(STATE_COUNT_HINT))
    }

    fn convert_move(&self, value: Value) -> Result<Move<Arc<str>, State>, String> {
        let Some(&[label, target, cost]) = unpack_sequence(value) else {
            return Err(format!(
                "a move must be (label, next state, cost), but is {}",
                describe_value(value)
            ));
        };
        let cost = (unpack_int(cost).map(Cost::Integer).or_else(|| unpack_number(cost).map(Cost::Float)))
            .filter(|cost| (0.0..f64::INFINITY).contains(&cost.to_f64()))
            .ok_or_else(|| {
                format!("a cost must be a finite number, at least 0, but is {}", describe_value(cost))
            })?;
        let label = match label.unpack_str() {
            text if self.has_return_kind(ReturnKind::Moves)
                && text.is_none_or(|text| text.chars().count() != 1) =>
            {
                return Err(format!(
                    "with returns = [\"moves\"], a label must be one character, but is {}; \"move-list\" allows any string",
                    describe_value(label)
                ));
            }
            Some(text) => text.into(),
            None => label.to_str().into(),
        };
        Ok(Move { label, target: State::from_value(target)?, cost })
    }

    fn convert_to_declared_type(&self, position: Value) -> Result<WireValue, String> {
        let position_type = &self.rules.manifest.function.position_type;
        convert_to_wire(position, position_type).map_err(|cause| {
            format!("a position must have the type {position_type}: {cause}; set `position` in assignment.toml, or change get_position")
        })
    }

    fn convert_position(&self, position: Value) -> Result<State, String> {
        if self.has_return_kind(ReturnKind::Path) {
            Ok(State::from_wire(&self.convert_to_declared_type(position)?))
        } else {
            State::from_value(position)
        }
    }
}

impl StateSpace for RulesSpace<'_> {
    type State = State;
    type Label = Arc<str>;
    type Position = State;
    type Error = RulesError;

    fn get_start(&self) -> Result<State, RulesError> {
        let describe_case = || self.rules.describe_case(&self.case.arguments);
        let (state, _) = self.rules.interpreter.call_function(
            &Call { function: &self.rules.get_start, choice_source: None, describe_case: &describe_case },
            |heap| [heap.access_owned_frozen_value(&self.case.value)],
            |result, _| State::from_value(result),
        )?;
        Ok(state)
    }

    fn is_goal(&self, state: &State) -> Result<bool, RulesError> {
        self.call_with_state(&self.rules.is_goal, state, convert_bool)
    }

    fn list_moves(&self, state: &State, moves: &mut Vec<Move<Arc<str>, State>>) -> Result<(), RulesError> {
        self.call_with_state(&self.rules.list_moves, state, |result| {
            let items = unpack_sequence(result).ok_or_else(|| {
                format!("it must return a list of moves, but returned {}", describe_value(result))
            })?;
            items.iter().try_for_each(|&item| self.convert_move(item).map(|converted| moves.push(converted)))
        })
    }

    fn get_position(&self, state: &State) -> Result<State, RulesError> {
        match &self.rules.get_position {
            Some(function) => self.call_with_state(function, state, |result| self.convert_position(result)),
            None if self.has_return_kind(ReturnKind::Path) => Heap::temp(|heap| {
                self.convert_position(state.to_value(heap))
            })
            .map_err(|cause| self.rules.interpreter.source.create_error(self.rules.get_start.name, &cause)),
            None => Ok(state.clone()),
        }
    }

    fn compare_states(&self, left: &State, right: &State) -> Ordering {
        left.cmp(right)
    }
}

impl JudgeRules for RulesSpace<'_> {
    fn parse_label(&self, text: &str) -> Option<Arc<str>> {
        Some(text.into())
    }

    fn format_label(&self, label: &Arc<str>) -> String {
        label.to_string()
    }

    fn decode_position(&self, value: &WireValue) -> Option<State> {
        Some(State::from_wire(value))
    }

    fn encode_position(&self, position: &State) -> anyhow::Result<WireValue> {
        if self.has_return_kind(ReturnKind::Path) {
            Heap::temp(|heap| self.convert_to_declared_type(position.to_value(heap)))
                .map_err(anyhow::Error::msg)
        } else {
            Ok(position.to_wire())
        }
    }

    fn get_move_alphabet(&self) -> &[char] {
        self.move_alphabet
    }
}
