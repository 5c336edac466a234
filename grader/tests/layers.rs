//! The modules of `grader/src` are layers: each imports only those that `lib.rs` declares before it.
#![allow(clippy::unwrap_used)]

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 17] = [
    "support",
    "model",
    "protocol",
    "sandbox",
    "assignment",
    "config",
    "intake",
    "suite",
    "build",
    "run",
    "grade",
    "gradebook",
    "store",
    "report",
    "platforms",
    "pipeline",
    "cli",
];

/// A module path, such as `["intake", "layout"]`.
type ModulePath = Vec<String>;

/// The code of each module under `root`, without comments or unit tests.
fn read_modules(root: &Path) -> BTreeMap<ModulePath, String> {
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let files = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let read_module = |file: PathBuf| {
        let stem = file.strip_prefix(root).unwrap().with_extension("");
        let names = stem.iter().map(|name| name.to_str().unwrap().to_owned());
        let text = fs::read_to_string(&file).unwrap();
        let code = comment.replace_all(text.split("#[cfg(test)]").next().unwrap(), "").into_owned();
        (names.filter(|name| name != "mod" && name != "lib").collect(), code)
    };
    files
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .map(read_module)
        .collect()
}

/// The absolute paths that `code`, in `module`, names through `crate::` or `super::`.
fn list_imports(module: &[String], code: &str) -> Vec<ModulePath> {
    let pattern = Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^;]*)\};)?").unwrap();
    let mut imports = Vec::new();
    for captures in pattern.captures_iter(code).filter(|captures| captures[0].contains("::")) {
        for item in captures.get(2).map_or("", |group| group.as_str()).split(',') {
            let mut path = module.to_vec();
            for segment in captures[1].split("::").chain(item.trim().split("::")) {
                match segment {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    name => path.push(name.into()),
                }
            }
            imports.push(path);
        }
    }
    imports
}

fn get_source_directory(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src")
}

#[test]
fn a_layer_imports_only_earlier_layers() {
    let modules = read_modules(&get_source_directory("grader"));
    let declarations = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    let declared = declarations.captures_iter(&modules[&vec![]]).map(|captures| captures[1].to_owned());
    assert_eq!(declared.collect::<Vec<_>>(), LAYERS);

    let find_layer =
        |path: &[String]| LAYERS.iter().position(|layer| path.first().is_some_and(|name| name == layer));
    for (module, code) in modules.iter().filter(|(module, _)| find_layer(module).is_some()) {
        for import in list_imports(module, code) {
            assert!(find_layer(&import) <= find_layer(module), "{module:?} imports {import:?}");
        }
        let uses_terminal = ["clap::", "indicatif::", "print_stdout", "print_stderr", "println!"]
            .iter()
            .any(|name| code.contains(name));
        assert!(
            !uses_terminal || ["support", "cli"].contains(&module[0].as_str()),
            "{module:?} uses the terminal"
        );
    }
}

#[test]
fn sibling_modules_form_no_cycle() {
    for package in ["solver", "generators", "grader"] {
        let modules = read_modules(&get_source_directory(package));
        let mut edges = BTreeSet::new();
        for (module, code) in &modules {
            for import in list_imports(module, code) {
                let depth = 1 + module.iter().zip(&import).take_while(|(left, right)| left == right).count();
                let edge = module.get(..depth).zip(import.get(..depth));
                edges.extend(
                    edge.filter(|(_, to)| modules.contains_key(*to))
                        .map(|(from, to)| (from.to_vec(), to.to_vec())),
                );
            }
        }
        assert!(!edges.is_empty());
        // Removing each edge into a module that imports nothing leaves only the edges that lead to a cycle.
        while let Some(edge) = edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned()
        {
            edges.remove(&edge);
        }
        assert!(edges.is_empty(), "in {package}, these imports lead to a cycle: {edges:?}");
    }
}
