//! Transformations that students and their tools apply to a submission. None may change its score.

use crate::support::*;

pub type Mutation = fn(Files) -> Files;

fn is_maze(files: &Files) -> bool {
    files.contains_key("NumberMaze.java")
}

fn load_starter(files: &Files) -> Files {
    load_sample(if is_maze(files) { BLANK_SAMPLE } else { "safe-house/blank-starter" })
}

/// A zip archive whose paths use a Windows code page and backslashes.
fn create_windows_zip(files: Files) -> Files {
    let mut bytes = create_zip(&map_paths(files, |name| format!("trav@il@@\\{}", name.replace('/', "\\"))));
    for index in 0..bytes.len() {
        if bytes[index..].starts_with(b"trav@il@@") {
            bytes[index + 4] = 0x82;
        }
    }
    create_file_map("Travail.ZIP", bytes)
}

const JUNIT_SOURCE: &str = "import org.junit.jupiter.api.Test;\nclass MiniTester { @Test void runs() {} }";

/// Mutations that apply to both assignments.
pub const COMMON_MUTATIONS: [Mutation; 13] = [
    |files| {
        create_file_map(
            "mon devoir é.zip",
            create_zip(&create_file_map("inner.zip", create_zip(&prefix_paths("lab/", files)))),
        )
    },
    |files| {
        let resource_forks =
            map_paths(map_contents(files.clone(), |_| b"\0\x05\x16\x07\xff".to_vec()), |name| {
                format!("__MACOSX/lab/._{}", name.replace('/', "_"))
            });
        create_file_map(
            "Archive.zip",
            create_zip(&merge_files([
                prefix_paths("lab/", files),
                resource_forks,
                create_file_map("lab/.DS_Store", ""),
            ])),
        )
    },
    |files| {
        let classes = map_paths(map_contents(files.clone(), |_| b"\xca\xfe\xba\xbe".to_vec()), |name| {
            name.replace(".java", ".class")
        });
        let project = [
            prefix_paths("app/src/main/java/", files),
            prefix_paths("out/", classes),
            create_file_map("pom.xml", "<project/>"),
        ];
        prefix_paths("My Project/", merge_files(project))
    },
    |files| {
        merge_files([prefix_paths("z-handout/", load_starter(&files)), prefix_paths("mine/deep/", files)])
    },
    |files| {
        merge_files([
            prefix_paths("old/", map_contents(files.clone(), |text| text + "}")),
            prefix_paths("new/", files),
        ])
    },
    |files| {
        merge_files([
            files,
            create_file_map("MiniTester.java", JUNIT_SOURCE),
            create_file_map("Scratch.java", "not even Java {"),
        ])
    },
    |files| {
        map_contents(files, |text| {
            text.replacen("import ", "import org.junit.Test; import javafx.util.Pair; import ", 1)
        })
    },
    |files| map_contents(files, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))),
    |files| map_contents(files, |text| encode_utf16(&text)),
    |files| map_contents(files, |text| [b"// caf\xe9\n", text.as_bytes()].concat()),
    |files| map_paths(files, |name| name.rsplit('/').next().unwrap().replace(".java", "-1.java")),
    |files| map_paths(files, |name| name.replace(".java", " (2).java.txt")),
    create_windows_zip,
];

pub const MAZE_MUTATIONS: [Mutation; 4] = [
    |files| prefix_paths("src/lab5/", map_contents(files, |text| format!("package lab5;\n{text}"))),
    |files| {
        let caller = "public class NumberMaze { public static String solveMaze(int[][] m) { return Graph.solveMaze(m); } }";
        let helper = map_paths(map_contents(files, |text| text.replace("NumberMaze", "Graph")), |name| {
            name.replace("NumberMaze", "Graph")
        });
        merge_files([helper, create_file_map("NumberMaze.java", caller)])
    },
    |files| map_paths(files, |name| name.replace("NumberMaze", "Solution")),
    |files| {
        merge_files([prefix_paths("lab5/", files), create_file_map("lab1/String.java", "class String {}")])
    },
];
