//! Loads `rules.star`, and calls its functions within limits.

use super::diagnosis::{RulesError, RulesSource};
use super::library::{BoundedPrinter, ChoiceSource, GLOBALS};
use crate::support::allocator::run_with_memory_limit;
use starlark::environment::{FrozenModule, Module};
use starlark::eval::Evaluator;
use starlark::syntax::{AstModule, Dialect};
use starlark::values::{Heap, OwnedFrozenValue, Value};

/// A tick is one function call or one loop iteration.
const MAX_CALL_TICKS: u64 = 20_000_000;
const MAX_CALL_DEPTH: usize = 100;
const MAX_HEAP_BYTES: usize = 128 << 20;
/// Starlark checks its heap only periodically, and excludes dicts. The allocator enforces this limit at once.
const MAX_ALLOCATED_BYTES: isize = 512 << 20;
const TOP_LEVEL_NAME: &str = "top level";

pub struct Interpreter {
    pub source: RulesSource,
    module: FrozenModule,
}

/// A function that `rules.star` defines.
pub struct RuleFunction {
    pub name: &'static str,
    value: OwnedFrozenValue,
}

/// One call of a [`RuleFunction`]. Each has a new heap, so that no call can affect another or leave garbage.
pub struct Call<'a> {
    pub function: &'a RuleFunction,
    pub choice_source: Option<&'a ChoiceSource>,
    /// Describes the case for an error that ends the process.
    pub describe_case: &'a dyn Fn() -> String,
}

impl Interpreter {
    pub fn load(source: RulesSource) -> Result<Self, RulesError> {
        let dialect = Dialect {
            enable_load: false,
            enable_keyword_only_arguments: true,
            enable_top_level_stmt: true,
            enable_f_strings: true,
            enable_types: starlark::syntax::DialectTypes::ParseOnly,
            ..Dialect::Standard
        };
        let evaluate_module = |module: Module| {
            let syntax_tree = AstModule::parse(&source.path, source.text.clone(), &dialect)?;
            create_evaluator(&module)?.eval_module(syntax_tree, &GLOBALS)?;
            Ok(module.freeze()?)
        };
        let format_error = || create_memory_error(&source, TOP_LEVEL_NAME).0;
        let module = run_with_memory_limit(MAX_ALLOCATED_BYTES, &format_error, || {
            Module::with_temp_heap(evaluate_module)
        })
        .map_err(|error| source.convert_error(TOP_LEVEL_NAME, &error))?;
        Ok(Self { source, module })
    }

    pub fn find_function(&self, name: &'static str) -> Option<RuleFunction> {
        self.module.get(name).ok().map(|value| RuleFunction { name, value })
    }

    /// `signature` is the function's name and parameters.
    pub fn get_function(&self, signature: &'static str) -> Result<RuleFunction, RulesError> {
        let name = signature.split('(').next().unwrap_or(signature);
        self.find_function(name)
            .ok_or_else(|| RulesError(format!("{}: `def {signature}:` is missing", self.source.path)))
    }

    /// Returns the converted result and the number of ticks. An error of `convert_result` is a cause.
    pub fn call_function<T, const N: usize>(
        &self,
        call: &Call,
        create_arguments: impl for<'v> FnOnce(Heap<'v>) -> [Value<'v>; N],
        convert_result: impl for<'v> FnOnce(Value<'v>, Module<'v>) -> Result<T, String>,
    ) -> Result<(T, u64), RulesError> {
        let name = call.function.name;
        let format_error = || create_memory_error(&self.source, name).with_note(&(call.describe_case)()).0;
        let evaluate_call = |module: Module| {
            let evaluate = || {
                let mut evaluator = create_evaluator(&module)?;
                evaluator.extra = call.choice_source.map(|source| source as _);
                let function = module.heap().access_owned_frozen_value(&call.function.value);
                let result = evaluator.eval_function(function, &create_arguments(module.heap()), &[])?;
                Ok((result, evaluator.get_total_tick_count()))
            };
            let (result, tick_count) = evaluate().map_err(|error| self.source.convert_error(name, &error))?;
            let converted =
                convert_result(result, module).map_err(|cause| self.source.create_error(name, &cause))?;
            Ok((converted, tick_count))
        };
        run_with_memory_limit(MAX_ALLOCATED_BYTES, &format_error, || Module::with_temp_heap(evaluate_call))
    }
}

/// Makes `value`, which is on the heap of `module`, immutable and independent of that heap.
pub fn freeze_value<'v>(value: Value<'v>, module: Module<'v>) -> Result<OwnedFrozenValue, String> {
    module.set_extra_value(value);
    let frozen_module = module.freeze().map_err(|error| anyhow::Error::from(error).to_string())?;
    frozen_module.owned_extra_value().ok_or_else(|| "the frozen value is missing".into())
}

fn create_evaluator<'v, 'a>(module: &'a Module<'v>) -> starlark::Result<Evaluator<'v, 'a, 'a>> {
    let mut evaluator = Evaluator::new(module);
    evaluator.set_max_tick_count(MAX_CALL_TICKS)?;
    evaluator.set_max_heap_size(MAX_HEAP_BYTES)?;
    evaluator.set_max_callstack_size(MAX_CALL_DEPTH)?;
    evaluator.set_print_handler(&BoundedPrinter);
    Ok(evaluator)
}

fn create_memory_error(source: &RulesSource, function_name: &str) -> RulesError {
    source.create_error(function_name, &format!("it allocates more than {} MiB", MAX_ALLOCATED_BYTES >> 20))
}
