//! `grader gradebook`.

use super::common_args::ConfigArgs;
use super::exit::ExitStatus;
use crate::config::resolve_assignment_name;
use crate::gradebook::export::{Columns, FillRequest, FillWarning};
use crate::pipeline::export::gradebook::{GradebookOutcome, export_gradebook};
use crate::report::changes;
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::text::pluralize;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct GradebookArgs {
    /// Moodle's grading worksheet, or the gradebook export of Canvas, Blackboard or Brightspace
    sheet: PathBuf,
    /// The output directory of `grader --all` [default: grader-report]
    #[arg(long = "results", value_name = "DIR")]
    results_path: Option<PathBuf>,
    /// The file to write [default: beside the sheet, as NAME-filled.csv]
    #[arg(long = "out", value_name = "FILE")]
    destination: Option<PathBuf>,
    /// Replace marks that the sheet already holds
    #[arg(long = "overwrite")]
    should_overwrite: bool,
    /// Treat work with no submission time and no late flag as on time
    #[arg(long = "assume-on-time")]
    should_assume_on_time: bool,
    /// The assignment to export, if the results hold several
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// Canvas's export of the group set; each member gets the group's mark
    #[arg(long = "groups", value_name = "FILE")]
    groups_path: Option<PathBuf>,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    config: ConfigArgs,
}

#[derive(clap::Args)]
struct ColumnArgs {
    /// The column to fill; a title, or an assignment's name or id [default: Grade, or the only assignment]
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// Moodle's column of participants [default: Identifier, else the first]
    #[arg(long, value_name = "TITLE")]
    id_column: Option<String>,
    /// Moodle's column of groups [default: Group]
    #[arg(long, value_name = "TITLE")]
    group_column: Option<String>,
    /// Moodle's column that holds the maximum [default: Maximum Grade]
    #[arg(long, value_name = "TITLE", conflicts_with = "max")]
    max_column: Option<String>,
    /// What full marks are worth [default: as the sheet says]
    #[arg(long, value_name = "N")]
    max: Option<f64>,
}

impl ColumnArgs {
    fn to_columns(&self) -> Columns {
        Columns {
            column: self.column.clone(),
            id_column: self.id_column.clone(),
            group_column: self.group_column.clone(),
            max_column: self.max_column.clone(),
            max: self.max,
        }
    }
}

pub fn run_command(args: &GradebookArgs) -> Result<ExitStatus> {
    let assignment_name = args.assignment.as_deref().map(resolve_assignment_name).transpose()?;
    let config = args.config.load_report_config()?;
    let request = FillRequest {
        sheet_path: &args.sheet,
        columns: &args.columns.to_columns(),
        groups_path: args.groups_path.as_deref(),
        assignment: assignment_name.as_deref(),
        overwrite: args.should_overwrite,
        should_assume_on_time: args.should_assume_on_time,
    };
    let GradebookOutcome { destination, sheet, changes } =
        export_gradebook(&request, args.results_path.as_deref(), args.destination.as_deref(), &config)?;

    let mut buffer = ConsoleBuffer::default();
    if !changes.is_empty() {
        changes::write_changes(&mut buffer, "the last run", &changes);
    }
    for (remark, students) in &sheet.warnings {
        buffer.push_line(TextStyle::Warning, format!("{}:", remark.get_heading()));
        students.iter().for_each(|student| buffer.push_line(TextStyle::Plain, format!("  {student}")));
    }
    buffer.push_line(
        TextStyle::Bold,
        format!("Filled in {} under {}.", pluralize(sheet.filled_count, "mark"), sheet.column_description),
    );
    buffer.push_line(TextStyle::Plain, format!("Upload: {}", destination.display()));
    buffer.print();
    Ok(if sheet.warnings.contains_key(&FillWarning::NotGraded) {
        ExitStatus::NotGraded
    } else {
        ExitStatus::Success
    })
}
