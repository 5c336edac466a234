//! Python: checked for syntax, then imported by the driver, with the standard library only.

mod syntax;

use super::build_directory::BuildDirectory;
use super::command::command;
use super::driver_cache::DriverCache;
use super::recipe::{BuildPlan, Recipe};
use super::toolchain::ExternalToolchain;
use super::tools::{Tools, list_existing_subdirectories};
use crate::sandbox::{Sandbox, run_unsandboxed_query};
use crate::support::text::{pattern, truncate_chars};
use anyhow::{Context, Result, anyhow, bail};
use ruff_python_ast::PythonVersion;
use std::collections::BTreeMap;
use std::path::Path;

const INSTALL_HINT: &str =
    "install Python 3.9 or later (`apt install python3`, `brew install python`, or from python.org)";

/// Read by `check.py`: the [`FileAnalysis`] of each source, by path.
const ANALYSIS_FILE: &str = "syntax.json";

pattern!(MINOR_VERSION, r"\b3\.(\d+)");
pattern!(VERSION_REQUIREMENT, r"(?m)^(.+):(\d+): requires (3\.\d+): (.*)");

#[derive(serde::Serialize)]
struct FileAnalysis {
    #[serde(flatten)]
    analysis: syntax::Analysis,
    is_course_file: bool,
}

struct PythonRecipe {
    driver_cache: DriverCache,
    version: PythonVersion,
}

pub fn find_toolchain(sandbox: &Sandbox) -> Result<ExternalToolchain> {
    let resolve_tools = |candidate: &Path| {
        let paths = run_unsandboxed_query(
            candidate,
            &["-ISc", "import sys; print(sys.executable); print(sys.base_prefix)"],
        )?;
        let (program, prefix) = paths
            .lines()
            .next()
            .zip(paths.lines().nth(1))
            .context("it did not print sys.executable and sys.base_prefix")?;
        let program = dunce::canonicalize(program)?;
        let mut readable_paths = list_existing_subdirectories(Path::new(prefix), &["lib", "lib64"]);
        readable_paths.push(program.clone());
        // The order of a set of strings must be the same in every run.
        let environment = vec![("PYTHONHASHSEED".into(), "0".into())];
        Ok(Tools { program, readable_paths, environment, ..Tools::default() })
    };
    let tools = Tools::from_search_path(sandbox, &["python3", "python"], (3, 9), resolve_tools);
    let tools = tools.map_err(|error| anyhow!("{error:#}; {INSTALL_HINT}"))?;
    let minor = MINOR_VERSION.captures(&tools.version).and_then(|captures| captures[1].parse().ok());
    let minor = minor.with_context(|| format!("{} is not a version of Python 3", tools.version))?;
    let recipe =
        PythonRecipe { driver_cache: DriverCache::default(), version: PythonVersion { major: 3, minor } };
    Ok(ExternalToolchain { tools, recipe: Box::new(recipe) })
}

impl PythonRecipe {
    /// Writes [`ANALYSIS_FILE`], and overwrites each source that contains IPython commands.
    fn analyse_sources(&self, build_directory: &BuildDirectory) -> Result<()> {
        let mut analyses = BTreeMap::new();
        for file in build_directory.files.0.iter().filter(|file| file.path.ends_with(".py")) {
            let analysis = syntax::analyse_source(&file.source.text, self.version)?;
            if let Some(source) = &analysis.repaired_source {
                build_directory.write_file(&file.path, source)?;
            }
            analyses.insert(&file.path, FileAnalysis { analysis, is_course_file: file.is_course_file });
        }
        Ok(build_directory.write_file(ANALYSIS_FILE, serde_json::to_vec(&analyses)?)?)
    }
}

impl Recipe for PythonRecipe {
    fn create_plan(
        &self,
        build_directory: &BuildDirectory,
        tools: &Tools,
        sandbox: &Sandbox,
    ) -> Result<BuildPlan> {
        self.analyse_sources(build_directory).context("cannot analyse the Python sources")?;
        let driver_directory = self.driver_cache.get_directory("python", None, tools, sandbox)?;
        let create_script_command = |name| {
            command![
                &tools.program,
                "-SB",
                "-Xutf8",
                driver_directory.join(name),
                &build_directory.files.get_main_file().path
            ]
        };
        let (files, mut run_command) = (&build_directory.files, create_script_command("host.py"));
        if files.has_adapter() {
            run_command
                .extend(files.0.iter().filter(|file| file.is_course_file).map(|file| (&file.path).into()));
        }
        Ok(BuildPlan {
            compile_commands: vec![create_script_command("check.py")],
            run_command,
            driver_directories: vec![driver_directory],
            ..BuildPlan::default()
        })
    }

    fn check_required_version(&self, compiler_output: &str, build_directory: &BuildDirectory) -> Result<()> {
        let Some(requirement) = VERSION_REQUIREMENT.captures(compiler_output) else { return Ok(()) };
        let (_, [path, line, required_version, feature]) = requirement.extract();
        bail!(
            "this code needs Python {required_version}, and the Python here is {}; \
             put a newer `python3` first on PATH and grade again\n{}:{line}: {}",
            self.version,
            build_directory.files.find_source(path).map_or(path, |source| &source.path),
            truncate_chars(feature, 400)
        )
    }
}
