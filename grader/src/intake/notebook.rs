//! Extracts the Python code of a Jupyter notebook (nbformat 4).

use super::read_error::ReadError;
use crate::support::text::pattern;
use serde::Deserialize;

pattern!(CELL_MAGIC, r"\A\s*%%(\w+).*");

/// The cell magics whose body is Python. The body of any other, such as `%%bash`, is omitted.
const PYTHON_CELL_MAGICS: [&str; 6] = ["time", "timeit", "capture", "prun", "writefile", "file"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    language_info: Option<LanguageInfo>,
}

#[derive(Deserialize)]
struct LanguageInfo {
    name: Option<String>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: CellSource,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Text(String),
    Lines(Vec<String>),
}

/// The code cells of the notebook `bytes` in order, each under a comment with its number.
pub fn extract_notebook_code(bytes: &[u8]) -> Result<String, ReadError> {
    let notebook: Notebook = serde_json::from_str(&generators::encoding::decode_text(bytes))
        .map_err(|error| ReadError::new(format!("invalid Jupyter notebook: {error}")))?;
    let language = notebook.metadata.language_info.and_then(|info| info.name);
    if language.is_some_and(|language| !language.eq_ignore_ascii_case("python")) {
        return Err(ReadError::new("the notebook's language is not Python"));
    }
    let format_cell = |(cell, number): (Cell, usize)| {
        let text = match cell.source {
            CellSource::Text(text) => text,
            CellSource::Lines(lines) => lines.concat(),
        };
        let is_python =
            CELL_MAGIC.captures(&text).is_none_or(|magic| PYTHON_CELL_MAGICS.contains(&&magic[1]));
        (cell.cell_type == "code" && is_python)
            .then(|| format!("# cell {number}\n{}\n", CELL_MAGIC.replace(&text, "")))
    };
    Ok(notebook.cells.into_iter().zip(1..).filter_map(format_cell).collect())
}
