//! Inserts the counter's calls into one method's instructions (§6.5), and relocates its branches.

use super::bytes::{ByteReader, write_u16};
use super::constant_pool::{ConstantPool, CounterMethod};
use std::ops::RangeInclusive;

const NOP: u8 = 0x00;
const POP: u8 = 0x57;
const POP2: u8 = 0x58;
const DUP: u8 = 0x59;
const DUP_X2: u8 = 0x5b;
const DUP2: u8 = 0x5c;
const DUP2_X1: u8 = 0x5d;
const IINC: u8 = 0x84;
const TABLESWITCH: u8 = 0xaa;
const LOOKUPSWITCH: u8 = 0xab;
const INVOKEVIRTUAL: u8 = 0xb6;
const INVOKESTATIC: u8 = 0xb8;
const INVOKEINTERFACE: u8 = 0xb9;
const INVOKE_OPCODES: RangeInclusive<u8> = INVOKEVIRTUAL..=0xba;
const WIDE: u8 = 0xc4;

/// The operand stack slots that inserted code needs.
pub const EXTRA_STACK_SLOTS: usize = 2;
/// HotSpot interprets a longer method, and never compiles it.
const MAX_COMPILED_METHOD_BYTES: usize = 8000;

struct Instruction<'a> {
    offset: usize,
    bytes: &'a [u8],
    /// The index in `bytes` and the width of each branch offset.
    branch_operands: Vec<(usize, usize)>,
}

impl<'a> Instruction<'a> {
    fn decode_at(code: &'a [u8], offset: usize) -> Option<Self> {
        let bytes = &code[offset..];
        let read_i32 = |index: usize| ByteReader(bytes.get(index..)?).read_i32().map(i64::from);
        let (length, branch_operands) = match bytes[0] {
            0x99..=0xa8 | 0xc6 | 0xc7 => (3, vec![(1, 2)]),
            0xc8 | 0xc9 => (5, vec![(1, 4)]),
            opcode @ (TABLESWITCH | LOOKUPSWITCH) => {
                let default_index = 4 - offset % 4;
                let (header_length, entry_length, entry_count) = match opcode {
                    TABLESWITCH => (12, 4, read_i32(default_index + 8)? - read_i32(default_index + 4)? + 1),
                    _ => (8, 8, read_i32(default_index + 4)?),
                };
                let entry_count = usize::from(u16::try_from(entry_count).ok()?);
                let entries = (0..entry_count).map(|entry| default_index + 12 + entry * entry_length);
                let operands = entries.chain([default_index]).map(|index| (index, 4)).collect();
                (default_index + header_length + entry_count * entry_length, operands)
            }
            WIDE if bytes.get(1) == Some(&IINC) => (6, Vec::new()),
            0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => (2, Vec::new()),
            0x11 | 0x13 | 0x14 | IINC | 0xb2..=INVOKESTATIC | 0xbb | 0xbd | 0xc0 | 0xc1 => (3, Vec::new()),
            WIDE | 0xc5 => (4, Vec::new()),
            INVOKEINTERFACE | 0xba => (5, Vec::new()),
            _ => (1, Vec::new()),
        };
        Some(Self { offset, bytes: bytes.get(..length)?, branch_operands })
    }

    fn get_branch_distance(&self, (index, width): (usize, usize)) -> isize {
        let sign = isize::from(self.bytes[index].cast_signed());
        self.bytes[index + 1..index + width].iter().fold(sign, |value, &byte| value << 8 | isize::from(byte))
    }

    fn is_back_edge(&self) -> bool {
        self.branch_operands.iter().any(|&operand| self.get_branch_distance(operand) <= 0)
    }

    /// For a call whose time may be linear in its receiver's size: the counter's method, and the instructions that
    /// copy the receiver to the top of the operand stack.
    fn classify_linear_call(&self, pool: &ConstantPool) -> Option<(CounterMethod, &'static [u8])> {
        let [INVOKEVIRTUAL | INVOKEINTERFACE, operands @ ..] = self.bytes else { return None };
        match pool.get_method_signature(ByteReader(operands).read_u16()?)? {
            (b"toString", b"()Ljava/lang/String;") => Some((CounterMethod::Copy, &[DUP])),
            (b"add", b"(ILjava/lang/Object;)V")
            | (
                b"insert",
                b"(IC)Ljava/lang/StringBuilder;" | b"(ILjava/lang/String;)Ljava/lang/StringBuilder;",
            ) => Some((CounterMethod::Copy, &[DUP2_X1, POP2, DUP_X2])),
            (b"contains", b"(Ljava/lang/Object;)Z") | (b"indexOf", b"(Ljava/lang/Object;)I") => {
                Some((CounterMethod::Scan, &[DUP2, POP]))
            }
            _ => None,
        }
    }

    /// The code to insert before this instruction. Its length is a multiple of 4, which keeps switches aligned.
    fn create_prefix(
        &self,
        is_counted_entry: bool,
        is_recorded_entry: bool,
        pool: &ConstantPool,
    ) -> Option<Vec<u8>> {
        let step = (is_counted_entry || self.is_back_edge()).then_some((CounterMethod::Step, &[][..]));
        let entry = is_recorded_entry.then_some((CounterMethod::Entry, &[][..]));
        let mut prefix = Vec::new();
        for (method, setup) in entry.into_iter().chain(step.or_else(|| self.classify_linear_call(pool))) {
            prefix.extend(setup.iter().chain(&[INVOKESTATIC]));
            write_u16(&mut prefix, pool.get_counter_method_index(method))?;
            prefix.resize(prefix.len().next_multiple_of(4), NOP);
        }
        Some(prefix)
    }
}

/// Maps the offsets of the original instructions, and the end of the code, to the new ones.
pub struct OffsetMap(Vec<(usize, usize)>);

impl OffsetMap {
    /// The offset of the code that was inserted before the instruction, if any; branches go there.
    pub fn get_prefix_offset(&self, original_offset: usize) -> Option<usize> {
        self.0.get(original_offset).map(|offsets| offsets.0)
    }

    pub fn get_instruction_offset(&self, original_offset: usize) -> Option<usize> {
        self.0.get(original_offset).map(|offsets| offsets.1)
    }
}

/// Returns `None` if the result would exceed a limit of the JVM.
pub fn insert_counter_calls(
    code: &[u8],
    pool: &ConstantPool,
    records_entry: bool,
) -> Option<(Vec<u8>, OffsetMap)> {
    let (mut instructions, mut offset) = (Vec::new(), 0);
    while offset < code.len() {
        let instruction = Instruction::decode_at(code, offset)?;
        offset += instruction.bytes.len();
        instructions.push(instruction);
    }
    // A method that calls nothing cannot recurse.
    let has_calls = instructions.iter().any(|instruction| INVOKE_OPCODES.contains(&instruction.bytes[0]));
    let (mut output, mut offsets) = (Vec::new(), OffsetMap(vec![(0, 0); code.len()]));
    for instruction in &instructions {
        let prefix_offset = output.len();
        let is_entry = instruction.offset == 0;
        output.extend(instruction.create_prefix(is_entry && has_calls, is_entry && records_entry, pool)?);
        offsets.0[instruction.offset] = (prefix_offset, output.len());
        output.extend(instruction.bytes);
    }
    offsets.0.push((output.len(), output.len()));
    for instruction in &instructions {
        let source = offsets.get_instruction_offset(instruction.offset)?;
        for &(index, width) in &instruction.branch_operands {
            let target =
                instruction.offset.checked_add_signed(instruction.get_branch_distance((index, width)))?;
            let distance = offsets.get_prefix_offset(target)?.checked_signed_diff(source)?;
            let operand = &mut output[source + index..][..width];
            match width {
                2 => operand.copy_from_slice(&i16::try_from(distance).ok()?.to_be_bytes()),
                _ => operand.copy_from_slice(&i32::try_from(distance).ok()?.to_be_bytes()),
            }
        }
    }
    let max_length =
        if code.len() <= MAX_COMPILED_METHOD_BYTES { MAX_COMPILED_METHOD_BYTES } else { u16::MAX.into() };
    (output.len() <= max_length).then_some((output, offsets))
}
