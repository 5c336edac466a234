//! Matches file names to an assignment, despite the changes that platforms and people make to them.

use crate::assignment::{Registry, SharedAssignment};
use crate::model::language::Language;
use crate::model::settings::Settings;
use crate::support::text::pattern;
use anyhow::Result;

pattern!(
    BACKUP_NAME,
    r"(?:^|[^a-zA-Z])(?i:old|backups?|bak|copy|starter|template|draft|bin|out|build)(?:[^a-z]|$)|[a-z](?:Old|Backup|Copy)\b"
);

// What Canvas appends to a repeated upload: a counter, and after `-7` a UUID.
pattern!(UPLOAD_SUFFIX, r"-(?:[0-9]+|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})$");

/// Names that both tools and students may give a directory, each with the entries that mark it as the tool's.
const TOOL_DIRECTORIES: [(&str, &[&str]); 3] = [
    ("target", &["CACHEDIR.TAG", "maven-status", "classes"]),
    ("venv", &["pyvenv.cfg"]),
    ("grader-report", &["results.json"]),
];

/// The entries of which any one shows that a directory called `name` is a tool's output.
pub fn get_tool_markers(name: &str) -> &'static [&'static str] {
    TOOL_DIRECTORIES.iter().find(|(directory, _)| *directory == name).map_or(&[], |(_, markers)| markers)
}

/// How many components of `path` are named as a backup or a build's copy would be.
pub fn count_backup_components(path: &[String]) -> usize {
    path.iter().filter(|name| is_backup_name(name) || !get_tool_markers(name).is_empty()).count()
}

pub fn is_backup_name(name: &str) -> bool {
    BACKUP_NAME.is_match(name)
}

/// The stem and the extension, without what a second upload, a copy or a text editor added.
pub fn parse_file_name(name: &str) -> (&str, String) {
    let name = name.strip_suffix(".txt").filter(|rest| rest.contains('.')).unwrap_or(name);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let end = stem.find([' ', '(', '.']).unwrap_or(stem.len());
    let end = UPLOAD_SUFFIX.find(&stem[..end]).map_or(end, |suffix| suffix.start());
    (&stem[..end], if is_notebook_name(name) { "py".into() } else { extension.to_lowercase() })
}

/// Whether `name` is a Jupyter notebook, which is read as a Python source.
pub fn is_notebook_name(name: &str) -> bool {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

/// Whether two stems differ only in case and in how words are joined.
pub fn is_same_stem(a: &str, b: &str) -> bool {
    let normalize = |stem: &'_ str| {
        stem.bytes()
            .filter(|byte| !b"_-".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<Vec<_>>()
    };
    normalize(a) == normalize(b)
}

/// The assignments and languages whose files intake searches for.
pub struct SubmissionMatcher {
    pub assignments: Vec<SharedAssignment>,
    pub languages: Vec<Language>,
    /// In lower case: the conventional names, and the Java packages of every assignment.
    source_directories: Vec<String>,
}

impl SubmissionMatcher {
    pub fn new(assignment: Option<&str>, settings: &Settings, registry: &Registry) -> Result<Self> {
        let assignments = match assignment.or(settings.assignment.as_deref()) {
            Some(name) => vec![registry.find_assignment(name)?.clone()],
            None => registry.iter().cloned().collect(),
        };
        let classes = registry.iter().flat_map(|assignment| &assignment.get_interface().classes);
        let packages = classes.flat_map(|class| class.rsplit('.').skip(1));
        let source_directories =
            ["src", "main", "java"].into_iter().chain(packages).map(str::to_lowercase).collect();
        Ok(Self { assignments, languages: Language::list_all(settings), source_directories })
    }

    /// Whether a directory called `name` is part of a project's source tree, and so is no student's name.
    pub fn is_source_directory(&self, name: &str) -> bool {
        self.source_directories.contains(&name.to_lowercase())
    }

    pub fn iter_combinations(&self) -> impl Iterator<Item = (&SharedAssignment, &Language)> {
        self.assignments
            .iter()
            .flat_map(|assignment| self.languages.iter().map(move |language| (assignment, language)))
    }

    pub fn is_source(&self, name: &str) -> bool {
        let extension = parse_file_name(name).1;
        self.languages.iter().any(|language| language.extensions.contains(&extension))
    }

    /// Whether an assignment requires a file called `name`.
    pub fn is_required(&self, name: &str) -> bool {
        let (stem, extension) = parse_file_name(name);
        let mut combinations = self.iter_combinations().filter(|(assignment, language)| {
            assignment.get_interface().specialize_language(language).is_main_extension(&extension)
        });
        combinations.any(|(assignment, language)| {
            list_required_stems(assignment, language)
                .iter()
                .any(|required_stem| is_same_stem(required_stem, stem))
        })
    }

    /// Lists the first required file of each assignment and language, for a message.
    pub fn format_required_files(&self) -> String {
        let format_first_file = |(assignment, language): (&SharedAssignment, &Language)| {
            let language = &assignment.get_interface().specialize_language(language);
            format!("{}.{}", list_required_stems(assignment, language)[0], language.extensions[0])
        };
        self.iter_combinations().map(format_first_file).collect::<Vec<_>>().join(", ")
    }
}

/// The stems of the files that `assignment` requires in `language`.
pub fn list_required_stems<'a>(assignment: &'a SharedAssignment, language: &Language) -> Vec<&'a str> {
    assignment.get_interface().list_required_stems(language)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upload_and_copy_suffixes_are_removed() {
        for name in [
            "Maze.java",
            "Maze-2.java",
            "Maze-6f1c2a9e-1b2c-4d3e-8f4a-0123456789ab.java",
            "Maze-6f1c2a9e-1b2c-4d3e-8f4a-012345678901.java.txt",
            "Maze (1).java",
            "Maze(1).JAVA",
            "Maze copy.java",
            "Maze.java.txt",
            "Maze.java.java",
        ] {
            assert_eq!(parse_file_name(name), ("Maze", "java".into()), "{name}");
        }
        assert_eq!(parse_file_name("number-maze.py").0, "number-maze");
    }
}
