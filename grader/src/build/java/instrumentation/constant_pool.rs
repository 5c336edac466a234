//! Reads a constant pool (§4.4), and appends references to the methods of `StepCounter`.

use super::bytes::{ByteReader, write_u16};

const UTF8: u8 = 1;
const CLASS: u8 = 7;
const METHOD_REFERENCE: u8 = 10;
const NAME_AND_TYPE: u8 = 12;

const COUNTER_CLASS: &str = "pathgrader/StepCounter";
/// Names and descriptors, indexed by [`CounterMethod`].
const COUNTER_METHODS: [(&str, &str); 4] = [
    ("countStep", "()V"),
    ("countCopy", "(Ljava/lang/Object;)V"),
    ("countScan", "(Ljava/lang/Object;)V"),
    ("recordEntry", "()V"),
];
const CLASS_ENTRY_COUNT: usize = 2;
const METHOD_ENTRY_COUNT: usize = 4;

#[derive(Clone, Copy)]
pub enum CounterMethod {
    Step,
    Copy,
    Scan,
    Entry,
}

pub struct ConstantPool<'a> {
    /// The body of each entry, without its tag or length. Unused indices are empty.
    entries: Vec<&'a [u8]>,
    encoded_entries: &'a [u8],
}

impl<'a> ConstantPool<'a> {
    pub fn read_from(reader: &mut ByteReader<'a>) -> Option<Self> {
        let entry_count = reader.read_u16()?;
        let (start, mut entries) = (reader.0, vec![&[][..]]);
        while entries.len() < entry_count {
            let length = match reader.read_u8()? {
                UTF8 => reader.read_u16()?,
                CLASS | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=NAME_AND_TYPE | 17 | 18 => 4,
                // A long or a double takes two indices.
                5 | 6 => {
                    entries.push(&[]);
                    8
                }
                _ => return None,
            };
            entries.push(reader.read_bytes(length)?);
        }
        Some(Self { entries, encoded_entries: &start[..start.len() - reader.0.len()] })
    }

    pub fn get_entry(&self, index: usize) -> Option<&'a [u8]> {
        self.entries.get(index).copied()
    }

    /// The name and the descriptor of the method reference at `index`.
    pub fn get_method_signature(&self, index: usize) -> Option<(&'a [u8], &'a [u8])> {
        let signature_index = ByteReader(self.get_entry(index)?.get(2..)?).read_u16()?;
        let mut signature = ByteReader(self.get_entry(signature_index)?);
        Some((self.get_entry(signature.read_u16()?)?, self.get_entry(signature.read_u16()?)?))
    }

    /// The index of the reference to `method` in the result of [`Self::encode_with_counter_methods`].
    pub fn get_counter_method_index(&self, method: CounterMethod) -> usize {
        self.entries.len() + CLASS_ENTRY_COUNT + METHOD_ENTRY_COUNT * (method as usize + 1) - 1
    }

    /// Returns `None` if the pool is full.
    pub fn encode_with_counter_methods(&self) -> Option<Vec<u8>> {
        let write_text = |output: &mut Vec<u8>, text: &str| {
            output.push(UTF8);
            write_u16(output, text.len()).map(|()| output.extend(text.as_bytes()))
        };
        let write_reference = |output: &mut Vec<u8>, tag, indices: &[usize]| {
            output.push(tag);
            indices.iter().try_for_each(|&index| write_u16(output, index))
        };
        let (class_name_index, mut output) = (self.entries.len(), Vec::new());
        let first_method_index = class_name_index + CLASS_ENTRY_COUNT;
        write_u16(&mut output, first_method_index + METHOD_ENTRY_COUNT * COUNTER_METHODS.len())?;
        output.extend(self.encoded_entries);
        write_text(&mut output, COUNTER_CLASS)?;
        write_reference(&mut output, CLASS, &[class_name_index])?;
        let name_indices = (first_method_index..).step_by(METHOD_ENTRY_COUNT);
        for ((name, descriptor), name_index) in COUNTER_METHODS.into_iter().zip(name_indices) {
            write_text(&mut output, name)?;
            write_text(&mut output, descriptor)?;
            write_reference(&mut output, NAME_AND_TYPE, &[name_index, name_index + 1])?;
            write_reference(&mut output, METHOD_REFERENCE, &[class_name_index + 1, name_index + 2])?;
        }
        Some(output)
    }
}
