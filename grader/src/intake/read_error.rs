//! Why a file could not be read.

use std::io;
use zip::result::ZipError;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    /// Whether the operating system reported it, in which case it is never the student's fault.
    pub is_os_error: bool,
}

impl ReadError {
    /// An error that the submitted file itself causes.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_os_error: false }
    }

    pub fn with_context(self, context: &str) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        // A decompressor also reports corrupt data as an `io::Error`, but with no error code.
        Self { message: error.to_string(), is_os_error: error.raw_os_error().is_some() }
    }
}

impl From<sevenz_rust2::Error> for ReadError {
    fn from(error: sevenz_rust2::Error) -> Self {
        use sevenz_rust2::Error::{Io, MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod};
        match error {
            Io(error, _) => Self::from(error).with_context("invalid or truncated 7z archive"),
            PasswordRequired | UnsupportedCompressionMethod(_) => {
                Self::new("the 7z archive is encrypted, or compressed with neither LZMA nor LZMA2")
            }
            MaxMemLimited { max_kb, .. } => {
                Self::new(format!("decoding the 7z archive needs more than {} MiB", max_kb >> 10))
            }
            error => Self::new(format!("invalid or truncated 7z archive: {error}")),
        }
    }
}

impl From<ZipError> for ReadError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            error => Self::new(error.to_string()),
        }
    }
}
