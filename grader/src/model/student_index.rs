//! Finds the students that staff mean by an id, a name, a login or a directory.

use crate::model::results::Student;
use crate::support::text::format_list;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// `text` with its case, spacing and Unicode form normalised.
pub fn normalize_label(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
}

/// The number in a Moodle or Canvas download's names.
pub fn get_platform_id(student: &Student) -> Option<&str> {
    let is_in_directory = |alias: &&str| student.directory.split('_').skip(1).any(|part| part == *alias);
    let is_number = |alias: &&str| alias.bytes().all(|byte| byte.is_ascii_digit());
    student.aliases.first().map(String::as_str).filter(is_number).filter(is_in_directory)
}

/// The name of the participant or group in a Moodle download's directory name.
pub fn get_moodle_name(student: &Student) -> Option<&str> {
    let (owner, _) = student.directory.split_once("_assignsubmission_")?;
    let numbered = owner.rsplit_once('_').filter(|(_, number)| number.parse::<u64>().is_ok());
    Some(numbered.map_or(owner, |(name, _)| name))
}

pub fn is_from_canvas(student: &Student) -> bool {
    get_moodle_name(student).is_none()
        && get_platform_id(student).is_some_and(|id| student.directory.ends_with(&format!("_{id}")))
}

fn iter_labels(student: &Student) -> impl Iterator<Item = &String> {
    [&student.id, &student.directory].into_iter().chain(&student.name).chain(&student.aliases)
}

/// A clause that lists the ids of the `students` with a label similar to `label`; empty if there are none.
pub fn describe_near_matches<'a>(label: &str, students: impl Iterator<Item = &'a Student>) -> String {
    const MIN_SIMILARITY: f64 = 0.5;
    let label = normalize_label(label);
    let measure_similarity = |known: String| {
        let similarity = strsim::normalized_damerau_levenshtein(&label, &known);
        if known.contains(&label) { similarity.max(MIN_SIMILARITY) } else { similarity }
    };
    let mut matches: Vec<(f64, &String)> = students
        .map(|student| {
            let similarities = iter_labels(student).map(|known| measure_similarity(normalize_label(known)));
            (similarities.fold(0.0, f64::max), &student.id)
        })
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
        .collect();
    matches.sort_by(|first, second| second.0.total_cmp(&first.0));
    matches.dedup();
    let ids = format_list(matches.iter().take(5).map(|(_, id)| id), 5);
    if ids.is_empty() { ids } else { format!(" (near matches: {ids})") }
}

/// Maps a label to indices into a list.
#[derive(Default)]
pub struct LabelIndex(HashMap<String, Vec<usize>>);

impl LabelIndex {
    pub fn get(&self, label: &str) -> &[usize] {
        self.0.get(label).map_or(&[], Vec::as_slice)
    }
}

impl<L: Into<String>> FromIterator<(L, usize)> for LabelIndex {
    fn from_iter<I: IntoIterator<Item = (L, usize)>>(pairs: I) -> Self {
        let mut label_index = Self::default();
        for (label, index) in pairs.into_iter().map(|(label, index)| (label.into(), index)) {
            if !label.is_empty() {
                let indices = label_index.0.entry(label).or_default();
                indices.extend((indices.last() != Some(&index)).then_some(index));
            }
        }
        label_index
    }
}

pub struct StudentIndex {
    ids: LabelIndex,
    labels: LabelIndex,
}

impl StudentIndex {
    pub fn from_students<'a>(students: impl Iterator<Item = &'a Student> + Clone) -> Self {
        let labels = |(student, index): (&'a Student, usize)| {
            iter_labels(student).map(move |label| (normalize_label(label), index))
        };
        Self {
            ids: students.clone().map(|student| &student.id).zip(0..).collect(),
            labels: students.zip(0..).flat_map(labels).collect(),
        }
    }

    /// The positions of those with exactly this id, else of all who are known so.
    pub fn find(&self, label: &str) -> &[usize] {
        Some(self.ids.get(label))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| self.labels.get(&normalize_label(label)))
    }
}
