//! The channel to the grader, and the values in its frames.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::sync::OnceLock;

const HEADER: usize = 5;

static ANSWERS: OnceLock<File> = OnceLock::new();

/// Returns the end on which requests arrive.
pub fn open() -> Option<BufReader<File>> {
    let requests = File::open(std::env::var_os("GRADER_REQUESTS")?).ok()?;
    ANSWERS.set(File::options().write(true).open(std::env::var_os("GRADER_ANSWERS")?).ok()?).ok()?;
    Some(BufReader::with_capacity(1 << 16, requests))
}

pub fn send(frame: &[u8]) {
    if let Some(mut answers) = ANSWERS.get() {
        let _ = answers.write_all(frame);
    }
}

pub struct Reader {
    body: Vec<u8>,
    position: usize,
}

impl Reader {
    /// The next frame; `None` once the grader has gone.
    pub fn receive(requests: &mut impl Read) -> Option<Self> {
        let mut header = [0; HEADER];
        requests.read_exact(&mut header).ok()?;
        let mut body = vec![0; Self { body: header.into(), position: 0 }.number()];
        requests.read_exact(&mut body).ok()?;
        Some(Self { body, position: 0 })
    }

    pub fn int(&mut self) -> u32 {
        let bytes = &self.body[self.position..][..4];
        self.position += 4;
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
    }

    pub fn number(&mut self) -> usize {
        self.int() as usize
    }

    pub fn read_real(&mut self) -> f64 {
        f64::from_bits(u64::from(self.int()) | u64::from(self.int()) << 32)
    }

    pub fn read_text(&mut self) -> String {
        let length = self.number();
        self.position += length;
        String::from_utf8_lossy(&self.body[self.position - length..self.position]).into_owned()
    }

    pub fn skip(&mut self, ints: usize) {
        self.position += 4 * ints;
    }
}

pub struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self(vec![0; HEADER])
    }

    pub fn int(&mut self, value: i32) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn real(&mut self, value: f64) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.int(text.len() as i32);
        self.0.extend(text.as_bytes());
        self
    }

    pub fn send(&mut self, tag: u8) {
        let length = (self.0.len() - HEADER) as u32;
        self.0[..4].copy_from_slice(&length.to_le_bytes());
        self.0[4] = tag;
        send(&self.0);
    }
}
