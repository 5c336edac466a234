//! The function that students write.

use crate::protocol::{WireType, WireValue, Writer};
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Parameter {
    /// In snake case.
    pub name: String,
    pub wire_type: WireType,
}

/// One component of the function's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReturnKind {
    /// A string of one-character move labels.
    Moves,
    MoveList,
    /// The positions from the start to the goal, both included.
    Path,
    Cost,
}

impl ReturnKind {
    /// As in `assignment.toml`.
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::MoveList => "move-list",
            Self::Path => "path",
            Self::Cost => "cost",
        }
    }
}

/// How a request frame holds the arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestLayout {
    /// As [`Function::write_request`] writes them.
    Typed,
    /// The one argument is a `grid<int>` with no negative value: its side n, then n × n ints.
    SquareGrid,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// In snake case. Java uses its camel case.
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Not empty, and without duplicates. Several make a tuple.
    pub returns: Vec<ReturnKind>,
    /// The type of a path's items.
    pub position_type: WireType,
    /// The cost that means that there is no path, if the cost is the whole result.
    pub no_path_cost: f64,
    /// The error that a cost may have, relative to the larger of 1 and the cost. Not applied to integer costs.
    pub cost_tolerance: f64,
    /// The first lines of the starters' comment, before those that `returns` determines.
    pub description: String,
    pub request_layout: RequestLayout,
}

impl Function {
    /// Positions are cells, and a cost of −1 means that there is no path.
    pub fn new(name: impl Into<String>, parameters: Vec<Parameter>, returns: Vec<ReturnKind>) -> Self {
        Self {
            name: name.into(),
            parameters,
            returns,
            position_type: WireType::Cell,
            no_path_cost: -1.0,
            cost_tolerance: 1e-6,
            description: String::new(),
            request_layout: RequestLayout::Typed,
        }
    }

    pub fn get_java_name(&self) -> String {
        to_camel_case(&self.name)
    }

    /// `arguments` holds one value for each parameter, in order.
    pub fn write_request(&self, arguments: &[WireValue], request: &mut Writer) {
        debug_assert_eq!(arguments.len(), self.parameters.len());
        arguments.iter().fold(request, Writer::write_value);
    }
}

pub(super) fn to_camel_case(snake_case_name: &str) -> String {
    let mut words = snake_case_name.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for mut characters in words.map(str::chars) {
        name.extend(
            characters.next().map(|initial| initial.to_ascii_uppercase()).into_iter().chain(characters),
        );
    }
    name
}
