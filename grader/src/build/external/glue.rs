//! The code that follows the student's file and binds its functions to the driver.

use super::build_directory::BuildDirectory;
use crate::assignment::function::{Function, RequestLayout, ReturnKind, SourceLanguage};
use crate::protocol::WireType;
use crate::support::embedded::DRIVERS;
use crate::support::text::fill_template;
use anyhow::{Context, Result};

pub struct Glue {
    /// In the root of the build directory.
    pub file_name: String,
    pub text: String,
}

impl Glue {
    /// Writes the glue of `language`, which is C++ or Rust, to `build_directory`.
    pub fn create_file(build_directory: &BuildDirectory, language: SourceLanguage) -> Result<Self> {
        let interface = build_directory.assignment.get_interface();
        let (directory, extension) =
            if language == SourceLanguage::Cpp { ("cpp", "hpp") } else { ("rust", "rs") };
        let stem = if interface.function.is_some() { "function" } else { &interface.file_stem };
        let file_name = format!("{stem}.glue.{extension}");
        let template =
            DRIVERS.get_file(format!("{directory}/{file_name}")).and_then(|file| file.contents_utf8());
        let template = template.with_context(|| format!("there is no driver file {file_name}"))?;
        let text = match &interface.function {
            Some(function) => TypeFormatter(language).generate_glue(template, function),
            None => template.into(),
        };
        build_directory.write_file(&file_name, &text)?;
        Ok(Self { file_name, text })
    }
}

/// Names the types that stand for wire types in `function.hpp` and `function.rs`.
struct TypeFormatter(SourceLanguage);

impl TypeFormatter {
    fn generate_glue(&self, template: &str, function: &Function) -> String {
        let (types, arguments): (Vec<_>, Vec<_>) = match function.request_layout {
            RequestLayout::SquareGrid => {
                (vec![self.qualify_name("SquareGridType")], vec!["pathgrader_case.read_square_grid()".into()])
            }
            RequestLayout::Typed => function
                .parameters
                .iter()
                .map(|parameter| self.format_wire_type(&parameter.wire_type))
                .map(|name| (name.clone(), format!("pathgrader_case.read_argument::<{name}, _>()")))
                .unzip(),
        };
        fill_template(
            template,
            &[
                ("@RESULT_TYPE@", &self.format_result_type(function)),
                (", @PARAMETER_TYPES@", &types.iter().flat_map(|name| [", ", name]).collect::<String>()),
                ("@ARGUMENTS@", &arguments.join(", ")),
                ("@FUNCTION@", &function.name),
                ("@DECLARATION@", &function.format_declaration(self.0)),
            ],
        )
    }

    fn qualify_name(&self, name: &str) -> String {
        let namespace = if self.0 == SourceLanguage::Cpp { "pathgrader" } else { "::pathgrader::function" };
        format!("{namespace}::{name}")
    }

    fn format_list_type(&self, item_type: &str) -> String {
        self.qualify_name(&format!("ListType<{item_type}>"))
    }

    fn format_wire_type(&self, wire_type: &WireType) -> String {
        match (wire_type, wire_type.get_item_type()) {
            (_, Some(item_type)) => self.format_list_type(&self.format_wire_type(&item_type)),
            (WireType::Int, _) => self.qualify_name("IntType"),
            (WireType::Float, _) => self.qualify_name("FloatType"),
            (WireType::Cell, _) => self.qualify_name("CellType"),
            _ => self.qualify_name("StringType"),
        }
    }

    fn format_result_type(&self, function: &Function) -> String {
        let is_cpp = self.0 == SourceLanguage::Cpp;
        let allow_optional = |name: String, component_count: usize| {
            if is_cpp { self.qualify_name(&format!("OptionalType<{name}, {component_count}>")) } else { name }
        };
        let format_component = |kind: &ReturnKind| {
            let name = match kind {
                ReturnKind::Moves => self.qualify_name("StringType"),
                ReturnKind::MoveList => self.format_list_type(&self.qualify_name("LabelType")),
                ReturnKind::Path => self.format_list_type(&self.format_wire_type(&function.position_type)),
                ReturnKind::Cost => self.qualify_name("CostType"),
            };
            allow_optional(name, 1)
        };
        let components = function.returns.iter().map(format_component).collect::<Vec<_>>().join(", ");
        match function.returns.len() {
            1 => components,
            count if is_cpp => allow_optional(self.qualify_name(&format!("TupleType<{components}>")), count),
            _ => self.qualify_name(&format!("TupleType<({components})>")),
        }
    }
}
