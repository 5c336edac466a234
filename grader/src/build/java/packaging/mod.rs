//! Repairs the packaging of a Java submission: required classes in the wrong package, and absent required files.

mod relocation;

use super::units::list_supplied_classes;
use crate::assignment::SubmissionSources;
use crate::model::java_outline::get_simple_name;
use crate::model::source::Source;
use crate::support::embedded::STARTERS;
use relocation::relocate_classes;

/// A repaired copy of a submission.
pub struct PackagingRepair {
    pub submission: SubmissionSources,
    /// One line for each fault, which names what to rename or add.
    pub faults: Vec<String>,
    /// The file names of the required classes that the blank starter supplies.
    pub absent_files: Vec<String>,
}

/// Returns `None` if `submission` has no packaging fault, or if the starter lacks one of its absent files.
pub fn repair_packaging(submission: &SubmissionSources) -> Option<PackagingRepair> {
    if !submission.language.is_java() {
        return None;
    }
    let starter_sources = load_absent_sources(submission)?;
    let absent_files: Vec<_> = starter_sources.iter().map(|source| source.name.clone()).collect();
    let mut submission = submission.clone();
    let mut faults = relocate_classes(&mut submission.sources, submission.assignment.as_ref());
    if !absent_files.is_empty() {
        faults.insert(0, format!("not handed in: {}", absent_files.join(", ")));
    }
    submission.sources.extend(starter_sources);
    (!faults.is_empty()).then_some(PackagingRepair { submission, faults, absent_files })
}

/// The starter's source of each required class that neither `submission` nor a stand-in provides.
fn load_absent_sources(submission: &SubmissionSources) -> Option<Vec<Source>> {
    let assignment = submission.assignment.as_ref();
    let supplied_classes = list_supplied_classes(assignment);
    let is_absent = |class: &&String| {
        let mut provided_names = submission.sources.iter().flat_map(|source| &source.provides);
        !supplied_classes.contains(*class) && !provided_names.any(|name| name == get_simple_name(class))
    };
    let load_source = |class: &String| {
        let (name, path) = (get_simple_name(class), format!("{}.java", class.replace('.', "/")));
        let text = STARTERS.get_file(format!("{}/java/{path}", assignment.get_name()))?.contents_utf8()?;
        Some(Source {
            path: format!("blank-starter/{path}"),
            name: format!("{name}.java"),
            text: text.into(),
            provides: vec![name.into()],
        })
    };
    assignment.get_interface().classes.iter().filter(is_absent).map(load_source).collect()
}
