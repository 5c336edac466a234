//! The frames that pass between the grader and a worker: a length, a tag, then a body.
//!
//! Nothing that a worker sends is trusted.

mod value;

pub use value::{WireType, WireValue};

/// Above the longest valid answer: millions of moves, with separators.
pub const MAX_BODY_BYTES: usize = 64 << 20;
const HEADER_BYTES: usize = 5;

/// The type of a frame.
pub mod tag {
    /// From the worker: the driver is up, and no student code has run.
    pub const HELLO: u8 = b'H';
    /// To the worker: load the student's code.
    pub const START: u8 = b'S';
    pub const READY: u8 = b'R';
    pub const CASE: u8 = b'C';
    pub const ANSWER: u8 = b'A';
    /// A message and a call stack.
    pub const EXCEPTION: u8 = b'X';
    /// As an exception, but in the course's adapter and independent of the submission.
    pub const COURSE_ERROR: u8 = b'E';
    /// As an exception, but the worker is then replaced.
    pub const STACK_OVERFLOW: u8 = b'O';
    /// As a stack overflow.
    pub const CRASH: u8 = b'K';
    /// Empty, or as a stack overflow.
    pub const OUT_OF_MEMORY: u8 = b'M';
    /// To a worker that counts steps: the step budget of the next case.
    pub const STEP_BUDGET: u8 = b'B';
    /// To a worker that counts steps: abort the running case.
    pub const INTERRUPT: u8 = b'I';
    /// From a worker that counts steps: the call stack and the cause of an aborted case.
    pub const ABORTED: u8 = b'T';
}

/// The bits of the optional integer in a [`tag::HELLO`] frame.
pub mod feature {
    /// On SIGUSR1 the worker writes its call stack, unframed, and exits.
    pub const STACK_SIGNAL: i32 = 1;
    /// The worker appends a step count to each answer, and accepts budget and interrupt frames.
    pub const STEP_COUNTER: i32 = 2;
}

#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    pub tag: u8,
    pub body: Vec<u8>,
}

/// Bytes that do not follow the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the reply does not follow the protocol")]
pub struct MalformedFrame;

impl Frame {
    /// Removes the frame from `received` once it is complete. At most one frame is in transit.
    pub fn take_from(received: &mut Vec<u8>) -> Result<Option<Self>, MalformedFrame> {
        let Some(&[a, b, c, d, tag]) = received.first_chunk() else { return Ok(None) };
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if length > MAX_BODY_BYTES || received.len() > HEADER_BYTES + length {
            return Err(MalformedFrame);
        }
        if received.len() < HEADER_BYTES + length {
            return Ok(None);
        }
        let body = received.split_off(HEADER_BYTES);
        received.clear();
        Ok(Some(Self { tag, body }))
    }
}

/// Builds a frame from little-endian integers and length-prefixed bytes.
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn new(tag: u8) -> Self {
        Self(vec![0, 0, 0, 0, tag])
    }

    pub fn write_i32(&mut self, value: i32) -> &mut Self {
        self.0.extend(value.to_le_bytes());
        self
    }

    pub fn write_length(&mut self, value: usize) -> &mut Self {
        self.write_i32(value as i32)
    }

    /// Values below 2³¹, with no length before them.
    pub fn write_u32_array(&mut self, values: &[u32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    /// Writes the length of `values`, and then each.
    pub fn write_index_list(&mut self, values: &[usize]) -> &mut Self {
        values.iter().fold(self.write_length(values.len()), |writer, &value| writer.write_length(value))
    }

    pub fn write_f64(&mut self, value: f64) -> &mut Self {
        self.0.extend(value.to_le_bytes());
        self
    }

    pub fn write_bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.write_length(bytes.as_ref().len()).0.extend_from_slice(bytes.as_ref());
        self
    }

    /// The bytes without the header, to embed in another frame.
    pub fn into_body(mut self) -> Vec<u8> {
        self.0.split_off(HEADER_BYTES)
    }

    pub fn finish(&mut self) -> Vec<u8> {
        let mut frame = std::mem::take(&mut self.0);
        let length = (frame.len() - HEADER_BYTES) as u32;
        frame[..4].copy_from_slice(&length.to_le_bytes());
        frame
    }
}

/// Reads a body. A length of −1 stands for null.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn read_chunk<const N: usize>(&mut self) -> Result<[u8; N], MalformedFrame> {
        let (chunk, rest) = self.0.split_first_chunk().ok_or(MalformedFrame)?;
        self.0 = rest;
        Ok(*chunk)
    }

    pub fn read_i32(&mut self) -> Result<i32, MalformedFrame> {
        self.read_chunk().map(i32::from_le_bytes)
    }

    pub fn read_f64(&mut self) -> Result<f64, MalformedFrame> {
        self.read_chunk().map(f64::from_le_bytes)
    }

    /// At most the number of remaining bytes, so that a forged length cannot cause an allocation.
    fn read_length(&mut self) -> Result<Option<usize>, MalformedFrame> {
        match self.read_i32()? {
            -1 => Ok(None),
            length => usize::try_from(length)
                .ok()
                .filter(|&length| length <= self.0.len())
                .map(Some)
                .ok_or(MalformedFrame),
        }
    }

    pub fn read_bytes(&mut self) -> Result<Option<&'a [u8]>, MalformedFrame> {
        Ok(self.read_length()?.and_then(|length| self.0.split_off(..length)))
    }

    pub fn read_text(&mut self) -> Result<String, MalformedFrame> {
        Ok(String::from_utf8_lossy(self.read_bytes()?.unwrap_or_default()).into_owned())
    }

    pub fn read_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, MalformedFrame>,
    ) -> Result<Option<Vec<T>>, MalformedFrame> {
        self.read_length()?.map(|length| (0..length).map(|_| item(self)).collect()).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_frame_arrives_whole_however_it_is_cut(body: Vec<u8>, step in 1..9usize) {
            let bytes = Writer::new(tag::ANSWER).write_bytes(&body).finish();
            let mut received = Vec::new();
            let frames: Vec<Frame> = bytes.chunks(step).filter_map(|piece| {
                received.extend(piece);
                Frame::take_from(&mut received).unwrap()
            }).collect();
            prop_assert_eq!(frames.len(), 1);
            prop_assert_eq!(Reader(&frames[0].body).read_bytes(), Ok(Some(&body[..])));
        }

        #[test]
        fn arbitrary_bytes_never_yield_more_than_was_sent(length in prop_oneof![0..40u32, any::<u32>()], rest: Vec<u8>) {
            let sent = [&length.to_le_bytes()[..], &rest].concat();
            if let Ok(Some(frame)) = Frame::take_from(&mut sent.clone()) {
                prop_assert_eq!(frame.body.len() + HEADER_BYTES, sent.len());
            }
            if let Ok(Some(items)) = Reader(&sent).read_list(Reader::read_text) {
                prop_assert!(items.len() * 4 <= rest.len());
            }
        }
    }

    #[test]
    fn a_body_past_the_limit_is_refused_from_its_header() {
        let mut header = [&(MAX_BODY_BYTES as u32 + 1).to_le_bytes()[..], b"A"].concat();
        assert_eq!(Frame::take_from(&mut header), Err(MalformedFrame));
    }
}
