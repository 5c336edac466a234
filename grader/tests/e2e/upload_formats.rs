//! Uploads that are not zips or correctly named sources, and the detection of identical submissions.

use crate::support::*;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter};
use std::io::{Cursor, Read, Write};

const IDENTICAL_HEADING: &str = "Identical apart from comments, spacing and names";
const BLANK_PYTHON_SOURCE: &str = "def solve_maze(maze):\n    # TODO\n    return ''\n";

fn load_python_source() -> String {
    String::from_utf8(load_sample(PYTHON_SAMPLE).remove(PYTHON_FILE).unwrap()).unwrap()
}

fn create_tar(files: &Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, path, &bytes[..]).unwrap();
    }
    builder.into_inner().unwrap()
}

fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn create_7z(files: &Files) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (path, bytes) in files {
        writer.push_archive_entry(ArchiveEntry::new_file(path), Some(&bytes[..])).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn create_notebook(cells: &[(&str, &str)]) -> Vec<u8> {
    let format_cell = |(cell_type, text): &(&str, &str)| serde_json::json!({"cell_type": cell_type, "source": text.split_inclusive('\n').collect::<Vec<_>>()});
    serde_json::to_vec(&serde_json::json!({"cells": cells.iter().map(format_cell).collect::<Vec<_>>()}))
        .unwrap()
}

#[test]
fn each_upload_format_gets_full_marks() {
    let workspace = TestWorkspace::with_single_case(MAZE_DURD);
    let (source, files) = (load_python_source(), prefix_paths("lab/", load_sample(PYTHON_SAMPLE)));
    let tar_gz = compress_gzip(&create_tar(&files));
    let cells = [("markdown", "My *work*"), ("code", "%%bash\nls -l /"), ("code", "!ls"), ("code", &source)];
    let uploads = [
        ("gzip.tar.gz", tar_gz.clone()),
        ("short.TGZ", tar_gz.clone()),
        ("plain.tar", create_tar(&files)),
        ("uncompressed.tar.gz", create_tar(&files)),
        ("seven.7z", create_7z(&files)),
        ("sources.jar", create_zip(&files)),
        ("nested.7z", create_7z(&create_file_map("work.tar (1).gz", tar_gz))),
        ("notebook/Untitled3.ipynb", create_notebook(&cells)),
        ("renamed/solution.py", source.clone().into()),
        ("renamed/number_maze.py", BLANK_PYTHON_SOURCE.into()),
        // The file with the required name is graded, even if another defines the function or is its notebook.
        ("named/number_maze.py", source.clone().into()),
        ("named/number_maze.ipynb", create_notebook(&[("code", "def solve_maze(m):\n    for _ in m: pass")])),
        ("named/slow.py", "def solve_maze(m):\n    while True: pass".into()),
        ("named/library.jar", "not a zip".into()),
    ];
    uploads.iter().for_each(|(path, bytes)| workspace.write_file(&format!("class/{path}"), bytes));
    workspace.run_grader(SINGLE_CASE_ARGUMENTS);
    let results = workspace.read_results();
    let expected_ids = [
        "gzip",
        "named",
        "nested",
        "notebook",
        "plain",
        "renamed",
        "seven",
        "short",
        "sources",
        "uncompressed",
    ];
    assert_eq!(results.list_ids(), expected_ids);
    assert_all_scores_full(&results);
    assert!(!results.get_row("named").to_string().contains("library.jar"));

    workspace.write_file("own/solution.py", format!("import helper\n{source}"));
    workspace.write_file("own/helper.py", "VALUE = 1\n");
    for path in ["own", "own/solution.py", "class/seven.7z"] {
        workspace
            .run_grader(&format!("{path} --cases case.dat --out single"))
            .assert_output_contains("as one submission");
    }
    assert_all_scores_full(&workspace.read_results_in("single"));
}

#[test]
fn a_corrupt_or_oversized_upload_affects_only_its_owner() {
    let workspace = TestWorkspace::with_single_case(MAZE_DURD);
    let files = load_sample(PYTHON_SAMPLE);
    let (tar_gz, seven_zip) = (compress_gzip(&create_tar(&files)), create_7z(&files));
    let mut oversized =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(257 << 20);
    oversized.append_data(&mut header, "zeros", std::io::repeat(0).take(257 << 20)).unwrap();
    let uploads = [
        ("truncated-tar", "a.tgz", tar_gz[..tar_gz.len() - 4].to_vec(), "invalid or truncated tar archive"),
        (
            "truncated-7z",
            "a.7z",
            seven_zip[..seven_zip.len() / 2].to_vec(),
            "invalid or truncated 7z archive",
        ),
        ("oversized", "a.tgz", oversized.into_inner().unwrap().finish().unwrap(), "at most 256 MiB"),
        ("notebook", "number_maze.ipynb", b"{\"cells\": [".to_vec(), "invalid Jupyter notebook"),
    ];
    workspace.write_files("class/intact", &files);
    uploads.iter().for_each(|(id, name, bytes, _)| workspace.write_submission(id, &[(name, bytes)]));
    workspace.run_grader(SINGLE_CASE_ARGUMENTS);
    let results = workspace.read_results();
    assert_eq!(results.get_score("intact"), 100.0);
    for (id, _, _, expected) in uploads {
        let row = results.get_row(id);
        assert!(row["status"] == "missing" && row.to_string().contains(expected), "{row:#}");
    }
}

#[test]
fn only_staff_see_identical_submissions() {
    let workspace = TestWorkspace::with_single_case(MAZE_DURD);
    let source = load_python_source();
    let disguised = format!("# Mine.\n{}", source.replace("came_from", "parents").replace("    ", "\t"));
    for (id, text) in [
        ("original", source.as_str()),
        ("disguised", &disguised),
        ("different", &source.replace("n - 1", "-1 + n")),
        ("blank-1", BLANK_PYTHON_SOURCE),
        ("blank-2", BLANK_PYTHON_SOURCE),
    ] {
        workspace.write_submission(id, &[(PYTHON_FILE, text)]);
    }
    workspace.write_submission("disguised", &[("scratch.py", "print(1)")]);
    let expected = format!("{IDENTICAL_HEADING}:\n  disguised, original\n\n");
    workspace.run_grader(SINGLE_CASE_ARGUMENTS).assert_output_contains(&expected);
    workspace.run_grader("report").assert_output_contains(&expected);
    let mut reports = read_files(&workspace.resolve_path("grader-report"));
    reports.retain(|_, bytes| String::from_utf8_lossy(bytes).contains(IDENTICAL_HEADING));
    assert_eq!(reports.keys().collect::<Vec<_>>(), ["index.html"]);
    workspace
        .run_grader("class/disguised --id disguised --cases case.dat")
        .assert_output_lacks(IDENTICAL_HEADING);
}
