//! Prepares each file that may be the root of the student's crate: the solver, `main.rs`, `lib.rs`, or a new one.

use crate::build::external::build_directory::{BuildDirectory, BuildFile, get_file_name};
use crate::build::external::repairs::RENAMED_MAIN;
use crate::support::lexer::{Syntax, split_tokens};
use crate::support::text::pattern;
use anyhow::Result;
use regex::Captures;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// For a submission that has neither `main.rs` nor `lib.rs`, or whose own does not compile.
const GENERATED_ROOT: &str = "pathgrader_root.rs";
/// The linker joins these two, so the solver's module and functions may be private, at any depth.
const EXPORTED_MAIN: &str = "#[unsafe(no_mangle)] fn pathgrader_main() { main() }";
const ROOT_MAIN: &str =
    "fn main() { unsafe extern \"Rust\" { safe fn pathgrader_main(); } pathgrader_main() }";

pattern!(MAIN, r"\bfn(\s+)main(\s*\(\s*\))");
pattern!(
    MODULE_DECLARATION,
    r"((?:#\[path\b[^\]]*\]\s*)?)(?:\bpub\s*(?:\([^)]*\)\s*)?)?\bmod\s+(\w+)\s*[;{]"
);
pattern!(PATH_PREFIX, r"(?:^|[^:\w.])([a-z_]\w*)::[{\s]*(\w+|\*)");
pattern!(BUILT_IN_PREFIX, r"^(?:std|core|alloc|crate|self|super|str|char|bool|[iuf](?:\d+|size))$");

pub fn is_built_in_prefix(name: &str) -> bool {
    BUILT_IN_PREFIX.is_match(name)
}

fn get_directory(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(directory, _)| directory)
}

fn get_stem(path: &str) -> &str {
    get_file_name(path).trim_end_matches(".rs")
}

fn find_declared_modules(code: &str) -> impl Iterator<Item = &str> {
    MODULE_DECLARATION.captures_iter(code).map(|captures| captures.extract::<2>().1[1])
}

/// The `.rs` files of a build directory.
pub struct Project<'a> {
    build_directory: &'a BuildDirectory,
    /// Each file's code, without comments and literals, by path.
    codes: BTreeMap<&'a str, String>,
}

impl<'a> Project<'a> {
    pub fn new(build_directory: &'a BuildDirectory) -> Self {
        let files = build_directory.files.0.iter().filter(|file| file.path.ends_with(".rs"));
        let codes = files.map(|file| (file.path.as_str(), Syntax::Rust.mask_non_code(&file.source.text)));
        Self { build_directory, codes: codes.collect() }
    }

    /// Whether `name` is a module of the submission, or the name of its library crate.
    pub fn is_local_name(&self, name: &str) -> bool {
        self.is_module(name)
            || self.find_roots("lib.rs").any(|root| self.find_crate_names(&root).contains(name))
    }

    fn is_module(&self, name: &str) -> bool {
        self.codes.iter().any(|(path, code)| {
            get_stem(path) == name || find_declared_modules(code).any(|module| module == name)
        })
    }

    /// The files called `name` in the solver's directory and above it, the nearest first.
    fn find_roots(&self, name: &str) -> impl Iterator<Item = String> {
        let solver_path = &self.build_directory.files.get_main_file().path;
        let paths =
            solver_path.rmatch_indices('/').map(move |(end, _)| format!("{}/{name}", &solver_path[..end]));
        paths.filter(|path| self.codes.contains_key(path.as_str()))
    }

    /// The names by which other files refer to the library crate whose root is `library_path`.
    fn find_crate_names(&self, library_path: &str) -> BTreeSet<&str> {
        let library_words: BTreeSet<_> =
            split_tokens(&self.codes[library_path]).map(|(_, word)| word).collect();
        let prefixes = self.codes.values().flat_map(|code| PATH_PREFIX.captures_iter(code));
        prefixes
            .map(|captures| captures.extract().1)
            .filter(|[name, item]| {
                !library_words.contains(name) && (*item == "*" || library_words.contains(item))
            })
            .map(|[name, _]| name)
            .filter(|name| !is_built_in_prefix(name) && !self.is_module(name))
            .collect()
    }

    /// Writes the files as `rustc` gets them, with `glue_path` in the solver. Returns the roots, the most likely first.
    pub fn write_roots(&self, glue_path: &Path) -> Result<Vec<String>> {
        let solver = self.build_directory.files.get_main_file();
        for file in
            self.build_directory.files.0.iter().filter(|file| self.codes.contains_key(file.path.as_str()))
        {
            let mut text = self.normalize_source(file);
            if file.source.path == solver.source.path {
                text += &self.declare_implied_modules();
                text += &format!("\ninclude!({glue_path:?});\n{EXPORTED_MAIN}\n");
            }
            self.build_directory.write_file(&file.path, text)?;
        }
        let mut roots = vec![solver.path.clone()];
        if self.codes.len() > 1 && !self.build_directory.files.has_adapter() {
            let generated_root = format!("{}/{GENERATED_ROOT}", get_directory(&solver.path));
            self.build_directory.write_file(&generated_root, "")?;
            let submitted_roots =
                ["lib.rs", "main.rs"].into_iter().filter_map(|name| self.find_roots(name).next());
            for root in submitted_roots.chain([generated_root]) {
                let text = self.build_directory.read_text(&root)?;
                self.build_directory.write_file(
                    &root,
                    format!("{text}\n{}\n{ROOT_MAIN}\n", self.generate_items(&root, &text)),
                )?;
                roots.push(root);
            }
        }
        Ok(roots)
    }

    /// The modules in the main file's directory that are the course's or, with an adapter, anyone's.
    fn iter_shared_modules(&self) -> impl Iterator<Item = &'a str> {
        let files = &self.build_directory.files;
        let directory = get_directory(&files.get_main_file().path);
        let shared_files = files.0[1..].iter().filter(|file| file.is_course_file || files.has_adapter());
        let paths = shared_files.map(|file| file.path.as_str());
        paths.filter(move |path| path.ends_with(".rs") && get_directory(path) == directory).map(get_stem)
    }

    /// Declares the shared modules that the main file lacks, and that it or a module of it refers to.
    fn declare_implied_modules(&self) -> String {
        let files = &self.build_directory.files;
        let main_path = files.get_main_file().path.as_str();
        let Some(main_code) = self.codes.get(main_path) else { return String::new() };
        let mut modules: BTreeSet<_> = find_declared_modules(main_code).collect();
        let mut declarations = String::new();
        let is_referenced = |name: &str, modules: &BTreeSet<&str>| {
            let used_codes =
                self.codes.iter().filter(|(path, _)| **path == main_path || modules.contains(get_stem(path)));
            used_codes.map(|(_, code)| code).any(|code| {
                [format!("{name}::"), format!("crate::{name}")].iter().any(|prefix| code.contains(prefix))
                    || find_declared_modules(code).any(|module| module == name)
            })
        };
        while let Some(name) =
            self.iter_shared_modules().find(|name| !modules.contains(name) && is_referenced(name, &modules))
        {
            modules.insert(name);
            declarations += &format!("\nmod {name};");
        }
        declarations
    }

    /// Renames the student's `main`, and gives a path to each module whose file name differs from it in case.
    fn normalize_source(&self, file: &BuildFile) -> String {
        let text = Syntax::Rust.normalize_spaces(&file.source.text);
        let text = MAIN.replace_all(&text, format!("fn${{1}}{RENAMED_MAIN}${{2}}"));
        let add_path = |captures: &Captures| {
            let (declaration, [attribute, name]) = captures.extract();
            // Under an adapter, the file that the student compiled as a crate root is a module.
            let is_under_adapter = self.build_directory.files.has_adapter() && !file.is_course_file;
            if is_under_adapter
                && declaration.ends_with(';')
                && self.iter_shared_modules().any(|module| module == name)
            {
                return format!("use crate::{name};");
            }
            let expected_path = format!("{}/{name}.rs", get_directory(&file.path));
            let needs_path = attribute.is_empty()
                && declaration.ends_with(';')
                && !self.codes.contains_key(expected_path.as_str());
            match self.codes.keys().find(|path| needs_path && path.eq_ignore_ascii_case(&expected_path)) {
                Some(path) => format!("#[path = {:?}] {declaration}", get_file_name(path)),
                None => declaration.to_owned(),
            }
        };
        MODULE_DECLARATION.replace_all(&text, add_path).into_owned()
    }

    /// What `root`, whose text is `root_text`, lacks: its crate's names, the solver, and modules that the solver uses.
    fn generate_items(&self, root: &str, root_text: &str) -> String {
        let (directory, solver) =
            (format!("{}/", get_directory(root)), self.build_directory.files.get_main_file());
        // The top-level module that holds the file at a path.
        let get_module = |path: &'a str| path.strip_prefix(&directory)?.split('/').next().map(get_stem);
        let root_code = Syntax::Rust.mask_non_code(root_text);
        let mut declared: BTreeSet<_> = find_declared_modules(&root_code).collect();
        let file_stem = self.build_directory.assignment.get_interface().file_stem.as_str();
        let mut items = Vec::new();
        if get_file_name(root) == "lib.rs" {
            items.extend(
                self.find_crate_names(root).iter().map(|name| format!("extern crate self as {name};")),
            );
        }
        let mut solver_copies =
            self.build_directory.files.0.iter().filter(|file| file.source.path == solver.source.path);
        let is_solver_declared = solver_copies.any(|file| {
            root_text.contains(&format!("{}\"]", get_file_name(&file.path)))
                || get_module(&file.path).is_some_and(|module| declared.contains(module))
                    && self
                        .codes
                        .values()
                        .flat_map(|code| find_declared_modules(code))
                        .any(|module| module == get_stem(&file.path))
        });
        if !is_solver_declared {
            items.push(format!("#[path = {:?}] mod {};", &solver.path[directory.len()..], file_stem));
        }
        declared.extend([file_stem, "main", "lib"]);
        let mut pending = vec![solver.path.as_str()];
        while let Some(code) = pending.pop().and_then(|path| self.codes.get(path)) {
            // Only an import or a path names a module: a variable may have the same name.
            let statements = code
                .split(';')
                .filter(|statement| statement.contains("crate::") || statement.contains("super::"));
            for (_, name) in statements.flat_map(split_tokens) {
                let has_file =
                    |suffix| self.codes.contains_key(format!("{directory}{name}{suffix}").as_str());
                if [".rs", "/mod.rs"].into_iter().any(has_file) && declared.insert(name) {
                    items.push(format!("mod {name};"));
                    pending.extend(self.codes.keys().filter(|path| get_module(path) == Some(name)));
                }
            }
        }
        items.join(" ")
    }
}
