//! What every assignment shares in which students write one function: its declaration, its answers and their judge.

mod answer;
mod declaration;
mod judge;
mod route;
mod rules;
mod source_code;
#[cfg(test)]
mod tests;

pub use answer::Answer;
pub use declaration::{Function, Parameter, RequestLayout, ReturnKind};
pub use route::Route;
pub use rules::{JudgeRules, ReferencePath};
pub use source_code::SourceLanguage;
