//! Rewrites a `Code` attribute (§4.7.3), and relocates the offsets in its tables.

use super::bytecode::{EXTRA_STACK_SLOTS, OffsetMap, insert_counter_calls};
use super::bytes::{ByteReader, write_block, write_u16};
use super::constant_pool::ConstantPool;

const SAME_LOCALS_ONE_ITEM_EXTENDED: u8 = 247;
const SAME_FRAME_EXTENDED: u8 = 251;
const FULL_FRAME: u8 = 255;
const OBJECT_TYPE: u8 = 7;
const UNINITIALIZED_TYPE: u8 = 8;

/// Copies a list of attributes to `output`, with each body replaced by `rewrite(name, body)`.
pub fn rewrite_attributes(
    reader: &mut ByteReader,
    output: &mut Vec<u8>,
    pool: &ConstantPool,
    rewrite: impl Fn(&[u8], &[u8]) -> Option<Vec<u8>>,
) -> Option<()> {
    for _ in 0..reader.copy_u16(output)? {
        let name = pool.get_entry(reader.copy_u16(output)?)?;
        write_block(output, &rewrite(name, reader.read_block()?)?)?;
    }
    Some(())
}

/// Returns `None` if the method has no room for the counter's calls.
pub fn rewrite_code(body: &[u8], pool: &ConstantPool, records_entry: bool) -> Option<Vec<u8>> {
    let (mut reader, mut output) = (ByteReader(body), Vec::new());
    write_u16(&mut output, reader.read_u16()? + EXTRA_STACK_SLOTS)?;
    let _max_locals = reader.copy_u16(&mut output)?;
    let (code, offsets) = insert_counter_calls(reader.read_block()?, pool, records_entry)?;
    write_block(&mut output, &code)?;
    for _ in 0..reader.copy_u16(&mut output)? {
        for _ in ["start", "end", "handler"] {
            write_u16(&mut output, offsets.get_prefix_offset(reader.read_u16()?)?)?;
        }
        let _catch_type = reader.copy_u16(&mut output)?;
    }
    rewrite_attributes(&mut reader, &mut output, pool, |name, table| relocate_table(name, table, &offsets))?;
    Some(output)
}

fn relocate_table(name: &[u8], table: &[u8], offsets: &OffsetMap) -> Option<Vec<u8>> {
    let (mut reader, mut output) = (ByteReader(table), Vec::new());
    match name {
        b"StackMapTable" => relocate_stack_map(&mut reader, &mut output, offsets)?,
        b"LineNumberTable" => {
            for _ in 0..reader.copy_u16(&mut output)? {
                write_u16(&mut output, offsets.get_prefix_offset(reader.read_u16()?)?)?;
                let _line = reader.copy_u16(&mut output)?;
            }
        }
        b"LocalVariableTable" | b"LocalVariableTypeTable" => {
            for _ in 0..reader.copy_u16(&mut output)? {
                let (start, length) = (reader.read_u16()?, reader.read_u16()?);
                let new_start = offsets.get_prefix_offset(start)?;
                write_u16(&mut output, new_start)?;
                write_u16(&mut output, offsets.get_prefix_offset(start + length)?.checked_sub(new_start)?)?;
                output.extend(reader.read_bytes(6)?);
            }
        }
        // The JVM does not read type annotations in code.
        _ => output.extend(table),
    }
    Some(output)
}

/// Writes every frame in its extended form (§4.7.4), which has room for any offset.
fn relocate_stack_map(reader: &mut ByteReader, output: &mut Vec<u8>, offsets: &OffsetMap) -> Option<()> {
    let (mut original_base, mut new_base) = (0, 0);
    for _ in 0..reader.copy_u16(output)? {
        let (frame_type, delta) = match reader.read_u8()? {
            delta @ 0..64 => (SAME_FRAME_EXTENDED, delta.into()),
            delta @ 64..128 => (SAME_LOCALS_ONE_ITEM_EXTENDED, usize::from(delta - 64)),
            frame_type => (frame_type, reader.read_u16()?),
        };
        let new_offset = offsets.get_prefix_offset(original_base + delta)?;
        output.push(frame_type);
        write_u16(output, new_offset.checked_sub(new_base)?)?;
        (original_base, new_base) = (original_base + delta + 1, new_offset + 1);
        match frame_type {
            SAME_LOCALS_ONE_ITEM_EXTENDED => relocate_types(1, reader, output, offsets)?,
            FULL_FRAME => {
                for _ in ["locals", "stack"] {
                    relocate_types(reader.copy_u16(output)?, reader, output, offsets)?;
                }
            }
            _ => relocate_types(
                frame_type.saturating_sub(SAME_FRAME_EXTENDED).into(),
                reader,
                output,
                offsets,
            )?,
        }
    }
    Some(())
}

fn relocate_types(
    type_count: usize,
    reader: &mut ByteReader,
    output: &mut Vec<u8>,
    offsets: &OffsetMap,
) -> Option<()> {
    for _ in 0..type_count {
        let tag = reader.read_u8()?;
        output.push(tag);
        match tag {
            OBJECT_TYPE => output.extend(reader.read_bytes(2)?),
            UNINITIALIZED_TYPE => write_u16(output, offsets.get_instruction_offset(reader.read_u16()?)?)?,
            _ => {}
        }
    }
    Some(())
}
