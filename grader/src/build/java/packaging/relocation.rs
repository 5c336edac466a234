//! Moves classes to the packages that the assignment requires, and rewrites the references to them.
//! No edit changes a line number. The default package is the empty string.

use crate::assignment::Assignment;
use crate::build::java::units::list_supplied_classes;
use crate::model::java_outline::{JavaOutline, get_simple_name};
use crate::model::source::Source;
use crate::support::lexer::Syntax;
use crate::support::text::{pattern, pluralize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pattern!(PACKAGE_DECLARATION, r"\bpackage\s+[\w$]+(?:\s*\.\s*[\w$]+)*\s*;");
pattern!(QUALIFIED_NAME, r"[\w$]+(?:\s*\.\s*[\w$]+)+");
pattern!(WILDCARD_IMPORT, r"\bimport\s+([\w$.\s]+)\.\s*\*\s*;");
pattern!(SINGLE_IMPORT, r"\bimport\s[\w$.\s]+\.\s*([\w$]+)\s*;");

struct JavaFile<'a> {
    source: &'a mut Source,
    /// With normalized spaces.
    text: String,
    outline: JavaOutline,
    package: String,
    /// The range of the package declaration; empty in the default package.
    declaration_range: Range<usize>,
    /// Set if the file provides a required class.
    required_package: Option<&'a str>,
}

/// The target packages of what the submission declares or may import.
#[derive(Default)]
struct Relocation {
    /// By submitted package.
    packages: BTreeMap<String, String>,
    /// By submitted package, then by simple name.
    classes: BTreeMap<String, BTreeMap<String, String>>,
}

fn get_package(class: &str) -> &str {
    class.rsplit_once('.').map_or("", |(package, _)| package)
}

fn remove_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Returns a description of each wrong package. If there is none, `sources` are unchanged.
pub fn relocate_classes(sources: &mut [Source], assignment: &dyn Assignment) -> Vec<String> {
    let required_classes = &assignment.get_interface().classes;
    let files: Vec<_> =
        sources.iter_mut().filter_map(|source| JavaFile::parse(source, required_classes)).collect();
    let faults = describe_faults(&files);
    if !faults.is_empty() {
        let relocation = Relocation::from_files(&files, assignment);
        for file in files {
            file.source.text = relocation.rewrite_file(&file);
        }
    }
    faults
}

fn describe_faults(files: &[JavaFile]) -> Vec<String> {
    let mut paths_by_move: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for file in files {
        if let Some(required_package) = file.required_package.filter(|&package| package != file.package) {
            paths_by_move.entry((required_package, &file.package)).or_default().push(&file.source.path);
        }
    }
    let describe_move = |((required_package, package), paths): ((&str, &String), Vec<&str>)| {
        let others = match paths.len() - 1 {
            0 => String::new(),
            count => format!(", like {},", pluralize(count, "other file")),
        };
        let state = match package.as_str() {
            "" => "has no package line".into(),
            package => format!("is in the package {package}"),
        };
        format!("{}{others} {state}, but must be in {required_package}", paths[0])
    };
    paths_by_move.into_iter().map(describe_move).collect()
}

impl<'a> JavaFile<'a> {
    /// Returns `None` for a data file, a file without a class, or a malformed package declaration.
    fn parse(source: &'a mut Source, required_classes: &'a [String]) -> Option<Self> {
        let text = source.name.ends_with(".java").then(|| Syntax::Java.normalize_spaces(&source.text))?;
        let outline = Some(JavaOutline::parse(&text)).filter(|outline| !outline.types.is_empty())?;
        let declaration_range = match outline.package {
            Some(_) => PACKAGE_DECLARATION.find(&Syntax::Java.mask_non_code(&text))?.range(),
            None => 0..0,
        };
        let required_package = (required_classes.iter())
            .find(|class| source.provides.iter().any(|name| name == get_simple_name(class)))
            .map(|class| get_package(class))
            .filter(|package| !package.is_empty());
        let package = outline.package.clone().unwrap_or_default();
        Some(Self { source, text, outline, package, declaration_range, required_package })
    }
}

impl Relocation {
    fn from_files(files: &[JavaFile], assignment: &dyn Assignment) -> Self {
        let interface = assignment.get_interface();
        let mut course_classes = BTreeSet::from_iter(list_supplied_classes(assignment));
        course_classes.retain(|class| !interface.ignored_classes.contains(class));
        course_classes.extend(interface.classes.iter().cloned());
        let moves: Vec<_> =
            files.iter().filter_map(|file| Some((file.package.as_str(), file.required_package?))).collect();

        let mut relocation = Self::default();
        relocation.map_packages(&moves, &course_classes.iter().map(|class| get_package(class)).collect());
        // If one package replaces all of the course's, it also holds the classes that the grader supplies.
        let flat_package = moves.first().filter(|(package, target)| {
            moves.iter().all(|other| other.0 == *package) && moves.iter().any(|other| other.1 != *target)
        });
        for class in &course_classes {
            let target = get_package(class);
            let aliases = relocation.packages.iter().filter(|(_, mapped)| *mapped == target);
            for package in aliases.map(|(alias, _)| alias.as_str()).chain(flat_package.map(|flat| flat.0)) {
                let targets = relocation.classes.entry(package.into()).or_default();
                targets.insert(get_simple_name(class).into(), target.into());
            }
        }
        for file in files {
            let target = relocation.find_target_package(file);
            let targets = relocation.classes.entry(file.package.clone()).or_default();
            for name in &file.outline.types {
                targets.entry(name.clone()).or_insert_with(|| target.clone());
            }
        }
        relocation
    }

    /// `moves` pairs the submitted and the required package of each required file. The first mapping of a package wins.
    fn map_packages(&mut self, moves: &[(&str, &str)], course_packages: &BTreeSet<&str>) {
        let identities = course_packages.iter().map(|&package| (package, package));
        for (package, target) in identities.chain(moves.iter().copied()) {
            self.packages.entry(package.into()).or_insert_with(|| target.into());
        }
        // A package whose files were not submitted is imported under the renamed root too.
        for &(package, target) in moves {
            let root = target.split('.').skip(1).fold(package, |package, _| get_package(package));
            for &course_package in course_packages {
                let suffix = course_package.find('.').map_or("", |index| &course_package[index..]);
                let alias = format!("{root}{suffix}").trim_start_matches('.').to_owned();
                self.packages.entry(alias).or_insert_with(|| course_package.into());
            }
        }
    }

    /// A helper moves with the closest enclosing package that is mapped.
    fn find_target_package(&self, file: &JavaFile) -> String {
        let class_target = || self.classes.get(&file.package)?.get(&file.outline.types[0]).cloned();
        let package_target = || {
            let ancestors = file.package.rmatch_indices('.').map(|(index, _)| index);
            std::iter::once(file.package.len()).chain(ancestors).find_map(|length| {
                let (ancestor, suffix) = file.package.split_at(length);
                Some(format!("{}{suffix}", self.packages.get(ancestor)?))
            })
        };
        (file.required_package.map(str::to_owned).or_else(class_target).or_else(package_target))
            .unwrap_or_else(|| file.package.clone())
    }

    fn rewrite_file(&self, file: &JavaFile) -> String {
        let code = Syntax::Java.mask_non_code(&file.text);
        let mut edits = vec![(file.declaration_range.clone(), self.format_header(file, &code))];
        for import in WILDCARD_IMPORT.captures_iter(&code) {
            if let Some(targets) = self.classes.get(&remove_whitespace(&import[1])) {
                let packages: BTreeSet<_> = targets.values().collect();
                let imports = packages.iter().map(|package| format!("import {package}.*;")).collect();
                edits.push((import.get_match().range(), imports));
            }
        }
        for name in QUALIFIED_NAME.find_iter(&code) {
            let edit = name.as_str().match_indices('.').find_map(|(index, _)| {
                let targets = self.classes.get(&remove_whitespace(&name.as_str()[..index]))?;
                let target = targets.get(name.as_str()[index + 1..].split('.').next()?.trim())?;
                Some((name.start()..name.start() + index, target.clone()))
            });
            let is_edited = edits.iter().any(|(range, _)| range.contains(&name.start()));
            edits.extend(edit.filter(|_| !is_edited));
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = file.text.clone();
        for (range, replacement) in edits.into_iter().rev() {
            let line_breaks = "\n".repeat(text[range.clone()].matches('\n').count());
            text.replace_range(range, &(replacement + &line_breaks));
        }
        text
    }

    /// The package declaration of `file`, and an import of each class that it uses and no longer shares a package with.
    fn format_header(&self, file: &JavaFile, code: &str) -> String {
        let package = self.find_target_package(file);
        let mut header = if package.is_empty() { String::new() } else { format!("package {package}; ") };
        let mut unimported_names: BTreeSet<_> = file.outline.iter_tokens().collect();
        for import in SINGLE_IMPORT.captures_iter(code) {
            unimported_names.remove(&import[1]);
        }
        for (name, target) in self.classes.get(&file.package).into_iter().flatten() {
            if *target != package
                && unimported_names.contains(name.as_str())
                && !file.outline.types.contains(name)
            {
                header += &format!("import {target}.{name}; ");
            }
        }
        header
    }
}
