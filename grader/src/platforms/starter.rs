//! The sources that a student starts from.

use crate::assignment::Assignment;
use crate::assignment::function::{Function, SourceLanguage};
use crate::model::java_outline::get_simple_name;
use crate::support::embedded::{STARTERS, list_embedded_files};
use crate::support::text::fill_template;
use std::collections::BTreeMap;

/// By path. Empty if `assignment` has no starter in `language`.
pub fn list_starter_files(assignment: &dyn Assignment, language: &str) -> BTreeMap<String, Vec<u8>> {
    let interface = assignment.get_interface();
    let Some(function) = &interface.function else {
        let files = list_embedded_files(&STARTERS, &format!("{}/{language}", assignment.get_name()));
        return files.into_iter().map(|(path, text)| (path, text.into())).collect();
    };
    let course_files = interface.get_course_files(language);
    if !course_files.starter_files.is_empty() {
        return course_files
            .starter_files
            .iter()
            .map(|file| (file.path.clone(), file.contents.clone()))
            .collect();
    }
    let Some(language) = SourceLanguage::from_name(language) else { return BTreeMap::new() };
    let (extension, comment_prefix, template) = match language {
        SourceLanguage::Java => ("java", "    //", include_str!("../../starters/function/starter.java")),
        SourceLanguage::Python => ("py", "#", include_str!("../../starters/function/starter.py")),
        SourceLanguage::Cpp => ("cpp", "//", include_str!("../../starters/function/starter.cpp")),
        SourceLanguage::Rust => ("rs", "///", include_str!("../../starters/function/starter.rs")),
    };
    if course_files.adapter.is_some() {
        // Only the handout describes the interface that the adapter calls.
        let text = format!("{} TODO\n", if language == SourceLanguage::Python { "#" } else { "//" });
        return course_files.submitted_files.iter().map(|name| (name.clone(), text.clone().into())).collect();
    }
    let stem = if language == SourceLanguage::Java { &interface.classes[0] } else { &interface.file_stem };
    let text = generate_source(template, function, language, stem, comment_prefix);
    BTreeMap::from([(format!("{}.{extension}", stem.replace('.', "/")), text.into())])
}

fn generate_source(
    template: &str,
    function: &Function,
    language: SourceLanguage,
    class_name: &str,
    comment_prefix: &str,
) -> String {
    // Java reads `\u` as an escape even in a comment.
    let format_line = |line: &String| format!("{comment_prefix} {}", line.replace('\\', "\\\\"));
    let comment_lines: Vec<_> = function.list_documentation_lines().iter().map(format_line).collect();
    let declaration = function.format_declaration(language);
    let record = function
        .format_java_record()
        .map(|record| format!("    public {record} {{}}\n\n"))
        .unwrap_or_default();
    let uses_list = declaration.contains("List<") || record.contains("List<");
    let package = class_name.rsplit_once('.').map(|(package, _)| format!("package {package};\n\n"));
    fill_template(
        template,
        &[
            ("@IMPORTS@", if uses_list { "import java.util.List;\n\n" } else { "" }),
            ("@PACKAGE@", &package.unwrap_or_default()),
            ("@CLASS@", get_simple_name(class_name)),
            ("@RESULT_TYPE@", &record),
            ("@DECLARATION@", &declaration),
            ("@BLANK_RESULT@", &function.format_blank_result(language)),
            ("@COMMENT@", &comment_lines.join("\n")),
        ],
    )
}
