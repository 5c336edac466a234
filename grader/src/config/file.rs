//! Reads `grader.toml` and `expect.toml` within a size limit.

use anyhow::{Result, ensure};
use generators::encoding::decode_text;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 20;

pub fn read_toml_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "a settings file is at most {} MiB", MAX_FILE_BYTES >> 20);
    Ok(decode_text(&bytes).to_string())
}
