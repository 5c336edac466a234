//! Recognises errors that come from standard C++20 and C++23 which the installed compiler lacks.

use crate::build::external::diagnosis::CompileError;
use crate::support::text::pattern;

/// The first g++ that has a feature, its standard, and the header that declares its names.
struct Feature {
    gcc_version: u32,
    standard: u32,
    header: &'static str,
    names: &'static str,
}

const fn define_feature(
    gcc_version: u32,
    standard: u32,
    header: &'static str,
    names: &'static str,
) -> Feature {
    Feature { gcc_version, standard, header, names }
}

#[rustfmt::skip]
const LIBRARY_FEATURES: &[Feature] = &[
    define_feature(11, 20, "bit", "bit_cast"),
    define_feature(11, 20, "source_location", "source_location"),
    define_feature(11, 20, "syncstream", "osyncstream"),
    define_feature(11, 20, "barrier", "barrier"),
    define_feature(11, 20, "latch", "latch"),
    define_feature(11, 20, "semaphore", "counting_semaphore binary_semaphore"),
    define_feature(11, 23, "utility", "to_underlying"),
    define_feature(12, 23, "utility", "unreachable"),
    define_feature(12, 23, "bit", "byteswap"),
    define_feature(12, 23, "expected", "expected unexpected"),
    define_feature(12, 23, "functional", "move_only_function invoke_r"),
    define_feature(12, 23, "spanstream", "spanstream ispanstream ospanstream"),
    define_feature(13, 20, "format", "format format_to format_to_n formatted_size formatter format_string vformat make_format_args format_context format_parse_context"),
    define_feature(13, 23, "stdfloat", "float16_t float32_t float64_t float128_t"),
    define_feature(13, 23, "ranges", "zip zip_view zip_transform enumerate adjacent adjacent_transform pairwise pairwise_transform cartesian_product chunk chunk_by slide stride join_with repeat as_const as_rvalue"),
    define_feature(13, 23, "algorithm", "contains contains_subrange fold_left fold_left_first fold_right fold_right_last find_last find_last_if find_last_if_not iota"),
    define_feature(14, 23, "ranges", "to"),
    define_feature(14, 23, "print", "print println"),
    define_feature(14, 23, "generator", "generator"),
    define_feature(14, 23, "utility", "forward_like"),
    define_feature(14, 23, "functional", "bind_back"),
    define_feature(15, 23, "ranges", "from_range"),
    define_feature(15, 23, "flat_map", "flat_map flat_multimap"),
    define_feature(15, 23, "flat_set", "flat_set flat_multiset"),
    define_feature(16, 23, "mdspan", "mdspan extents dextents"),
    define_feature(16, 23, "algorithm", "starts_with ends_with shift_left shift_right"),
];

/// The first g++, a prefix of the class's name in `std`, and the members that C++23 adds to it.
const MEMBER_FEATURES: &[(u32, &str, &str)] = &[
    (11, "string", "contains"),
    (12, "optional", "and_then transform or_else"),
    (13, "expected", "and_then transform or_else transform_error"),
    (15, "", "append_range prepend_range insert_range assign_range push_range"),
];

pattern!(
    UNDECLARED_NAME,
    r"^'(?:[\w:]+::)?(\w+)' (?:is not a |was not declared|has not been declared|does not name|in namespace)|^(?:no (?:member|template|type) named|use of undeclared identifier) '(\w+)'"
);
pattern!(
    UNDECLARED_MEMBER,
    r"std::.* has no member named '(\w+)'|^no member named '(\w+)' in '(?:const )?std::"
);
pattern!(NAMESPACE, r"(?:of|namespace) '(std[\w:]*)'|^'(std[\w:]*)::\w+'");
pattern!(MODULE_IMPORT, r"^import\s+std\b");
pattern!(EXPLICIT_OBJECT, r"\(\s*this\s+\w");
pattern!(STATIC_OPERATOR, r"\bstatic\b.*\boperator\s*(?:\(\s*\)|\[\s*\])|\]\s*\([^()]*\)\s*static\b");
pattern!(CONSTEVAL_OR_SUBSCRIPT, r"\bif\s+!?\s*consteval\b|\boperator\s*\[\s*\]\s*\([^()]*,");
pattern!(SIZE_SUFFIX, r"\b\d+(?i:uz|zu|z)\b");
pattern!(USING_ENUM, r"\busing\s+enum\b");
// A missing declaration never causes these.
pattern!(
    SYNTAX_ERROR,
    r"^expected .*';' before '(?:return|if|for|while|else|auto|int|const|std|\})'|at end of input|^missing terminating|^stray |^expected ';' after (?:return|struct|class)"
);

/// The message of `error` with ASCII quotation marks; g++ uses curly ones in a UTF-8 locale.
fn normalize_quotes(error: &CompileError) -> String {
    error.message.replace(['‘', '’'], "'")
}

pub fn is_syntax_error(error: &CompileError) -> bool {
    SYNTAX_ERROR.is_match(&normalize_quotes(error))
}

fn contains_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|candidate| candidate == word)
}

/// The g++ version and the standard in which `error` would not occur.
fn find_required_version(error: &CompileError, includes: &[&str]) -> Option<(u32, u32)> {
    let syntax_features = [
        (&MODULE_IMPORT, (15, 23)),
        (&EXPLICIT_OBJECT, (14, 23)),
        (&STATIC_OPERATOR, (13, 23)),
        (&CONSTEVAL_OR_SUBSCRIPT, (12, 23)),
        (&SIZE_SUFFIX, (11, 23)),
        (&USING_ENUM, (11, 20)),
    ];
    let message = normalize_quotes(error);
    let capture_name =
        |pattern: &regex::Regex| Some(pattern.captures(&message)?.iter().skip(1).flatten().next()?.as_str());
    let member_version = capture_name(&UNDECLARED_MEMBER).and_then(|name| {
        let mut features = MEMBER_FEATURES.iter();
        features.find(|(_, class, names)| message.contains(class) && contains_word(names, name))
    });
    let library_feature = capture_name(&UNDECLARED_NAME).and_then(|name| {
        let feature = LIBRARY_FEATURES.iter().find(|feature| contains_word(feature.names, name))?;
        let is_in_ranges = matches!(feature.header, "ranges" | "algorithm") && name != "from_range";
        let is_standard_name = match capture_name(&NAMESPACE) {
            Some(namespace) => is_in_ranges == (namespace.contains("ranges") || namespace.contains("views")),
            // After `using namespace std`, unless it is an undeclared variable.
            None => {
                includes
                    .iter()
                    .any(|&path| path == feature.header || path == "bits/stdc++.h" && !is_in_ranges)
                    && ["(", "<"]
                        .iter()
                        .any(|bracket| error.source_line.contains(&format!("{name}{bracket}")))
            }
        };
        is_standard_name.then_some((feature.gcc_version, feature.standard))
    });
    let syntax_feature = syntax_features.iter().find(|(pattern, _)| pattern.is_match(&error.source_line));
    [library_feature, member_version.map(|feature| (feature.0, 23)), syntax_feature.map(|feature| feature.1)]
        .into_iter()
        .max()?
}

/// The compiler that the code needs, if newer features explain `errors`. `gcc_version` is `None` for Clang.
///
/// An undeclared name causes further errors of any kind, so only the first line with errors must use one.
pub fn find_required_compiler(
    errors: &[CompileError],
    includes: &[&str],
    gcc_version: Option<u32>,
) -> Option<String> {
    let find_version =
        |error| find_required_version(error, includes).filter(|&(version, _)| Some(version) > gcc_version);
    let is_explained = |error: &CompileError| {
        errors.iter().any(|other| other.location == error.location && find_version(other).is_some())
    };
    let (version, standard) = errors.iter().filter_map(find_version).max()?;
    (is_explained(&errors[0]) && errors.iter().filter(|error| is_syntax_error(error)).all(is_explained))
        .then(|| format!("g++ {version} or later, for C++{standard}"))
}
