//! Maps the call stack that a worker reports to submitted files and lines.

use super::build_directory::BuildFiles;
use super::command::{Command, command};
use super::tools::run_tool;
use crate::build::artifact::LocationResolver;
use crate::sandbox::{ProcessSpec, Sandbox};
use crate::support::text::pattern;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// For one submission, since each lookup starts a process.
const MAX_LOOKUPS: usize = 100;

pattern!(ADDRESSES, r"^(?:0x[0-9a-f]{1,16} ){1,64}$");
pattern!(FRAME, r"^(?<path>.+?):(?<line>[1-9]\d*)(?: in (?<function>.+)|\D.*)?$");
pattern!(FAULTHANDLER_FRAME, r#"^  File "(?<path>.+)", line (?<line>[1-9]\d*) in (?<function>.+)$"#);
// The parameters and template arguments of a demangled name, and the hash of a Rust symbol.
pattern!(SYMBOL_SUFFIX, r"(?:\[abi:|\(|::h[0-9a-f]{16}$).*");

/// The command that prints each address in `binary` that is appended to it, and then its functions and locations.
pub fn create_symbolizer_command(binary: &Path) -> Option<Command> {
    let addr2line = which::which_global("addr2line").ok()?;
    Some(command![addr2line, "--addresses", "--inlines", "--functions", "--demangle", "-e", binary])
}

pub struct Locator {
    files: BuildFiles,
    /// The last component of the build directory's path.
    directory_name: OsString,
    symbolizer: Option<ProcessSpec>,
    /// The output of `symbolizer`, by address list.
    cache: Mutex<HashMap<String, String>>,
}

impl Locator {
    pub fn new(files: BuildFiles, directory: &Path, symbolizer: Option<ProcessSpec>) -> Self {
        let directory_name = directory.file_name().unwrap_or_default().to_owned();
        Self { files, directory_name, symbolizer, cache: Mutex::default() }
    }

    fn symbolize_addresses(&self, addresses: &str, sandbox: &Sandbox) -> Option<String> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if !cache.contains_key(addresses) && cache.len() < MAX_LOOKUPS {
            let mut spec = self.symbolizer.clone()?;
            spec.command.extend(addresses.split_whitespace().map(Into::into));
            let locations = run_tool(sandbox, &spec).map(|output| output.text);
            cache.insert(addresses.to_owned(), locations.unwrap_or_default());
        }
        cache.get(addresses).cloned()
    }

    /// Returns `None` unless `frame` is a line of a submitted file. `symbol` is its function, if `frame` names none.
    fn resolve_frame(&self, frame: &str, symbol: Option<&str>) -> Option<String> {
        let captures = FAULTHANDLER_FRAME.captures(frame).or_else(|| FRAME.captures(frame))?;
        let (path, line) = (Path::new(&captures["path"]), captures["line"].parse::<usize>().ok()?);
        // A library or a driver may have a file with the same name as the student's.
        if path.has_root() && !path.iter().any(|component| component == self.directory_name) {
            return None;
        }
        // Glue code is appended to the student's file.
        let source =
            self.files.find_source(&captures["path"]).filter(|source| line <= source.text.lines().count())?;
        let symbol = symbol.map(|symbol| SYMBOL_SUFFIX.replace(symbol, ""));
        let function = captures.name("function").map(|name| name.as_str()).or(symbol.as_deref());
        Some(match function.filter(|name| !["", "??"].contains(name)) {
            Some(function) => {
                format!("{}:{line} in {}", source.path, function.replace("solver::", ""))
            }
            None => format!("{}:{line}", source.path),
        })
    }
}

impl LocationResolver for Locator {
    /// Each line of `raw_stack` is a frame, or a list of addresses in compiled code.
    fn resolve_frames(&self, raw_stack: &str, sandbox: &Sandbox) -> Vec<String> {
        let mut frames: Vec<_> =
            raw_stack.lines().filter_map(|line| self.resolve_frame(line, None)).collect();
        let addresses = raw_stack.lines().find(|line| ADDRESSES.is_match(line));
        if let Some(output) = addresses.and_then(|addresses| self.symbolize_addresses(addresses, sandbox)) {
            let lines: Vec<_> = output.lines().collect();
            for inlined_calls in lines.split(|line| line.starts_with("0x")).map(|lines| lines.as_chunks().0) {
                for (index, &[symbol, location]) in inlined_calls.iter().enumerate() {
                    // For an inlined static function, `addr2line` prints the name of the outermost function.
                    let is_misnamed =
                        inlined_calls[index + 1..].last().is_some_and(|outer| outer[0] == symbol);
                    frames.extend(self.resolve_frame(location, (!is_misnamed).then_some(symbol)));
                }
            }
        }
        frames
    }
}
