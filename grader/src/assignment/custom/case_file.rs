//! The `.dat` format of a custom assignment: TOML, with one key for each parameter.

use super::arguments::validate_argument;
use super::manifest::{ASSIGNMENT_KEY, Manifest};
use crate::protocol::{WireType, WireValue};
use crate::support::text::{get_line_number, pattern};
use generators::dat::DatError;
use generators::encoding::decode_text;
use std::collections::BTreeMap;
use toml::{Spanned, Value};

const MAX_FILE_BYTES: usize = 32 << 20;
const MAX_INLINE_LIST_CHARS: usize = 100;

pattern!(ASSIGNMENT_LINE, r#"(?m)^\s*assignment\s*=\s*["']([a-z0-9-]+)["']"#);

/// The value of [`ASSIGNMENT_KEY`] near the start of `dat`, even if the file is otherwise malformed.
pub fn find_assignment_name(dat: &[u8]) -> Option<String> {
    Some(ASSIGNMENT_LINE.captures(&decode_text(&dat[..dat.len().min(4096)]))?[1].into())
}

/// Returns one value for each parameter, in order.
pub fn parse_case_file(dat: &[u8], manifest: &Manifest) -> Result<Vec<WireValue>, DatError> {
    if dat.len() > MAX_FILE_BYTES {
        return Err(DatError { line: None, cause: format!("the file exceeds {} MiB", MAX_FILE_BYTES >> 20) });
    }
    let text = decode_text(dat).replace("\r\n", "\n").replace('\r', "\n");
    let create_error = |offset: Option<usize>, cause| DatError {
        line: offset.map(|offset| get_line_number(&text, offset)),
        cause,
    };
    let parameters = &manifest.function.parameters;
    let keys: Vec<_> = parameters.iter().map(|parameter| format!("`{} = …`", parameter.name)).collect();
    let format_hint = format!("a case of {} is TOML with {}", manifest.name, keys.join(", "));
    let mut table: BTreeMap<String, Spanned<Value>> = toml::from_str(&text).map_err(|error| {
        create_error(error.span().map(|span| span.start), format!("{}; {format_hint}", error.message()))
    })?;
    if let Some(name) =
        table.remove(ASSIGNMENT_KEY).filter(|name| name.get_ref().as_str() != Some(&manifest.name))
    {
        let cause = format!("the case is for {}, not for {}", name.get_ref(), manifest.name);
        return Err(create_error(Some(name.span().start), cause));
    }
    if let Some((key, value)) =
        table.iter().find(|(key, _)| parameters.iter().all(|parameter| parameter.name != **key))
    {
        return Err(create_error(Some(value.span().start), format!("unknown key `{key}`; {format_hint}")));
    }
    let mut arguments = Vec::new();
    for parameter in parameters {
        let (name, wire_type) = (&parameter.name, &parameter.wire_type);
        let value = table
            .get(name)
            .ok_or_else(|| create_error(None, format!("`{name}` is missing; {format_hint}")))?;
        let argument = convert_value(value.get_ref(), wire_type)
            .ok_or_else(|| format!("`{name}` must have the type {wire_type}"))
            .and_then(|argument| validate_argument(parameter, &argument).map(|()| argument));
        arguments.push(argument.map_err(|cause| create_error(Some(value.span().start), cause))?);
    }
    Ok(arguments)
}

/// A grid may also be a multi-line string with one row on each line.
fn convert_value(value: &Value, wire_type: &WireType) -> Option<WireValue> {
    let convert_int = |value: &Value| i32::try_from(value.as_integer()?).ok();
    let parse_int_row = |line: &str| {
        let tokens = line.split(|c: char| c.is_whitespace() || c == ',').filter(|token| !token.is_empty());
        tokens.map(|token| token.parse().ok().map(WireValue::Int)).collect::<Option<_>>().map(WireValue::List)
    };
    Some(match (wire_type, value) {
        (WireType::Int, _) => WireValue::Int(convert_int(value)?),
        (WireType::Float, _) => {
            WireValue::Float(value.as_float().or(value.as_integer().map(|number| number as f64))?)
        }
        (WireType::String, _) => WireValue::String(value.as_str()?.into()),
        (WireType::Cell, _) => {
            let [row, column] = value.as_array()?.as_slice() else { return None };
            WireValue::Cell(convert_int(row)?, convert_int(column)?)
        }
        (WireType::CharGrid, Value::String(text)) => {
            WireValue::List(text.lines().map(|line| WireValue::String(line.into())).collect())
        }
        (WireType::IntGrid, Value::String(text)) => {
            WireValue::List(text.trim().lines().map(parse_int_row).collect::<Option<_>>()?)
        }
        _ => {
            let item_type = wire_type.get_item_type()?;
            WireValue::List(
                value
                    .as_array()?
                    .iter()
                    .map(|item| convert_value(item, &item_type))
                    .collect::<Option<_>>()?,
            )
        }
    })
}

pub fn format_case_file(arguments: &[WireValue], manifest: &Manifest) -> String {
    format!("{ASSIGNMENT_KEY} = \"{}\"\n{}\n", manifest.name, format_arguments(arguments, manifest))
}

/// One TOML key for each parameter. A grid or a long list has one item on each line.
pub fn format_arguments(arguments: &[WireValue], manifest: &Manifest) -> String {
    let mut lines = Vec::new();
    for (parameter, argument) in manifest.function.parameters.iter().zip(arguments) {
        let is_grid = matches!(parameter.wire_type, WireType::IntGrid | WireType::CharGrid);
        let inline_text = format_value(argument);
        match argument {
            WireValue::List(items) if is_grid || inline_text.len() > MAX_INLINE_LIST_CHARS => {
                lines.push(format!("{} = [", parameter.name));
                lines.extend(items.iter().map(|item| format!("  {},", format_value(item))));
                lines.push("]".into());
            }
            _ => lines.push(format!("{} = {inline_text}", parameter.name)),
        }
    }
    lines.join("\n")
}

fn format_value(value: &WireValue) -> String {
    match value {
        WireValue::Int(number) => number.to_string(),
        WireValue::Float(number) => Value::from(*number).to_string(),
        WireValue::String(text) => Value::from(text.as_str()).to_string(),
        WireValue::Cell(row, column) => format!("[{row}, {column}]"),
        WireValue::List(items) => {
            format!("[{}]", items.iter().map(format_value).collect::<Vec<_>>().join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_manifest(type_name: &str) -> Manifest {
        let text = format!(
            "name='lab'\nfunction='f'\nreturns=['cost']\nsizes=[1,2]\nparameters.value='{type_name}'"
        );
        Manifest::parse(&text, &[]).unwrap()
    }

    #[test]
    fn every_type_round_trips() {
        for (type_name, text) in [
            ("int", "-2147483648"),
            ("list<float>", "[1, 0.1, 1e300, inf]"),
            ("list<string>", r#"["", "a\"b'\\\n\u007f#", "é"]"#),
            ("list<list<cell>>", "[[], [[0, 1]]]"),
            ("grid<int>", "'''\n1 2\n3, 4\n'''"),
            ("grid<char>", "'''\n# \n.\"\n'''"),
        ] {
            let manifest = create_manifest(type_name);
            let arguments = parse_case_file(format!("value = {text}").as_bytes(), &manifest).unwrap();
            let dat = format_case_file(&arguments, &manifest);
            assert_eq!(find_assignment_name(dat.as_bytes()).as_deref(), Some("lab"));
            assert_eq!(parse_case_file(dat.as_bytes(), &manifest).unwrap(), arguments);
        }
    }

    #[test]
    fn an_invalid_file_is_reported_with_its_line() {
        for (text, expected) in [
            ("\nvalue = [[1], [2, 3]]", "line 2: the rows of the grid in `value` differ in length"),
            ("\nvalue = [[2147483648]]", "line 2: `value` must have the type grid<int>"),
            ("value = []\nother = 1", "line 2: unknown key `other`"),
            ("assignment = 'other'", "line 1: the case is for \"other\""),
            ("", "`value` is missing"),
            ("2\n1 1\n1 0", "a case of lab is TOML with `value = …`"),
        ] {
            let message =
                parse_case_file(text.as_bytes(), &create_manifest("grid<int>")).unwrap_err().to_string();
            assert!(message.contains(expected), "{text:?}: {message}");
        }
    }
}
