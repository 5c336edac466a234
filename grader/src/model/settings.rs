//! The content of `grader.toml`, as plain data. `config` loads and validates it.

use crate::model::deadline::Deadline;
use anyhow::Result;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const SETTINGS_FILE_NAME: &str = "grader.toml";
/// The seed of quick runs, and of a single submission with no seed set.
pub const PUBLIC_SEED: u64 = 1;

/// The top-level keys that have a field in [`Settings`].
pub const COMMON_KEYS: [&str; 14] = [
    "submissions",
    "seed",
    "assignment",
    "scoreboard",
    "credit",
    "late_percent",
    "deadline",
    "packaging_percent",
    "points",
    "cases",
    "limits",
    "java",
    "extra_cases",
    "languages",
];

/// Only the fields that can change a score are serialised.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(skip_serializing, deserialize_with = "deserialize_paths")]
    pub submissions: Vec<PathBuf>,
    #[serde(skip_serializing)]
    pub seed: Option<u64>,
    #[serde(skip_serializing)]
    pub assignment: Option<String>,
    #[serde(skip_serializing)]
    pub scoreboard: ScoreboardSettings,
    pub credit: Credit,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late_percent: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Deadline>,
    #[serde(skip_serializing_if = "PackagingPercent::is_total")]
    pub packaging_percent: PackagingPercent,
    pub points: BTreeMap<String, f64>,
    pub cases: BTreeMap<String, usize>,
    pub limits: Limits,
    pub java: JavaSettings,
    pub extra_cases: Vec<ExtraCases>,
    pub languages: BTreeMap<String, LanguageSettings>,
    #[serde(flatten)]
    pub assignment_tables: AssignmentTables,
}

/// The values of every other top-level key. The assignment that declares a key parses and validates its value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssignmentTables(pub BTreeMap<String, Value>);

impl AssignmentTables {
    fn iter_non_empty(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter().filter(|(_, value)| value.as_object().is_none_or(|table| !table.is_empty()))
    }
}

/// An empty table equals an absent one: stored results have both forms.
impl PartialEq for AssignmentTables {
    fn eq(&self, other: &Self) -> bool {
        self.iter_non_empty().eq(other.iter_non_empty())
    }
}

/// An unknown key or an invalid value. `config` reports it with the line number of `key_path`.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct KeyError {
    pub key_path: Vec<String>,
    message: String,
}

impl KeyError {
    pub fn new(key_path: &[&str], message: String) -> Self {
        Self { key_path: key_path.iter().map(|&key| key.into()).collect(), message }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoreboardSettings {
    pub key: Option<String>,
    pub names: bool,
    pub rank_by_time: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    #[default]
    Proportional,
    AllOrNothing,
}

/// The percentage of its repaired score that a submission with a packaging fault loses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PackagingPercent(pub f64);

impl Default for PackagingPercent {
    fn default() -> Self {
        Self(100.0)
    }
}

impl PackagingPercent {
    pub fn is_total(&self) -> bool {
        self.0 >= 100.0
    }

    pub fn deduct_from(self, points: f64) -> f64 {
        points * (100.0 - self.0) / 100.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub time_factor: f64,
    pub memory_mib: u64,
    pub stack_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_factor: 1.0, memory_mib: 512, stack_mib: 64 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JavaSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<u32>,
    pub imports: ImportPolicy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ImportPolicy {
    #[default]
    Default,
    Strict,
    Off,
}

/// A check made of the instructor's own `.dat` files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraCases {
    pub name: String,
    #[serde(default, skip_serializing, rename = "folder")]
    pub directory: PathBuf,
    pub points: f64,
}

/// A built-in language takes only `time_factor`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_factor: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extensions: Vec<String>,
    #[serde(skip_serializing)]
    pub driver: Option<PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compile: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub run: Vec<String>,
    #[serde(skip_serializing)]
    pub readable: Vec<PathBuf>,
}

impl Settings {
    /// Removes custom languages, and caps the memory limits at their defaults. Returns whether anything changed.
    pub fn remove_privileged_settings(&mut self) -> bool {
        let original = self.clone();
        self.languages.retain(|_, language| language.run.is_empty());
        self.limits.memory_mib = self.limits.memory_mib.min(Limits::default().memory_mib);
        self.limits.stack_mib = self.limits.stack_mib.min(Limits::default().stack_mib);
        *self != original
    }

    /// The late rule is applied after grading, so it changes no score.
    pub fn without_late_rule(&self) -> Self {
        Self { late_percent: None, deadline: None, ..self.clone() }
    }

    /// Returns these settings as they are after a round trip through `results.json`.
    pub fn to_recorded(&self) -> Result<Self> {
        Ok(serde_json::from_value(serde_json::to_value(self)?)?)
    }
}

/// Returns 128 random bits in hexadecimal.
pub fn generate_secret_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

fn deserialize_paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a path, or a list of paths")]
    enum Paths {
        One(PathBuf),
        Many(Vec<PathBuf>),
    }
    Ok(match Paths::deserialize(deserializer)? {
        Paths::One(path) => vec![path],
        Paths::Many(paths) => paths,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn parse_settings(value: Value) -> Settings {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn an_empty_assignment_table_equals_an_absent_one() {
        assert_eq!(parse_settings(json!({"tiles": {}})), Settings::default());
        assert_ne!(parse_settings(json!({"tiles": {"desert": {"time": 1}}})), Settings::default());
    }

    #[test]
    fn an_assignment_table_is_recorded_at_the_top_level() {
        let tiles = json!({"desert": {"distance": 4, "time": 6, "damage": 3}});
        let recorded = parse_settings(json!({"tiles": tiles})).to_recorded().unwrap();
        assert_eq!(serde_json::to_value(recorded).unwrap()["tiles"], tiles);
    }
}
