//! What a student's function returned.

use super::declaration::{Function, ReturnKind};
use crate::protocol::{MalformedFrame, Reader, WireValue};

/// A field is `None` if the function does not declare it, or returned null for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// As returned, with any separators.
    pub moves: Option<String>,
    pub move_list: Option<Vec<String>>,
    pub path: Option<Vec<WireValue>>,
    pub cost: Option<f64>,
}

impl Function {
    pub fn read_answer(&self, reply: &mut Reader) -> Result<Answer, MalformedFrame> {
        let mut answer = Answer::default();
        for kind in &self.returns {
            match kind {
                ReturnKind::Moves => {
                    answer.moves =
                        reply.read_bytes()?.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
                }
                ReturnKind::MoveList => answer.move_list = reply.read_list(Reader::read_text)?,
                ReturnKind::Path => {
                    answer.path = reply.read_list(|reader| reader.read_value(&self.position_type))?;
                }
                // An empty list is an empty optional value.
                ReturnKind::Cost => {
                    let costs = reply.read_list(Reader::read_f64)?;
                    answer.cost = costs.map(|costs| costs.first().copied().unwrap_or(self.no_path_cost));
                }
            }
        }
        Ok(answer)
    }
}
