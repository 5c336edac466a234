//! Level 3, advisory: whether an operation of `TilePriorityQ` compares as few keys as a heap's does.

use super::case::RequestKind;
use super::checks::{Check, QueueInvariant};
use super::queue::{ScriptAnswer, encode_script, judge_script};
use crate::assignment::judge::{JudgeError, JudgeResult, reject_answer};
use crate::assignment::typed_case::TypedCase;
use crate::model::results::Verdict::WrongAnswer;
use crate::protocol::{Reader, Writer};
use generators::house::{QueueTarget, ScalingProbe};
use std::time::Duration;

/// An override affects a binary heap in under a tenth of the trials, and a linear operation in all of them.
const MIN_LINEAR_TRIAL_COUNT: usize = 9;

pub struct QueueScalingCase {
    pub check: &'static Check,
    pub probe: ScalingProbe,
}

impl QueueScalingCase {
    fn describe_operation(&self) -> &'static str {
        match self.probe.operation {
            QueueTarget::Lower => "updateKeys with a lower key",
            QueueTarget::Raise => "updateKeys with a higher key",
            _ => "removeMin",
        }
    }
}

impl TypedCase for QueueScalingCase {
    const KIND_NAME: &'static str = "queue probe";

    fn get_check_name(&self) -> &str {
        self.check.name
    }

    /// Trial 0 has no override, so that a wrong removal order is not reported as a linear operation.
    fn encode_request(&self, request: &mut Writer) {
        request.write_length(RequestKind::Queue as usize).write_length(ScalingProbe::TRIAL_COUNT + 1);
        for index in 0..=ScalingProbe::TRIAL_COUNT {
            let (script, key_override) = self.probe.generate_trial(index);
            encode_script(request, &script, (index > 0).then_some(key_override));
        }
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        let mut affected_count = 0;
        for index in 0..=ScalingProbe::TRIAL_COUNT {
            let (script, _) = self.probe.generate_trial(index);
            match judge_script(&script, &ScriptAnswer::from_frame(answer, &script)?, QueueInvariant::None) {
                Err(JudgeError::Rejected(error)) if index == 0 => {
                    return Err(JudgeError::Rejected(
                        error.with_prefix("scaling cannot be measured until the queue is correct: "),
                    ));
                }
                Err(JudgeError::Rejected(_)) => affected_count += 1,
                other => other?,
            }
        }
        if affected_count < MIN_LINEAR_TRIAL_COUNT {
            return Ok(());
        }
        reject_answer(
            WrongAnswer,
            format!(
                "{} does not scale like a heap: in {affected_count} of {} trials, one call depended on the \
                 costEstimate of a tile chosen at random among {}. A heap compares only the keys along one \
                 path between the root and a leaf; a scan, a sort or a rebuild compares them all",
                self.describe_operation(),
                ScalingProbe::TRIAL_COUNT,
                ScalingProbe::TILE_COUNT
            ),
        )
    }

    fn get_size(&self) -> usize {
        ScalingProbe::TILE_COUNT
    }

    /// The verdict must not depend on speed, so even a quadratic operation fits.
    fn get_time_limit(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn format_dimensions(&self) -> String {
        format!("{}, {} tiles", self.describe_operation(), ScalingProbe::TILE_COUNT)
    }

    fn render_text(&self) -> String {
        String::new()
    }

    fn to_dat(&self) -> String {
        self.check.format_case_file(&self.probe)
    }
}
