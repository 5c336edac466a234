//! `grader doctor`: which toolchains and sandbox layers work on this machine.

use super::common_args::ConfigArgs;
use super::exit::ExitStatus;
use super::status_label::format_status_label;
use crate::build::Builder;
use crate::grade::canary;
use crate::model::language::Language;
use crate::pipeline::trust::restrict_untrusted_config;
use crate::sandbox::{Layer, Sandbox};
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::table::{Alignment, Table};
use anyhow::Result;

/// Each layer, its purpose, and whether every machine should have it.
const LAYERS: [(Layer, &str, bool); 5] = [
    (Layer::Landlock, "limits which files can be read and written", true),
    (Layer::Seccomp, "refuses sockets, new processes, signals and tracing", true),
    (Layer::ResourceLimits, "limits memory and file sizes", true),
    (Layer::NoCapabilities, "drops root's capabilities", false),
    (Layer::OtherUser, "runs each job as a separate user", false),
];

#[derive(clap::Args)]
#[group(skip)]
pub struct DoctorArgs {
    #[command(flatten)]
    config: ConfigArgs,
}

pub fn run_command(args: &DoctorArgs) -> Result<ExitStatus> {
    let settings = restrict_untrusted_config(args.config.load_config(None)?).settings;
    let sandbox = Sandbox::probe();
    let builder = Builder::new(&settings, &sandbox);
    let mut buffer = ConsoleBuffer::default();

    let language_rows = Language::list_all(&settings).into_iter().map(|language| {
        let version = builder.get_toolchain(&language).and_then(|toolchain| {
            canary::verify_language(&builder, &language)?;
            Ok(toolchain.get_version().to_owned())
        });
        (version.is_ok(), language.name, version.unwrap_or_else(|error| format!("{error:#}")))
    });
    write_section(&mut buffer, "Languages", language_rows);

    let layer_rows = LAYERS.into_iter().filter_map(|(layer, purpose, is_expected)| {
        let is_available = sandbox.has_layer(layer);
        let description = if is_available { purpose } else { "not available" };
        (is_available || is_expected).then(|| (is_available, layer.to_string(), description.into()))
    });
    write_section(&mut buffer, "Sandbox", layer_rows);

    match sandbox.describe_missing_layers() {
        None => buffer.push_line(TextStyle::Success, "Students' code is confined, so a class can be graded here."),
        Some(reason) => buffer.push_line(
            TextStyle::Warning,
            format!(
                "Students' code is not fully confined: {reason}. Your own directory can be graded; anything else needs --no-sandbox."
            ),
        ),
    }
    buffer.print();
    Ok(ExitStatus::Success)
}

/// Each of `rows` is whether the item works, its name, and its description.
fn write_section(
    buffer: &mut ConsoleBuffer,
    title: &str,
    rows: impl Iterator<Item = (bool, String, String)>,
) {
    let mut table = Table::new([Alignment::Left; 2]).with_indent(2);
    for (is_working, name, description) in rows {
        let (style, label) = format_status_label(is_working, &name);
        table.push_row(style, [&label, &description]);
    }
    buffer.push_line(TextStyle::Bold, title);
    table.write_to(buffer);
    buffer.push_blank_line();
}
