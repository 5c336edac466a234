//! A maze as text: n, then n × n numbers.

use crate::dat::{self, DatError, Line, quote_token};
use solver::maze::{MAX_SIDE, MAX_VALUE, Maze, MazeError};
use std::fmt::Write;

/// The text of a maze, a row on each line.
pub fn format_maze(maze: &Maze) -> String {
    let mut text = format!("{}\n", maze.get_side());
    for row in maze.iter_rows() {
        for value in row {
            let _ = write!(text, "{value} ");
        }
        text.pop();
        text.push('\n');
    }
    text
}

/// Reads a maze. The leading n may be left out or given for both dimensions, and the goal may be written as `X`.
pub fn parse_maze(text: &str) -> Result<Maze, DatError> {
    let lines = dat::iter_lines(text);
    let Some(first) = lines.clone().next() else {
        return Err(
            Line { number: 1, text: "" }.create_error("the file is empty; a maze is n, then n × n numbers")
        );
    };
    let mut numbers = Vec::new();
    let mut layout = LineLayout { first, last: first, line_count: 0, max_width: 0 };
    let mut goal_line = None;
    for line in lines.clone() {
        let previous_count = numbers.len();
        for token in line.iter_tokens() {
            if let Some(marked_line) = goal_line {
                return Err(Line::create_error(
                    marked_line,
                    "X stands for the goal, so it can only be the last cell",
                ));
            }
            if token.eq_ignore_ascii_case("x") {
                goal_line = Some(line);
                numbers.push(0);
            } else {
                numbers.push(parse_number(token).map_err(|cause| line.create_error(cause))?);
            }
            if numbers.len() > MAX_SIDE * MAX_SIDE + 2 {
                return Err(line.create_error(format!("a maze is at most {MAX_SIDE} × {MAX_SIDE}")));
            }
        }
        layout = LineLayout {
            last: line,
            line_count: layout.line_count + 1,
            max_width: layout.max_width.max(numbers.len() - previous_count),
            first,
        };
    }
    let (side, header_length) = layout.infer_side(&numbers)?;
    let has_header = header_length > 0;
    numbers.drain(..header_length);
    let in_rows = layout.max_width > 1 && layout.line_count > 1 + usize::from(has_header);
    // Rows may wrap anywhere, but if the line count implies one row per line, their lengths must agree.
    if in_rows && (numbers.len() != side * side || layout.line_count == side + usize::from(has_header)) {
        let header_lines = usize::from(has_header && first.iter_tokens().count() == header_length);
        if let Some(line) = lines.skip(header_lines).find(|line| line.iter_tokens().count() != side) {
            return Err(line.create_error(format!(
                "this row has {} numbers, but n is {side}",
                line.iter_tokens().count()
            )));
        }
    }
    Maze::new(side, numbers).map_err(|error| match error {
        MazeError::Count(_, actual_count) => layout.last.create_error(format!(
            "n is {side}, so the maze needs {} numbers, but has {actual_count}",
            side * side
        )),
        other => first.create_error(other),
    })
}

fn parse_number(token: &str) -> Result<u32, String> {
    match token.parse::<u32>() {
        Ok(value) if value <= MAX_VALUE => Ok(value),
        _ => Err(format!("{} is not a whole number from 0 to {MAX_VALUE}", quote_token(token))),
    }
}

/// The distribution of the numbers over lines.
struct LineLayout<'a> {
    first: Line<'a>,
    last: Line<'a>,
    line_count: usize,
    max_width: usize,
}

impl LineLayout<'_> {
    /// Returns the side length and the count of header numbers.
    fn infer_side(&self, numbers: &[u32]) -> Result<(usize, usize), DatError> {
        let declared_side = numbers[0] as usize;
        let first_width = self.first.iter_tokens().count();
        let is_stream = self.line_count == 1 || self.max_width == 1;
        let column_count = numbers.get(1).map_or(0, |&number| number as usize);
        let fits_two_dimensions = numbers.len().checked_sub(2) == declared_side.checked_mul(column_count);
        // Four numbers in two rows are a 2 × 2 maze with no header.
        if !is_stream && first_width == 2 && numbers.len() != 4 {
            if declared_side == column_count {
                return Ok((declared_side, 2));
            }
            if fits_two_dimensions || self.max_width > 2 {
                return Err(self.first.create_error(format!(
                    "the header gives the dimensions {declared_side} × {column_count}, but a maze is square"
                )));
            }
        }
        if !is_stream {
            let declares_side = first_width == 1
                || (first_width == declared_side + 1 && numbers.len() == declared_side * declared_side + 1);
            return Ok(if declares_side { (declared_side, 1) } else { (first_width, 0) });
        }
        if declared_side == column_count && fits_two_dimensions {
            return Err(self.first.create_error(format!(
                "this is either n = {declared_side} with one extra number, or a maze with the header `{declared_side} {declared_side}`; \
                 remove the extra number, or put the header on a line of its own"
            )));
        }
        let root = numbers.len().isqrt();
        match root * root == numbers.len() {
            true if root == declared_side => Err(self.first.create_error(format!(
                "this is either n = {root} with one number missing, or a {root} × {root} maze with no n; \
                 add the missing number, or put n first"
            ))),
            true => Ok((root, 0)),
            false => Ok((declared_side, 1)),
        }
    }
}
