//! Reads Brightspace's download: `<user id>-<assignment id> - <name> - <time>`, as a directory or before ` - <file name>`.

use super::top_level::restore_upload_name;
use super::tree::Node;
use super::uploads::Upload;
use crate::model::results::Student;
use crate::support::text::pattern;
use jiff::civil::DateTime;
use std::collections::BTreeMap;

pattern!(
    ENTRY_NAME,
    r"(?xs)^(?<key>(?<user_id>[0-9]+)-[0-9]+)\ -\ (?<name>.+?)\ ?-\ (?<date>[^-]*?\b20[0-9]{2}),?\s
      (?<hour>[0-9]{1,2})[:_]?(?<minute>[0-9]{2})(?:\s?(?<meridiem>[AaPp])\.?[Mm]\.?)?(?:\ -\ (?<file_name>.+))?$"
);

/// Each user chooses a date format. Numeric ones are ambiguous, and are not parsed.
const DATE_FORMATS: [&str; 4] = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"];

pub fn is_brightspace_name(name: &str) -> bool {
    ENTRY_NAME.is_match(name)
}

fn parse_time(captures: &regex::Captures) -> Option<DateTime> {
    let (time_format, meridiem) = match captures.name("meridiem") {
        Some(letter) => ("%I:%M%p", format!("{}M", letter.as_str().to_uppercase())),
        None => ("%H:%M", String::new()),
    };
    let date = captures["date"].replace([',', '.'], "");
    let text = format!("{date} {}:{}{meridiem}", &captures["hour"], &captures["minute"]);
    DATE_FORMATS
        .iter()
        .find_map(|date_format| DateTime::strptime(format!("{date_format} {time_format}"), &text).ok())
}

fn create_upload((entry_name, nodes): (&str, Vec<Node>)) -> Option<Upload> {
    let captures = ENTRY_NAME.captures(entry_name)?;
    let (key, name) = (&captures["key"], &captures["name"]);
    // The user id alone is no alias: it is internal to Brightspace, and could equal another student's number in a sheet.
    let student = Student {
        id: format!("{name}_{}", &captures["user_id"]),
        name: Some(name.to_owned()),
        directory: key.to_owned(),
        aliases: vec![key.to_owned()],
        ..Student::default()
    };
    let file_name = captures.name("file_name").map_or("", |file_name| file_name.as_str());
    let nodes = restore_upload_name(nodes, file_name, 0);
    Some(Upload { owner_key: key.to_owned(), student, time: parse_time(&captures), nodes })
}

/// Removes from `entries` those with Brightspace's names.
pub fn take_uploads(entries: &mut BTreeMap<&str, Vec<Node>>) -> Vec<Upload> {
    entries.extract_if(.., |name, _| is_brightspace_name(name)).filter_map(create_upload).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_parse_on_both_clocks_and_ambiguous_dates_do_not() {
        for (suffix, expected) in [
            ("Sep 20, 2026 1035 PM", Some("2026-09-20T22:35:00")),
            ("Feb 4, 2026 120 AM - a - Feb 5, 2026 120 AM.zip", Some("2026-02-04T01:20:00")),
            ("Feb 4, 2026 1205 AM", Some("2026-02-04T00:05:00")),
            ("February 4, 2026 12:05 p.m.", Some("2026-02-04T12:05:00")),
            ("4 March, 2026 2359", Some("2026-03-04T23:59:00")),
            ("04_03_ 2026 2359", None),
        ] {
            let upload = create_upload((&format!("71-9 - Two-Part Name - {suffix}"), Vec::new())).unwrap();
            assert_eq!(upload.student.id, "Two-Part Name_71");
            assert_eq!(upload.time.map(|time| time.to_string()).as_deref(), expected, "{suffix}");
        }
    }
}
