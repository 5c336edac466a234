//! Numbers as each locale writes them in a sheet.

use crate::support::text::pattern;

// `1,000` and `1.000` are a thousand in some locales and one in others.
pattern!(AMBIGUOUS, r"^[+\-−]?[1-9][0-9]{0,2}[.,][0-9]{3}$");
pattern!(UNGROUPED, r"^(?<integer>[+-]?[0-9]*)(?:(?<mark>[.,])(?<fraction>[0-9]*(?:[eE][+-]?[0-9]+)?))?$");
// Groups of two digits are the Indian convention.
pattern!(
    GROUPED,
    r"^(?<integer>[+-]?[1-9][0-9]{0,2}(?:(?:,[0-9]{2,3})*,[0-9]{3}|(?:\.[0-9]{3})+|(?:['’\s][0-9]{3})+))(?:(?<mark>[.,])(?<fraction>[0-9]+))?$"
);

pub struct Number {
    pub value: f64,
    pub has_decimal_comma: bool,
}

/// Whether the one separator in `text` could be either a decimal mark or a thousands separator.
pub fn is_ambiguous(text: &str) -> bool {
    AMBIGUOUS.is_match(text.trim())
}

/// Of the ambiguous forms, `1.000` is read as 1 and `1,000` is rejected.
pub fn parse_number(text: &str) -> Option<Number> {
    let text = text.trim().replace('−', "-");
    if is_ambiguous(&text) && text.contains(',') {
        return None;
    }
    let parts = UNGROUPED.captures(&text).or_else(|| GROUPED.captures(&text))?;
    let get_part = |name| parts.name(name).map_or("", |part| part.as_str());
    let (integer, mark) = (get_part("integer"), get_part("mark"));
    let is_separator = |character: char| !character.is_ascii_digit() && !matches!(character, '+' | '-');
    if !mark.is_empty() && integer.contains(mark) {
        return None;
    }
    let value: f64 =
        format!("{}.{}", integer.replace(is_separator, ""), get_part("fraction")).parse().ok()?;
    value.is_finite().then_some(Number { value, has_decimal_comma: mark == "," })
}

pub fn parse_value(text: &str) -> Option<f64> {
    parse_number(text).map(|number| number.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimal_marks_and_thousands_separators_of_each_locale_are_parsed() {
        for (text, expected) in [
            ("7,5", 7.5),
            ("−2.25", -2.25),
            ("+3", 3.0),
            (".5", 0.5),
            ("2.050E+01", 20.5),
            ("0,125", 0.125),
            ("2.125", 2.125),
            ("1,000.00", 1000.0),
            ("1.000,50", 1000.5),
            ("1,000.125", 1000.125),
            ("1 000,00", 1000.0),
            ("1\u{a0}000", 1000.0),
            ("1\u{202f}000,00", 1000.0),
            ("1’000.00", 1000.0),
            ("1,00,000.00", 100_000.0),
            ("1.000.000", 1_000_000.0),
        ] {
            assert_eq!(parse_value(text), Some(expected), "{text}");
        }
    }

    #[test]
    fn ambiguous_and_malformed_numbers_are_rejected() {
        for text in ["1,000", "NaN", "", "-", ".", "1,000,00", "1.2.3", "7 5", "10,00.00", "1,000 000"] {
            assert_eq!(parse_value(text), None, "{text}");
        }
    }
}
