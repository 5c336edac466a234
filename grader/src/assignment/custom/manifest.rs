//! Parses and validates `assignment.toml`.

use super::directory::is_language_name;
use crate::assignment::function::{Function, Parameter, ReturnKind};
use crate::protocol::WireType;
use crate::support::text::{get_line_number, pattern};
use anyhow::{Result, anyhow};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use toml::Spanned;

/// The optional key that names the assignment in a `.dat` file, so no parameter may have this name.
pub const ASSIGNMENT_KEY: &str = "assignment";
const MAX_SIZE: u32 = 1_000_000;

pattern!(ASSIGNMENT_NAME, r"^[a-z][a-z0-9]{0,29}(?:-[a-z0-9]{1,30}){0,5}$");
pattern!(IDENTIFIER, r"^[A-Za-z][A-Za-z0-9_]{0,59}$");
pattern!(CLASS_NAME, r"^(?:[A-Za-z][A-Za-z0-9_]*\.)*[A-Za-z][A-Za-z0-9_]*$");
pattern!(FILE_NAME, r"^(?:[A-Za-z0-9_-]+/)*[A-Za-z][A-Za-z0-9_-]*\.[a-z]+$");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    name: Spanned<String>,
    title: Option<String>,
    function: Spanned<String>,
    returns: Spanned<Vec<ReturnKind>>,
    position: Option<Spanned<String>>,
    no_path_cost: Option<Spanned<f64>>,
    tolerance: Option<Spanned<f64>>,
    sizes: Spanned<Vec<u32>>,
    large_size: Option<Spanned<u32>>,
    class: Option<Spanned<String>>,
    file: Option<Spanned<String>>,
    parameters: Spanned<BTreeMap<String, Spanned<toml::Value>>>,
    #[serde(default)]
    files: BTreeMap<String, Spanned<Vec<String>>>,
}

pub struct Manifest {
    pub name: String,
    pub title: String,
    pub function: Function,
    /// The values of `size` that `generate_case` accepts, besides `large_size`.
    pub sizes: RangeInclusive<usize>,
    pub large_size: Option<usize>,
    pub class_name: String,
    pub file_stem: String,
    /// By language, the files that students hand in when there is an adapter.
    pub submitted_files: BTreeMap<String, Vec<String>>,
}

impl Manifest {
    /// `reserved_names` are the names of the built-in assignments.
    pub fn parse(text: &str, reserved_names: &[&str]) -> Result<Self> {
        let (document, validator): (Document, _) = (toml::from_str(text)?, Validator { text });
        let name = document.name.get_ref();
        validator.require(
            ASSIGNMENT_NAME.is_match(name),
            &document.name,
            "`name` must be lower-case words joined by `-`, such as \"jump-maze\"",
        )?;
        validator.require(
            !reserved_names.contains(&name.as_str()),
            &document.name,
            format!("`name` is {name:?}, which is a built-in assignment; choose another"),
        )?;
        let (sizes, large_size) = validator.parse_sizes(&document)?;
        let (class_name, file_stem) = validator.parse_source_names(&document)?;
        Ok(Self {
            name: name.clone(),
            title: document.title.clone().unwrap_or_else(|| name.clone()),
            function: validator.parse_function(&document)?,
            sizes,
            large_size,
            class_name,
            file_stem,
            submitted_files: validator.parse_submitted_files(&document)?,
        })
    }
}

/// Reports each invalid value with its line in `text`.
struct Validator<'a> {
    text: &'a str,
}

impl Validator<'_> {
    fn create_error<T>(&self, value: &Spanned<T>, message: impl Display) -> anyhow::Error {
        anyhow!("line {}: {message}", get_line_number(self.text, value.span().start))
    }

    fn require<T>(&self, is_valid: bool, value: &Spanned<T>, message: impl Display) -> Result<()> {
        if is_valid { Ok(()) } else { Err(self.create_error(value, message)) }
    }

    fn parse_sizes(&self, document: &Document) -> Result<(RangeInclusive<usize>, Option<usize>)> {
        let (min_size, max_size) = match document.sizes.get_ref()[..] {
            [min_size, max_size] if min_size <= max_size && max_size <= MAX_SIZE => (min_size, max_size),
            _ => {
                let message =
                    format!("`sizes` must be [minimum, maximum], with minimum ≤ maximum ≤ {MAX_SIZE}");
                return Err(self.create_error(&document.sizes, message));
            }
        };
        if let Some(large_size) = &document.large_size {
            self.require(
                (max_size..=MAX_SIZE).contains(large_size.get_ref()),
                large_size,
                format!("`large_size` must be from {max_size}, the maximum of `sizes`, to {MAX_SIZE}"),
            )?;
        }
        Ok((
            min_size as usize..=max_size as usize,
            document.large_size.as_ref().map(|size| *size.get_ref() as usize),
        ))
    }

    /// Returns the Java class, and the file stem of the other languages.
    fn parse_source_names(&self, document: &Document) -> Result<(String, String)> {
        if let Some(class) = &document.class {
            let is_valid = CLASS_NAME.is_match(class.get_ref()) && !class.get_ref().ends_with(".java");
            self.require(is_valid, class, "`class` must be a Java class name, such as \"Solution\"")?;
        }
        if let Some(file) = &document.file {
            let message = "`file` must be an identifier without an extension, such as \"solution\"";
            self.require(IDENTIFIER.is_match(file.get_ref()), file, message)?;
        }
        let name = document.name.get_ref();
        let default_class = name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        Ok((
            document.class.clone().map_or(default_class, Spanned::into_inner),
            document.file.clone().map_or(name.replace('-', "_"), Spanned::into_inner),
        ))
    }

    fn parse_function(&self, document: &Document) -> Result<Function> {
        let (name, returns) = (document.function.get_ref(), document.returns.get_ref());
        let message = "`function` must be an identifier, such as \"solve_maze\"";
        self.require(IDENTIFIER.is_match(name), &document.function, message)?;
        let has_duplicate = returns.iter().enumerate().any(|(index, kind)| returns[..index].contains(kind));
        self.require(
            !returns.is_empty() && !has_duplicate,
            &document.returns,
            "`returns` must list one or more of \"moves\", \"move-list\", \"path\" and \"cost\", each once",
        )?;
        let mut function = Function::new(name, self.parse_parameters(document)?, returns.clone());
        if let Some(position) = &document.position {
            function.position_type =
                position.get_ref().parse().map_err(|error| self.create_error(position, error))?;
        }
        if let Some(cost) = &document.no_path_cost {
            function.no_path_cost = *cost.get_ref();
            self.require(!function.no_path_cost.is_nan(), cost, "`no_path_cost` must be a number or inf")?;
        }
        if let Some(tolerance) = &document.tolerance {
            function.cost_tolerance = *tolerance.get_ref();
            let is_valid = (1e-12..=0.1).contains(&function.cost_tolerance);
            self.require(is_valid, tolerance, "`tolerance` must be from 1e-12 to 0.1")?;
        }
        Ok(function)
    }

    fn parse_parameters(&self, document: &Document) -> Result<Vec<Parameter>> {
        let mut entries: Vec<_> = document.parameters.get_ref().iter().collect();
        self.require(!entries.is_empty(), &document.parameters, "[parameters] must have at least one key")?;
        entries.sort_by_key(|(_, type_name)| type_name.span().start);
        let parse_entry = |(name, type_name): (&String, &Spanned<toml::Value>)| {
            self.require(
                IDENTIFIER.is_match(name) && name != ASSIGNMENT_KEY,
                type_name,
                format!("the parameter name {name:?} must be an identifier other than `{ASSIGNMENT_KEY}`"),
            )?;
            // TOML puts a key that is appended to the file in its last table.
            let hint = format!("if `{name}` is not a parameter, move it above [parameters]");
            let wire_type = match type_name.get_ref().as_str() {
                Some(text) => text.parse::<WireType>().map_err(|error| error.to_string()),
                None => Err(format!("the type of `{name}` must be a string, such as \"int\"")),
            };
            let wire_type = wire_type
                .map_err(|cause| self.create_error(type_name, format!("{cause}\n  hint: {hint}")))?;
            Ok(Parameter { name: name.clone(), wire_type })
        };
        entries.into_iter().map(parse_entry).collect()
    }

    fn parse_submitted_files(&self, document: &Document) -> Result<BTreeMap<String, Vec<String>>> {
        let parse_entry = |(language, names): (&String, &Spanned<Vec<String>>)| {
            let message =
                format!("unknown key `{language}` in [files]; the keys are java, python, cpp and rust");
            self.require(is_language_name(language), names, message)?;
            self.require(
                !names.get_ref().is_empty() && names.get_ref().iter().all(|name| FILE_NAME.is_match(name)),
                names,
                format!("`files.{language}` must list relative file paths, such as [\"Solver.java\"]"),
            )?;
            Ok((language.clone(), names.get_ref().clone()))
        };
        document.files.iter().map(parse_entry).collect()
    }
}
