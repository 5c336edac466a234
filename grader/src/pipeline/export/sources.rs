//! Writes one directory of sources for each student, for similarity checkers.

use crate::assignment::Assignment;
use crate::build::java::list_supplied_classes;
use crate::config::Config;
use crate::model::java_outline::JavaOutline;
use crate::model::source::Source;
use crate::pipeline::stored_results::StoredResults;
use crate::store::{read_sources, resolve_contained_path};
use crate::support::text::sanitize_file_name;
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

pub struct SourcesOutcome {
    pub destination: PathBuf,
    pub student_count: usize,
}

/// `destination` defaults to `sources` in the output directory.
pub fn export_sources(
    results_path: Option<&Path>,
    destination: Option<&Path>,
    config: &Config,
) -> Result<SourcesOutcome> {
    let (StoredResults { directory, results }, destination) =
        StoredResults::open_for_export(results_path, destination)?;
    let destination = destination.map_or_else(|| directory.get_root().join("sources"), Into::into);
    let rows: Vec<_> = results.submissions.iter().filter(|row| !row.source_hash.is_empty()).collect();
    let has_several_assignments = rows.iter().any(|row| row.assignment != rows[0].assignment);
    let mut files = BTreeMap::new();
    for row in &rows {
        let assignment = config.registry.find_recorded_assignment(&row.assignment, results.get_run(row))?;
        let parent = if has_several_assignments {
            destination.join(assignment.get_name())
        } else {
            destination.clone()
        };
        for source in list_reachable_sources(
            &read_sources(directory.get_root(), &row.source_hash)?,
            assignment.as_ref(),
        ) {
            let path = resolve_contained_path(
                &parent,
                &format!("{}/{}", sanitize_file_name(&row.student.id), source.name),
            )?;
            files.entry(path).or_insert_with(|| source.text.clone().into_bytes());
        }
    }
    directory.write_exports(&destination, &files)?;
    Ok(SourcesOutcome { destination, student_count: rows.len() })
}

/// Returns the required files and the helpers that they reference, transitively: no testers or other labs.
fn list_reachable_sources<'a>(sources: &'a [Source], assignment: &dyn Assignment) -> Vec<&'a Source> {
    let supplied_names = list_supplied_classes(assignment);
    let (mut reachable, helpers): (Vec<&Source>, Vec<&Source>) =
        sources.iter().partition(|source| !source.provides.is_empty());
    let mut helpers_by_name: BTreeMap<String, &Source> = BTreeMap::new();
    // Of two helpers with one name, the first was compiled, so it is inserted last.
    for source in helpers.into_iter().rev() {
        if source.name.ends_with(".java") {
            let outline = JavaOutline::parse(&source.text);
            let type_names =
                outline.types.iter().filter(|name| !supplied_names.contains(&outline.qualify_name(name)));
            helpers_by_name.extend(type_names.map(|name| (name.clone(), source)));
        } else {
            // A header and its implementation share a stem, so the key is the whole file name.
            helpers_by_name.insert(source.name.clone(), source);
        }
    }
    let mut next_index = 0;
    while let Some(source) = reachable.get(next_index) {
        let outline = source.name.ends_with(".java").then(|| JavaOutline::parse(&source.text));
        let tokens: HashSet<&str> = match &outline {
            Some(outline) => outline.iter_tokens().collect(),
            None => source.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect(),
        };
        helpers_by_name.retain(|name, helper| {
            let is_referenced = name.split('.').next().is_some_and(|stem| tokens.contains(stem));
            reachable.extend(is_referenced.then_some(*helper));
            !is_referenced
        });
        next_index += 1;
    }
    reachable
}
