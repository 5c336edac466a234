//! Decides whether the errors in the course's own files depend on the submission.

use super::build_directory::get_file_name;
use super::diagnosis::CompileError;
use crate::assignment::{CourseFile, SubmissionSources};
use crate::model::language::CPP_HEADER_EXTENSIONS;
use crate::model::source::Source;
use crate::support::text::pattern;

// What g++, clang++, the linker and rustc say of a name that a blank submission does not define.
pattern!(
    UNRESOLVED_NAME,
    r"not (?:been )?declared|does not name a type|is not a (?:member|namespace-name|class|template)|has no member|incomplete type|undeclared|unknown type name|no (?:member|type|template) named|undefined reference|cannot find|could not find|unresolved import|failed to resolve|no (?:method|function or associated item) named"
);

/// `submission` with the course's starter in place of the student's code or, failing that, with files that only
/// import the support files.
pub fn create_blank_submission(submission: &SubmissionSources) -> SubmissionSources {
    let course_files = submission.get_course_files();
    let interface = submission.assignment.get_interface();
    let language = interface.specialize_language(&submission.language);
    let required_stems = interface.list_required_stems(&language);
    let create_source = |path: &str, text: String| {
        let name = get_file_name(path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let is_required = required_stems.contains(&stem) && language.is_main_extension(extension);
        Source {
            path: path.into(),
            name: name.into(),
            text,
            provides: Vec::from_iter(is_required.then(|| stem.into())),
        }
    };
    let mut sources: Vec<_> = if course_files.starter_files.is_empty() {
        let imports: String = course_files.support_files.iter().filter_map(format_import).collect();
        let main_name = [format!("{}.{}", interface.file_stem, language.extensions[0])];
        let names =
            if course_files.adapter.is_some() { &course_files.submitted_files[..] } else { &main_name };
        names.iter().map(|name| create_source(name, imports.clone())).collect()
    } else {
        course_files.starter_files.iter().map(|file| create_source(&file.path, file.to_text())).collect()
    };
    sources.sort_by_key(|source| source.provides.is_empty());
    SubmissionSources { sources, ..submission.clone() }
}

fn format_import(file: &CourseFile) -> Option<String> {
    match file.path.rsplit_once('.')? {
        (_, extension) if CPP_HEADER_EXTENSIONS.contains(&extension) => {
            Some(format!("#include \"{}\"\n", file.path))
        }
        (stem, "rs") if !stem.contains('/') => Some(format!("mod {stem};\n")),
        _ => None,
    }
}

/// The first of `errors` that is in a course's file and that the submission did not cause. `blank_errors` are those of
/// [`create_blank_submission`].
pub fn find_independent_error<'a>(
    submission: &SubmissionSources,
    errors: &'a [CompileError],
    blank_errors: &[CompileError],
) -> Option<&'a CompileError> {
    let course_files = submission.get_course_files();
    let adapter_path = course_files.get_adapter_display_path();
    let is_in_adapter = |error: &CompileError| {
        error.location.rsplit_once(':').map(|(path, _)| path) == adapter_path.as_deref()
    };
    // The course's starter defines all that the course's files use. Otherwise a missing name causes further errors.
    let lacks_name = course_files.starter_files.is_empty()
        && errors.iter().any(|error| {
            error.is_in_course_file
                && UNRESOLVED_NAME.is_match(&error.message)
                && (is_in_adapter(error) || error.message.starts_with("undefined reference"))
        });
    errors.iter().filter(|error| error.is_in_course_file && !lacks_name).find(|error| {
        // `check.py` blames a support module only for what does not involve the submission.
        submission.language.name == "python" && !is_in_adapter(error)
            || error.is_missing_function()
            || blank_errors
                .iter()
                .any(|other| (&other.location, &other.message) == (&error.location, &error.message))
    })
}
