//! A maze as Java's `ObjectOutputStream` writes an `int[][]`.

use crate::dat::DatError;
use solver::maze::{MAX_SIDE, MAX_VALUE, Maze, MazeError};

const STREAM_HEADER: [u8; 4] = [0xAC, 0xED, 0, 5];
const NULL: u8 = 0x70;
const REFERENCE: u8 = 0x71;
const CLASS: u8 = 0x72;
const ARRAY: u8 = 0x75;
/// Serialisable, no fields, no annotations, no superclass.
const CLASS_SUFFIX: [u8; 5] = [2, 0, 0, 0x78, NULL];
/// Handles number the classes and arrays in order of appearance.
const FIRST_HANDLE: u32 = 0x7E_0000;
const ROW_CLASS_HANDLE: u32 = FIRST_HANDLE + 2;

fn encode_class_descriptor(name: &str, serial_version: u64) -> Vec<u8> {
    [&[CLASS, 0, name.len() as u8], name.as_bytes(), &serial_version.to_be_bytes(), &CLASS_SUFFIX].concat()
}

fn encode_matrix_header() -> Vec<u8> {
    [&STREAM_HEADER[..], &[ARRAY], &encode_class_descriptor("[[I", 0x17F7_E44F_198F_893C)].concat()
}

fn encode_row_class(row: usize) -> Vec<u8> {
    match row {
        0 => encode_class_descriptor("[I", 0x4DBA_6026_76EA_B2A5),
        _ => [&[REFERENCE][..], &ROW_CLASS_HANDLE.to_be_bytes()].concat(),
    }
}

/// Whether `bytes` starts with the magic number of a Java object stream.
pub fn is_serialised(bytes: &[u8]) -> bool {
    bytes.starts_with(&STREAM_HEADER[..2])
}

/// The bytes that a JVM writes for this maze.
pub fn serialise_maze(maze: &Maze) -> Vec<u8> {
    let side = (maze.get_side() as u32).to_be_bytes();
    let mut bytes = encode_matrix_header();
    bytes.extend(side);
    for (index, row) in maze.iter_rows().enumerate() {
        bytes.push(ARRAY);
        bytes.extend(encode_row_class(index));
        bytes.extend(side);
        bytes.extend(row.iter().flat_map(|value| value.to_be_bytes()));
    }
    bytes
}

/// Reads a stream that holds one square `int[][]`.
pub fn deserialise_maze(bytes: &[u8]) -> Result<Maze, DatError> {
    let mut stream = Stream(bytes);
    stream.read_maze().map_err(|cause| DatError {
        line: None,
        cause: format!("Java-serialised data, byte {}: {cause}", bytes.len() - stream.0.len()),
    })
}

struct Stream<'a>(&'a [u8]);

impl Stream<'_> {
    fn consume_prefix(&mut self, expected: &[u8]) -> bool {
        self.0.strip_prefix(expected).map(|rest| self.0 = rest).is_some()
    }

    fn read_int(&mut self) -> Result<u32, String> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or("the file ends too soon")?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*bytes))
    }

    fn read_maze(&mut self) -> Result<Maze, String> {
        if !self.consume_prefix(&encode_matrix_header()) {
            return Err("it does not hold an int[][]".into());
        }
        let side = self.read_int()? as usize;
        if side > MAX_SIDE {
            return Err(MazeError::Side(side).to_string());
        }
        let mut values = Vec::new();
        let mut distinct_row_starts = Vec::new();
        for row in 0..side {
            // Several rows may reference the same array.
            if self.consume_prefix(&[REFERENCE]) {
                let row_handle = self.read_int()?.wrapping_sub(ROW_CLASS_HANDLE + 1) as usize;
                let &start =
                    distinct_row_starts.get(row_handle).ok_or(format!("row {row} refers to no row"))?;
                values.extend_from_within(start..start + side);
            } else {
                distinct_row_starts.push(values.len());
                self.read_row(row, side, &mut values)?;
            }
        }
        if !self.0.is_empty() {
            return Err("more follows the maze; a file holds one case".into());
        }
        Maze::new(side, values).map_err(|error| error.to_string())
    }

    fn read_row(&mut self, row: usize, side: usize, values: &mut Vec<u32>) -> Result<(), String> {
        if !(self.consume_prefix(&[ARRAY]) && self.consume_prefix(&encode_row_class(row))) {
            return Err(format!("row {row} is null or cut off"));
        }
        let length = self.read_int()? as usize;
        if length != side {
            return Err(format!("row {row} has {length} numbers, but there are {side} rows"));
        }
        for _ in 0..side {
            match self.read_int()? {
                value if value > MAX_VALUE => return Err(format!("row {row} holds {}", value as i32)),
                value => values.push(value),
            }
        }
        Ok(())
    }
}
