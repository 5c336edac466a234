//! Converts JSON to other types and formats.
//!
//! `starlark` enables serde_json's `arbitrary_precision`, under which a number keeps its spelling, and a float
//! reaches `#[serde(flatten)]`, untagged enums and other serializers as a map. These functions undo both.

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::Value;

/// Use this instead of `serde_json::from_slice` for any type that contains a float.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    let document: Value = serde_json::from_slice(bytes)?;
    serde_json::from_value(serde_json::to_value(PrimitiveNumbers(&document))?)
}

pub fn format_as_toml(document: &Value) -> Result<String, toml::ser::Error> {
    toml::to_string(&PrimitiveNumbers(document))
}

/// Serializes each number as a `u64`, an `i64` or an `f64`.
struct PrimitiveNumbers<'a>(&'a Value);

impl Serialize for PrimitiveNumbers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(Self)),
            Value::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(key, value)| (key, Self(value))))
            }
            value if let Some(number) = value.as_u64() => serializer.serialize_u64(number),
            value if let Some(number) = value.as_i64() => serializer.serialize_i64(number),
            value if let Some(number) = value.as_f64() => serializer.serialize_f64(number),
            value => value.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use std::collections::BTreeMap;

    #[test]
    fn a_flattened_float_is_parsed_in_any_spelling() {
        #[derive(serde::Deserialize)]
        struct Row {
            #[serde(flatten)]
            fields: BTreeMap<String, f64>,
        }
        for spelling in ["92.5", "92.50", "9.25e1", "925E-1"] {
            let row: Row = parse_json(format!(r#"{{"score": {spelling}}}"#).as_bytes()).unwrap();
            assert_eq!(row.fields["score"], 92.5);
            assert_eq!(parse_json::<Value>(spelling.as_bytes()).unwrap(), json!(92.5));
        }
    }

    #[test]
    fn numbers_are_toml_numbers() {
        let document = json!({"factor": 1.5, "offsets": [-1], "seed": u64::MAX});
        let expected = "factor = 1.5\noffsets = [-1]\nseed = 18446744073709551615\n";
        assert_eq!(format_as_toml(&document).unwrap(), expected);
    }
}
