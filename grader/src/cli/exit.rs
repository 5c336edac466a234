//! The exit codes, and the code of each kind of error.

use crate::model::results::Status;
use crate::pipeline::case_runner::RunFailure;
use crate::pipeline::error::InvariantError;
use crate::support::console::print_stderr;
use crate::support::files::WriteError;
use anyhow::Result;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::error::Error;
use std::io::{self, ErrorKind};
use std::panic::{self, UnwindSafe};

/// The I/O errors that mean a missing input path, a path of the wrong kind, or malformed content.
const BAD_INPUT_KINDS: [ErrorKind; 7] = [
    ErrorKind::NotFound,
    ErrorKind::NotADirectory,
    ErrorKind::IsADirectory,
    ErrorKind::InvalidFilename,
    ErrorKind::InvalidInput,
    ErrorKind::InvalidData,
    ErrorKind::UnexpectedEof,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    /// The command completed, whatever the scores.
    Success = 0,
    /// `--min-score`, `--verify` or an audit failed.
    ConditionFailed = 1,
    /// Bad usage or input.
    BadInput = 2,
    /// A submission has no score, through no fault of its own.
    NotGraded = 3,
    /// An I/O failure, or a bug in the grader.
    InternalFailure = 4,
}

impl ExitStatus {
    pub fn from_condition(is_met: bool) -> Self {
        if is_met { Self::Success } else { Self::ConditionFailed }
    }

    /// A compile error is a verdict, and so a success of the command.
    pub fn from_run_failure(failure: &RunFailure) -> Self {
        if failure.status == Status::NotGraded { Self::NotGraded } else { Self::Success }
    }

    fn from_error(error: &anyhow::Error) -> Self {
        if error.chain().any(is_internal_failure) { Self::InternalFailure } else { Self::BadInput }
    }
}

fn is_internal_failure(cause: &(dyn Error + 'static)) -> bool {
    cause.is::<WriteError>()
        || cause.is::<InvariantError>()
        || cause.downcast_ref::<io::Error>().is_some_and(|error| !BAD_INPUT_KINDS.contains(&error.kind()))
}

/// Prints panics through `print_stderr`, since a panic message may quote a student's text.
pub fn install_panic_hook() {
    panic::set_hook(Box::new(|info| {
        print_stderr(&format!("error: internal error, which is a bug in grader: {info}"));
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            print_stderr(&backtrace.to_string());
        }
    }));
}

/// Runs `command`, prints its error if it has one, and converts an error or a panic to a status.
pub fn run_to_exit_status(command: impl FnOnce() -> Result<ExitStatus> + UnwindSafe) -> ExitStatus {
    match panic::catch_unwind(command) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            print_stderr(&format!("error: {error:#}"));
            ExitStatus::from_error(&error)
        }
        Err(_) => ExitStatus::InternalFailure,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::anyhow;

    #[test]
    fn an_error_is_classified_by_its_whole_chain() {
        let create_io_error = |kind| anyhow!(io::Error::from(kind));
        for (error, expected_code) in [
            (anyhow!("unknown key"), 2),
            (create_io_error(ErrorKind::NotFound), 2),
            (create_io_error(ErrorKind::IsADirectory), 2),
            (create_io_error(ErrorKind::InvalidData), 2),
            (create_io_error(ErrorKind::StorageFull), 4),
            (create_io_error(ErrorKind::PermissionDenied), 4),
            (anyhow!(WriteError { path: "output".into(), source: ErrorKind::NotFound.into() }), 4),
            (anyhow!(InvariantError("no grade")), 4),
        ] {
            let error = error.context("inner context").context("outer context");
            assert_eq!(ExitStatus::from_error(&error) as u8, expected_code, "{error:#}");
        }
    }

    #[test]
    fn a_panic_on_a_pool_thread_is_an_internal_failure() {
        let status = run_to_exit_status(|| {
            rayon::in_place_scope(|scope| scope.spawn(|_| panic!("a deliberate panic")));
            Ok(ExitStatus::Success)
        });
        assert_eq!(status, ExitStatus::InternalFailure);
    }
}
