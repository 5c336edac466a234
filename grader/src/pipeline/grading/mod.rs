//! One whole grading, from paths to reports.

mod discovery;
mod job;
mod outcome;
mod request;

pub use discovery::discover_submissions;
pub use job::grade_discovered;
pub use outcome::GradingOutcome;
pub use request::{AttemptRequest, GradingRequest};

use super::engine::Engine;
use super::execution::is_own_code;
use super::progress::ProgressListener;
use crate::config::Config;
use anyhow::Result;

/// Grades with a new engine. To keep compilers warm between gradings, keep an [`Engine`], and call
/// [`discover_submissions`] and [`grade_discovered`] for each.
pub fn run_grading(
    request: &GradingRequest,
    mut config: Config,
    listener: &dyn ProgressListener,
) -> Result<GradingOutcome> {
    let discovery = discover_submissions(request, &mut config)?;
    let sandbox = request.execution.select_sandbox(is_own_code(&discovery.intake))?;
    let engine = Engine::new(&config, &sandbox, request.execution.get_job_count(), listener);
    grade_discovered(request, discovery, &engine)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::execution::ExecutionOptions;
    use crate::sandbox::Sandbox;
    use crate::store::read_results;
    use crate::suite::Scope;
    use std::fs;
    use std::path::Path;
    use std::sync::Mutex;

    /// Records every event but fractional progress.
    #[derive(Default)]
    struct EventRecorder(Mutex<Vec<String>>);

    impl ProgressListener for EventRecorder {
        fn report_start(&self, submission_count: usize) {
            self.0.lock().unwrap().push(format!("start {submission_count}"));
        }

        fn report_progress(&self, _fraction: f64) {}

        fn report_graded(&self, graded_count: usize, submission_count: usize) {
            self.0.lock().unwrap().push(format!("graded {graded_count}/{submission_count}"));
        }

        fn report_finish(&self) {
            self.0.lock().unwrap().push("finish".into());
        }
    }

    fn write_submission(root: &Path, answer: &str) {
        fs::create_dir_all(root.join("submission")).unwrap();
        fs::write(
            root.join("submission/number_maze.py"),
            format!("def solve_maze(maze):\n    return {answer:?}\n"),
        )
        .unwrap();
    }

    /// The request has one case, to which "RD" is a correct answer.
    fn create_request(root: &Path) -> GradingRequest {
        fs::write(root.join("maze.dat"), "2\n1 1\n1 0\n").unwrap();
        GradingRequest {
            paths: vec![root.join("submission")],
            output_directory: root.join("output"),
            scope: Scope { case_files: Some(root.join("maze.dat")), ..Scope::default() },
            execution: ExecutionOptions { is_sandbox_disabled: true, ..ExecutionOptions::default() },
            ..GradingRequest::default()
        }
    }

    #[test]
    fn a_python_submission_is_graded_stored_and_then_read_from_the_cache() {
        let (root, listener) = (tempfile::tempdir().unwrap(), EventRecorder::default());
        let request = create_request(root.path());
        write_submission(root.path(), "RD");
        for _ in 0..2 {
            let outcome = run_grading(&request, Config::load(None, None).unwrap(), &listener).unwrap();
            assert_eq!(outcome.rows[0].final_score, Some(100.0), "{:?}", outcome.rows[0].grade);
            assert_eq!(outcome.submission_path.as_ref(), request.paths.first());
            assert_eq!(
                read_results(&outcome.output_directory).unwrap().submissions[0].final_score,
                Some(100.0)
            );
        }
        assert_eq!(*listener.0.lock().unwrap(), ["start 1", "graded 1/1", "finish", "start 0", "finish"]);
    }

    #[test]
    fn one_engine_regrades_a_submission_after_an_edit() {
        let (root, listener) = (tempfile::tempdir().unwrap(), EventRecorder::default());
        let request = create_request(root.path());
        let (config, sandbox) = (Config::load(None, None).unwrap(), Sandbox::disabled());
        let engine = Engine::new(&config, &sandbox, 1, &listener);
        let scores = ["R", "RD"].map(|answer| {
            write_submission(root.path(), answer);
            let discovery = discover_submissions(&request, &mut config.clone()).unwrap();
            grade_discovered(&request, discovery, &engine).unwrap().rows[0].final_score
        });
        assert_eq!(scores, [Some(10.0), Some(100.0)]);
    }
}
