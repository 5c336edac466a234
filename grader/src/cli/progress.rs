//! The progress bar, which is drawn only on a terminal.

use crate::pipeline::progress::ProgressListener;
use indicatif::{ProgressBar, ProgressStyle};

const STEPS_PER_SUBMISSION: u64 = 1000;

pub struct TerminalProgress(ProgressBar);

impl TerminalProgress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("grading {bar:40} {percent:>3}% {msg} {elapsed}");
        Self(ProgressBar::no_length().with_style(style.expect("a valid template")))
    }
}

impl ProgressListener for TerminalProgress {
    fn report_start(&self, submission_count: usize) {
        self.0.reset();
        self.0.set_length(submission_count as u64 * STEPS_PER_SUBMISSION);
        self.report_graded(0, submission_count);
    }

    fn report_progress(&self, fraction: f64) {
        self.0.inc((fraction * STEPS_PER_SUBMISSION as f64) as u64);
    }

    fn report_graded(&self, graded_count: usize, submission_count: usize) {
        self.0.set_message(format!("{graded_count}/{submission_count}"));
    }

    fn report_finish(&self) {
        self.0.finish_and_clear();
    }
}
