//! Big-endian integers. Each function returns `None` past the end of the input, or if a value does not fit.

pub struct ByteReader<'a>(pub &'a [u8]);

impl<'a> ByteReader<'a> {
    pub fn read_bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn read_u8(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn read_u16(&mut self) -> Option<usize> {
        Some(u16::from_be_bytes(self.read_bytes(2)?.try_into().ok()?).into())
    }

    pub fn read_i32(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(self.read_bytes(4)?.try_into().ok()?))
    }

    /// Reads a 32-bit length, and then that many bytes.
    pub fn read_block(&mut self) -> Option<&'a [u8]> {
        let length = self.read_i32()?.try_into().ok()?;
        self.read_bytes(length)
    }

    /// Reads a value and appends it to `output`.
    pub fn copy_u16(&mut self, output: &mut Vec<u8>) -> Option<usize> {
        let value = self.read_u16()?;
        write_u16(output, value).map(|()| value)
    }
}

pub fn write_u16(output: &mut Vec<u8>, value: usize) -> Option<()> {
    output.extend(u16::try_from(value).ok()?.to_be_bytes());
    Some(())
}

pub fn write_block(output: &mut Vec<u8>, block: &[u8]) -> Option<()> {
    output.extend(i32::try_from(block.len()).ok()?.to_be_bytes());
    output.extend(block);
    Some(())
}
