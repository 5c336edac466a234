//! Strict JSON access. Indexing a `serde_json::Value` yields null for an absent key, which hides a misspelling.

use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

/// A JSON value that panics when it is indexed with an absent key or an out-of-range index.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Json {
    Object(BTreeMap<String, Json>),
    Array(Vec<Json>),
    Scalar(Value),
}

impl Json {
    #[track_caller]
    pub fn parse(text: &str) -> Self {
        serde_json::from_str::<Value>(text).unwrap().into()
    }

    /// Looks up a `key` that the format may omit. Panics if `self` is not an object.
    #[track_caller]
    pub fn get_optional(&self, key: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { panic!("cannot read key {key:?} of non-object {self:#}") };
        fields.get(key)
    }

    /// Inserts or replaces a `key` that the format may omit. Panics if `self` is not an object.
    #[track_caller]
    pub fn set_optional(&mut self, key: &str, value: impl Into<Self>) {
        let Self::Object(fields) = self else { panic!("cannot set key {key:?} of non-object {self:#}") };
        fields.insert(key.to_owned(), value.into());
    }

    /// Fails if `key` is present, even with the value null.
    #[track_caller]
    pub fn assert_key_omitted(&self, key: &str) {
        assert!(self.get_optional(key).is_none(), "unexpected key {key:?} in {self:#}");
    }

    pub fn as_object(&self) -> Option<&BTreeMap<String, Self>> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    pub fn as_array(&self) -> Option<&Vec<Self>> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    pub fn as_array_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    fn as_scalar(&self) -> Option<&Value> {
        if let Self::Scalar(value) = self { Some(value) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_scalar()?.as_str()
    }

    pub fn as_f64(&self) -> Option<f64> {
        self.as_scalar()?.as_f64()
    }

    pub fn as_u64(&self) -> Option<u64> {
        self.as_scalar()?.as_u64()
    }

    pub fn is_null(&self) -> bool {
        self.as_scalar().is_some_and(Value::is_null)
    }

    fn to_value(&self) -> Value {
        serde_json::to_value(self).unwrap()
    }
}

impl Index<&str> for Json {
    type Output = Self;

    #[track_caller]
    fn index(&self, key: &str) -> &Self {
        let Some(value) = self.get_optional(key) else { panic!("no key {key:?} in {self:#}") };
        value
    }
}

impl IndexMut<&str> for Json {
    #[track_caller]
    fn index_mut(&mut self, key: &str) -> &mut Self {
        let Self::Object(fields) = self else { panic!("cannot set key {key:?} of non-object {self:#}") };
        let Some(value) = fields.get_mut(key) else { panic!("no key {key:?} to modify") };
        value
    }
}

impl Index<usize> for Json {
    type Output = Self;

    #[track_caller]
    fn index(&self, index: usize) -> &Self {
        let item = self.as_array().and_then(|items| items.get(index));
        let Some(item) = item else { panic!("no index {index} in {self:#}") };
        item
    }
}

impl IndexMut<usize> for Json {
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut Self {
        &mut self.as_array_mut().unwrap()[index]
    }
}

impl<T: Into<Value>> From<T> for Json {
    fn from(value: T) -> Self {
        match value.into() {
            Value::Object(fields) => {
                Self::Object(fields.into_iter().map(|(key, field)| (key, field.into())).collect())
            }
            Value::Array(items) => Self::Array(items.into_iter().map(Self::from).collect()),
            // `arbitrary_precision` keeps the spelling of a float, and compares by it.
            scalar if scalar.is_f64() => Self::Scalar(scalar.as_f64().into()),
            scalar => Self::Scalar(scalar),
        }
    }
}

/// Forwards comparisons with these types to `Value`, so that `100` equals `100.0` as an `f64`.
macro_rules! forward_partial_eq {
    ($($other:ty),*) => {$(
        impl PartialEq<$other> for Json {
            fn eq(&self, other: &$other) -> bool {
                self.to_value() == *other
            }
        }
    )*};
}
forward_partial_eq!(bool, i32, u64, f64, str, &str, String, Value);

impl fmt::Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_value(), formatter)
    }
}

impl fmt::Debug for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Asserts that the serialization of `json` contains `text`.
#[track_caller]
pub fn assert_json_contains(json: &Json, text: &str) {
    assert!(json.to_string().contains(text), "expected {text:?} in {json:#}");
}

#[test]
#[should_panic(expected = "no key \"scroe\"")]
fn indexing_with_an_absent_key_panics() {
    let _ = &Json::parse(r#"{"rows": [{"score": null}]}"#)["rows"][0]["scroe"];
}

#[test]
#[should_panic(expected = "no index 1")]
fn indexing_out_of_range_panics() {
    let _ = &Json::parse("[null]")[1];
}

#[test]
#[should_panic(expected = "unexpected key \"score\"")]
fn a_null_value_is_not_an_omitted_key() {
    Json::parse(r#"{"score": null}"#).assert_key_omitted("score");
}
