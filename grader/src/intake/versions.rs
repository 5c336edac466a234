//! Ranks the files that are candidates for one required file. The score is never a criterion.

use super::archive_format::is_archive_name;
use super::names::{count_backup_components, is_notebook_name, is_same_stem, parse_file_name};
use super::tree::Node;
use crate::assignment::Assignment;
use crate::model::java_outline::JavaOutline;
use crate::model::language::Language;
use crate::model::source::Source;
use crate::support::text::{format_list, pattern};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pattern!(LOOP, r"(?m)^\s*(?:for|while|loop)\b");

/// A source file, decoded.
pub struct DecodedFile {
    pub node: Node,
    pub text: String,
}

#[derive(Default)]
pub struct SelectionMessages {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// The selected and the rejected paths, by the index of the deciding criterion of [`Version::compute_rank`].
#[derive(Default)]
pub struct RankingDecisions(BTreeMap<usize, (BTreeSet<String>, Vec<String>)>);

impl RankingDecisions {
    pub fn append_messages(self, messages: &mut SelectionMessages) {
        for (criterion, (selected_paths, rejected_paths)) in self.0 {
            let reason = RANK_REASONS.get(criterion).unwrap_or(&"its path sorts last");
            // The first two criteria reject files that are no solution, so they need no review by staff.
            let target = if criterion < 2 { &mut messages.notes } else { &mut messages.warnings };
            target.push(format!(
                "graded {}, not {}: {reason}",
                format_list(selected_paths, 3),
                format_list(rejected_paths, 3)
            ));
        }
    }
}

/// A source file, analysed for one assignment and language.
pub struct Version<'a> {
    pub file: &'a DecodedFile,
    pub stem: &'a str,
    /// Its Java classes; empty for other languages.
    declared_classes: Vec<String>,
    pub has_package: bool,
    pub stub_count: usize,
}

/// Why one version ranks before another, for each criterion of [`Version::compute_rank`].
const RANK_REASONS: [&str; 9] = [
    "the other does not declare that class",
    "the other is more like the blank starter",
    "it was uploaded later",
    "the other looks like a backup",
    "it is in the directory of the other files",
    "the other is inside an archive",
    "it has the name that the assignment asks for",
    "it was changed later",
    "it is nearer the root",
];

impl<'a> Version<'a> {
    pub fn new(file: &'a DecodedFile, assignment: &dyn Assignment, language: &Language) -> Self {
        let stem = parse_file_name(file.node.get_name()).0;
        if !language.is_java() {
            return Self {
                file,
                stem,
                declared_classes: Vec::new(),
                has_package: false,
                stub_count: usize::from(!LOOP.is_match(&file.text)),
            };
        }
        let outline = JavaOutline::parse(&file.text);
        let stub_count = outline.count_stubs(&assignment.get_interface().functions);
        Self {
            file,
            stem,
            has_package: outline.package.is_some(),
            declared_classes: outline.types,
            stub_count,
        }
    }

    pub fn get_directory(&self) -> &[String] {
        &self.file.node.path[..self.file.node.path.len() - 1]
    }

    pub fn is_candidate_for(&self, required_stem: &str, language: &Language) -> bool {
        let has_required_name = is_same_stem(self.stem, required_stem)
            && language.is_main_extension(&parse_file_name(self.file.node.get_name()).1);
        has_required_name || self.declared_classes.iter().any(|name| name == required_stem)
    }

    /// Lower is better. `primary_directory` is the result of [`find_primary_directory`].
    pub fn compute_rank(
        &self,
        required_stem: &str,
        primary_directory: &[String],
    ) -> ([i128; RANK_REASONS.len()], Reverse<&'a [String]>) {
        let node = &self.file.node;
        let shared_depth =
            self.get_directory().iter().zip(primary_directory).take_while(|(a, b)| a == b).count();
        let criteria = [
            i128::from(!self.declared_classes.iter().any(|name| name == required_stem)),
            self.stub_count as i128,
            -i128::from(node.upload_order),
            count_backup_components(&node.path) as i128,
            -(shared_depth as i128),
            self.get_directory().iter().filter(|name| is_archive_name(name)).count() as i128,
            i128::from(
                is_notebook_name(node.get_name())
                    || node.get_name().rsplit_once('.').is_none_or(|(stem, _)| stem != required_stem),
            ),
            -i128::from(node.modified_time),
            node.path.len() as i128,
        ];
        (criteria, Reverse(&node.path[..]))
    }

    pub fn to_source(&self, stem: &str, provides: Vec<String>) -> Source {
        let name = format!("{stem}.{}", parse_file_name(self.file.node.get_name()).1);
        Source { path: self.file.node.format_path(), name, text: self.file.text.clone(), provides }
    }
}

/// The directory of the best version of the file whose versions differ most. Other files are preferred from it.
pub fn find_primary_directory<'v>(candidate_groups: &[(&str, Vec<&'v Version>)]) -> Option<&'v [String]> {
    let measure_difference = |candidates: &[&Version]| {
        let iter_stub_counts = || candidates.iter().map(|version| version.stub_count);
        let has_different_texts =
            candidates.iter().any(|version| version.file.text != candidates[0].file.text);
        (iter_stub_counts().max().unwrap_or(0) - iter_stub_counts().min().unwrap_or(0), has_different_texts)
    };
    let (required_stem, candidates) =
        candidate_groups.iter().min_by_key(|(_, candidates)| Reverse(measure_difference(candidates)))?;
    Some(candidates.iter().min_by_key(|version| version.compute_rank(required_stem, &[]))?.get_directory())
}

pub fn select_best_version<'v, 'f>(
    mut candidates: Vec<&'v Version<'f>>,
    required_stem: &str,
    primary_directory: &[String],
    decisions: &mut RankingDecisions,
) -> Option<&'v Version<'f>> {
    if candidates.len() > 1 {
        candidates.sort_by_cached_key(|version| version.compute_rank(required_stem, primary_directory));
    }
    let (&best, others) = candidates.split_first()?;
    for other in others.iter().filter(|other| other.file.text != best.file.text) {
        let (best_rank, other_rank) = (
            best.compute_rank(required_stem, primary_directory).0,
            other.compute_rank(required_stem, primary_directory).0,
        );
        let deciding_criterion = best_rank.iter().zip(&other_rank).take_while(|(a, b)| a == b).count();
        let (selected_paths, rejected_paths) = decisions.0.entry(deciding_criterion).or_default();
        selected_paths.insert(best.file.node.format_path());
        rejected_paths.push(other.file.node.format_path());
    }
    Some(best)
}
