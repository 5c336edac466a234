//! Converts between Starlark values and values that outlive a Starlark heap.

use crate::protocol::{WireType, WireValue};
use crate::support::text::truncate_chars;
use starlark::values::float::UnpackFloat;
use starlark::values::list::{AllocList, ListRef};
use starlark::values::structs::{AllocStruct, StructRef};
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{Heap, UnpackValue, Value};
use std::sync::Arc;

const MAX_STATE_DEPTH: usize = 32;
const MAX_QUOTED_CHARS: usize = 60;

/// A hashable Starlark value. Tuples of integers are ordered as in Starlark.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    None,
    Bool(bool),
    Int(i64),
    FloatBits(u64),
    String(Arc<str>),
    /// A tuple of two integers, which is the most common state, without an allocation.
    Pair(i32, i32),
    Tuple(Arc<[State]>),
    /// Sorted by field name.
    Struct(Arc<[(Arc<str>, State)]>),
}

impl State {
    pub fn from_value(value: Value) -> Result<Self, String> {
        Self::from_nested_value(value, 0)
    }

    fn from_nested_value(value: Value, depth: usize) -> Result<Self, String> {
        if depth > MAX_STATE_DEPTH {
            return Err(format!("a state may nest at most {MAX_STATE_DEPTH} tuples"));
        }
        let convert_item = |item| Self::from_nested_value(item, depth + 1);
        Ok(if let Some(number) = value.unpack_i32() {
            Self::Int(number.into())
        } else if let Some(tuple) = TupleRef::from_value(value) {
            match tuple.content() {
                [first, second]
                    if let (Some(first), Some(second)) = (first.unpack_i32(), second.unpack_i32()) =>
                {
                    Self::Pair(first, second)
                }
                items => Self::Tuple(items.iter().copied().map(convert_item).collect::<Result<_, _>>()?),
            }
        } else if let Some(text) = value.unpack_str() {
            Self::String(text.into())
        } else if let Some(flag) = value.unpack_bool() {
            Self::Bool(flag)
        } else if value.is_none() {
            Self::None
        } else if let Some(fields) = StructRef::from_value(value) {
            let fields = fields.iter().map(|(name, field)| Ok((name.as_str().into(), convert_item(field)?)));
            let mut fields: Vec<_> = fields.collect::<Result<_, String>>()?;
            fields.sort();
            Self::Struct(fields.into())
        } else if value.get_type() == "int" {
            Self::Int(
                unpack_int(value).ok_or("an integer in a state must fit in 64 bits; use a tuple instead")?,
            )
        } else if let Some(number) = unpack_number(value) {
            Self::from_float(number)
        } else {
            return Err(format!(
                "a state must be hashable, but has {}; use a tuple, such as tuple(sorted(items)) for a set",
                describe_value(value)
            ));
        })
    }

    pub fn to_value<'v>(&self, heap: Heap<'v>) -> Value<'v> {
        match self {
            Self::None => Value::new_none(),
            Self::Bool(flag) => Value::new_bool(*flag),
            Self::Int(number) => heap.alloc(*number),
            Self::FloatBits(bits) => heap.alloc(f64::from_bits(*bits)),
            Self::String(text) => heap.alloc(&**text),
            Self::Pair(first, second) => heap.alloc((*first, *second)),
            Self::Tuple(items) => heap.alloc(AllocTuple(items.iter().map(|item| item.to_value(heap)))),
            Self::Struct(fields) => {
                heap.alloc(AllocStruct(fields.iter().map(|(name, field)| (&**name, field.to_value(heap)))))
            }
        }
    }

    /// A list becomes a tuple.
    pub fn from_wire(value: &WireValue) -> Self {
        match value {
            WireValue::Int(number) => Self::Int((*number).into()),
            WireValue::Float(number) => Self::from_float(*number),
            WireValue::String(text) => Self::String(text.as_str().into()),
            WireValue::Cell(row, column) => Self::Pair(*row, *column),
            WireValue::List(items) => match items[..] {
                [WireValue::Int(first), WireValue::Int(second)] => Self::Pair(first, second),
                _ => Self::Tuple(items.iter().map(Self::from_wire).collect()),
            },
        }
    }

    /// The nearest wire value, for a message.
    pub fn to_wire(&self) -> WireValue {
        match self {
            Self::Int(number) if let Ok(number) = i32::try_from(*number) => WireValue::Int(number),
            Self::String(text) => WireValue::String(text.to_string()),
            Self::Pair(row, column) => WireValue::Cell(*row, *column),
            Self::Tuple(items) => WireValue::List(items.iter().map(Self::to_wire).collect()),
            _ => WireValue::String(self.describe()),
        }
    }

    fn from_float(number: f64) -> Self {
        // Adding zero turns −0 into 0.
        Self::FloatBits((number + 0.0).to_bits())
    }

    pub fn describe(&self) -> String {
        Heap::temp(|heap| truncate_chars(&self.to_value(heap).to_repr(), MAX_QUOTED_CHARS))
    }
}

/// Such as "the list [1, 2]".
pub fn describe_value(value: Value) -> String {
    if value.is_none() {
        return "None".into();
    }
    format!("the {} {}", value.get_type(), truncate_chars(&value.to_repr(), MAX_QUOTED_CHARS))
}

pub fn unpack_int(value: Value) -> Option<i64> {
    i64::unpack_value(value).ok().flatten()
}

/// Accepts an int or a float.
pub fn unpack_number(value: Value) -> Option<f64> {
    UnpackFloat::unpack_value(value).ok().flatten().map(|number| number.0)
}

/// Accepts a list or a tuple.
pub fn unpack_sequence<'v>(value: Value<'v>) -> Option<&'v [Value<'v>]> {
    ListRef::from_value(value)
        .map(ListRef::content)
        .or_else(|| TupleRef::from_value(value).map(TupleRef::content))
}

/// Returns `None` unless `grid` is a list of lists of one-character strings.
fn join_character_rows(grid: Value) -> Option<Vec<WireValue>> {
    let join_row = |&row: &Value| {
        let cells = unpack_sequence(row)?.iter().map(|cell| cell.unpack_str().filter(|text| text.len() == 1));
        cells.collect::<Option<String>>().map(WireValue::String)
    };
    unpack_sequence(grid)?.iter().map(join_row).collect()
}

/// The error names the innermost value that does not have its declared type.
pub fn convert_to_wire(value: Value, wire_type: &WireType) -> Result<WireValue, String> {
    let converted = match wire_type {
        WireType::Int => value.unpack_i32().map(WireValue::Int),
        WireType::Float => unpack_number(value).map(WireValue::Float),
        WireType::String => value.unpack_str().map(|text| WireValue::String(text.into())),
        WireType::Cell => match unpack_sequence(value) {
            Some([row, column]) => {
                row.unpack_i32().zip(column.unpack_i32()).map(|(row, column)| WireValue::Cell(row, column))
            }
            _ => None,
        },
        WireType::CharGrid if let Some(rows) = join_character_rows(value) => Some(WireValue::List(rows)),
        _ => match unpack_sequence(value).zip(wire_type.get_item_type()) {
            Some((items, item_type)) => Some(WireValue::List(
                items.iter().map(|&item| convert_to_wire(item, &item_type)).collect::<Result<_, _>>()?,
            )),
            None => None,
        },
    };
    converted.ok_or_else(|| {
        let expected =
            if *wire_type == WireType::Int { "a 32-bit int".into() } else { format!("a {wire_type}") };
        format!("expected {expected}, found {}", describe_value(value))
    })
}

pub fn convert_from_wire<'v>(value: &WireValue, heap: Heap<'v>) -> Value<'v> {
    match value {
        WireValue::Int(number) => heap.alloc(*number),
        WireValue::Float(number) => heap.alloc(*number),
        WireValue::String(text) => heap.alloc(text.as_str()),
        WireValue::Cell(row, column) => heap.alloc((*row, *column)),
        WireValue::List(items) => {
            heap.alloc(AllocList(items.iter().map(|item| convert_from_wire(item, heap))))
        }
    }
}
