//! Parses Canvas's file names: `<name>[_LATE]_<user id>_<attachment id>_<file name>`.

use super::archive_format::is_archive_name;
use super::names::parse_file_name;
use crate::model::results::Student;
use crate::support::text::pattern;
use std::collections::HashSet;

pattern!(ID_SUFFIX, r"(?s)^_(?:(LATE|late)_)?([0-9]+)_(?:([0-9]+)_(.+)|((?:text|link)\.html))$");
pattern!(ANONYMOUS_NAME, r"(?s)^(LATE_)?anon_([0-9A-Za-z]+)_([0-9]+)_(.+)$");

pub struct CanvasName<'a> {
    owner: &'a str,
    is_late: bool,
    user_id: &'a str,
    /// Higher for a later upload; empty for text typed into the page.
    pub attachment_id: &'a str,
    pub file_name: &'a str,
}

impl CanvasName<'_> {
    pub fn to_student(&self) -> Student {
        let id = format!("{}_{}", self.owner, self.user_id);
        let (name, aliases) =
            (Some(self.owner.to_owned()).filter(|name| !name.is_empty()), vec![self.user_id.into()]);
        Student {
            directory: id.clone(),
            id,
            name,
            aliases,
            late: self.is_late,
            canvas_attachment_id: self.attachment_id.parse().ok(),
            ..Student::default()
        }
    }

    fn get_id_lengths(&self) -> [usize; 2] {
        [self.user_id.len(), self.attachment_id.len()]
    }
}

/// Every parse of `name`. There are several if the owner ends in a number, or the file name starts with one.
fn list_parses(name: &str) -> Vec<CanvasName<'_>> {
    let get_range =
        |captures: &regex::Captures<'_>, index| captures.get(index).map_or(0..0, |group| group.range());
    if let Some(captures) = ANONYMOUS_NAME.captures(name) {
        let [late_marker, user_id, attachment_id, file_name] =
            [1, 2, 3, 4].map(|index| &name[get_range(&captures, index)]);
        return vec![CanvasName {
            owner: "anon",
            is_late: !late_marker.is_empty(),
            user_id,
            attachment_id,
            file_name,
        }];
    }
    let parse_at_underscore = |(index, _)| {
        let (owner, suffix) = name.split_at(index);
        let captures = ID_SUFFIX.captures(suffix)?;
        let [late_marker, user_id, attachment_id, file_name, text_entry] =
            [1, 2, 3, 4, 5].map(|index| &suffix[get_range(&captures, index)]);
        Some(CanvasName {
            owner,
            is_late: !late_marker.is_empty(),
            user_id,
            attachment_id,
            file_name: file_name.max(text_entry),
        })
    };
    let mut candidates: Vec<_> = name.match_indices('_').filter_map(parse_at_underscore).collect();
    if candidates.first().is_some_and(|first| first.is_late) {
        candidates.truncate(1);
    }
    // Once the ids are plausible, a later word belongs to the file name, which may itself come from a download.
    let has_plausible_ids =
        |upload: &&CanvasName| upload.user_id.len() >= 3 && upload.attachment_id.len() >= 4;
    if let Some(owner_length) = candidates.iter().find(has_plausible_ids).map(|upload| upload.owner.len()) {
        candidates
            .retain(|upload| !upload.owner.get(owner_length..).unwrap_or("").contains(char::is_alphabetic));
    }
    candidates
}

pub fn is_canvas_name(name: &str) -> bool {
    !list_parses(name).is_empty()
}

/// Whether `names` parse as different archives of one student, as `lab_5_260001_one.zip` and `lab_5_260002_two.zip` do.
pub fn is_false_positive(names: &[&str]) -> bool {
    let iter_uploads = || names.iter().filter_map(|name| list_parses(name).into_iter().next());
    let owners: HashSet<_> = iter_uploads().map(|upload| (upload.owner, upload.user_id)).collect();
    let archives: HashSet<_> = iter_uploads()
        .filter(|upload| is_archive_name(upload.file_name))
        .map(|upload| parse_file_name(upload.file_name).0)
        .collect();
    owners.len() == 1 && archives.len() > 1
}

/// Resolves an ambiguous name by the median id lengths of the download's unambiguous names.
pub struct CanvasNameParser {
    median_id_lengths: Option<[usize; 2]>,
}

impl CanvasNameParser {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let unambiguous = names
            .map(list_parses)
            .filter(|candidates| candidates.len() == 1 && !candidates[0].attachment_id.is_empty());
        let mut lengths: Vec<_> = unambiguous.map(|candidates| candidates[0].get_id_lengths()).collect();
        lengths.sort_unstable();
        Self { median_id_lengths: lengths.get(lengths.len() / 2).copied() }
    }

    pub fn parse_canvas_name<'a>(&self, name: &'a str) -> Option<CanvasName<'a>> {
        let compute_deviation = |upload: &CanvasName| match (self.median_id_lengths, upload.get_id_lengths())
        {
            (Some([user_length, _]), [length, 0]) => user_length.abs_diff(length),
            (Some(median), lengths) => median[0].abs_diff(lengths[0]) + median[1].abs_diff(lengths[1]),
            // With no median, a short number is more likely part of `team_12` than an id.
            (None, [length, _]) => usize::from(length < 3),
        };
        list_parses(name).into_iter().min_by_key(compute_deviation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_are_distinguished_from_ids() {
        let parser = CanvasNameParser::new(["one_4101_900101_a.zip"].into_iter());
        for (name, id, is_late, file_name) in [
            ("team_2_4102_900102_A.java", "team_2_4102", false, "A.java"),
            ("two_4102_900102_260123456_a.zip", "two_4102", false, "260123456_a.zip"),
            ("de_la_two_LATE_4102_900102_1_2_a.zip", "de_la_two_4102", true, "1_2_a.zip"),
            ("LATE_anon_x7Kp2_900102_A-1.java", "anon_x7Kp2", true, "A-1.java"),
            ("_4103_900103_A.java", "_4103", false, "A.java"),
            ("_LATE_4104_900104_A.java", "_4104", true, "A.java"),
            ("two_412_90012_one_4101_900101_A.java", "two_412", false, "one_4101_900101_A.java"),
            ("team_2_4102_text.html", "team_2_4102", false, "text.html"),
        ] {
            let upload = parser.parse_canvas_name(name).unwrap();
            assert_eq!(
                (upload.to_student().id.as_str(), upload.is_late, upload.file_name),
                (id, is_late, file_name)
            );
        }
    }
}
