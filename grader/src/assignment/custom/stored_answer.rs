//! Answers as `results.json` stores them: the one component, or an object with a key for each.

use crate::assignment::function::{Answer, Function, ReturnKind};
use crate::protocol::WireValue;
use crate::support::text::truncate_chars;
use serde_json::{Value, json};

/// `max_length` limits a string's characters and a list's items. A truncated one ends in an ellipsis.
pub fn convert_component(answer: &Answer, kind: ReturnKind, max_length: usize) -> Value {
    let truncate_list = |items: &mut dyn ExactSizeIterator<Item = Value>| -> Value {
        let ellipsis = (items.len() > max_length).then(|| json!("…"));
        items.take(max_length).chain(ellipsis).collect()
    };
    match kind {
        ReturnKind::Moves => json!(answer.moves.as_ref().map(|text| truncate_chars(text, max_length))),
        ReturnKind::MoveList => json!(answer.move_list.as_ref().map(|labels| {
            truncate_list(&mut labels.iter().map(|label| json!(truncate_chars(label, max_length))))
        })),
        ReturnKind::Path => {
            json!(answer.path.as_ref().map(|path| truncate_list(&mut path.iter().map(WireValue::to_json))))
        }
        ReturnKind::Cost => match answer.cost {
            Some(cost) if cost == cost as i64 as f64 => json!(cost as i64),
            Some(cost) if !cost.is_finite() => json!(cost.to_string()),
            cost => json!(cost),
        },
    }
}

pub fn convert_answer(answer: &Answer, function: &Function, max_length: usize) -> Value {
    match function.returns[..] {
        [kind] => convert_component(answer, kind, max_length),
        _ => function
            .returns
            .iter()
            .map(|&kind| (kind.get_name(), convert_component(answer, kind, max_length)))
            .collect(),
    }
}

/// `cost` and `path`, both null if there is no path.
pub fn convert_reference_answer(answer: &Answer, max_length: usize) -> Value {
    let routes = [ReturnKind::Moves, ReturnKind::MoveList, ReturnKind::Path];
    let path = routes
        .into_iter()
        .map(|kind| convert_component(answer, kind, max_length))
        .find(|path| !path.is_null());
    json!({ "cost": convert_component(answer, ReturnKind::Cost, max_length), "path": path })
}

/// Restores the component `kind` of an answer from [`convert_answer`]. Also returns whether it was truncated.
pub fn restore_route(stored: &Value, function: &Function, kind: ReturnKind) -> (Answer, bool) {
    let component = if function.returns.len() > 1 { &stored[kind.get_name()] } else { stored };
    let items = component.as_array().map_or(&[][..], Vec::as_slice);
    let is_truncated = items.last().unwrap_or(component).as_str().is_some_and(|text| text.ends_with('…'));
    let items = items[..items.len().saturating_sub(is_truncated.into())].iter();
    let answer = Answer {
        moves: component.as_str().map(Into::into),
        move_list: items.clone().map(|item| item.as_str().map(Into::into)).collect(),
        path: items.map(|item| WireValue::from_json(item, &function.position_type)).collect(),
        cost: None,
    };
    (answer, is_truncated)
}
