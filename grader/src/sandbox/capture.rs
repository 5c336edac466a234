//! Keeps the head and the tail of what a process prints.

pub struct OutputCapture {
    /// How many bytes each end keeps.
    kept_bytes: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
    total_bytes: usize,
}

impl OutputCapture {
    pub fn new(kept_bytes: usize) -> Self {
        Self { kept_bytes, head: Vec::new(), tail: Vec::new(), total_bytes: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.total_bytes += bytes.len();
        let (head, rest) = bytes.split_at(bytes.len().min(self.kept_bytes - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(&rest[rest.len().saturating_sub(self.kept_bytes)..]);
        self.tail.drain(..self.tail.len().saturating_sub(self.kept_bytes));
    }

    /// Whether both ends are filled, so that further output is dropped.
    pub fn is_full(&self) -> bool {
        self.total_bytes >= 2 * self.kept_bytes
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.kept_bytes);
    }

    /// The captured output, with control characters escaped.
    pub fn to_text(&self) -> String {
        let gap: &[u8] =
            if self.total_bytes > 2 * self.kept_bytes { b"\n[... output left out ...]\n" } else { b"" };
        crate::support::text::escape_multiline(&String::from_utf8_lossy(
            &[&self.head, gap, &self.tail].concat(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_any_bytes_keeps_its_head_and_tail() {
        let mut capture = OutputCapture::new(4);
        capture.push(b"ab");
        capture.push(b"\x1b\xffefgh");
        assert_eq!(capture.to_text(), "ab\\u{1b}\u{fffd}efgh");
        (0..1000).for_each(|_| capture.push(b"0123456789"));
        assert_eq!(capture.to_text(), "ab\\u{1b}\u{fffd}\n[... output left out ...]\n6789");
    }
}
