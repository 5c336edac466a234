//! The supported autograder platforms.

use super::reply::Reply;
use super::{ed, gradescope};
use serde_json::Value;

/// A service that runs the grader on each submission.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    Gradescope,
    Ed,
}

impl Platform {
    pub const ALL: [Self; 2] = [Self::Gradescope, Self::Ed];

    pub fn get_name(self) -> &'static str {
        match self {
            Self::Gradescope => "gradescope",
            Self::Ed => "ed",
        }
    }

    /// A reply in the platform's own format.
    pub fn render_reply(self, reply: &Reply) -> Value {
        match self {
            Self::Gradescope => gradescope::render_reply(reply),
            Self::Ed => ed::render_reply(reply),
        }
    }
}
