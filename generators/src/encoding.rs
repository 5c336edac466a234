//! Decodes the bytes of a text file.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// The text of `bytes`, without a byte-order mark, and the encoding that it was decoded from.
pub fn decode_with_encoding(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is far slower than the parsers. ASCII lines do not affect its result, and a
    // byte-order mark overrides it.
    if Encoding::for_bom(bytes).is_none() {
        let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        for line in lines.filter(|line| !line.is_ascii()) {
            detector.feed(line, false);
        }
    }
    detector.feed(&[], true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// The text of `bytes`, which may be in UTF-8, in UTF-16 with a byte-order mark, or in a legacy encoding.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    decode_with_encoding(bytes).0
}
