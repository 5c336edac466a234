//! Describes the declared function to a driver.

use crate::assignment::Interface;
use crate::assignment::function::{Function, Parameter, RequestLayout, SourceLanguage};
use std::ffi::OsString;

/// The declaration that a message shows to a student.
pub fn describe_declaration(function: &Function, language: SourceLanguage) -> String {
    let declaration = function.format_declaration(language);
    match function.format_java_record().filter(|_| language == SourceLanguage::Java) {
        Some(record) => format!("{declaration}`, with `{record}"),
        None => declaration,
    }
}

/// The variables of the worker protocol that describe the function. None if `interface` declares no function.
pub fn list_signature_variables(interface: &Interface, language: &str) -> Vec<(String, OsString)> {
    let Some(function) = &interface.function else { return Vec::new() };
    let format_parameter = |parameter: &Parameter| match function.request_layout {
        RequestLayout::Typed => format!("{}:{}", parameter.name, parameter.wire_type),
        RequestLayout::SquareGrid => format!("{}:square-grid", parameter.name),
    };
    let parameters: Vec<_> = function.parameters.iter().map(format_parameter).collect();
    let returns: Vec<_> = function.returns.iter().map(|kind| kind.get_name()).collect();
    let declaration =
        SourceLanguage::from_name(language).map(|language| describe_declaration(function, language));
    let variables = [
        ("GRADER_FUNCTION", function.name.clone()),
        ("GRADER_PARAMETERS", parameters.join(" ")),
        ("GRADER_RETURNS", returns.join(" ")),
        ("GRADER_POSITION", function.position_type.to_string()),
        ("GRADER_DECLARATION", declaration.unwrap_or_default()),
    ];
    variables.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}
