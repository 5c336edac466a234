//! Level 3: scripts on a student's `TilePriorityQ`.

use super::case::{MIN_TIME_LIMIT, RequestKind, is_close};
use super::checks::{Check, CheckKind, QueueInvariant};
use super::drawing::{format_script_tile, render_script};
use super::edges::NO_TILE;
use crate::assignment::judge::{JudgeResult, reject_answer};
use crate::assignment::typed_case::TypedCase;
use crate::model::results::Verdict::WrongAnswer;
use crate::protocol::{Reader, Writer};
use crate::support::text::{format_list, pluralize};
use generators::house::{KeyOverride, QueueScript, QueueStep, QueueTarget};
use std::ops::Range;
use std::time::Duration;

pub struct QueueCase {
    pub check: &'static Check,
    pub script: QueueScript,
}

fn format_call(step: &QueueStep) -> String {
    match step {
        QueueStep::Remove => "removeMin()".into(),
        QueueStep::Update { tile, predecessor, key } => format!("updateKeys(t{tile}, t{predecessor}, {key})"),
    }
}

/// Writes one script of a queue request.
pub fn encode_script(request: &mut Writer, script: &QueueScript, key_override: Option<KeyOverride>) {
    let QueueScript { keys, queued: queued_count, second_keys, ids, steps } = script;
    let tile_count = keys.len() + second_keys.len();
    request.write_length(tile_count).write_u32_array(&ids.generate_node_ids(tile_count));
    keys.iter().chain(second_keys).for_each(|&key| _ = request.write_f64(key));
    request.write_length(*queued_count).write_length(second_keys.len()).write_length(steps.len());
    for (index, (step, operation)) in steps.iter().zip(script.iter_targets()).enumerate() {
        match key_override.filter(|key_override| key_override.step_index == index) {
            Some(KeyOverride { tile, key, .. }) => request.write_length(tile).write_f64(key),
            None => request.write_i32(NO_TILE),
        };
        let may_throw = matches!(operation, Some(QueueTarget::Absent | QueueTarget::Empty));
        match *step {
            QueueStep::Remove => request.write_i32(may_throw.into()).write_i32(NO_TILE),
            QueueStep::Update { tile, predecessor, key } => request
                .write_i32(may_throw.into())
                .write_length(tile)
                .write_length(predecessor)
                .write_f64(key),
        };
    }
}

/// The student's answer to one script.
pub struct ScriptAnswer {
    /// For a removal, the returned tile and 0; for an update, the tile's `predecessor` and `costEstimate`.
    step_results: Vec<(i32, f64)>,
    /// The constructor's argument after the last step.
    input_list: Option<Vec<i32>>,
}

impl ScriptAnswer {
    pub fn from_frame(answer: &mut Reader, script: &QueueScript) -> JudgeResult<Self> {
        let read_result = |step: &QueueStep| {
            Ok((answer.read_i32()?, if *step == QueueStep::Remove { 0.0 } else { answer.read_f64()? }))
        };
        let step_results = script.steps.iter().map(read_result).collect::<JudgeResult<_>>()?;
        Ok(Self { step_results, input_list: answer.read_list(Reader::read_i32)? })
    }
}

/// Returns the cause of the error if `removed` is not a queued tile with the minimum key.
fn judge_removal(script: &QueueScript, removed: i32, keys: &[Option<f64>]) -> Option<String> {
    let queued_keys = keys.iter().enumerate().filter_map(|(tile, key)| Some((tile, (*key)?)));
    let Some((min_tile, min_key)) = queued_keys.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        return (removed != NO_TILE).then(|| "but the queue is empty; return null, or throw".into());
    };
    match usize::try_from(removed).ok().map(|tile| (tile, keys.get(tile).copied())) {
        Some((_, Some(Some(key)))) if key == min_key => None,
        Some((_, Some(Some(key)))) => {
            Some(format!("whose costEstimate is {key}, but t{min_tile} has {min_key}"))
        }
        Some((tile, Some(None))) if tile < script.queued => {
            Some(format!("which it had removed before; t{min_tile} was due"))
        }
        Some((_, Some(None))) => Some(format!("which was never in the queue; t{min_tile} was due")),
        Some((_, None)) => {
            Some(format!("which is in the second queue (is a field static?); t{min_tile} was due"))
        }
        None => Some(format!("but t{min_tile} is still in the queue")),
    }
}

pub fn judge_script(script: &QueueScript, answer: &ScriptAnswer, invariant: QueueInvariant) -> JudgeResult {
    let mut fields: Vec<(i32, f64)> = script.keys.iter().map(|&key| (NO_TILE, key)).collect();
    let mut keys: Vec<_> =
        script.keys.iter().enumerate().map(|(tile, &key)| (tile < script.queued).then_some(key)).collect();
    for (number, (step, &actual)) in (1..).zip(script.steps.iter().zip(&answer.step_results)) {
        let QueueStep::Update { tile, predecessor, key } = *step else {
            let (removed, _) = actual;
            if let Some(cause) = judge_removal(script, removed, &keys) {
                return reject_answer(
                    WrongAnswer,
                    format!("step {number}, removeMin(), returned {}, {cause}", format_script_tile(removed)),
                );
            }
            keys.get_mut(removed as usize).map(Option::take);
            continue;
        };
        let is_queued = keys[tile].is_some();
        if is_queued {
            (keys[tile], fields[tile]) = (Some(key), (predecessor as i32, key));
        }
        if (is_queued || invariant == QueueInvariant::AbsentFields)
            && (actual.0 != fields[tile].0 || !is_close(actual.1, fields[tile].1))
        {
            let [actual, expected] = [actual, fields[tile]].map(|(predecessor, key)| {
                format!("predecessor {} and costEstimate {key}", format_script_tile(predecessor))
            });
            let rule =
                if is_queued { "it should have" } else { "it is not in the queue, so it should still have" };
            return reject_answer(
                WrongAnswer,
                format!(
                    "after step {number}, {}, t{tile} has {actual}; {rule} {expected}",
                    format_call(step)
                ),
            );
        }
    }
    let is_list_unchanged =
        answer.input_list.as_ref().is_some_and(|list| list.iter().copied().eq(0..script.queued as i32));
    if invariant == QueueInvariant::InputList && !is_list_unchanged {
        return reject_answer(
            WrongAnswer,
            "the queue changed the list that its constructor was given; work on a copy",
        );
    }
    Ok(())
}

impl TypedCase for QueueCase {
    const KIND_NAME: &'static str = "queue script";

    fn get_check_name(&self) -> &str {
        self.check.name
    }

    fn encode_request(&self, request: &mut Writer) {
        encode_script(request.write_length(RequestKind::Queue as usize).write_length(1), &self.script, None);
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        let invariant = if let CheckKind::Queue(_, invariant) = self.check.kind {
            invariant
        } else {
            QueueInvariant::None
        };
        judge_script(&self.script, &ScriptAnswer::from_frame(answer, &self.script)?, invariant)
    }

    fn get_size(&self) -> usize {
        self.script.queued + self.script.steps.len()
    }

    fn get_time_limit(&self) -> Duration {
        MIN_TIME_LIMIT + Duration::from_millis(self.get_size() as u64)
    }

    fn format_dimensions(&self) -> String {
        format!("{}, {}", pluralize(self.script.queued, "tile"), pluralize(self.script.steps.len(), "step"))
    }

    fn render_text(&self) -> String {
        let QueueScript { keys, queued: queued_count, second_keys, ids, steps } = &self.script;
        let tile_count = keys.len() + second_keys.len();
        let estimates =
            keys.iter().chain(second_keys).enumerate().map(|(tile, key)| format!("t{tile} = {key}"));
        let format_constructor = |tiles: Range<usize>| {
            format!("new TilePriorityQ([{}])", format_list(tiles.map(|tile| format!("t{tile}")), 24))
        };
        let mut header =
            format!("costEstimate: {}\n{}", format_list(estimates, 24), format_constructor(0..*queued_count));
        if !second_keys.is_empty() {
            let constructor = format_constructor(keys.len()..tile_count);
            header += &format!("\n{constructor}, a second queue; the calls are on the first");
        }
        render_script(header, *ids, tile_count, steps.iter().map(format_call))
    }

    fn to_dat(&self) -> String {
        self.check.format_case_file(&self.script)
    }

    fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        self.script.generate_shrink_candidates().map(|script| Self { script, ..*self })
    }

    fn evaluate_properties(&self) -> Vec<(bool, &'static str)> {
        let QueueScript { keys, queued: queued_count, steps, .. } = &self.script;
        let operations: Vec<_> = self.script.iter_targets().flatten().collect();
        let keys = &keys[..*queued_count];
        vec![
            (operations.contains(&QueueTarget::Raise), "raises a key"),
            (operations.contains(&QueueTarget::Lower), "lowers a key"),
            (operations.contains(&QueueTarget::Absent), "updates a tile that is not in the queue"),
            (steps.iter().any(|step| *step != QueueStep::Remove), "calls updateKeys"),
            (!keys.is_sorted(), "starts from keys that are out of order"),
            (keys.iter().any(|key| key.fract() > 0.0), "starts from keys that are not whole"),
            ((1..keys.len()).any(|tile| keys[..tile].contains(&keys[tile])), "starts with two equal keys"),
        ]
    }
}
