//! The student's own frames at a failure.

use crate::build::BuildArtifact;
use crate::sandbox::Sandbox;
use crate::support::text::truncate_chars;

const MAX_FRAME_COUNT: usize = 40;
const MAX_FRAME_CHARS: usize = 160;
const FUNCTION_SEPARATOR: &str = " in ";

/// Splits `file:line in function`, or `file:line`, into the location and the function.
pub fn split_frame(frame: &str) -> (&str, Option<&str>) {
    let has_line_number =
        |location: &str| location.rsplit(':').next().is_some_and(|line| line.parse::<i32>().is_ok());
    let mut separators = frame.match_indices(FUNCTION_SEPARATOR).map(|(index, _)| index);
    match separators.find(|&index| has_line_number(&frame[..index])) {
        Some(index) => (&frame[..index], Some(&frame[index + FUNCTION_SEPARATOR.len()..])),
        None => (frame, None),
    }
}

/// The frames of `raw_stack` that are in the student's files, innermost first, with each location once.
pub fn resolve_frames(raw_stack: &str, artifact: &BuildArtifact, sandbox: &Sandbox) -> Vec<String> {
    let mut frames: Vec<String> = Vec::new();
    for frame in artifact.resolve_frames(raw_stack, sandbox) {
        let frame = truncate_chars(&frame, MAX_FRAME_CHARS);
        match frames.iter().position(|known| split_frame(known).0 == split_frame(&frame).0) {
            Some(index) if split_frame(&frames[index]).1.is_none() => frames[index] = frame,
            None if frames.len() < MAX_FRAME_COUNT => frames.push(frame),
            _ => {}
        }
    }
    frames
}
