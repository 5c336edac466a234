//! Edits the build files after a failed compilation, so that an absent package costs only the code that needs it.

use super::build_directory::BuildDirectory;
use super::diagnosis::CompileError;
use super::glue::Glue;
use crate::build::unused_functions::remove_unreachable_functions;
use crate::support::lexer::Syntax;
use anyhow::Result;

/// The name that the student's `main` gets where it would not compile or would conflict with the driver's.
pub const RENAMED_MAIN: &str = "students_main";

/// What was changed in one submission's files.
#[derive(Default)]
pub struct Repairs {
    /// The absent headers or crates, each with the location that refers to it.
    pub absent_packages: Vec<String>,
    removed_functions: Vec<String>,
}

impl Repairs {
    /// `package` is a noun phrase, such as "the crate `rand`".
    pub fn add_absent_package(&mut self, error: &CompileError, package: &str) {
        let note = format!("{}: {package} is neither in the submission nor installed", error.location);
        if !self.absent_packages.contains(&note) {
            self.absent_packages.push(note);
        }
    }

    /// Removes the functions that contain `errors` and that `glue` cannot reach, provided that an absent package
    /// can explain the errors. Returns whether any was removed.
    pub fn remove_functions(
        &mut self,
        build_directory: &BuildDirectory,
        syntax: Syntax,
        glue: &Glue,
        errors: &[CompileError],
    ) -> Result<bool> {
        if self.absent_packages.is_empty() {
            return Ok(false);
        }
        let files = &build_directory.files.0;
        let mut texts =
            files.iter().map(|file| build_directory.read_text(&file.path)).collect::<Result<Vec<_>, _>>()?;
        let error_lines: Vec<_> = errors.iter().map(|error| (error.file_index, error.line)).collect();
        let entry_points = syntax.mask_non_code(&glue.text);
        let removed = remove_unreachable_functions(&mut texts, syntax, &[entry_points], &error_lines);
        for (index, name) in &removed {
            build_directory.write_file(&files[*index].path, &texts[*index])?;
            let path = &files[*index].source.path;
            let name = if name == RENAMED_MAIN { "main" } else { name };
            self.removed_functions
                .push(format!("{path}: left out `{name}`, which the graded code does not call"));
        }
        Ok(!removed.is_empty())
    }

    /// The notes for a submission that compiled.
    pub fn into_notes(self) -> impl Iterator<Item = String> {
        let package_notes = self.absent_packages.into_iter().map(|note| note + "; it was left out");
        package_notes.chain(self.removed_functions)
    }

    /// The lines that follow the listing of a compile error.
    pub fn format_hints(&self) -> String {
        self.absent_packages.iter().map(|note| format!("\nhint: {note}")).collect()
    }
}
