//! A language that the course adds in `grader.toml`.

use super::build_directory::BuildDirectory;
use super::command::Command;
use super::recipe::{BuildPlan, Recipe};
use super::toolchain::ExternalToolchain;
use super::tools::Tools;
use crate::model::settings::LanguageSettings;
use crate::sandbox::Sandbox;
use crate::support::text::compute_hash_hex;
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// The runtime is unknown, so it gets the overhead of a JVM.
const OVERHEAD_BYTES: u64 = 512 << 20;

struct CustomRecipe {
    /// Its file name and contents.
    driver: Option<(String, Vec<u8>)>,
    compile: Option<CommandTemplate>,
    run: CommandTemplate,
}

/// A command with placeholders.
struct CommandTemplate {
    /// `None` for one in the build directory.
    program: Option<PathBuf>,
    arguments: Vec<String>,
}

impl CommandTemplate {
    fn new(arguments: &[String]) -> Result<Self> {
        let name = arguments.first().context("a command is empty")?;
        let find_program = || {
            which::which(name).map_err(|_| anyhow!("{name} was not found; install it, or give its full path"))
        };
        let is_in_build_directory = name.starts_with("./") || name.starts_with('{');
        Ok(Self {
            program: (!is_in_build_directory).then(find_program).transpose()?,
            arguments: arguments.into(),
        })
    }

    fn expand_placeholders(&self, build_directory: &BuildDirectory, driver: &str) -> Command {
        let expand_argument = |argument: &String| {
            argument
                .replace("{driver}", driver)
                .replace("{source}", &build_directory.files.get_main_file().path)
        };
        let mut command: Command = self.arguments.iter().map(expand_argument).map(OsString::from).collect();
        command[0] =
            self.program.clone().unwrap_or_else(|| build_directory.get_path().join(&command[0])).into();
        command
    }
}

pub fn find_toolchain(language: &LanguageSettings) -> Result<ExternalToolchain> {
    let read_driver = |file: &Path| -> Result<_> {
        let contents =
            fs::read(file).with_context(|| format!("cannot read the driver {}", file.display()))?;
        Ok((file.file_name().unwrap_or_default().to_string_lossy().into_owned(), contents))
    };
    let recipe = CustomRecipe {
        driver: language.driver.as_deref().map(read_driver).transpose()?,
        compile: (!language.compile.is_empty())
            .then(|| CommandTemplate::new(&language.compile))
            .transpose()?,
        run: CommandTemplate::new(&language.run)?,
    };
    let programs: Vec<_> =
        recipe.compile.iter().chain([&recipe.run]).flat_map(|template| template.program.clone()).collect();
    let mut readable_paths = Vec::new();
    for path in programs.iter().chain(&language.readable) {
        readable_paths
            .push(dunce::canonicalize(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    // There is no common way to ask for a version, so a fingerprint of the files is used.
    let file_stamps: Vec<_> = programs
        .iter()
        .flat_map(fs::metadata)
        .map(|metadata| (metadata.len(), metadata.modified().ok()))
        .collect();
    let fingerprint =
        compute_hash_hex(format!("{file_stamps:?} {readable_paths:?} {:?}", recipe.driver).as_bytes());
    let program = programs.into_iter().next().unwrap_or_default();
    let version = format!("{} ({})", program.display(), &fingerprint[..12]);
    Ok(ExternalToolchain {
        tools: Tools { program, version, readable_paths, ..Tools::default() },
        recipe: Box::new(recipe),
    })
}

impl Recipe for CustomRecipe {
    fn create_plan(&self, build_directory: &BuildDirectory, _: &Tools, _: &Sandbox) -> Result<BuildPlan> {
        let mut driver = String::new();
        if let Some((name, contents)) = &self.driver {
            // Beside the student's file, where most languages look for a module.
            driver = Path::new(&build_directory.files.get_main_file().path)
                .with_file_name(name)
                .to_string_lossy()
                .into_owned();
            build_directory.write_file(&driver, contents)?;
        }
        Ok(BuildPlan {
            compile_commands: self
                .compile
                .iter()
                .map(|compile| compile.expand_placeholders(build_directory, &driver))
                .collect(),
            run_command: self.run.expand_placeholders(build_directory, &driver),
            overhead_bytes: OVERHEAD_BYTES,
            ..BuildPlan::default()
        })
    }
}
