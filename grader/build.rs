//! Compresses the example assignments, and rebuilds the binary when an embedded file changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const COMPRESSION_LEVEL: u8 = 9;

fn main() -> io::Result<()> {
    for directory in ["drivers", "starters", "bundles", "examples"] {
        println!("cargo::rerun-if-changed={directory}");
    }
    // Students get the binary, so the examples' correct samples must not be plain text in it.
    let (mut archive, mut example_names) = (String::new(), BTreeSet::new());
    for path in list_files(Path::new("examples"))? {
        let components: Vec<_> =
            path.iter().skip(1).map(|name| name.to_string_lossy().into_owned()).collect();
        archive += &format!("{}\0{}\0", components.join("/"), fs::read_to_string(&path)?);
        example_names.insert(components[0].clone());
    }
    println!("cargo::rustc-env=EXAMPLE_NAMES={}", Vec::from_iter(example_names).join(" "));
    let output_directory = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let bytes = miniz_oxide::deflate::compress_to_vec(archive.as_bytes(), COMPRESSION_LEVEL);
    fs::write(output_directory.join("examples.deflate"), bytes)
}

/// Lists the files under `directory` in sorted order, without the output of tools.
fn list_files(directory: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = entry.file_name();
        if name.as_encoded_bytes().starts_with(b".") || name == "__pycache__" || name == "grader-report" {
            continue;
        }
        if entry.file_type()?.is_dir() {
            paths.extend(list_files(&entry.path())?);
        } else {
            paths.insert(entry.path());
        }
    }
    Ok(paths)
}
