//! Lines that start with a keyword, such as `waypoints 3,0 3,2`.

use crate::dat::{DatError, Line, quote_token};
use solver::Cell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A line's keyword, and the tokens after it that have not been consumed.
pub struct KeywordParser<'a> {
    pub name: String,
    line: Line<'a>,
    remaining_tokens: VecDeque<&'a str>,
}

impl<'a> KeywordParser<'a> {
    /// Also accepts the forms `HealthClass: 5` and `health = 5`.
    pub fn new(line: Line<'a>) -> Self {
        let tokens =
            line.iter_tokens().flat_map(|token| token.split([':', '='])).filter(|token| !token.is_empty());
        let mut remaining_tokens: VecDeque<_> = tokens.collect();
        Self { name: remaining_tokens.pop_front().unwrap_or_default().to_lowercase(), line, remaining_tokens }
    }

    pub fn create_error(&self, cause: impl Display) -> DatError {
        self.line.create_error(format!("{}: {cause}", quote_token(&self.name)))
    }

    /// Runs `parse_value`, and returns an error if it leaves any token unconsumed.
    pub fn parse_line<T>(
        mut self,
        parse_value: impl FnOnce(&mut Self) -> Result<T, DatError>,
    ) -> Result<T, DatError> {
        let value = parse_value(&mut self)?;
        self.remaining_tokens.front().map_or(Ok(value), |token| {
            Err(self.create_error(format!("{} is one word too many", quote_token(token))))
        })
    }

    /// Calls `parse_value` until no token remains.
    pub fn parse_remaining<T>(
        &mut self,
        parse_value: impl Fn(&mut Self) -> Result<T, DatError>,
    ) -> Result<Vec<T>, DatError> {
        std::iter::from_fn(|| (!self.remaining_tokens.is_empty()).then(|| parse_value(self))).collect()
    }

    /// Consumes the next token if it equals `token`, ignoring case. Returns whether it did.
    pub fn consume_token(&mut self, token: &str) -> bool {
        self.remaining_tokens.front().is_some_and(|next| next.eq_ignore_ascii_case(token))
            && self.remaining_tokens.pop_front().is_some()
    }

    pub fn next_token(&mut self) -> Result<&'a str, DatError> {
        self.remaining_tokens.pop_front().ok_or_else(|| self.create_error("the line ends too soon"))
    }

    pub fn parse_number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T, DatError> {
        let token = self.next_token()?;
        let qualifier = if "0.5".parse::<T>().is_ok() { "" } else { "whole " };
        let format_error = || {
            format!(
                "{} is not a {qualifier}number from {} to {}",
                quote_token(token),
                range.start(),
                range.end()
            )
        };
        token
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.create_error(format_error()))
    }

    /// Parses a row and a column.
    pub fn parse_cell(&mut self) -> Result<Cell, DatError> {
        let range = 0..=solver::map::MAX_SIDE - 1;
        Ok(Cell::new(self.parse_number(range.clone())?, self.parse_number(range)?))
    }
}

/// Formats `items`, each preceded by a space.
pub fn format_items(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!(" {item}")).collect()
}

/// Formats `cells`, each preceded by a space, in the syntax of [`KeywordParser::parse_cell`].
pub fn format_cells(cells: &[Cell]) -> String {
    format_items(cells.iter().map(|cell| format!("{},{}", cell.row, cell.col)))
}
