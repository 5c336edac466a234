//! The judge of every declared function's answers.

use super::answer::Answer;
use super::declaration::{Function, ReturnKind};
use super::route::{Route, format_route};
use super::rules::{JudgeRules, ReferencePath};
use crate::assignment::judge::{JudgeError, JudgeResult, reject_answer};
use crate::model::results::Verdict::{self, InvalidPath, MissedPath, NotMinimal, WrongAnswer};
use crate::support::text::pluralize;
use anyhow::{Result, anyhow};
use solver::space::Cost;

impl Function {
    /// `reference` is `None` if the case has no path. A failure of `rules`, or a path that is cheaper than
    /// `reference`, is an internal error.
    pub fn judge_answer<R: JudgeRules>(
        &self,
        rules: &R,
        reference: Option<ReferencePath<R::Label>>,
        answer: &Answer,
    ) -> JudgeResult {
        let judge = Judge { function: self, rules, reference };
        match self.returns[..] {
            [ReturnKind::Cost] => judge.judge_lone_cost(answer.cost),
            [ReturnKind::Moves] if answer.moves.is_none() => {
                judge.reject_with_cause(WrongAnswer, "you returned null, not a string")
            }
            _ => self
                .returns
                .iter()
                .filter_map(|&kind| Route::from_answer(rules, answer, kind))
                .try_for_each(|route| judge.judge_route(&route, answer.cost)),
        }
    }

    fn is_cost_equal(&self, actual: f64, expected: Cost) -> bool {
        let scale = match expected {
            Cost::Integer(_) => 1.0,
            Cost::Float(cost) => cost.max(1.0),
        };
        (actual - expected.to_f64()).abs() <= self.cost_tolerance * scale
    }
}

struct Judge<'a, R: JudgeRules> {
    function: &'a Function,
    rules: &'a R,
    reference: Option<ReferencePath<'a, R::Label>>,
}

impl<R: JudgeRules> Judge<'_, R> {
    fn reject_with_cause(&self, verdict: Verdict, cause: &str) -> JudgeResult {
        let expected = self.describe_expected_answer().map_err(JudgeError::Internal)?;
        reject_answer(verdict, format!("{cause}; {expected}"))
    }

    fn judge_lone_cost(&self, cost: Option<f64>) -> JudgeResult {
        let Some(cost) = cost else {
            return self.reject_with_cause(WrongAnswer, "you returned null, not a number");
        };
        let is_no_path = cost == self.function.no_path_cost;
        match &self.reference {
            None if is_no_path => Ok(()),
            Some(reference) if self.function.is_cost_equal(cost, reference.cost) => Ok(()),
            Some(_) if is_no_path => self.reject_with_cause(
                MissedPath,
                &format!("you returned {}, which means no path", format_number(cost)),
            ),
            _ => self.reject_with_cause(WrongAnswer, &format!("you returned {}", format_number(cost))),
        }
    }

    fn judge_route(&self, route: &Route<R>, reported_cost: Option<f64>) -> JudgeResult {
        if route.is_empty() {
            return match &self.reference {
                None => Ok(()),
                Some(reference) if reference.labels.is_empty() && !matches!(route, Route::Path(_)) => {
                    self.judge_reported_cost(reported_cost, reference.cost)
                }
                Some(_) => self.reject_with_cause(MissedPath, "you returned no path"),
            };
        }
        let replay = route.replay_route(self.rules).map_err(JudgeError::Internal)?;
        if let Some(failure) = replay.failure {
            let format_message = || -> Result<String> {
                Ok(format!(
                    "{}, but {}; {}{}",
                    route.describe_route(self.rules),
                    route.explain_failure(self.rules, &replay.states, failure)?,
                    self.describe_expected_answer()?,
                    route.format_hint(self.rules)?
                ))
            };
            return reject_answer(InvalidPath, format_message().map_err(JudgeError::Internal)?);
        }
        match &self.reference {
            Some(reference) if replay.cost.exceeds(reference.cost) => {
                let move_count = replay.states.len() - 1;
                let measure = if is_move_count(replay.cost, move_count)
                    && is_move_count(reference.cost, reference.labels.len())
                {
                    format!("takes {}", pluralize(move_count, "move"))
                } else {
                    format!("costs {}", format_number(replay.cost.to_f64()))
                };
                self.reject_with_cause(
                    NotMinimal,
                    &format!("{}, which {measure}", route.describe_route(self.rules)),
                )
            }
            Some(reference) if !reference.cost.exceeds(replay.cost) => {
                self.judge_reported_cost(reported_cost, replay.cost)
            }
            _ => Err(JudgeError::Internal(anyhow!("a valid path is shorter than the reference solver's"))),
        }
    }

    fn judge_reported_cost(&self, reported_cost: Option<f64>, path_cost: Cost) -> JudgeResult {
        if !self.function.returns.contains(&ReturnKind::Cost)
            || reported_cost.is_some_and(|cost| self.function.is_cost_equal(cost, path_cost))
        {
            return Ok(());
        }
        reject_answer(
            WrongAnswer,
            format!(
                "your path is a best one, but it costs {}, and you reported {}",
                format_number(path_cost.to_f64()),
                reported_cost.map_or("null".into(), format_number)
            ),
        )
    }

    fn describe_expected_answer(&self) -> Result<String> {
        let returns = &self.function.returns;
        let kind = returns.iter().copied().find(|&kind| kind != ReturnKind::Cost).unwrap_or(ReturnKind::Cost);
        let subject = if returns.len() > 1 { "the path" } else { "the answer" };
        let empty_route = if kind == ReturnKind::Moves { "the empty string" } else { "an empty list" };
        let Some(ReferencePath { labels, cost }) = self.reference else {
            let no_path_cost = format_number(self.function.no_path_cost);
            let value = if kind == ReturnKind::Cost { &no_path_cost } else { empty_route };
            return Ok(format!("there is no path, so {subject} is {value}"));
        };
        let route = format_route(self.rules, labels, kind)?;
        let (move_count, cost_text) = (pluralize(labels.len(), "move"), format_number(cost.to_f64()));
        Ok(match kind {
            ReturnKind::Cost if labels.is_empty() => "the start is the goal, so the answer is 0".into(),
            ReturnKind::Path if labels.is_empty() => {
                format!("the start is the goal, so {subject} is {route}")
            }
            _ if labels.is_empty() => format!("the start is the goal, so {subject} is {empty_route}"),
            ReturnKind::Cost => format!("the least cost is {cost_text}, with the moves {route}"),
            _ if is_move_count(cost, labels.len()) => format!("{route} reaches the goal in {move_count}"),
            _ => format!("{route} reaches the goal in {move_count}, at a cost of {cost_text}"),
        })
    }
}

fn is_move_count(cost: Cost, move_count: usize) -> bool {
    cost == Cost::Integer(move_count as i64)
}

/// Omits the digits that only rounding errors affect.
pub(super) fn format_number(number: f64) -> String {
    if number.abs() >= 1e16 {
        return format!("{number:e}");
    }
    if number.fract() == 0.0 {
        return number.to_string();
    }
    format!("{number:.11e}").parse().unwrap_or(number).to_string()
}
