//! Writes or verifies a directory of generated `.dat` files and its manifest.

use crate::assignment::{GenerateRequest, SharedAssignment, SolveOptions};
use crate::config::Config;
use crate::model::settings::PUBLIC_SEED;
use crate::support::files::{WriteOptions, write_atomically};
use crate::support::text::compute_hash_hex;
use anyhow::{Result, bail, ensure};
use generators::Seed;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const MANIFEST_NAME: &str = "manifest.tsv";
const MANIFEST_HEADER: &str = "file\tanswer\tblake3\n";
const DEFAULT_FILE_COUNT: usize = 20;

/// The cases to generate instead of the fixtures.
pub struct CaseSelection<'a> {
    pub seed: Option<u64>,
    pub family: Option<&'a str>,
    pub size: Option<usize>,
    pub file_count: Option<usize>,
    pub is_java_format: bool,
}

pub struct GenerateOutcome {
    /// Excludes the manifest.
    pub file_count: usize,
    /// A line for each file that was missing or had other content.
    pub differences: Vec<String>,
}

struct PlannedFile<'a> {
    name: String,
    assignment: &'a SharedAssignment,
    request: GenerateRequest,
}

/// Generates `selection`, or else the fixtures, into `directory`. With `is_verify_only`, it writes nothing.
/// It replaces only files that the directory's manifest lists.
pub fn generate_case_files(
    directory: &Path,
    selection: Option<&CaseSelection>,
    is_verify_only: bool,
    config: &Config,
) -> Result<GenerateOutcome> {
    let files =
        selection.map_or_else(|| Ok(plan_fixtures(config)), |selection| plan_selection(selection, config))?;
    tracing::debug!(?directory, file_count = files.len(), is_verify_only, "generating case files");
    let old_manifest = read_manifest(directory);
    let mut differences = Vec::new();
    let mut update_file = |name: &str, bytes: &[u8]| -> Result<()> {
        let path = directory.join(name);
        let old_bytes = fs::read(&path).ok();
        if old_bytes.as_deref() == Some(bytes) {
            return Ok(());
        }
        differences.push(format!(
            "{} {}",
            path.display(),
            if old_bytes.is_some() { "differs" } else { "is missing" }
        ));
        if !is_verify_only {
            let is_generated =
                old_manifest.contains_key(name) || name == MANIFEST_NAME && !old_manifest.is_empty();
            ensure!(
                is_generated || path.symlink_metadata().is_err(),
                "{} was not written by `grader generate`; choose another --out",
                path.display()
            );
            write_atomically(&path, bytes, WriteOptions::default())?;
        }
        Ok(())
    };
    let mut manifest = String::from(MANIFEST_HEADER);
    // Selected cases accumulate in a directory, while the fixtures replace the whole manifest.
    let mut retained_rows = if selection.is_some() { old_manifest.clone() } else { BTreeMap::new() };
    for PlannedFile { name, assignment, request } in &files {
        let bytes = assignment.generate_case_file(request, &config.settings)?;
        let cost =
            &assignment.solve_case_file(&bytes, &SolveOptions::default(), &config.settings)?.json["cost"];
        let answer = if cost.is_null() { "none".into() } else { cost.to_string() };
        manifest += &format!("{name}\t{answer}\t{}\n", &compute_hash_hex(&bytes)[..16]);
        retained_rows.remove(name);
        update_file(name, &bytes)?;
    }
    manifest.extend(retained_rows.iter().map(|(name, columns)| format!("{name}\t{columns}\n")));
    update_file(MANIFEST_NAME, manifest.as_bytes())?;
    Ok(GenerateOutcome { file_count: files.len(), differences })
}

/// Maps each listed file name to the other columns of its row.
fn read_manifest(directory: &Path) -> BTreeMap<String, String> {
    let text = fs::read_to_string(directory.join(MANIFEST_NAME)).unwrap_or_default();
    let rows = text.strip_prefix(MANIFEST_HEADER).unwrap_or_default().lines();
    rows.filter_map(|row| row.split_once('\t')).map(|(name, columns)| (name.into(), columns.into())).collect()
}

fn plan_fixtures(config: &Config) -> Vec<PlannedFile<'_>> {
    let mut files = Vec::new();
    for assignment in config.registry.iter().rev() {
        for request in assignment.list_fixtures() {
            let name = format!("{}/{}-{}.dat", assignment.get_name(), request.family, request.index);
            files.push(PlannedFile { name, assignment, request });
        }
    }
    files
}

fn plan_selection<'a>(selection: &CaseSelection, config: &'a Config) -> Result<Vec<PlannedFile<'a>>> {
    let has_family = |assignment: &&SharedAssignment| {
        assignment.list_families().iter().any(|(name, _)| Some(*name) == selection.family)
    };
    let assignment = (config.find_selected_assignment()?)
        .or_else(|| config.registry.iter().find(has_family))
        .unwrap_or(config.registry.get_default());
    let all_families = assignment.list_families();
    let families: Vec<_> = (all_families.iter())
        .filter(|(name, sizes)| {
            selection.family.map_or(assignment.is_default_family(name), |family| family == *name)
                && selection.size.is_none_or(|size| sizes.contains(&size))
        })
        .collect();
    if families.is_empty() {
        let descriptions: Vec<_> = all_families
            .iter()
            .map(|(name, sizes)| format!("{name} ({} to {})", sizes.start(), sizes.end()))
            .collect();
        bail!(
            "no family of {} has that name and size; there are {}",
            assignment.get_name(),
            descriptions.join(", ")
        );
    }
    let size_suffix = selection.size.map(|size| format!("-n{size}")).unwrap_or_default();
    let plan_file = |file_index: usize| {
        let (family, index) = (families[file_index % families.len()].0, file_index / families.len());
        let request = GenerateRequest {
            family: family.into(),
            seed: Seed(selection.seed.unwrap_or(PUBLIC_SEED)),
            index,
            size: selection.size,
            is_java_serialized: selection.is_java_format,
        };
        PlannedFile { name: format!("{family}{size_suffix}-{index}.dat"), assignment, request }
    };
    Ok((0..selection.file_count.unwrap_or(DEFAULT_FILE_COUNT)).map(plan_file).collect())
}
