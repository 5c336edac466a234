//! The types of a declared function's parameters and positions, and their encoding in a frame.

use super::{MalformedFrame, Reader, Writer};
use serde_json::{Value, json};
use std::fmt;
use std::str::FromStr;

/// The most lists that a type may nest.
const MAX_LIST_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WireType {
    Int,
    Float,
    String,
    Cell,
    List(Box<WireType>),
    /// Its values are those of `list<list<int>>`.
    IntGrid,
    /// Its values are those of `list<string>`.
    CharGrid,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireTypeError {
    #[error("unknown type {0:?}; expected int, float, string, cell, list<T>, grid<int> or grid<char>")]
    Unknown(String),
    #[error("a type may nest at most {MAX_LIST_DEPTH} lists")]
    TooDeep,
}

impl WireType {
    /// The type of a list's items or of a grid's rows.
    pub fn get_item_type(&self) -> Option<Self> {
        match self {
            Self::List(item_type) => Some((**item_type).clone()),
            Self::IntGrid => Some(Self::List(Box::new(Self::Int))),
            Self::CharGrid => Some(Self::String),
            _ => None,
        }
    }
}

impl FromStr for WireType {
    type Err = WireTypeError;

    fn from_str(text: &str) -> Result<Self, WireTypeError> {
        let compact_text: String = text.split_whitespace().collect();
        let (mut name, mut depth) = (compact_text.as_str(), 0);
        while let Some(item_name) = name.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
            (name, depth) = (item_name, depth + 1);
        }
        let innermost_type = match name {
            _ if depth > MAX_LIST_DEPTH => return Err(WireTypeError::TooDeep),
            "int" => Self::Int,
            "float" => Self::Float,
            "string" => Self::String,
            "cell" => Self::Cell,
            "grid<int>" => Self::IntGrid,
            "grid<char>" => Self::CharGrid,
            _ => return Err(WireTypeError::Unknown(text.into())),
        };
        Ok((0..depth).fold(innermost_type, |item_type, _| Self::List(Box::new(item_type))))
    }
}

impl fmt::Display for WireType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Int => "int",
            Self::Float => "float",
            Self::String => "string",
            Self::Cell => "cell",
            Self::IntGrid => "grid<int>",
            Self::CharGrid => "grid<char>",
            Self::List(item_type) => return write!(formatter, "list<{item_type}>"),
        })
    }
}

/// A value of a [`WireType`]. A grid is a `List` of rows: `List`s of `Int`s, or `String`s.
#[derive(Clone, Debug, PartialEq)]
pub enum WireValue {
    Int(i32),
    Float(f64),
    String(String),
    /// A row and a column.
    Cell(i32, i32),
    List(Vec<WireValue>),
}

impl WireValue {
    /// A cell becomes an array of two numbers.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Int(value) => json!(value),
            Self::Float(value) => json!(value),
            Self::String(text) => json!(text),
            Self::Cell(row, column) => json!([row, column]),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
        }
    }

    /// The inverse of [`Self::to_json`]. `None` if `json` is not a value of `wire_type`.
    pub fn from_json(json: &Value, wire_type: &WireType) -> Option<Self> {
        let parse_int = |json: &Value| i32::try_from(json.as_i64()?).ok();
        Some(match wire_type {
            WireType::Int => Self::Int(parse_int(json)?),
            WireType::Float => Self::Float(json.as_f64()?),
            WireType::String => Self::String(json.as_str()?.into()),
            WireType::Cell => {
                let [row, column] = json.as_array()?.as_slice() else { return None };
                Self::Cell(parse_int(row)?, parse_int(column)?)
            }
            _ => {
                let item_type = wire_type.get_item_type()?;
                let items = json.as_array()?.iter().map(|item| Self::from_json(item, &item_type));
                Self::List(items.collect::<Option<_>>()?)
            }
        })
    }
}

/// As a Python literal.
impl fmt::Display for WireValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(value) => write!(formatter, "{value}"),
            Self::Float(value) => write!(formatter, "{value:?}"),
            Self::String(text) => write!(formatter, "{text:?}"),
            Self::Cell(row, column) => write!(formatter, "({row}, {column})"),
            Self::List(items) => {
                write!(formatter, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Writer {
    pub fn write_value(&mut self, value: &WireValue) -> &mut Self {
        match value {
            WireValue::Int(value) => self.write_i32(*value),
            WireValue::Float(value) => self.write_f64(*value),
            WireValue::String(text) => self.write_bytes(text),
            WireValue::Cell(row, column) => self.write_i32(*row).write_i32(*column),
            WireValue::List(items) => items.iter().fold(self.write_length(items.len()), Self::write_value),
        }
    }
}

impl Reader<'_> {
    pub fn read_value(&mut self, wire_type: &WireType) -> Result<WireValue, MalformedFrame> {
        Ok(match wire_type {
            WireType::Int => WireValue::Int(self.read_i32()?),
            WireType::Float => WireValue::Float(self.read_f64()?),
            WireType::String => WireValue::String(self.read_text()?),
            WireType::Cell => WireValue::Cell(self.read_i32()?, self.read_i32()?),
            _ => {
                let item_type = wire_type.get_item_type().ok_or(MalformedFrame)?;
                WireValue::List(
                    self.read_list(|reader| reader.read_value(&item_type))?.ok_or(MalformedFrame)?,
                )
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_and_values_round_trip() {
        for (name, json) in [
            ("int", json!(-7)),
            ("float", json!(0.1)),
            ("string", json!("é")),
            ("cell", json!([1, 2])),
            ("grid<int>", json!([[1, 2], [3, 4]])),
            ("grid<char>", json!(["#.", ".#"])),
            ("list<list<cell>>", json!([[], [[0, 1]]])),
        ] {
            let wire_type: WireType = name.parse().unwrap();
            assert_eq!(wire_type.to_string(), name);
            let value = WireValue::from_json(&json, &wire_type).unwrap();
            let mut writer = Writer::new(0);
            writer.write_value(&value);
            assert_eq!(Reader(&writer.into_body()).read_value(&wire_type).unwrap().to_json(), json);
        }
    }

    #[test]
    fn invalid_types_are_rejected() {
        assert_eq!("list< int >".parse(), Ok(WireType::List(Box::new(WireType::Int))));
        for name in ["", "list", "list<>", "list<int", "grid<float>"] {
            assert_eq!(name.parse::<WireType>(), Err(WireTypeError::Unknown(name.into())));
        }
        let deep_name = format!("{}int{}", "list<".repeat(9), ">".repeat(9));
        assert_eq!(deep_name.parse::<WireType>(), Err(WireTypeError::TooDeep));
    }
}
