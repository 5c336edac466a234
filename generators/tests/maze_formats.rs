//! Both maze formats: round trips, formatting variants, errors and JVM compatibility.

use generators::Seed;
use generators::maze::{FAMILIES, java_format, parse_maze_file, text_format};
use solver::maze::{MAX_VALUE, Maze};
use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn every_family_round_trips_through_both_formats() {
    for family in &FAMILIES {
        for index in 0..4 {
            let maze = family.generate_case(Seed(3), index, None);
            assert_eq!(parse_maze_file(text_format::format_maze(&maze).as_bytes()).unwrap(), maze);
            assert_eq!(parse_maze_file(&java_format::serialise_maze(&maze)).unwrap(), maze);
        }
    }
}

#[test]
fn maze_formatting_variants_parse_identically() {
    let expected = Maze::new(3, vec![2, 1, 2, 1, 1, 1, 1, 1, 0]).unwrap();
    for text in [
        "# a maze\n3\n2 1 2\n1 1 1 # middle\n1 1 0",
        "\u{feff}3\r\n\r\n2\t1\t2\r\n1\t1\t1\r\n1\t1\t0\r\n",
        "3\r2 1 2\r1 1 1\r1 1 0\r",
        "3,,\n2,1,2\n1,1,1\n1,1,0\n,,\n",
        "3\n2\n1\n2\n1\n1\n1\n1\n1\n0\n",
        "2\n1\n2\n1\n1\n1\n1\n1\n0\n",
        "3 2 1 2 1 1 1 1 1 0",
        "3 3\n2 1 2\n1 1 1\n1 1 0",
        "3,3,\r\n2,1,2\r\n1,1,1\r\n1,1,X\r\n",
        "3 3\n2 1 2 1 1 1 1 1 0",
        "3 3\n2\n1\n2\n1\n1\n1\n1\n1\n0\n",
        "3\n2 1 2 1 1 1 1 1 0",
        "3 2 1 2\n1 1 1\n1 1 0",
        "2 1 2\n1 1 1\n1 1 X\n",
        "{{2, 1, 2},\n {1, 1, 1},\n {1, 1, 0}};",
    ] {
        assert_eq!(parse_maze_file(text.as_bytes()).as_ref(), Ok(&expected), "{text:?}");
    }
    let utf16: Vec<u8> = "\u{feff}3\n2 1 2\n1 1 1\n1 1 0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parse_maze_file(&utf16).unwrap(), expected);
}

#[test]
fn a_first_line_of_two_numbers_is_a_header_unless_the_maze_needs_it_as_a_row() {
    assert_eq!(parse_maze_file(b"2 2\n1 1\n1 0\n"), Ok(Maze::new(2, vec![1, 1, 1, 0]).unwrap()));
    assert_eq!(parse_maze_file(b"2 2\n1 0\n"), Ok(Maze::new(2, vec![2, 2, 1, 0]).unwrap()));
    assert_eq!(parse_maze_file(b"1 1\n0\n"), Ok(Maze::new(1, vec![0]).unwrap()));
}

#[test]
fn malformed_maze_reports_line_and_cause() {
    for (text, message) in [
        ("# nothing\n", "line 1: the file is empty"),
        ("2\n1 1\n1 -1\n", "line 3: \"-1\" is not a whole number"),
        ("2\n1 2147483648\n1 1\n", "line 2: \"2147483648\" is not a whole number"),
        ("3\n2 1 2\n1 1\n1 1 0\n", "line 3: this row has 2 numbers, but n is 3"),
        ("3\n2 1 2 1\n1 1\n1 1 0\n", "line 2: this row has 4 numbers, but n is 3"),
        ("3\n2 1 2\n1 1 1\n", "line 3: n is 3, so the maze needs 9 numbers, but has 6"),
        ("2\n1\n1\n1\n", "line 1: this is either n = 2 with one number missing"),
        ("2 3\n1 1 1\n1 1 0\n", "line 1: the header gives the dimensions 2 × 3, but a maze is square"),
        ("3 3\n2 1 2\n1 1\n1 1 0\n", "line 3: this row has 2 numbers, but n is 3"),
        ("3 3\n2 1 2\n1 1 1\n", "line 3: n is 3, so the maze needs 9 numbers, but has 6"),
        ("2 2 1 1 1 0", "line 1: this is either n = 2 with one extra number"),
        ("2\n1 X\n1 1\n", "line 2: X stands for the goal"),
        ("0\n1 1\n", "line 1: n is 0"),
        ("2000000000\n1 1\n", "line 1: n is 2000000000"),
    ] {
        let error = parse_maze_file(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn truncated_stream_is_rejected_at_every_length() {
    let bytes = java_format::serialise_maze(&Maze::new(2, vec![1, 1, 1, 0]).unwrap());
    for length in 0..bytes.len() {
        assert!(parse_maze_file(&bytes[..length]).is_err(), "{length} bytes");
    }
}

#[test]
fn java_format_matches_a_real_jvm_in_both_directions() {
    let run_jvm = |mode: &str, input: &[u8]| {
        let mut java = Command::new("java");
        java.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/MazeStream.java"), mode]);
        let mut child = java.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a JDK on PATH");
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().stdout
    };
    let maze = Maze::new(3, vec![2, 1, MAX_VALUE, 0, 300, 1, 2, 1, MAX_VALUE]).unwrap();
    let written = run_jvm("write", &[]);
    assert_eq!(parse_maze_file(&written).unwrap(), maze);
    assert_eq!(java_format::serialise_maze(&maze), written);
    assert_eq!(parse_maze_file(&run_jvm("write-shared-row", &[])).unwrap(), maze);
    assert_eq!(
        run_jvm("read", &java_format::serialise_maze(&maze)),
        b"[[2, 1, 2147483647], [0, 300, 1], [2, 1, 2147483647]]"
    );
}
