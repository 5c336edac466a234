//! The package that grades each push to a student's repository. Students can read it, so it holds no secret.

use super::binary::Binary;
use super::package::Package;
use super::portable;
use crate::assignment::custom::CustomAssignment;
use crate::model::settings::{SETTINGS_FILE_NAME, Settings};
use crate::support::text::fill_template;
use anyhow::Result;
use std::path::Path;

const GITHUB_WORKFLOW: &str = include_str!("../../bundles/github/grade.yml");
const CLASSROOM50_SCRIPT: &str = include_str!("../../bundles/classroom50/autograder.py");

#[derive(Clone, Copy)]
pub enum PushPlatform {
    Github,
    Classroom50,
}

pub struct PushBundle<'a> {
    pub platform: PushPlatform,
    pub binary: Binary,
    pub settings: &'a Settings,
    pub assignment_name: &'a str,
    pub custom_assignment: Option<&'a CustomAssignment>,
}

impl PushBundle<'_> {
    pub fn write_package(self, output_path: &Path) -> Result<()> {
        self.binary.check_platform_compatibility()?;
        let mut package = Package::default();
        package.add_executable("grader", self.binary.bytes);
        // The scripts name this file even if every setting has its default.
        package.add_file(SETTINGS_FILE_NAME, "");
        portable::add_student_settings(&mut package, self.settings, self.custom_assignment)?;
        let values = [("@ASSIGNMENT@", self.assignment_name)];
        match self.platform {
            PushPlatform::Github => {
                // Intake skips hidden directories, so nothing under `.github` is read as the student's work.
                package = package.with_parent_directory(".github/grader");
                package.add_file(".github/workflows/grade.yml", fill_template(GITHUB_WORKFLOW, &values));
            }
            PushPlatform::Classroom50 => {
                package.add_file("autograder.py", fill_template(CLASSROOM50_SCRIPT, &values))
            }
        }
        package.write_to_path(output_path)
    }
}
