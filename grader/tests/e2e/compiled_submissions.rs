//! Java, C++ and Rust that work on the student's machine: newer features, project layouts, absent packages, debug files.

use crate::support::*;
use Expected::{CompileError, FullScore, NewerToolchain};

enum Expected {
    FullScore,
    /// With this text in its message.
    CompileError(&'static str),
    /// `not-graded` with this text, or a full score where the installed toolchain is new enough.
    NewerToolchain(&'static str),
}

/// An id, the expected result, and each file's path and content.
type Submission = (&'static str, Expected, Vec<(&'static str, String)>);

/// Grades `submissions` on one maze, whose only shortest path is `RD`.
#[track_caller]
fn assert_results(submissions: &[Submission]) {
    let workspace = TestWorkspace::with_single_case(MAZE_RD);
    workspace.write_file("grader.toml", "[limits]\ntime_factor = 4");
    submissions.iter().for_each(|(id, _, files)| workspace.write_submission(id, files));
    workspace.try_run_grader(SINGLE_CASE_ARGUMENTS);
    let results = workspace.read_results();
    let mut mismatches = Vec::new();
    for (id, expected, _) in submissions {
        let row = results.get_row(id);
        let has_problem = |status: &str, text: &str| {
            row["status"] == status && row["problem"].as_str().is_some_and(|problem| problem.contains(text))
        };
        let is_expected = match expected {
            FullScore => row["score"] == 100.0,
            CompileError(text) => has_problem("compile-error", text),
            NewerToolchain(text) => has_problem("not-graded", text) || row["score"] == 100.0,
        };
        if !is_expected {
            mismatches.push(format!("{id}: {row}"));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

/// `imports` are on line 1, `members` on line 3 and `statements` on line 5.
fn create_java(imports: &str, members: &str, statements: &str) -> Vec<(&'static str, String)> {
    let method = format!(
        "public static String solveMaze(int[][] maze) throws Exception {{\n{statements}\nreturn \"RD\"; }}"
    );
    vec![(JAVA_FILE, format!("{imports}\npublic class NumberMaze {{\n{members}\n{method} }}"))]
}

fn create_cpp(prefix: &str, statements: &str, suffix: &str) -> Vec<(&'static str, String)> {
    let header = "std::string solve_maze(const std::vector<std::vector<int>>& maze)";
    vec![(CPP_FILE, format!("{prefix}\n{header} {{\n{statements}\nreturn \"RD\";\n}}\n{suffix}\n"))]
}

fn create_rust_text(items: &str, expression: &str) -> String {
    format!("{items}\nfn solve_maze(maze: &[Vec<u32>]) -> String {{\n{expression}\n}}\n")
}

fn create_rust(items: &str, statements: &str) -> Vec<(&'static str, String)> {
    vec![(RUST_FILE, create_rust_text(items, &format!("{statements}\n\"RD\".into()")))]
}

fn add_files(
    mut files: Vec<(&'static str, String)>,
    others: &[(&'static str, &str)],
) -> Vec<(&'static str, String)> {
    files.extend(others.iter().map(|&(path, text)| (path, text.to_owned())));
    files
}

#[test]
#[rustfmt::skip]
fn newer_java_is_not_graded_unless_it_has_a_syntax_error() {
    let (java_21, java_25) = (|| NewerToolchain("needs Java 21"), || NewerToolchain("needs Java 25"));
    let record = "record Cell(int row, Object next) {}";
    let record_pattern = "if ((Object) maze instanceof Cell(int row, Cell(var a, var b))) return \"\";";
    let compact = "import java.util.*;\nstatic String solveMaze(int[][] maze) { return \"RD\"; }\nvoid main() { IO.println(1); }";
    assert_results(&[
        ("record-pattern", java_21(), create_java("", record, record_pattern)),
        ("record-label", java_21(), create_java("", record, "switch ((Object) maze) { case Cell(int row, var next) when row > 0 ? true : false -> {} case null, default -> {} }")),
        ("colon-label", java_21(), create_java("", record, "switch ((Object) maze) { case Cell(int row, var next): break; default: }")),
        ("qualified-enum", java_21(), create_java("", "enum Move { UP }", "switch (Move.UP) { case Move.UP -> {} }")),
        ("total-pattern", java_21(), create_java("", "", "if (maze instanceof int[][] rows) {}")),
        ("sequenced", java_21(), create_java("import java.util.*;\nimport java.util.SequencedMap;", "", "SequencedMap<String, String> map = new LinkedHashMap<>(); List.of(1).reversed(); \"a\".indexOf('a', 0, 1);")),
        ("method-reference", java_21(), create_java("import java.util.*;", "", "List.of(List.of(1)).stream().map(List::getFirst);")),
        ("unnamed", NewerToolchain("needs Java 22"), create_java("", "", "for (int[] _ : maze) {} java.util.Map.of().forEach((_, _) -> {});")),
        ("gatherer", NewerToolchain("needs Java 24"), create_java("import java.util.stream.*;", "", "Stream.of(1).gather(Gatherers.windowFixed(1));")),
        ("before-super", java_25(), create_java("", "static class Cell { Cell(int row) { if (row < 0) { throw new Error(); } super(); } }", "")),
        ("module-import", java_25(), create_java("import module java.base;", "", "new ArrayDeque<Integer>();")),
        ("compact", java_25(), vec![("NumberMaze-1.java", compact.into())]),
        ("missing-semicolon", CompileError("NumberMaze.java:6: ';' expected"), create_java("", record, &format!("{record_pattern}\nint count = 1"))),
        ("super-in-method", CompileError("NumberMaze.java:3:"), create_java("", "void reset() { super(); }", "")),
        ("extra-brace", CompileError("NumberMaze.java:"), create_java("", "} public static void main(String[] arguments) {}", "")),
        ("unknown-method", CompileError("getFirst"), create_java("", "", "new java.util.HashSet<java.util.List<String>>().getFirst();")),
    ]);
}

#[test]
#[rustfmt::skip]
fn java_needs_no_absent_package_or_writable_directory() {
    let io_imports = "import java.io.*; import java.nio.file.*;";
    assert_results(&[
        ("annotation", FullScore, create_java("import org.jetbrains.annotations.*;", "/* é */ @Contract(value = \"_ -> (new)\", pure = true) @NotNull", "@Nullable String path = null;")),
        ("qualified-annotation", FullScore, create_java("", "@javax.annotation.Nonnull", "")),
        ("main-only", FullScore, create_java("import edu.princeton.cs.algs4.StdOut;", "static void show() { StdOut.println(1); }\npublic static void main(String[] arguments) { show(); }", "")),
        ("junit", FullScore, create_java("import org.junit.Test; import static org.junit.Assert.*;", "@Test public void testPath() throws Exception { assertEquals(\"RD\", solveMaze(null)); }", "")),
        ("javafx", CompileError("the package javafx.util is neither"), create_java("import javafx.util.Pair;", "", "Pair<Integer, Integer> start = new Pair<>(0, 0);")),
        ("lombok", CompileError("lombok"), create_java("import lombok.EqualsAndHashCode;", "@EqualsAndHashCode static class Cell {}", "")),
        ("misspelt-annotation", CompileError("Overide"), create_java("", "@Overide", "")),
        ("non-breaking-space", FullScore, create_java("", "", "\u{a0}\u{a0}int\u{a0}count = 1;")),
        ("file-writer", FullScore, create_java(io_imports, "", "try (var log = new PrintWriter(new FileWriter(\"C:\\\\logs\\\\a,b.txt\", true))) { log.println(1); }")),
        ("new-file", FullScore, create_java(io_imports, "", "File file = new File(\"debug.txt\"); try { file.createNewFile(); } catch (IOException error) { return \"\"; } System.setOut(new PrintStream(file));")),
        ("nio", FullScore, create_java(io_imports, "", "Files.writeString(Files.createDirectories(Path.of(\"logs\")).resolve(\"a.txt\"), \"a\");")),
        ("data-file", FullScore, add_files(create_java("", "", "String name = \"notes.txt\";"), &[("notes.txt", "class String { broken")])),
    ]);
}

#[test]
#[rustfmt::skip]
fn newer_cpp_is_not_graded_unless_it_has_a_syntax_error() {
    let format_call = "auto text = std::format(\"{}\", 1);";
    assert_results(&[
        ("format", NewerToolchain("needs g++ 13 or later, for C++20"), create_cpp("#include <format>", format_call, "")),
        ("print", NewerToolchain("needs g++ 14"), create_cpp("#include <print>\nusing namespace std;", "println(\"a\");", "")),
        ("flat-map", NewerToolchain("needs g++ 15"), create_cpp("#include <flat_map>", "std::flat_map<int, int> map;\nmap[0] = 1;", "")),
        ("zip", NewerToolchain("needs g++ 13"), create_cpp("#include <ranges>", "for (auto [a, b] : std::views::zip(maze, maze)) {}", "")),
        ("explicit-object", NewerToolchain("needs g++ 14"), create_cpp("", "auto get = [](this auto&& self) { return 1; };", "")),
        ("supported-cpp23", FullScore, create_cpp("", "if (std::string(\"a\").contains('b')) return \"\";", "")),
        ("missing-semicolon", CompileError("number_maze.cpp:"), create_cpp("#include <format>", &format!("{format_call}\nint count = 1"), "")),
        ("exhaustion-phrase", CompileError("number_maze.cpp:3: "), create_cpp("", "puts(\"step limit exceeded: out of memory\")", "")),
    ]);
}

#[test]
#[rustfmt::skip]
fn cpp_from_windows_gets_its_score() {
    let windows_prefix = "#include \"stdafx.h\"\n#include <Windows.h>\n#include <conio.h>\n#include <Vector>";
    let windows_main = "void main() { HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE); system(\"pause\"); _getch(); }";
    let debug_files = "freopen(\"in.txt\", \"r\", stdin); freopen(\"out.txt\", \"w\", stdout); puts(\"a\"); fclose(stdout);\n\
        FILE* log = fopen(\"log.txt\", \"a\"); fprintf(log, \"%d\", 1); fclose(log);\n\
        std::filesystem::create_directories(\"logs/a\"); std::ofstream stream(\"logs/a/b.txt\"); if (!(stream << 1 << std::flush)) return \"\";";
    assert_results(&[
        ("visual-studio", FullScore, create_cpp(windows_prefix, "\u{a0}__int64 count = 0; Sleep(1); char text[8]; sprintf_s(text, \"%d\", 1);", windows_main)),
        ("include-paths", FullScore, add_files(create_cpp("#include \"Lib\\Search.H\"\n#include \"../flattened/number_maze.inl\"", "count_steps(get_one<int>() + TWO);", ""), &[
            ("lib/search.h", "#include \"search.tpp\"\nint count_steps(int);"),
            ("lib/search.tpp", "template <class T> T get_one() { return 1; }"),
            ("lib/Search.cpp", "int count_steps(int count) { return count; }"),
            ("number_maze.inl", "const int TWO = 2;"),
        ])),
        ("debug-files", FullScore, create_cpp("#include <filesystem>\n#include <fstream>", debug_files, "")),
        ("package-in-main", FullScore, create_cpp("#include <absent/timer.hpp>\nusing namespace absent;", "", "void report(int);\nint main() { timer clock; report(1); }\nvoid report(int count) { absent::print(count); }")),
        ("package-in-solver", CompileError("the header `absent/heap.hpp`"), create_cpp("#include <absent/heap.hpp>", "absent::heap<int> heap;", "")),
        ("syntax-error-in-main", CompileError("number_maze.cpp:"), create_cpp("#include <windows.h>", "", "int main() { int count = 1 return 0; }")),
    ]);
}

#[test]
#[rustfmt::skip]
fn rust_paths_resolve_as_in_the_cargo_project() {
    let search = "pub fn find_path() -> String { \"RD\".into() }";
    let create_project = |path, items, expression, others: &[(&'static str, &str)]| {
        add_files(vec![(path, create_rust_text(items, expression))], others)
    };
    assert_results(&[
        ("main-root", FullScore, create_project("src/number_maze.rs", "use crate::{search, Path};", "let path: Path = search::find_path(); path", &[
            ("src/main.rs", "use rand::Rng;\nmod number_maze; mod search; type Path = String;\nfn main() { rand::rng().random::<u8>(); }"), ("src/search.rs", search),
        ])),
        ("nested", FullScore, create_project("src/labs/number_maze.rs", "", "super::search::find_path() + crate::SUFFIX", &[
            ("src/lib.rs", "mod labs; const SUFFIX: &str = \"\";"), ("src/labs/mod.rs", "mod number_maze; mod search;"), ("src/labs/search.rs", search),
        ])),
        ("library-name", FullScore, create_project("src/bin/number_maze.rs", "use lab::search::find_path;\nfn main() {}", "find_path()", &[
            ("src/lib.rs", "pub mod search;"), ("src/search/mod.rs", search),
        ])),
        ("no-root", FullScore, create_project(RUST_FILE, "use crate::steps;", "steps::find_path()", &[
            ("steps.rs", "pub use super::search::*;"), ("search.rs", search), ("scratch.rs", "("),
        ])),
        ("wrong-case", FullScore, create_project(RUST_FILE, "pub mod search;", "search::find_path()", &[("Search.rs", search)])),
        ("type-errors", CompileError("mismatched types"), create_project("src/number_maze.rs", "use crate::search;", "let a: u8 = \"\";\nlet b: u8 = \"\";\nsearch::find_path()", &[
            ("src/main.rs", "mod number_maze; mod search; fn main() {}"), ("src/search.rs", search),
        ])),
    ]);
}

#[test]
#[rustfmt::skip]
fn rust_needs_no_absent_crate_stable_feature_or_writable_directory() {
    let unstable_call = "let _ = std::intrinsics::likely(true);";
    let debug_files = "use std::io::Write; std::fs::create_dir_all(\"logs\").unwrap(); std::fs::write(\"logs/a.txt\", \"a\").unwrap();\n\
        let mut file = std::fs::File::create_new(\"b.txt\").unwrap(); writeln!(file, \"b\").unwrap(); file.sync_all().unwrap();";
    assert_results(&[
        ("unused-crates", FullScore, create_rust("#[macro_use]\nextern crate log;\nuse rand::{\nRng,\n};\nuse itertools::Itertools;", "")),
        ("used-crate", CompileError("the crate `itertools`"), create_rust("use itertools::Itertools;", "maze.iter().collect_vec();")),
        ("unstable", NewerToolchain("needs nightly Rust"), create_rust("", unstable_call)),
        ("feature-attribute", NewerToolchain("needs nightly Rust"), create_rust("#![feature(core_intrinsics)]", unstable_call)),
        ("missing-semicolon", CompileError("expected `;`"), create_rust("", &format!("{unstable_call}\nlet count = 1\nlet other = 2;"))),
        ("exhaustion-phrase", CompileError("out of memory"), create_rust("compile_error!(\"out of memory\");", "")),
        ("debug-files", FullScore, create_rust("\u{a0}", debug_files)),
    ]);
}
