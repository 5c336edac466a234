//! C++: the student's code becomes a shared library, which a host that is compiled once loads.

mod newer_features;
mod portability;

use super::build_directory::{BuildDirectory, BuildFile, get_file_name};
use super::command::{Command, command};
use super::diagnosis::CompileError;
use super::driver_cache::DriverCache;
use super::glue::Glue;
use super::locator::create_symbolizer_command;
use super::recipe::{BuildPlan, Recipe};
use super::repairs::Repairs;
use super::toolchain::ExternalToolchain;
use super::tools::{Tools, list_existing_subdirectories, parse_version};
use crate::assignment::function::SourceLanguage;
use crate::model::language::{CPP_HEADER_EXTENSIONS, CPP_UNIT_EXTENSIONS};
use crate::sandbox::Sandbox;
use crate::support::lexer::{Syntax, blank_range, get_line_range};
use crate::support::text::pattern;
use anyhow::{Context, Result, anyhow, ensure};
use portability::{find_includes, normalize_source};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

const INSTALL_HINT: &str =
    "install g++ or clang++, 10 or later (`apt install g++`, `xcode-select --install`)";
const UNIT_FILE: &str = "unit.cpp";
const PRECOMPILED_HEADER: &str = "common.hpp.gch";
const LIBRARY: &str = "./solver.so";
/// A precompiled header must be made with the very flags that it is used with.
/// The library's assertions make an index out of range fail the same way in every run.
const FLAGS: &[&str] = &[
    "-std=gnu++20",
    "-O1",
    // In version 5, `addr2line` takes an included file for the one that includes it.
    "-gdwarf-4",
    "-g1",
    "-w",
    "-pipe",
    "-pthread",
    "-fPIC",
    "-fvisibility=hidden",
    "-D_GLIBCXX_ASSERTIONS",
];

pattern!(ABSENT_HEADER, r"^'?(.+?)(?:: No such file or directory|' file not found)$");
pattern!(USING_NAMESPACE, r"^using\s+namespace\s+[\w:]+\s*;$");
pattern!(MAIN, r"\bmain\s*\(");

#[derive(Default)]
struct CppRecipe {
    host: DriverCache,
    headers: DriverCache,
}

pub fn find_toolchain(sandbox: &Sandbox) -> Result<ExternalToolchain> {
    let resolve_tools = |candidate: &Path| {
        ensure!(cfg!(unix), "C++ is graded on Linux and macOS only");
        let real_path = dunce::canonicalize(candidate)?;
        ensure!(!real_path.ends_with("ccache"), "it is ccache, which cannot write in the sandbox");
        let prefix = real_path
            .ancestors()
            .nth(2)
            .with_context(|| format!("{} is not in a bin directory", real_path.display()))?;
        let mut readable_paths =
            list_existing_subdirectories(prefix, &["bin", "include", "lib", "lib64", "libexec"]);
        readable_paths.push("/usr/local/include".into());
        // Clang infers from its program name whether it compiles C++.
        Ok(Tools { program: candidate.into(), readable_paths, ..Tools::default() })
    };
    let tools = Tools::from_search_path(sandbox, &["g++", "clang++"], (10, 0), resolve_tools);
    let tools = tools.map_err(|error| anyhow!("{error:#}; {INSTALL_HINT}"))?;
    Ok(ExternalToolchain { tools, recipe: Box::new(CppRecipe::default()) })
}

impl Recipe for CppRecipe {
    fn create_plan(
        &self,
        build_directory: &BuildDirectory,
        tools: &Tools,
        sandbox: &Sandbox,
    ) -> Result<BuildPlan> {
        let create_compiler_command = |arguments: Command| {
            let flags = FLAGS.iter().map(OsString::from).collect();
            [command![&tools.program], flags, arguments].concat()
        };
        let host_command =
            create_compiler_command(command!["-fvisibility=default", "host.cpp", "-o", "host", "-ldl"]);
        let host = self.host.get_directory("cpp", Some((host_command, "host")), tools, sandbox)?;
        crate::sandbox::make_executable(&host.join("host"))?;

        let precompile_command =
            create_compiler_command(command!["-xc++-header", "common.hpp", "-o", PRECOMPILED_HEADER]);
        let headers = self.headers.get_directory(
            "cpp",
            Some((precompile_command, PRECOMPILED_HEADER)),
            tools,
            sandbox,
        )?;

        let mut texts = Vec::new();
        for file in &build_directory.files.0 {
            let is_cpp = [CPP_UNIT_EXTENSIONS, CPP_HEADER_EXTENSIONS]
                .iter()
                .any(|extensions| has_any_extension(file, extensions));
            let text = if is_cpp {
                normalize_source(file, &build_directory.files)
            } else {
                file.source.text.clone()
            };
            build_directory.write_file(&file.path, &text)?;
            texts.push(text);
        }
        let glue = Glue::create_file(build_directory, SourceLanguage::Cpp)?;
        let files = &build_directory.files;
        // The student's file precedes an adapter that does not include it.
        let adapter_includes = find_included_names(&files.0, &texts, vec![0]);
        let is_included = |file: &&BuildFile| adapter_includes.contains(file.source.name.as_str());
        let solver =
            files.iter_required_files().next().filter(|file| files.has_adapter() && !is_included(file));
        let unit_files: Vec<_> = solver.into_iter().chain([files.get_main_file()]).collect();
        let unit_paths = unit_files.iter().map(|file| &file.path).chain([&glue.file_name]);
        build_directory.write_file(
            UNIT_FILE,
            unit_paths.map(|path| format!("#include \"{path}\"\n")).collect::<String>(),
        )?;
        let directories = build_directory.files.0.iter().filter_map(|file| Path::new(&file.path).parent());
        let directories =
            BTreeSet::from_iter(directories.map(Path::to_owned).chain([host.join("fallback"), host.clone()]));
        let create_library_command = |header: &str, helpers: &[&BuildFile]| {
            let mut command = create_compiler_command(command![
                "-include",
                headers.join(header),
                "-shared",
                "-o",
                LIBRARY,
                UNIT_FILE,
                "-iquote",
                "."
            ]);
            command.extend(directories.iter().flat_map(|directory| command!["-idirafter", directory]));
            command.extend(helpers.iter().map(|helper| OsString::from(&helper.path)));
            command.extend(cfg!(target_os = "linux").then(|| "-Wl,--no-undefined".into()));
            command
        };

        // Unpaired units are linked only as a fallback. The added headers may conflict with the student's names, or be too few.
        let linked_indices =
            (0..files.0.len()).filter(|&index| index == 0 || is_always_linked(&files.0[index]));
        let included_names = find_included_names(&files.0, &texts, linked_indices.collect());
        let (paired, others) = partition_units(build_directory, &unit_files, &included_names);
        let precompiled_command =
            [create_library_command("common.hpp", &paired), command!["-I", headers.join("precompiled")]]
                .concat();
        let mut compile_commands = vec![precompiled_command, create_library_command("binding.hpp", &paired)];
        let all_units = (!others.is_empty()).then(|| [paired.clone(), others].concat());
        compile_commands.extend(all_units.iter().map(|units| create_library_command("common.hpp", units)));
        // The slowest come last: no precompiled header matches C++23.
        let major_version = parse_version(&tools.version).map_or(0, |(major, _)| major);
        let has_cpp23 = major_version >= if is_clang(tools) { 13 } else { 11 };
        let standard = command![if has_cpp23 { "-std=gnu++2b" } else { FLAGS[0] }];
        for units in [paired].iter().chain(&all_units) {
            compile_commands
                .push([create_library_command("microsoft.hpp", units), standard.clone()].concat());
        }
        Ok(BuildPlan {
            compile_commands,
            run_command: command![host.join("host"), LIBRARY],
            glue: Some(glue),
            symbolizer_command: create_symbolizer_command(Path::new(LIBRARY)),
            driver_directories: vec![host, headers],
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
        let mut is_repaired = false;
        for error in errors {
            let absent_header = ABSENT_HEADER.captures(&error.message);
            let is_absent_namespace =
                !repairs.absent_packages.is_empty() && USING_NAMESPACE.is_match(&error.source_line);
            if absent_header.is_some() || is_absent_namespace {
                let path = &build_directory.files.0[error.file_index].path;
                let mut text = build_directory.read_text(path)?;
                // A comment that starts on the line may end on a later one.
                let mut range = get_line_range(&text, error.line);
                range.end = text[range.clone()].find("/*").map_or(range.end, |index| range.start + index);
                is_repaired |= !text[range.clone()].trim().is_empty();
                blank_range(&mut text, range);
                build_directory.write_file(path, text)?;
            }
            if let Some(captures) = absent_header {
                repairs.add_absent_package(error, &format!("the header `{}`", &captures[1]));
            }
        }
        if is_repaired || errors.iter().any(newer_features::is_syntax_error) {
            return Ok(is_repaired);
        }
        repairs.remove_functions(build_directory, Syntax::Cpp, glue, errors)
    }

    fn find_required_compiler(
        &self,
        build_directory: &BuildDirectory,
        tools: &Tools,
        errors: &[CompileError],
    ) -> Option<String> {
        let includes: Vec<_> =
            build_directory.files.0.iter().flat_map(|file| find_includes(&file.source.text)).collect();
        let gcc_version = parse_version(&tools.version).filter(|_| !is_clang(tools)).map(|(major, _)| major);
        newer_features::find_required_compiler(errors, &includes, gcc_version)
    }
}

fn is_clang(tools: &Tools) -> bool {
    tools.version.contains("clang")
}

/// Whether `file` is a source file that the student had to hand in, or one of the course's that has no `main`.
fn is_always_linked(file: &BuildFile) -> bool {
    !file.source.provides.is_empty()
        || file.is_course_file
            && has_any_extension(file, CPP_UNIT_EXTENSIONS)
            && !MAIN.is_match(&file.source.text)
}

fn has_any_extension(file: &BuildFile, extensions: &[&str]) -> bool {
    file.path.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}

fn get_stem(path: &str) -> &str {
    get_file_name(path).rsplit_once('.').map_or(path, |(get_stem, _)| get_stem)
}

/// The names of the files that those at the indices `pending` include, directly or through the files of the same stems.
/// `texts` holds the text of each of `files`.
fn find_included_names<'a>(
    files: &[BuildFile],
    texts: &'a [String],
    mut pending: Vec<usize>,
) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    while let Some(index) = pending.pop() {
        for path in find_includes(&texts[index]) {
            if names.insert(get_file_name(path)) && path.contains('.') {
                pending.extend(
                    (0..files.len())
                        .filter(|&other| get_stem(&files[other].path).eq_ignore_ascii_case(get_stem(path))),
                );
            }
        }
    }
    names
}

/// The source files other than `unit_files`: those that are required or whose header is included, and
/// those that could be linked as a fallback.
fn partition_units<'a>(
    build_directory: &'a BuildDirectory,
    unit_files: &[&'a BuildFile],
    included_names: &BTreeSet<&str>,
) -> (Vec<&'a BuildFile>, Vec<&'a BuildFile>) {
    let mut seen_paths = BTreeSet::from_iter(unit_files.iter().map(|file| &file.source.path));
    let is_unit = |file: &&BuildFile| {
        has_any_extension(file, CPP_UNIT_EXTENSIONS) && !included_names.contains(get_file_name(&file.path))
    };
    let units =
        build_directory.files.0.iter().filter(|file| seen_paths.insert(&file.source.path)).filter(is_unit);
    let is_paired = |unit: &&BuildFile| {
        is_always_linked(unit)
            || included_names
                .iter()
                .any(|name| name.contains('.') && get_stem(name).eq_ignore_ascii_case(get_stem(&unit.path)))
    };
    let (paired, mut others): (Vec<_>, Vec<_>) = units.partition(is_paired);
    others.retain(|unit| !MAIN.is_match(&unit.source.text));
    (paired, others)
}
