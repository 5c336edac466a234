//! Rust: the student's files become a binary crate, whose `main` is the driver's.

mod crate_roots;
mod newer_features;

use super::build_directory::BuildDirectory;
use super::command::command;
use super::diagnosis::CompileError;
use super::driver_cache::DriverCache;
use super::glue::Glue;
use super::locator::create_symbolizer_command;
use super::recipe::{BuildPlan, Recipe};
use super::repairs::Repairs;
use super::toolchain::ExternalToolchain;
use super::tools::{Tools, list_existing_subdirectories};
use crate::assignment::function::SourceLanguage;
use crate::sandbox::{Sandbox, run_unsandboxed_query};
use crate::support::lexer::{Syntax, blank_range, get_line_range};
use crate::support::text::pattern;
use anyhow::{Result, anyhow};
use crate_roots::{Project, is_built_in_prefix};
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const INSTALL_HINT: &str = "install Rust 1.85 or later (from rustup.rs)";
const EDITIONS: [&str; 2] = ["--edition=2021", "--edition=2024"];
const LIBRARY: &str = "libpathgrader.rlib";

pattern!(
    ABSENT_CRATE,
    r"(?:unlinked crate|undeclared crate or module|missing crate|can't find crate for) `([a-z_]\w*)`"
);
pattern!(
    IMPORT,
    r"(?:#\[\w+\]\s*)*(?:\bpub\s*(?:\([^)]*\)\s*)?)?\b(?:use|extern\s+crate)\s+(?:::)?(\w+)[^;]*;"
);
pattern!(CRATE_RELATIVE_PATH, r"\b(?:crate|super)\b");

struct RustRecipe(DriverCache);

pub fn find_toolchain(sandbox: &Sandbox) -> Result<ExternalToolchain> {
    let resolve_tools = |candidate: &Path| {
        let root = PathBuf::from(run_unsandboxed_query(candidate, &["--print", "sysroot"])?);
        let program = root.join("bin/rustc").with_extension(EXE_EXTENSION);
        let mut readable_paths = list_existing_subdirectories(&root, &["lib", "lib64"]);
        readable_paths.push(program.clone());
        Ok(Tools { program, readable_paths, ..Tools::default() })
    };
    let tools = Tools::from_search_path(sandbox, &["rustc"], (1, 85), resolve_tools);
    let tools = tools.map_err(|error| anyhow!("{error:#}; {INSTALL_HINT}"))?;
    Ok(ExternalToolchain { tools, recipe: Box::new(RustRecipe(DriverCache::default())) })
}

impl Recipe for RustRecipe {
    fn create_plan(
        &self,
        build_directory: &BuildDirectory,
        tools: &Tools,
        sandbox: &Sandbox,
    ) -> Result<BuildPlan> {
        // As in a release build, arithmetic wraps: `row.wrapping_sub(k)` is often written `row - k`.
        let rustc =
            command![&tools.program, "--cap-lints=allow", "-Ccodegen-units=1", "-Cdebug-assertions=off"];
        let library =
            command!["--edition=2021", "-O", "--crate-type=rlib", "--crate-name=pathgrader", "host.rs"];
        let driver_directory =
            self.0.get_directory("rust", Some(([&rustc[..], &library].concat(), LIBRARY)), tools, sandbox)?;

        let glue = Glue::create_file(build_directory, SourceLanguage::Rust)?;
        let roots =
            Project::new(build_directory).write_roots(&build_directory.get_path().join(&glue.file_name))?;
        let program = build_directory.get_path().join("solver").with_extension(EXE_EXTENSION);
        let mut dependency = OsString::from("--extern=pathgrader=");
        dependency.push(driver_directory.join(LIBRARY));
        let create_compile_command = |root: &String, edition| {
            let options = command![edition, "-Copt-level=1", "-Cdebuginfo=limited", "--error-format=short"];
            let files = command![&dependency, "--crate-name=solver", "-o", &program, root];
            [rustc.clone(), options, files].concat()
        };
        Ok(BuildPlan {
            compile_commands: roots
                .iter()
                .flat_map(|root| EDITIONS.map(|edition| create_compile_command(root, edition)))
                .collect(),
            symbolizer_command: create_symbolizer_command(&program),
            run_command: command![program],
            driver_directories: vec![driver_directory],
            glue: Some(glue),
            ..BuildPlan::default()
        })
    }

    fn repair_sources(
        &self,
        build_directory: &BuildDirectory,
        glue: &Glue,
        errors: &[CompileError],
        repairs: &mut Repairs,
    ) -> Result<bool> {
        let (project, mut is_repaired) = (Project::new(build_directory), false);
        for error in errors {
            let Some(captures) = ABSENT_CRATE.captures(&error.message) else { continue };
            let name = &captures[1];
            if is_built_in_prefix(name) || project.is_local_name(name) {
                continue;
            }
            repairs.add_absent_package(error, &format!("the crate `{name}`"));
            let path = &build_directory.files.0[error.file_index].path;
            let mut text = build_directory.read_text(path)?;
            let (code, line) = (Syntax::Rust.mask_non_code(&text), get_line_range(&text, error.line));
            for import in IMPORT.captures_iter(&code).filter(|import| &import[1] == name) {
                let range = import.get_match().range();
                if range.start < line.end && line.start < range.end {
                    blank_range(&mut text, range);
                    is_repaired = true;
                }
            }
            build_directory.write_file(path, text)?;
        }
        let has_syntax_error =
            errors.iter().any(|error| error.code.is_empty() && !error.message.starts_with("cannot find"));
        if is_repaired || has_syntax_error {
            return Ok(is_repaired);
        }
        repairs.remove_functions(build_directory, Syntax::Rust, glue, errors)
    }

    fn find_required_compiler(
        &self,
        _build_directory: &BuildDirectory,
        _tools: &Tools,
        errors: &[CompileError],
    ) -> Option<String> {
        newer_features::find_required_compiler(errors)
    }

    /// A path that does not resolve suggests the wrong crate root, and hides the errors of later passes.
    fn rank_errors(&self, errors: &[CompileError]) -> usize {
        const UNRESOLVED_PATH_WEIGHT: usize = 1000;
        let is_unresolved_path = |error: &&CompileError| {
            CRATE_RELATIVE_PATH.is_match(&error.message)
                && ["E0425", "E0432", "E0433"].contains(&error.code.as_str())
        };
        errors.len() + UNRESOLVED_PATH_WEIGHT * errors.iter().filter(is_unresolved_path).count()
    }
}
