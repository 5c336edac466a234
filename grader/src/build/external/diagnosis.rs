//! Parses compiler output of the form `file:line: error: message`, and attributes the errors to the student's files.

use super::build_directory::{BuildFiles, get_file_name};
use super::glue::Glue;
use crate::support::text::{pattern, truncate_chars};
use anyhow::{Result, ensure};

const MAX_LISTED_ERRORS: usize = 5;
const MISSING_FUNCTION_MESSAGE: &str = "there is no function";

pattern!(
    LOCATION,
    r"^(?:In file included from |\s+from |\S*\bld(?:\.\w+)?: )?(.+?):(\d+)(?::\d+)?[:,] *(.*)"
);
pattern!(ERROR, r"^(?:fatal )?error(?:\[(\w+)\])?: (.*)");
pattern!(QUOTED_SOURCE, r"^\s*\d+ \| ");
pattern!(LINK_ERROR, r"(?:undefined reference to|multiple definition of) [^;]*");
pattern!(FUNCTION_NAME, r"(\w+)\(");

/// The result of one failed compilation.
pub struct CompileErrors {
    /// Empty if the compiler's output is in an unknown format.
    pub entries: Vec<CompileError>,
    pub listing: String,
}

#[derive(PartialEq)]
pub struct CompileError {
    /// An index into the build files.
    pub file_index: usize,
    pub line: usize,
    /// The student's own path, and the line.
    pub location: String,
    /// Such as `E0432`; empty if the compiler gives none.
    pub code: String,
    pub message: String,
    pub source_line: String,
    pub is_in_course_file: bool,
}

impl CompileError {
    fn new(files: &BuildFiles, file_index: usize, line: usize, message: &str) -> Self {
        let source = &files.0[file_index].source;
        let line = line.clamp(1, source.text.lines().count().max(1));
        Self {
            file_index,
            line,
            location: format!("{}:{line}", source.path),
            code: String::new(),
            message: message.into(),
            source_line: source.text.lines().nth(line - 1).unwrap_or_default().trim().into(),
            is_in_course_file: files.0[file_index].is_course_file,
        }
    }

    /// Whether the main file lacks a function that the driver calls.
    pub fn is_missing_function(&self) -> bool {
        self.message.starts_with(MISSING_FUNCTION_MESSAGE)
    }

    pub fn format_entry(&self) -> String {
        format!(
            "{}: {}\n    {}",
            self.location,
            truncate_chars(&self.message, 400),
            truncate_chars(&self.source_line, 160)
        )
    }
}

/// The file, the line and the rest of a line of output.
fn parse_location(output_line: &str) -> Option<(&str, usize, &str)> {
    let (_, [file, line, rest]) = LOCATION.captures(output_line)?.extract();
    Some((file, line.parse().ok()?, rest))
}

/// The repairs that a successful compiler reports.
pub fn parse_repair_notes(compiler_output: &str, files: &BuildFiles) -> Vec<String> {
    let format_note = |(file, line, rest): (&str, usize, &str)| {
        Some(format!("{}:{line}: {}", files.find_source(file)?.path, rest.strip_prefix("repair: ")?))
    };
    compiler_output.lines().filter_map(parse_location).filter_map(format_note).collect()
}

/// The student's errors. A failure that names none of `files` is an internal error.
pub fn parse_errors(compiler_output: &str, files: &BuildFiles, glue: Option<&Glue>) -> Result<CompileErrors> {
    let (mut errors, mut glue_error) = (Vec::new(), None);
    // An error inside a library's template is shown at the student's line that led there.
    let mut latest_location = None;
    for text in compiler_output.lines().filter(|text| !QUOTED_SOURCE.is_match(text)) {
        let (file, line, rest) = parse_location(text).unwrap_or_default();
        latest_location = files.find_index(file).map(|index| (index, line)).or(latest_location);
        let captures = ERROR.captures(rest);
        let code = captures.as_ref().and_then(|captures| captures.get(1)).map_or("", |code| code.as_str());
        let message = captures.and_then(|captures| captures.get(2)).or_else(|| LINK_ERROR.find(text));
        let Some(message) = message.map(|message| message.as_str()) else { continue };
        let error = match glue.filter(|glue| glue.file_name == get_file_name(file)) {
            Some(glue) if !LINK_ERROR.is_match(text) => {
                glue_error.get_or_insert_with(|| explain_glue_error(files, glue, line));
                continue;
            }
            _ if LINK_ERROR.is_match(text) => Some(latest_location.unwrap_or((0, 1))),
            _ => latest_location,
        };
        let error = error.map(|(index, line)| CompileError {
            code: code.into(),
            ..CompileError::new(files, index, line, message)
        });
        errors.extend(error.filter(|error| errors.last() != Some(error)));
    }
    if errors.is_empty() {
        errors.extend(glue_error);
    }
    if errors.is_empty() {
        let is_student_error = glue.is_none()
            && files.0.iter().any(|file| !file.is_course_file && compiler_output.contains(&file.path));
        ensure!(
            is_student_error,
            "the compiler failed, and its output names none of the student's files\n{}",
            truncate_chars(compiler_output, 2000)
        );
        return Ok(CompileErrors { entries: Vec::new(), listing: truncate_chars(compiler_output, 2000) });
    }

    let mut entries: Vec<_> = errors.iter().take(MAX_LISTED_ERRORS).map(CompileError::format_entry).collect();
    if errors.len() > MAX_LISTED_ERRORS {
        entries.push(format!("and {} more", errors.len() - MAX_LISTED_ERRORS));
    }
    if errors[0].is_missing_function() {
        entries.push("hint: the signature must stay as the starter has it".into());
    }
    Ok(CompileErrors { listing: entries.join("\n"), entries: errors })
}

/// The student's error that explains an error at `line` of the glue code, which is appended to the main file.
fn explain_glue_error(files: &BuildFiles, glue: &Glue, line: usize) -> CompileError {
    let requirement =
        glue.text.lines().nth(line.saturating_sub(1)).and_then(|line| line.split_once("// needs "));
    let Some((_, declaration)) = requirement else {
        return CompileError::new(files, 0, usize::MAX, "the file ends too early: a `}` or a `;` is missing");
    };
    let name = FUNCTION_NAME.find(declaration).map_or("", |name| name.as_str());
    let is_declared = |line: &str| line.contains(name) && !line.trim_start().starts_with(['/', '*']);
    let index = files.get_main_file().source.text.lines().position(is_declared).unwrap_or(0);
    CompileError::new(files, 0, index + 1, &format!("{MISSING_FUNCTION_MESSAGE} `{declaration}`"))
}
