//! Selects the files that are sent to the compiler, and repairs the damage of an IDE or an upload.

use super::compiler::{CompilationUnit, CompileError};
use super::course::list_course_units;
use super::newer_features::is_compact_source;
use crate::assignment::{Assignment, SubmissionSources};
use crate::model::java_outline::{JavaOutline, TYPE_KEYWORDS, get_simple_name};
use crate::model::source::Source;
use crate::support::embedded::{DRIVERS, list_embedded_files};
use crate::support::lexer::{Syntax, blank_range};
use crate::support::text::format_list;
use std::collections::HashSet;

/// The text and outline of each class that the grader supplies for `assignment`.
fn list_stand_ins(assignment: &dyn Assignment) -> impl Iterator<Item = (&'static str, JavaOutline)> {
    let files = list_embedded_files(&DRIVERS, &format!("java/stand-ins/{}", assignment.get_name()));
    files.into_values().map(|text| (text, JavaOutline::parse(text)))
}

/// The full names of the classes for which a student's helper is never compiled.
pub fn list_supplied_classes(assignment: &dyn Assignment) -> HashSet<String> {
    let stand_in_classes = list_stand_ins(assignment)
        .filter_map(|(_, outline)| Some(outline.qualify_name(outline.types.first()?)));
    stand_in_classes.chain(assignment.get_interface().ignored_classes.iter().cloned()).collect()
}

pub struct UnitSet {
    pub units: Vec<CompilationUnit>,
    /// The full name of the assignment's first class.
    pub main_class: String,
    /// The index in `units` of the file that should declare `main_class`.
    pub main_unit_index: usize,
    /// How many of the first `units` are the course's own files.
    pub course_unit_count: usize,
    pub notes: Vec<String>,
    /// The indices in `units` of the stand-ins that the driver does not need.
    optional_stand_in_indices: Vec<usize>,
}

impl UnitSet {
    /// An error says why the submission cannot compile. `jar_classes` are the classes of the course's jars.
    pub fn from_submission(
        submission: &SubmissionSources,
        jar_classes: &HashSet<String>,
    ) -> Result<Self, String> {
        let interface = submission.assignment.get_interface();
        // A submission also carries the data files that its code names.
        let java_sources = submission.sources.iter().filter(|source| source.name.ends_with(".java"));
        let normalized_sources: Vec<_> = java_sources
            .map(|source| Source { text: Syntax::Java.normalize_spaces(&source.text), ..source.clone() })
            .collect();
        let mut sources: Vec<_> =
            normalized_sources.iter().map(|source| (source, JavaOutline::parse(&source.text))).collect();
        let (mut units, mut optional_stand_in_indices) = (Vec::new(), Vec::new());
        let mut defined_classes = list_supplied_classes(submission.assignment.as_ref());
        for (text, outline) in list_stand_ins(submission.assignment.as_ref()) {
            let name = outline.types.first().cloned().unwrap_or_default();
            if !sources.iter().any(|(source, _)| source.provides.contains(&name)) {
                if interface.optional_stand_ins.contains(&name) {
                    optional_stand_in_indices.push(units.len());
                }
                units.push(CompilationUnit {
                    path: format!("{name}.java"),
                    text: text.to_owned(),
                    is_root: true,
                    is_grader_source: true,
                    provided_classes: Vec::new(),
                });
            }
        }
        let (mut main_class, mut missing_files) = (None, Vec::new());
        let course_files = submission.get_course_files();
        let required_classes = match course_files.adapter {
            Some(_) => interface.list_required_stems(&submission.language),
            None => interface.classes.iter().map(String::as_str).collect(),
        };
        for class in required_classes {
            let name = get_simple_name(class);
            match sources.iter().find(|(source, _)| source.provides.iter().any(|provided| provided == name)) {
                None if defined_classes.contains(class) => {}
                None => missing_files.push(format!("{name}.java")),
                Some((source, outline))
                    if outline.iter_tokens().all(|token| !TYPE_KEYWORDS.contains(&token))
                        && !is_compact_source(&source.text) =>
                {
                    return Err(format!("{} declares no class {name}", source.path));
                }
                Some((source, outline)) if class != name && outline.qualify_name(name) != class => {
                    let package_clause =
                        outline.package.as_ref().map_or("has no package line".into(), |package| {
                            format!("is in the package {package}")
                        });
                    let expected_package = &class[..class.len() - name.len() - 1];
                    return Err(format!(
                        "{} {package_clause}, but must be in {expected_package}\nhint: keep the starter's package names",
                        source.path
                    ));
                }
                Some((_, outline)) => _ = main_class.get_or_insert(outline.qualify_name(name)),
            }
        }
        if !missing_files.is_empty() {
            return Err(format!("not handed in: {}", missing_files.join(", ")));
        }

        let mut notes = Vec::new();
        let main_package = sources
            .first()
            .and_then(|(_, outline)| outline.package.clone())
            .filter(|_| !interface.classes[0].contains('.'));
        if let Some(package) = &main_package {
            notes.push(format!("{} is in the package {package}; it was graded there", sources[0].0.path));
        }
        // An assignment with files of the course has no stand-ins, so these are the first units.
        let course_units = list_course_units(course_files, main_package.as_deref());
        let course_unit_count = course_units.len();
        defined_classes.extend(jar_classes.iter().cloned());
        for (index, unit) in course_units.iter().enumerate() {
            let outline = JavaOutline::parse(&unit.text);
            defined_classes.extend(outline.types.iter().map(|name| outline.qualify_name(name)));
            if index == 0 && course_files.adapter.is_some() {
                let expected_name = get_simple_name(&interface.classes[0]);
                let class =
                    outline.types.iter().find(|name| *name == expected_name).or(outline.types.first());
                main_class = Some(outline.qualify_name(class.map_or(expected_name, String::as_str)));
            }
        }
        units.extend(course_units);
        let main_unit_index = if course_files.adapter.is_some() { 0 } else { units.len() };
        for (source, outline) in &mut sources {
            let mut text = source.text.clone();
            if let (Some(package), None) = (&main_package, &outline.package) {
                text.insert_str(0, &format!("package {package}; "));
                outline.package = Some(package.clone());
            }
            // Sources are in rank order, so the first to declare a class provides it.
            let is_root = !source.provides.is_empty();
            let names = outline.types.iter().map(|name| outline.qualify_name(name));
            let provided_classes =
                names.filter(|name| defined_classes.insert(name.clone()) && !is_root).collect();
            // The compiler names the class of a compact source file for the file, which an upload may have renamed.
            let path = if is_root && !outline.types.contains(&source.provides[0]) && is_compact_source(&text)
            {
                source.name.clone()
            } else {
                source.path.clone()
            };
            units.push(CompilationUnit { path, text, is_root, is_grader_source: false, provided_classes });
        }
        Ok(Self {
            units,
            main_class: main_class.unwrap_or_default(),
            main_unit_index,
            course_unit_count,
            notes,
            optional_stand_in_indices,
        })
    }

    /// Removes code that may have caused `errors` and is not part of the solution. Returns whether it removed any.
    pub fn repair_errors(&mut self, errors: &[CompileError]) -> bool {
        if errors.iter().all(|error| self.units[error.unit_index].is_grader_source) {
            let indices = std::mem::take(&mut self.optional_stand_in_indices);
            indices.iter().for_each(|&index| self.units[index].is_root = false);
            return !indices.is_empty();
        }
        // An unused import can make the compiler load a broken helper, and then the errors are in that file.
        let has_helper_errors = errors.iter().any(|error| !self.units[error.unit_index].is_root);
        let previous_note_count = self.notes.len();
        for (index, unit) in self.units.iter_mut().enumerate().filter(|(_, unit)| !unit.is_grader_source) {
            let outline = JavaOutline::parse(&unit.text);
            let unused_imports =
                if has_helper_errors && unit.is_root { outline.find_unused_imports() } else { Vec::new() };
            for import in outline.imports {
                let start = unit.text[..import.start].encode_utf16().count();
                let has_error = errors.iter().any(|error| {
                    error.unit_index == index && (start..start + import.len()).contains(&error.position)
                });
                if has_error || unused_imports.contains(&import) {
                    self.notes.push(format!(
                        "{}: left out the unused `{}`",
                        unit.path,
                        &unit.text[import.clone()]
                    ));
                    blank_range(&mut unit.text, import);
                }
            }
        }
        self.notes.len() > previous_note_count || self.hide_helpers_in_other_directories()
    }

    /// Another lab's `Queue.java`, in a separate directory, would shadow the library's class.
    fn hide_helpers_in_other_directories(&mut self) -> bool {
        let get_directory =
            |unit: &CompilationUnit| unit.path[..unit.path.len() - unit.get_file_name().len()].to_owned();
        let get_package = |class: &str| class[..class.len() - get_simple_name(class).len()].to_owned();
        let root_directories: HashSet<_> = self
            .units
            .iter()
            .filter(|unit| unit.is_root && !unit.is_grader_source)
            .map(get_directory)
            .collect();
        let main_package = get_package(&self.main_class);
        let mut hidden_paths = Vec::new();
        for unit in self.units.iter_mut().filter(|unit| !root_directories.contains(&get_directory(unit))) {
            if unit.provided_classes.first().is_some_and(|class| get_package(class) == main_package) {
                unit.provided_classes.clear();
                hidden_paths.push(unit.path.as_str());
            }
        }
        if !hidden_paths.is_empty() {
            self.notes
                .push(format!("left out files of other directories: {}", format_list(&hidden_paths, 5)));
        }
        !hidden_paths.is_empty()
    }
}
