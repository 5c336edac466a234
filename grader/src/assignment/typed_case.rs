//! The trait that an assignment's cases implement, and the caching wrapper that makes each a [`Case`].

use super::case::{Case, CaseError, SharedCase};
use super::judge::{JudgeError, JudgeResult};
use super::view::GridView;
use crate::protocol::{Reader, Writer, tag};
use serde_json::{Value, json};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A case without caching. An undocumented method has the contract of the [`Case`] method of the same name.
pub trait TypedCase: Send + Sync + Sized + 'static {
    /// The value of [`Case::get_kind_name`].
    const KIND_NAME: &'static str;

    fn get_check_name(&self) -> &str;
    /// Writes the body of the frame that [`Case::get_request`] returns.
    fn encode_request(&self, request: &mut Writer);
    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult;
    fn get_size(&self) -> usize;
    fn get_time_limit(&self) -> Duration;
    fn format_dimensions(&self) -> String;
    fn render_text(&self) -> String;
    fn to_dat(&self) -> String;

    fn get_timeout_hint(&self) -> Option<String> {
        None
    }

    /// Computes [`Case::get_control_case`].
    fn create_control_case(&self) -> Option<Self> {
        None
    }

    fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    /// Returns each candidate for [`Case::list_properties`], and whether it is true of this case.
    fn evaluate_properties(&self) -> Vec<(bool, &'static str)> {
        Vec::new()
    }

    fn decode_answer(&self, _answer: &mut Reader) -> Value {
        Value::Null
    }

    fn get_expected_answer(&self) -> Value {
        json!({})
    }

    fn build_view(&self, _answer: &Value) -> Option<GridView> {
        None
    }

    fn into_shared(self) -> SharedCase {
        let mut request = Writer::new(tag::CASE);
        self.encode_request(&mut request);
        Arc::new(CachedCase {
            case: self,
            request: request.finish(),
            control_case: OnceLock::new(),
            properties: OnceLock::new(),
        })
    }
}

/// A case with the values that are computed once and reused for every submission.
struct CachedCase<T> {
    case: T,
    request: Vec<u8>,
    control_case: OnceLock<Option<SharedCase>>,
    properties: OnceLock<Vec<&'static str>>,
}

impl<T: TypedCase> Case for CachedCase<T> {
    fn get_request(&self) -> &[u8] {
        &self.request
    }

    fn get_time_limit(&self) -> Duration {
        self.case.get_time_limit()
    }

    fn get_timeout_hint(&self) -> Option<String> {
        self.case.get_timeout_hint()
    }

    fn get_size(&self) -> usize {
        self.case.get_size()
    }

    fn get_check_name(&self) -> &str {
        self.case.get_check_name()
    }

    fn judge_answer(&self, answer: &[u8]) -> anyhow::Result<Option<CaseError>> {
        match self.case.judge_answer(&mut Reader(answer)) {
            Ok(()) => Ok(None),
            Err(JudgeError::Rejected(error)) => Ok(Some(error)),
            Err(JudgeError::Internal(error)) => Err(error),
        }
    }

    fn get_control_case(&self) -> Option<SharedCase> {
        self.control_case.get_or_init(|| self.case.create_control_case().map(T::into_shared)).clone()
    }

    fn generate_shrink_candidates(&self) -> Box<dyn Iterator<Item = SharedCase> + '_> {
        Box::new(self.case.generate_shrink_candidates().map(T::into_shared))
    }

    fn list_properties(&self) -> &[&'static str] {
        self.properties.get_or_init(|| {
            self.case
                .evaluate_properties()
                .into_iter()
                .filter_map(|(is_true, name)| is_true.then_some(name))
                .collect()
        })
    }

    fn get_kind_name(&self) -> &'static str {
        T::KIND_NAME
    }

    fn format_dimensions(&self) -> String {
        self.case.format_dimensions()
    }

    fn render_text(&self) -> String {
        self.case.render_text()
    }

    fn to_dat(&self) -> String {
        self.case.to_dat()
    }

    fn decode_answer(&self, answer: &[u8]) -> Value {
        self.case.decode_answer(&mut Reader(answer))
    }

    fn get_expected_answer(&self) -> Value {
        self.case.get_expected_answer()
    }

    fn build_view(&self, answer: &Value) -> Option<GridView> {
        self.case.build_view(answer)
    }
}
