//! Inserts calls to the driver's `StepCounter` into compiled classes. The compiler and the import policy see only
//! the originals. Section numbers refer to the Java Virtual Machine Specification.

mod attributes;
mod bytecode;
mod bytes;
mod constant_pool;

use anyhow::{Context, Result};
use bytes::ByteReader;
use constant_pool::ConstantPool;

/// Returns `class` with step counting in every method that has room for it. With `records_entry`, each such method also
/// calls `StepCounter.recordEntry`.
pub fn instrument_class(class: &[u8], records_entry: bool) -> Result<Vec<u8>> {
    rewrite_class(class, records_entry).context("cannot add the step counter to a compiled class")
}

fn rewrite_class(class: &[u8], records_entry: bool) -> Option<Vec<u8>> {
    let mut reader = ByteReader(class);
    let mut output = reader.read_bytes(8)?.to_vec();
    let pool = ConstantPool::read_from(&mut reader)?;
    let Some(extended_pool) = pool.encode_with_counter_methods() else { return Some(class.to_vec()) };
    output.extend(extended_pool);
    // The access flags, the class and its superclass.
    output.extend(reader.read_bytes(6)?);
    let interface_count = reader.copy_u16(&mut output)?;
    output.extend(reader.read_bytes(2 * interface_count)?);
    // Fields and methods have the same layout (§4.5, §4.6).
    for _ in ["fields", "methods"] {
        for _ in 0..reader.copy_u16(&mut output)? {
            output.extend(reader.read_bytes(6)?);
            attributes::rewrite_attributes(&mut reader, &mut output, &pool, |name, body| {
                let code =
                    (name == b"Code").then(|| attributes::rewrite_code(body, &pool, records_entry)).flatten();
                Some(code.unwrap_or_else(|| body.to_vec()))
            })?;
        }
    }
    output.extend(reader.0);
    Some(output)
}
