//! `grader new`.

use super::exit::ExitStatus;
use crate::platforms::examples::{list_example_names, write_example};
use crate::support::console::print_stdout;
use crate::support::text::quote_shell_word;
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct NewArgs {
    /// A new or empty directory
    #[arg(value_name = "DIRECTORY")]
    directory: PathBuf,
    /// The example to copy
    #[arg(long = "from", value_name = "EXAMPLE", default_value = "jump-maze", value_parser = PossibleValuesParser::new(list_example_names()))]
    example_name: String,
}

pub fn run_command(NewArgs { directory, example_name }: &NewArgs) -> Result<ExitStatus> {
    write_example(example_name, directory)?;
    let argument = quote_shell_word(directory);
    print_stdout(&format!(
        "Wrote the example {example_name} to {}. Edit its rules.star and assignment.toml.\n\
         To measure its suite:\n  grader audit {argument}\n\
         To write the students' kit:\n  grader export starter --assignment {argument}\n\
         To grade a class:\n  grader --all CLASS --assignment {argument}",
        directory.display()
    ));
    Ok(ExitStatus::Success)
}
