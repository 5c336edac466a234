//! A command line, as a list of arguments.

pub type Command = Vec<std::ffi::OsString>;

/// Makes a [`Command`] of strings and paths.
macro_rules! command {
    ($($argument:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($argument)),*] };
}
pub(super) use command;
