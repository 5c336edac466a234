//! Rewrites C++ that compiles on Windows, or in the student's own directory tree, so that it compiles here.

use crate::build::external::build_directory::{BuildFile, BuildFiles, get_file_name};
use crate::build::external::repairs::RENAMED_MAIN;
use crate::support::lexer::Syntax;
use crate::support::text::pattern;
use regex::Captures;

pattern!(INCLUDE, r#"(?m)^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]"#);
pattern!(VOID_MAIN, r"\bvoid(\s+)main\b");

/// The paths that `text` includes.
pub fn find_includes(text: &str) -> impl Iterator<Item = &str> {
    INCLUDE.captures_iter(text).map(|captures| captures.extract::<3>().1[2])
}

/// The text of `file` as the compiler gets it.
pub fn normalize_source(file: &BuildFile, files: &BuildFiles) -> String {
    let text = Syntax::Cpp.normalize_spaces(&file.source.text);
    let text = VOID_MAIN.replace_all(&text, format!("void${{1}}{RENAMED_MAIN}"));
    let rewrite_include = |captures: &Captures| {
        let (_, [directive, delimiter, path]) = captures.extract();
        let path = path.replace(r"\\", "/").replace('\\', "/");
        let is_standard = !path.contains('/') || path.to_lowercase().starts_with("bits/");
        match delimiter {
            "\"" => format!("{directive}\"{}\"", resolve_include(&path, file, files).unwrap_or(&path)),
            _ if is_standard && !is_on_search_path(&path, files) => {
                format!("{directive}<{}>", path.to_lowercase())
            }
            _ => format!("{directive}<{path}>"),
        }
    };
    INCLUDE.replace_all(&text, rewrite_include).into_owned()
}

/// Whether `path` names one of `files` exactly, relative to the directory of any of them.
fn is_on_search_path(path: &str, files: &BuildFiles) -> bool {
    let directories = files.0.iter().filter_map(|file| Some(file.path.rsplit_once('/')?.0));
    let mut directories: Vec<_> = directories.collect();
    directories.dedup();
    directories.iter().any(|directory| files.find_index(&format!("{directory}/{path}")).is_some())
}

/// The submitted file that `path` means if it has the wrong case or directory: the one that shares the most
/// trailing components with it, and then the most leading ones with `includer`.
fn resolve_include<'a>(path: &str, includer: &BuildFile, files: &'a BuildFiles) -> Option<&'a str> {
    let is_equal = |(a, b): &(&str, &str)| a.eq_ignore_ascii_case(b);
    let candidates =
        files.0.iter().filter(|file| is_equal(&(get_file_name(&file.path), get_file_name(path))));
    let best = candidates.filter(|file| file.path != includer.path).max_by_key(|file| {
        let suffix_length = file.path.rsplit('/').zip(path.rsplit('/')).take_while(is_equal).count();
        (suffix_length, file.path.split('/').zip(includer.path.split('/')).take_while(is_equal).count())
    })?;
    (!is_on_search_path(path, files)).then_some(&best.path)
}
