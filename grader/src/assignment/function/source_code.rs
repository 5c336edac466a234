//! The declared function as each built-in language writes it.

use super::declaration::{Function, Parameter, RequestLayout, ReturnKind, to_camel_case};
use crate::protocol::WireType;

/// The words that some language reserves, separated by whitespace.
const RESERVED_WORDS: &str = include_str!("../../../starters/function/reserved-words.txt");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceLanguage {
    Java,
    Python,
    Cpp,
    Rust,
}

impl SourceLanguage {
    /// `None` for a language that the course adds.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "java" => Some(Self::Java),
            "python" => Some(Self::Python),
            "cpp" => Some(Self::Cpp),
            "rust" => Some(Self::Rust),
            _ => None,
        }
    }

    /// Selects from `names`, which are in the order of the variants.
    fn select_name(self, names: [&str; 4]) -> String {
        names[self as usize].into()
    }

    /// The type that owns a value of `wire_type`. Java's lists are arrays.
    fn format_type(self, wire_type: &WireType) -> String {
        self.select_name(match wire_type {
            WireType::Int => ["int", "int", "int", "i32"],
            WireType::Float => ["double", "float", "double", "f64"],
            WireType::String => ["String", "str", "std::string", "String"],
            WireType::Cell => ["int[]", "tuple[int, int]", "std::pair<int, int>", "(usize, usize)"],
            WireType::IntGrid => {
                ["int[][]", "list[list[int]]", "std::vector<std::vector<int>>", "Vec<Vec<i32>>"]
            }
            WireType::CharGrid => ["char[][]", "list[str]", "std::vector<std::string>", "Vec<Vec<char>>"],
            WireType::List(item_type) => {
                let item = self.format_type(item_type);
                return match self {
                    Self::Java => format!("{item}[]"),
                    Self::Python => format!("list[{item}]"),
                    Self::Cpp => format!("std::vector<{item}>"),
                    Self::Rust => format!("Vec<{item}>"),
                };
            }
        })
    }

    fn format_parameter(self, parameter: &Parameter, layout: RequestLayout) -> String {
        let mut name =
            if self == Self::Java { to_camel_case(&parameter.name) } else { parameter.name.clone() };
        name.extend(RESERVED_WORDS.split_whitespace().any(|word| word == name).then_some('_'));
        let type_name = self.format_type(&parameter.wire_type);
        let is_small = matches!(parameter.wire_type, WireType::Int | WireType::Float | WireType::Cell);
        match (self, type_name.strip_prefix("Vec<").and_then(|rest| rest.strip_suffix('>'))) {
            (Self::Cpp, _) if !is_small => format!("const {type_name}& {name}"),
            (Self::Java | Self::Cpp, _) => format!("{type_name} {name}"),
            (Self::Rust, _) if layout == RequestLayout::SquareGrid => format!("{name}: &[Vec<u32>]"),
            (Self::Rust, Some(item)) => format!("{name}: &[{item}]"),
            (Self::Rust, None) if !is_small => format!("{name}: &str"),
            (Self::Python | Self::Rust, _) => format!("{name}: {type_name}"),
        }
    }
}

impl Function {
    /// The wire type of the items of the component `kind`, if it is a list.
    fn get_item_type(&self, kind: ReturnKind) -> Option<&WireType> {
        match kind {
            ReturnKind::MoveList => Some(&WireType::String),
            ReturnKind::Path => Some(&self.position_type),
            ReturnKind::Moves | ReturnKind::Cost => None,
        }
    }

    fn format_component_type(&self, kind: ReturnKind, language: SourceLanguage) -> String {
        match (self.get_item_type(kind), language) {
            (Some(WireType::Int), SourceLanguage::Java) => "List<Integer>".into(),
            (Some(WireType::Float), SourceLanguage::Java) => "List<Double>".into(),
            (Some(item_type), SourceLanguage::Java) => format!("List<{}>", language.format_type(item_type)),
            (Some(item_type), _) => language.format_type(&WireType::List(Box::new(item_type.clone()))),
            (None, _) if kind == ReturnKind::Cost => language.format_type(&WireType::Float),
            (None, _) => language.format_type(&WireType::String),
        }
    }

    /// The record that a Java function with several components returns.
    pub fn format_java_record(&self) -> Option<String> {
        let format_component = |&kind: &ReturnKind| {
            let name = to_camel_case(&kind.get_name().replace('-', "_"));
            format!("{} {name}", self.format_component_type(kind, SourceLanguage::Java))
        };
        let components: Vec<_> = self.returns.iter().map(format_component).collect();
        (components.len() > 1).then(|| format!("record Result({})", components.join(", ")))
    }

    /// The function's header, on one line.
    pub fn format_declaration(&self, language: SourceLanguage) -> String {
        let format_parameter = |parameter| language.format_parameter(parameter, self.request_layout);
        let parameters = self.parameters.iter().map(format_parameter).collect::<Vec<_>>().join(", ");
        let types: Vec<_> =
            self.returns.iter().map(|&kind| self.format_component_type(kind, language)).collect();
        let result = match (language, types.len(), types.join(", ")) {
            (_, 1, types) => types,
            (SourceLanguage::Java, ..) => "Result".into(),
            (SourceLanguage::Python, _, types) => format!("tuple[{types}]"),
            (SourceLanguage::Cpp, 2, types) => format!("std::pair<{types}>"),
            (SourceLanguage::Cpp, _, types) => format!("std::tuple<{types}>"),
            (SourceLanguage::Rust, _, types) => format!("({types})"),
        };
        let name = &self.name;
        match language {
            SourceLanguage::Java => format!("public static {result} {}({parameters})", self.get_java_name()),
            SourceLanguage::Python => format!("def {name}({parameters}) -> {result}"),
            SourceLanguage::Cpp => format!("{result} {name}({parameters})"),
            SourceLanguage::Rust => format!("pub fn {name}({parameters}) -> {result}"),
        }
    }

    /// The expression that a blank starter returns.
    pub fn format_blank_result(&self, language: SourceLanguage) -> String {
        let format_component = |kind: &ReturnKind| {
            language.select_name(match kind {
                ReturnKind::Moves => ["\"\"", "\"\"", "\"\"", "String::new()"],
                ReturnKind::MoveList | ReturnKind::Path => ["null", "[]", "{}", "Vec::new()"],
                ReturnKind::Cost => ["-1", "-1", "-1", "-1.0"],
            })
        };
        let components = self.returns.iter().map(format_component).collect::<Vec<_>>().join(", ");
        match language {
            _ if self.returns.len() == 1 => components,
            SourceLanguage::Java => "null".into(),
            SourceLanguage::Python => components,
            SourceLanguage::Cpp => format!("{{{components}}}"),
            SourceLanguage::Rust => format!("({components})"),
        }
    }

    /// The lines of a starter's comment.
    pub fn list_documentation_lines(&self) -> Vec<String> {
        let describe_component = |kind: &ReturnKind| match kind {
            ReturnKind::Moves => "the moves of a best path, one character each",
            ReturnKind::MoveList => "the labels of the moves of a best path",
            ReturnKind::Path => "the positions of a best path, both ends included",
            ReturnKind::Cost => "the least cost",
        };
        let components: Vec<_> = self.returns.iter().map(describe_component).collect();
        let no_path_value = match self.returns[..] {
            [ReturnKind::Moves] => "the empty string".into(),
            [ReturnKind::Cost] => self.no_path_cost.to_string(),
            [_] => "an empty list".into(),
            _ => "an empty path, with any cost".into(),
        };
        let mut lines: Vec<_> =
            self.description.split(['\r', '\n']).filter(|line| !line.is_empty()).map(String::from).collect();
        lines.push(format!("Returns {}.", components.join(", and ")));
        lines.push(format!("If there is no path, returns {no_path_value}."));
        lines
    }
}
