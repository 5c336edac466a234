//! What `rules.star` can use besides standard Starlark: `random`, `math`, and some of Python's built-ins.
// `derive(ProvidesStaticType)` implements an unsafe trait.
#![allow(unsafe_code)]

use super::values::{describe_value, unpack_number, unpack_sequence};
use crate::support::text::{escape_multiline, truncate_chars};
use anyhow::{Context, Result, anyhow, ensure};
use generators::derive::Choices;
use starlark::any::ProvidesStaticType;
use starlark::environment::{Globals, GlobalsBuilder, LibraryExtension};
use starlark::eval::Evaluator;
use starlark::values::float::UnpackFloat;
use starlark::values::list::ListRef;
use starlark::values::{Heap, Value};
use starlark::{PrintHandler, starlark_module};
use std::cell::{RefCell, RefMut};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const MAX_PRINT_COUNT: usize = 200;
const MAX_PRINT_CHARS: usize = 2000;
const MAX_EXPONENT: u32 = 4096;

pub static GLOBALS: LazyLock<Globals> = LazyLock::new(|| {
    use LibraryExtension::{Filter, Map, Print, SetType, StructType};
    GlobalsBuilder::extended_by(&[StructType, SetType, Map, Filter, Print])
        .with(register_built_ins)
        .with_namespace("math", register_math)
        .build()
});

static RANDOM_GLOBALS: LazyLock<Globals> =
    LazyLock::new(|| GlobalsBuilder::new().with_namespace("random", register_random).build());

/// The `random` argument of `generate_case`. It draws from the evaluator's [`ChoiceSource`].
pub fn get_random_object<'v>() -> Value<'v> {
    RANDOM_GLOBALS.iter().next().map_or(Value::new_none(), |(_, namespace)| namespace.to_value())
}

#[derive(ProvidesStaticType)]
pub struct ChoiceSource(pub RefCell<Choices>);

fn borrow_choices<'a>(evaluator: &Evaluator<'_, 'a, '_>) -> Result<RefMut<'a, Choices>> {
    let source = evaluator.extra.and_then(|extra| extra.downcast_ref::<ChoiceSource>());
    Ok(source.context("`random` works only during generate_case")?.0.borrow_mut())
}

/// Unlike Starlark's own iteration, it accepts a string.
fn collect_items<'v>(items: Value<'v>, heap: Heap<'v>) -> starlark::Result<Vec<Value<'v>>> {
    Ok(match items.unpack_str() {
        Some(text) => text.chars().map(|character| heap.alloc(character)).collect(),
        None => items.iterate(heap)?.collect(),
    })
}

#[starlark_module]
fn register_random(builder: &mut GlobalsBuilder) {
    fn randint(low: i64, high: i64, eval: &mut Evaluator) -> anyhow::Result<i64> {
        borrow_choices(eval)?
            .draw_integer(low, high)
            .with_context(|| format!("randint({low}, {high}): low exceeds high"))
    }

    fn random(eval: &mut Evaluator) -> anyhow::Result<f64> {
        Ok(borrow_choices(eval)?.draw_float())
    }

    fn uniform(low: UnpackFloat, high: UnpackFloat, eval: &mut Evaluator) -> anyhow::Result<f64> {
        Ok(low.0 + (high.0 - low.0) * borrow_choices(eval)?.draw_float())
    }

    fn choice<'v>(items: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
        let collected_items;
        let items = match unpack_sequence(items) {
            Some(items) => items,
            None => {
                collected_items = collect_items(items, eval.heap())?;
                &collected_items
            }
        };
        Ok(items[borrow_choices(eval)?.draw_index(items.len()).context("choice: `items` is empty")?])
    }

    fn sample<'v>(
        items: Value<'v>,
        count: u32,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Vec<Value<'v>>> {
        let (mut items, mut choices) = (collect_items(items, eval.heap())?, borrow_choices(eval)?);
        let item_count = items.len();
        let draw_item = |_| choices.draw_index(items.len()).map(|index| items.swap_remove(index));
        let sample: Option<_> = (0..count).map(draw_item).collect();
        Ok(sample.with_context(|| format!("sample: `count` is {count}, but there are {item_count} items"))?)
    }

    /// Returns the shuffled items. A mutable list is also shuffled in place, as in Python.
    fn shuffle<'v>(items: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Vec<Value<'v>>> {
        let mut shuffled_items = collect_items(items, eval.heap())?;
        borrow_choices(eval)?.shuffle_items(&mut shuffled_items);
        if ListRef::from_value(items).is_some() && items.unpack_frozen().is_none() {
            for (index, &item) in shuffled_items.iter().enumerate() {
                items.set_at(eval.heap().alloc(index), item)?;
            }
        }
        Ok(shuffled_items)
    }
}

fn convert_to_int(number: f64) -> Result<i64> {
    ensure!(number.abs() < i64::MAX as f64, "{number} cannot be converted to a 64-bit int");
    Ok(number as i64)
}

// Only operations that IEEE 754 defines exactly are offered, so that every machine derives the same suite.
#[starlark_module]
fn register_math(builder: &mut GlobalsBuilder) {
    const inf: f64 = f64::INFINITY;
    const pi: f64 = std::f64::consts::PI;

    fn sqrt(x: UnpackFloat) -> anyhow::Result<f64> {
        ensure!(x.0 >= 0.0, "sqrt({}): the argument must be at least 0", x.0);
        Ok(x.0.sqrt())
    }

    fn hypot(x: UnpackFloat, y: UnpackFloat) -> anyhow::Result<f64> {
        Ok((x.0 * x.0 + y.0 * y.0).sqrt())
    }

    fn floor(x: UnpackFloat) -> anyhow::Result<i64> {
        convert_to_int(x.0.floor())
    }

    fn ceil(x: UnpackFloat) -> anyhow::Result<i64> {
        convert_to_int(x.0.ceil())
    }
}

#[starlark_module]
fn register_built_ins(builder: &mut GlobalsBuilder) {
    fn sum<'v>(items: Value<'v>, start: Option<Value<'v>>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        items.iterate(heap)?.try_fold(start.unwrap_or(heap.alloc(0)), |total, item| total.add(item, heap))
    }

    fn divmod<'v>(
        dividend: Value<'v>,
        divisor: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<(Value<'v>, Value<'v>)> {
        Ok((dividend.floor_div(divisor, heap)?, dividend.percent(divisor, heap)?))
    }

    fn pow<'v>(base: Value<'v>, exponent: u32, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        if exponent > MAX_EXPONENT {
            return Err(anyhow!("pow: `exponent` is {exponent}, but must be at most {MAX_EXPONENT}").into());
        }
        (0..exponent).try_fold(heap.alloc(1), |power, _| power.mul(base, heap))
    }

    fn round<'v>(number: Value<'v>, digit_count: Option<u32>, heap: Heap<'v>) -> anyhow::Result<Value<'v>> {
        let float = unpack_number(number)
            .with_context(|| format!("round: {} is not a number", describe_value(number)))?;
        Ok(match digit_count {
            None => heap.alloc(convert_to_int(float.round_ties_even())?),
            Some(_) if number.get_type() == "int" => number,
            Some(count) => heap.alloc(format!("{float:.*}", count.min(20) as usize).parse::<f64>()?),
        })
    }
}

/// Logs the first lines. A derivation calls the rules a million times.
pub struct BoundedPrinter;

impl PrintHandler for BoundedPrinter {
    fn println(&self, text: &str) -> starlark::Result<()> {
        static PRINT_COUNT: AtomicUsize = AtomicUsize::new(0);
        match PRINT_COUNT.fetch_add(1, Ordering::Relaxed) {
            ..MAX_PRINT_COUNT => {
                tracing::info!("{}", escape_multiline(&truncate_chars(text, MAX_PRINT_CHARS)))
            }
            MAX_PRINT_COUNT => {
                tracing::warn!("the rules called print {MAX_PRINT_COUNT} times; the rest is omitted")
            }
            _ => {}
        }
        Ok(())
    }
}
