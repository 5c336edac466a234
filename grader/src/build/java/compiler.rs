//! The client of the long-lived Java compiler process.

use crate::protocol::{Frame, MalformedFrame, Reader, Writer, tag};
use crate::sandbox::channel::{Channel, ExchangeResult};
use crate::sandbox::{ProcessSpec, Sandbox};
use anyhow::{Result, bail, ensure};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const COMPILER_CPU_TIMEOUT: Duration = Duration::from_secs(30);

/// A source file as it is sent to the compiler.
#[derive(Clone)]
pub struct CompilationUnit {
    /// The submitted path, for messages.
    pub path: String,
    pub text: String,
    /// Compiled whether or not anything refers to it.
    pub is_root: bool,
    /// Whether the grader supplies it, as it does a stand-in.
    pub is_grader_source: bool,
    /// The full names of the classes that the compiler may look for in it.
    pub provided_classes: Vec<String>,
}

impl CompilationUnit {
    pub fn get_file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

pub struct CompileError {
    pub unit_index: usize,
    pub line: usize,
    /// In UTF-16 units from the start of the file.
    pub position: usize,
    pub code: String,
    pub message: String,
}

impl CompileError {
    /// `position` as a byte offset into `text`, the text of its unit.
    pub fn get_byte_offset(&self, text: &str) -> usize {
        let mut offsets =
            text.char_indices().flat_map(|(offset, c)| std::iter::repeat_n(offset, c.len_utf16()));
        offsets.nth(self.position).unwrap_or(text.len())
    }
}

/// Exactly one of `errors` and `classes` is empty.
pub struct CompilerOutput {
    pub errors: Vec<CompileError>,
    pub classes: Vec<(String, Vec<u8>)>,
}

#[derive(Default)]
pub struct Compiler(Mutex<Option<Channel>>);

impl Compiler {
    /// Retries once in a new process if the compiler fails without a diagnostic.
    pub fn compile_units(
        &self,
        sandbox: &Sandbox,
        spec: &ProcessSpec,
        units: &[CompilationUnit],
    ) -> Result<CompilerOutput> {
        let mut request = Writer::new(tag::CASE);
        request.write_length(units.len());
        for unit in units {
            request
                .write_bytes(unit.get_file_name())
                .write_bytes(&unit.text)
                .write_i32(unit.is_root.into())
                .write_length(unit.provided_classes.len());
            unit.provided_classes.iter().for_each(|name| _ = request.write_bytes(name));
        }
        let request = request.finish();
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut try_compile = || {
            let mut channel = slot.take().map_or_else(|| start_compiler(sandbox, spec), Ok)?;
            let output = read_reply(&exchange_frame(&mut channel, &request, tag::ANSWER)?, units.len())?;
            ensure!(
                !output.errors.is_empty() || !output.classes.is_empty(),
                "the Java compiler failed without a diagnostic"
            );
            *slot = Some(channel);
            Ok(output)
        };
        try_compile().or_else(|_| try_compile())
    }
}

fn start_compiler(sandbox: &Sandbox, spec: &ProcessSpec) -> Result<Channel> {
    let mut channel = Channel::open(sandbox, spec, 1 << 10)?;
    exchange_frame(&mut channel, &[], tag::HELLO)?;
    Ok(channel)
}

fn exchange_frame(channel: &mut Channel, request: &[u8], expected_tag: u8) -> Result<Vec<u8>> {
    match channel.exchange(request, COMPILER_CPU_TIMEOUT)? {
        ExchangeResult::Reply(Frame { tag, body }) if tag == expected_tag => Ok(body),
        ExchangeResult::CpuTimeout => {
            bail!("the Java compiler did not finish in {} s", COMPILER_CPU_TIMEOUT.as_secs())
        }
        _ => {
            bail!("the Java compiler exited or sent an invalid reply\n{}", channel.captured_output.to_text())
        }
    }
}

fn read_reply(body: &[u8], unit_count: usize) -> Result<CompilerOutput, MalformedFrame> {
    let mut reader = Reader(body);
    let errors = reader.read_list(|reader| {
        let [unit_index, line, position] =
            [reader.read_i32()?, reader.read_i32()?, reader.read_i32()?].map(|number| number.max(0) as usize);
        let unit_index = (unit_index < unit_count).then_some(unit_index).ok_or(MalformedFrame)?;
        Ok(CompileError {
            unit_index,
            line,
            position,
            code: reader.read_text()?,
            message: reader.read_text()?,
        })
    })?;
    let classes = reader
        .read_list(|reader| Ok((reader.read_text()?, reader.read_bytes()?.unwrap_or_default().to_vec())))?;
    Ok(CompilerOutput { errors: errors.unwrap_or_default(), classes: classes.unwrap_or_default() })
}
