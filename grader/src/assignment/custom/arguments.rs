//! Validates and measures the arguments of a case.

use crate::assignment::function::Parameter;
use crate::protocol::{WireType, WireValue};
use crate::support::text::{format_list, truncate_chars};

/// Rejects the values of the declared type that a driver or `results.json` cannot represent.
pub fn validate_argument(parameter: &Parameter, argument: &WireValue) -> Result<(), String> {
    validate_value(&parameter.name, &parameter.wire_type, argument)
}

fn validate_value(name: &str, wire_type: &WireType, value: &WireValue) -> Result<(), String> {
    match (wire_type, value) {
        (_, WireValue::Float(number)) if number.is_nan() => Err(format!("`{name}` contains NaN")),
        (_, WireValue::Cell(row, column)) if *row < 0 || *column < 0 => {
            Err(format!("`{name}` contains the cell {value}; a row and a column must be at least 0"))
        }
        (WireType::IntGrid | WireType::CharGrid, WireValue::List(rows)) => {
            if rows.iter().any(|row| matches!(row, WireValue::String(text) if !text.is_ascii())) {
                Err(format!(
                    "the grid in `{name}` has a character that is not ASCII, which a C++ char cannot hold"
                ))
            } else if rows.iter().any(|row| get_length(row) != get_length(&rows[0])) {
                Err(format!("the rows of the grid in `{name}` differ in length; a grid is rectangular"))
            } else {
                Ok(())
            }
        }
        (WireType::List(item_type), WireValue::List(items)) => {
            items.iter().try_for_each(|item| validate_value(name, item_type, item))
        }
        _ => Ok(()),
    }
}

fn get_length(value: &WireValue) -> usize {
    match value {
        WireValue::String(text) => text.len(),
        WireValue::List(items) => items.len(),
        _ => 1,
    }
}

/// The number of numbers, cells and characters in `values`.
pub fn count_scalars(values: &[WireValue]) -> usize {
    values
        .iter()
        .map(
            |value| if let WireValue::List(items) = value { count_scalars(items) } else { get_length(value) },
        )
        .sum()
}

/// Such as "4 × 5" for a grid, or "roads: 12" for a list.
pub fn format_dimensions(parameters: &[Parameter], arguments: &[WireValue]) -> String {
    let format_parameter =
        |(parameter, argument): (&Parameter, &WireValue)| match (&parameter.wire_type, argument) {
            (WireType::IntGrid | WireType::CharGrid, WireValue::List(rows)) => {
                Some(format!("{} × {}", rows.len(), rows.first().map_or(0, get_length)))
            }
            (_, WireValue::List(items)) => Some(format!("{}: {}", parameter.name, items.len())),
            _ => None,
        };
    let dimensions: Vec<_> = parameters.iter().zip(arguments).filter_map(format_parameter).collect();
    if dimensions.is_empty() { truncate_chars(&format_list(arguments, 4), 40) } else { dimensions.join(", ") }
}
