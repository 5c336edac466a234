//! Plumbing that knows nothing about grading.

pub mod allocator;
pub mod console;
pub mod embedded;
pub mod files;
pub mod json;
pub mod lexer;
pub mod log;
pub mod table;
pub mod text;
