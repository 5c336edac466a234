//! The package that is uploaded to a platform: its scripts, and a `marker` directory with the binary and the settings.

use super::binary::Binary;
use super::package::Package;
use super::platform::Platform;
use super::portable;
use super::reply::Reply;
use crate::assignment::custom::CustomAssignment;
use crate::model::settings::Settings;
use crate::support::embedded::list_embedded_files;
use crate::support::text::fill_template;
use anyhow::Result;
use include_dir::{Dir, include_dir};
use std::path::Path;
use std::time::Duration;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/bundles");

/// Subtracted from the platform's time limit, so that the script times out first and reports it.
const TIMEOUT_MARGIN: Duration = Duration::from_secs(30);

pub struct Bundle<'a> {
    pub platform: Platform,
    pub binary: Binary,
    pub settings: &'a Settings,
    pub custom_assignment: Option<&'a CustomAssignment>,
    /// The assignment whose starter the set-up script grades, to test each toolchain.
    pub smoke_test_assignment: &'a str,
    /// The languages whose toolchains the set-up script installs and tests.
    pub languages: &'a [String],
    /// Further options of `grader autograde`.
    pub options: String,
    pub time_limit: Duration,
}

impl Bundle<'_> {
    pub fn write_package(self, output_path: &Path) -> Result<()> {
        self.binary.check_platform_compatibility()?;
        let mut marker_package = Package::default();
        marker_package.add_executable("grader", self.binary.bytes);
        portable::add_staff_settings(&mut marker_package, self.settings, self.custom_assignment)?;
        let timeout_reply =
            Reply::from_internal_error("The grader was stopped, or ran out of time, before it had a result.");
        marker_package
            .add_file("not-graded.json", format!("{:#}\n", self.platform.render_reply(&timeout_reply)));

        let mut package = marker_package.with_parent_directory("marker");
        let values = [
            ("@ASSIGNMENT@", self.smoke_test_assignment),
            ("@LANGUAGES@", &self.languages.join(" ")),
            ("@OPTIONS@", &self.options),
            ("@SECONDS@", &self.time_limit.saturating_sub(TIMEOUT_MARGIN).as_secs().to_string()),
        ];
        for (name, script) in list_embedded_files(&SCRIPTS, self.platform.get_name()) {
            package.add_executable(name, fill_template(script, &values));
        }
        package.write_to_path(output_path)
    }
}
