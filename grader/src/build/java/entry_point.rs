//! Finds the declared function among the compiled methods.

use super::class_files;
use super::compiler::CompilationUnit;
use crate::assignment::function::{Function, RequestLayout, ReturnKind, SourceLanguage};
use crate::build::artifact::BuildError;
use crate::build::signature::describe_declaration;
use crate::model::java_outline::get_simple_name;
use crate::protocol::WireType;
use crate::support::text::{pattern, truncate_chars};
use anyhow::anyhow;

pattern!(FIELD_DESCRIPTOR, r"\[*(?:L[^;]+;|[A-Z])");
pattern!(LIST_DESCRIPTOR, r"^Ljava/(?:util/(?:List|ArrayList|Collection)|lang/Iterable);$");
pattern!(INT_DESCRIPTOR, r"^(?:[IJ]|Ljava/lang/(?:Integer|Long);)$");
pattern!(FLOAT_DESCRIPTOR, r"^(?:D|Ljava/lang/Double;)$");
pattern!(
    COST_DESCRIPTOR,
    r"^(?:[BSIJFD]|Ljava/(?:lang/(?:Byte|Short|Integer|Long|Float|Double|Number|Object)|math/Big\w+|util/Optional\w*);)$"
);

const STRING_DESCRIPTOR: &str = "Ljava/lang/String;";

/// The name and descriptor of the static method of `main_class` that implements `function`. Fails if there is none,
/// as compiling the course's tester would. `unit` is the file that should declare it.
pub fn find_entry_point(
    function: &Function,
    main_class: &str,
    unit: &CompilationUnit,
    classes: &[(String, Vec<u8>)],
) -> Result<String, BuildError> {
    let create_error = |message: String| {
        if unit.is_grader_source {
            BuildError::InternalError(anyhow!("the course's adapter is invalid\n{message}"))
        } else {
            BuildError::CompileError(message)
        }
    };
    let Some((_, class)) = classes.iter().find(|(name, _)| name == main_class) else {
        return Err(create_error(format!("{} declares no class {}", unit.path, get_simple_name(main_class))));
    };
    let name = function.get_java_name();
    let mut methods = class_files::list_static_methods(class, &name)?;
    // A public overload is the entry point, and a private one its helper.
    methods.sort_by_key(|method| !method.is_public);
    if let Some(method) = methods.iter().find(|method| is_compatible_method(function, &method.descriptor)) {
        return Ok(name + &method.descriptor);
    }
    let is_declaration = |line: &str| {
        line.contains(&name) && ["public", "static", "private"].iter().any(|word| line.contains(word))
    };
    let (index, line) =
        unit.text.lines().enumerate().find(|(_, line)| is_declaration(line)).unwrap_or_default();
    Err(create_error(format!(
        "{}:{}: there is no method `{}`\n    {}\nhint: the signature must stay as the starter has it",
        unit.path,
        index + 1,
        describe_declaration(function, SourceLanguage::Java),
        truncate_chars(line.trim(), 160)
    )))
}

/// A descriptor has no type arguments, so the driver checks those.
fn is_compatible_method(function: &Function, method_descriptor: &str) -> bool {
    let descriptors: Vec<_> =
        FIELD_DESCRIPTOR.find_iter(method_descriptor).map(|item| item.as_str()).collect();
    let Some((&result, parameters)) = descriptors.split_last() else { return false };
    let are_parameters_compatible =
        match function.request_layout {
            RequestLayout::SquareGrid => parameters == ["[[I"],
            RequestLayout::Typed => {
                parameters.len() == function.parameters.len()
                    && function.parameters.iter().zip(parameters).all(|(parameter, descriptor)| {
                        is_compatible_parameter(&parameter.wire_type, descriptor)
                    })
            }
        };
    are_parameters_compatible
        && match function.returns[..] {
            [ReturnKind::Moves] => result == STRING_DESCRIPTOR,
            [ReturnKind::Cost] => COST_DESCRIPTOR.is_match(result),
            _ => result.starts_with(['L', '[']) && result != STRING_DESCRIPTOR,
        }
}

fn is_compatible_parameter(wire_type: &WireType, descriptor: &str) -> bool {
    match wire_type {
        WireType::Int => INT_DESCRIPTOR.is_match(descriptor) || FLOAT_DESCRIPTOR.is_match(descriptor),
        WireType::Float => FLOAT_DESCRIPTOR.is_match(descriptor),
        WireType::String => [STRING_DESCRIPTOR, "[C"].contains(&descriptor),
        _ => match descriptor.strip_prefix('[') {
            Some(item) => is_compatible_parameter(&wire_type.get_item_type().unwrap_or(WireType::Int), item),
            None => LIST_DESCRIPTOR.is_match(descriptor),
        },
    }
}
