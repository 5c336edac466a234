//! Selects from one student's files the assignment, language and version to grade. The score is never a criterion.

use super::names::{SubmissionMatcher, count_backup_components, list_required_stems, parse_file_name};
use super::renamed_files::find_renamed_versions;
use super::versions::{
    DecodedFile, RankingDecisions, SelectionMessages, Version, find_primary_directory, select_best_version,
};
use crate::assignment::{CourseFile, SharedAssignment, SubmissionSources};
use crate::model::language::Language;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

pub struct Selection {
    pub submission: SubmissionSources,
    pub messages: SelectionMessages,
    /// Whether at least half of the functions are still stubs.
    pub is_starter: bool,
    /// Whether the required file has another name, and was identified by the functions that it defines.
    pub is_found_by_function: bool,
    pub has_all_required_files: bool,
    /// The highest among the selected sources.
    pub last_upload_order: u64,
    /// Whether most of the required files are absent.
    is_incomplete: bool,
    /// Of its first required file.
    upload_order: u64,
    backup_component_count: usize,
}

pub fn select_sources(files: &[DecodedFile], matcher: &SubmissionMatcher) -> Option<Selection> {
    let mut selections: Vec<Selection> = matcher
        .iter_combinations()
        .filter_map(|(assignment, language)| select_sources_in_language(files, assignment, language))
        .collect();
    selections.sort_by_key(|selection| {
        (
            selection.is_incomplete,
            selection.is_starter,
            selection.is_found_by_function,
            Reverse(selection.upload_order),
            selection.backup_component_count,
        )
    });
    let mut selections = selections.into_iter();
    let mut best = selections.next()?;
    for other in selections.filter(|other| !other.is_starter && !other.is_incomplete) {
        let (selected, other) = (&best.submission.sources[0].path, &other.submission.sources[0].path);
        best.messages.warnings.push(format!(
            "graded {selected}, not {other}: one assignment in one language is graded; name a file, or use --assignment"
        ));
    }
    Some(best)
}

fn has_same_words(left: &str, right: &str) -> bool {
    left.split_whitespace().eq(right.split_whitespace())
}

fn select_sources_in_language(
    files: &[DecodedFile],
    assignment: &SharedAssignment,
    language: &Language,
) -> Option<Selection> {
    let language = &assignment.get_interface().specialize_language(language);
    let course_files = assignment.get_interface().get_course_files(&language.name);
    // The adapter may have the name of a required file.
    let adapter_text = course_files.adapter.as_ref().map(CourseFile::to_text);
    let is_adapter =
        |file: &DecodedFile| adapter_text.as_ref().is_some_and(|text| has_same_words(text, &file.text));
    let language_files =
        files.iter().filter(|file| language.extensions.contains(&parse_file_name(file.node.get_name()).1));
    let versions: Vec<Version> = language_files
        .filter(|file| !is_adapter(file))
        .map(|file| Version::new(file, assignment.as_ref(), language))
        .collect();
    let required_stems = list_required_stems(assignment, language);
    let is_explicit = |version: &Version| version.file.node.is_explicit;
    let (mut candidate_groups, mut is_found_by_function) = (Vec::new(), false);
    for &required_stem in &required_stems {
        let mut candidates: Vec<_> =
            versions.iter().filter(|version| version.is_candidate_for(required_stem, language)).collect();
        let renamed_versions =
            find_renamed_versions(&versions, &candidates, assignment.get_interface(), language);
        if !renamed_versions.is_empty() {
            (candidates, is_found_by_function) = (renamed_versions, true);
        }
        if let Some(&explicit) = candidates.iter().find(|version| is_explicit(version)) {
            candidates = vec![explicit];
        }
        candidate_groups.extend((!candidates.is_empty()).then_some((required_stem, candidates)));
    }
    let primary_directory = find_primary_directory(&candidate_groups)?;
    let present_ratio = candidate_groups.len() as f64 / required_stems.len() as f64;
    let (mut messages, mut decisions) = (SelectionMessages::default(), RankingDecisions::default());
    let mut selected: Vec<(&Version, Vec<String>)> = Vec::new();
    for (required_stem, candidates) in candidate_groups {
        let best = select_best_version(candidates, required_stem, primary_directory, &mut decisions)?;
        match selected.iter_mut().find(|(version, _)| std::ptr::eq(*version, best)) {
            Some((_, provides)) => provides.push(required_stem.to_string()),
            None => selected.push((best, vec![required_stem.to_string()])),
        }
    }
    let is_any_selected =
        |predicate: &dyn Fn(&Version) -> bool| selected.iter().any(|(version, _)| predicate(version));
    // A helper that only shares its name with a required class is not a submission of this assignment.
    let is_coincidence = present_ratio < 0.25 && !is_any_selected(&|version| version.has_package);
    if is_coincidence || files.iter().any(|file| file.node.is_explicit) && !is_any_selected(&is_explicit) {
        return None;
    }
    let mut sources = Vec::new();
    for (version, provides) in &selected {
        sources.push(version.to_source(&provides[0], provides.clone()));
        if let Some(source) = sources.last().filter(|source| source.name != version.file.node.get_name()) {
            messages.notes.push(format!("{} was read as {}", source.path, source.name));
        }
    }

    let mut helpers: BTreeMap<_, Vec<&Version>> = BTreeMap::new();
    for version in versions.iter().filter(|version| {
        !required_stems.iter().any(|required_stem| version.is_candidate_for(required_stem, language))
            && !is_any_selected(&|other| std::ptr::eq(other, *version))
    }) {
        let key = (version.get_directory(), version.stem, parse_file_name(version.file.node.get_name()).1);
        helpers.entry(key).or_default().push(version);
    }
    let mut helpers: Vec<_> = helpers
        .into_iter()
        .filter_map(|((_, stem, _), candidates)| {
            select_best_version(candidates, stem, primary_directory, &mut decisions)
        })
        .collect();
    helpers.sort_by_cached_key(|helper| helper.compute_rank(helper.stem, primary_directory));
    sources.extend(helpers.iter().map(|helper| helper.to_source(helper.stem, Vec::new())));

    decisions.append_messages(&mut messages);
    let stub_count: usize = selected.iter().map(|(version, _)| version.stub_count).sum();
    let function_count = if language.is_java() { assignment.get_interface().functions.len() } else { 1 };
    let main_file = selected.first()?.0.file;
    // A required file with no loop of its own may delegate to a helper.
    let has_delegate = || {
        let words: HashSet<_> = main_file.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        helpers.iter().any(|helper| helper.stub_count == 0 && words.contains(helper.stem))
    };
    let is_unchanged = |version: &Version| {
        course_files.starter_files.iter().any(|file| has_same_words(&file.to_text(), &version.file.text))
    };
    let is_starter = !is_any_selected(&|version| !is_unchanged(version))
        || stub_count * 2 >= function_count && (language.is_java() || !has_delegate());
    let used_versions = selected.iter().map(|(version, _)| version).chain(&helpers);
    Some(Selection {
        is_found_by_function,
        has_all_required_files: present_ratio >= 1.0,
        last_upload_order: used_versions.map(|version| version.file.node.upload_order).max().unwrap_or(0),
        submission: SubmissionSources { assignment: assignment.clone(), language: language.clone(), sources },
        messages,
        is_starter,
        is_incomplete: present_ratio < 0.5,
        upload_order: main_file.node.upload_order,
        backup_component_count: count_backup_components(&main_file.node.path),
    })
}
