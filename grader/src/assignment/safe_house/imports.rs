//! Applies the course's import policy to the classes that the compiled code references.

use crate::assignment::{ClassReferences, ImportPolicyResult};
use crate::model::java_outline::get_simple_name;
use crate::model::settings::ImportPolicy;
use crate::support::text::{format_list, pattern};
use std::collections::{BTreeMap, BTreeSet};

// The starter's collections with their interfaces and iterators, printing, and what the compiler emits.
pattern!(
    ALLOWED_CLASS,
    r"(?x)^(?: finalproject\..* | java\.lang\.(?:invoke\.|runtime\.)?\w+ | java\.io\.(?:PrintStream|Serializable)
    | java\.util\.(?: function\.\w+ | Arrays | Objects | (?:Array|Linked|Abstract|AbstractSequential)?List
        | (?:Hash|Abstract)?(?:Map|Set) | (?:Abstract|Sequenced)?Collection | Queue | Deque | (?:List)?Iterator ) )$"
);
pattern!(
    SORTED_COLLECTION,
    r"^java\.util\.(?:concurrent\.)?(?:Priority\w*Queue|(?:Tree|Sorted|Navigable|ConcurrentSkipList)(?:Map|Set))$"
);

const QUEUE_CLASS: &str = "finalproject.TilePriorityQ";

/// A nested class is attributed to its top-level class.
fn get_outer_class(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

/// `required` are the assignment's own classes.
pub fn apply_import_policy(
    references: &ClassReferences,
    policy: ImportPolicy,
    required: &[String],
) -> ImportPolicyResult {
    if policy == ImportPolicy::Off {
        return ImportPolicyResult::default();
    }
    let mut by_class: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (class, used) in references {
        by_class
            .entry(get_outer_class(class))
            .or_default()
            .extend(used.iter().map(|used| get_outer_class(used)));
    }
    let format_finding = |(class, used): (&&str, &BTreeSet<&str>)| {
        let disallowed: Vec<_> = used
            .iter()
            .filter(|used| !by_class.contains_key(*used) && !ALLOWED_CLASS.is_match(used))
            .collect();
        (!disallowed.is_empty()).then(|| {
            format!(
                "{} uses {}, which the starter does not import",
                get_simple_name(class),
                format_list(disallowed, 5)
            )
        })
    };
    let findings: Vec<String> = by_class.iter().filter_map(format_finding).collect();

    // Helper classes that the queue references, directly or transitively, count as part of the queue.
    let mut queue_classes = vec![QUEUE_CLASS];
    let mut index = 0;
    while let Some(&queue_class) = queue_classes.get(index) {
        let is_new_helper = |used: &&str| {
            by_class.contains_key(used)
                && !required.iter().any(|class| class == used)
                && !queue_classes.contains(used)
        };
        let helpers: Vec<&str> =
            by_class.get(queue_class).into_iter().flatten().copied().filter(is_new_helper).collect();
        queue_classes.extend(helpers);
        index += 1;
    }
    let sorted_collection = queue_classes
        .iter()
        .filter_map(|queue_class| by_class.get(queue_class))
        .flatten()
        .find(|used| SORTED_COLLECTION.is_match(used));
    let zeroed_checks = match findings.first().filter(|_| policy == ImportPolicy::Strict) {
        Some(first) => {
            Some((String::new(), format!("no points: the course allows no other imports, and {first}")))
        }
        None => sorted_collection.map(|used| {
            (
                "l3-".into(),
                format!(
                    "no points: TilePriorityQ uses {used}, and this level is to write the queue yourself"
                ),
            )
        }),
    };
    ImportPolicyResult { findings, zeroed_checks }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summarize_policy_result(policy: ImportPolicy, references: &[(&str, &str)]) -> (usize, Option<String>) {
        let references = references.iter().map(|(class, used)| {
            (format!("finalproject.{class}"), used.split(' ').map(str::to_owned).collect())
        });
        let result = apply_import_policy(
            &references.collect(),
            policy,
            &[QUEUE_CLASS.into(), "finalproject.Graph".into()],
        );
        (result.findings.len(), result.zeroed_checks.map(|(checks, _)| checks))
    }

    #[test]
    fn each_policy_reports_and_zeroes_the_specified_checks() {
        let allowed = [(
            "Graph",
            "java.util.Map$Entry java.lang.invoke.MethodHandles$Lookup java.util.Objects java.io.PrintStream",
        )];
        let stack = [("Graph$Edge", "java.util.Stack")];
        assert_eq!(summarize_policy_result(ImportPolicy::Strict, &allowed), (0, None));
        assert_eq!(summarize_policy_result(ImportPolicy::Default, &stack), (1, None));
        assert_eq!(summarize_policy_result(ImportPolicy::Strict, &stack), (1, Some(String::new())));
        assert_eq!(
            summarize_policy_result(ImportPolicy::Off, &[("TilePriorityQ", "java.util.TreeMap")]),
            (0, None)
        );
    }

    #[test]
    fn a_library_heap_zeroes_level_3_only_inside_the_queue() {
        let list_references_via = |class| {
            [("TilePriorityQ", &*format!("finalproject.{class}").leak()), (class, "java.util.PriorityQueue")]
        };
        assert_eq!(
            summarize_policy_result(ImportPolicy::Default, &list_references_via("Helper")),
            (1, Some("l3-".into()))
        );
        assert_eq!(summarize_policy_result(ImportPolicy::Default, &list_references_via("Graph")), (1, None));
    }
}
