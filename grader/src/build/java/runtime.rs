//! The compiled drivers, and the command lines that start a JVM on them.

use super::jdk::Jdk;
use crate::build::artifact::JvmProfile;
use crate::build::tool_cache;
use crate::model::settings::Limits;
use crate::sandbox::channel::Channel;
use crate::sandbox::{ProcessSpec, Sandbox, make_executable};
use crate::support::embedded::{DRIVERS, list_embedded_files};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

const JAR_FILE: &str = "drivers.jar";
/// The classes that `javac` loaded while it compiled the drivers.
const CLASS_LIST_FILE: &str = "compiler.classlist";
/// Those classes, ready to be mapped into memory.
const ARCHIVE_FILE: &str = "compiler.jsa";
/// What a JVM needs beside its heap. With less it crashes where it should throw.
const OVERHEAD_MIB: u64 = 512;
const COMPILER_HEAP_MIB: u64 = 512;

/// One processor and one locale, so that identity hashes and formatting are the same everywhere.
const COMMON_FLAGS: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=1",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:+UseTransparentHugePages",
    "-Xrs",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];
const QUICK_JIT_FLAG: &str = "-XX:TieredStopAtLevel=1";
/// All classes come from our own run of the compiler, and the sandbox does not rely on bytecode verification.
const NO_VERIFY_FLAGS: [&str; 2] = ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"];

pub struct JavaRuntime {
    java_path: PathBuf,
    directory: PathBuf,
    readable_paths: Vec<PathBuf>,
    /// Whether an earlier run compiled the drivers.
    was_cached: bool,
    archive_directory: Option<PathBuf>,
}

impl JavaRuntime {
    pub fn new(jdk: &Jdk, sandbox: &Sandbox) -> Result<Self> {
        let mut sources = list_embedded_files(&DRIVERS, "java");
        // The files in subdirectories are compiled with each submission.
        sources.retain(|path, _| !path.contains('/'));
        let key = format!("{} {:?} {sources:?}", jdk.version, jdk.readable_paths);
        let was_cached = tool_cache::find_entry(sandbox, "java", &key).is_some();
        let directory = tool_cache::get_or_create_entry(sandbox, "java", &key, |scratch_directory| {
            let class_list_flag = format!("-XX:DumpLoadedClassList={CLASS_LIST_FILE}");
            let flags = COMMON_FLAGS.iter().copied().chain([QUICK_JIT_FLAG, "-Xmx256m", &class_list_flag]);
            let mut command: Vec<OsString> = vec![jdk.get_tool_path("javac").into()];
            command.extend(flags.map(|flag| format!("-J{flag}").into()));
            command.extend(
                ["-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d", "."].map(OsString::from),
            );
            fs::write(scratch_directory.join(CLASS_LIST_FILE), "")?;
            for (name, text) in &sources {
                fs::write(scratch_directory.join(name), text)?;
                command.push(name.into());
            }
            run_tool(sandbox, command, &jdk.readable_paths, scratch_directory)?;
            write_jar(scratch_directory)?;
            Ok(vec![JAR_FILE.into(), CLASS_LIST_FILE.into()])
        })?;
        let archive_directory = tool_cache::find_entry(sandbox, ARCHIVE_FILE, &directory.to_string_lossy());
        let readable_paths =
            jdk.readable_paths.iter().chain([&directory]).chain(&archive_directory).cloned().collect();
        Ok(Self {
            java_path: jdk.get_tool_path("java"),
            directory,
            readable_paths,
            was_cached,
            archive_directory,
        })
    }

    /// Halves the time that later runs take to start the compiler. The first run on a machine is already slow,
    /// and may be the only one, so the archive is created by the second. No result depends on it.
    pub fn archive_compiler(&self, sandbox: &Sandbox) -> Result<()> {
        let dump_archive = |scratch_directory: &Path| {
            let flags = [
                format_path_flag("-XX:SharedClassListFile=", &self.directory.join(CLASS_LIST_FILE)),
                format_path_flag("-XX:SharedArchiveFile=", Path::new(ARCHIVE_FILE)),
            ];
            let command = self.create_jvm_spec(&["-Xshare:dump"], flags, COMPILER_HEAP_MIB, &[]).command;
            // A failed dump caches an empty entry, so it is not retried. A successful dump leaves a read-only file.
            let is_created = run_tool(sandbox, command, &self.readable_paths, scratch_directory).is_ok()
                && make_executable(&scratch_directory.join(ARCHIVE_FILE)).is_ok();
            Ok(is_created.then(|| ARCHIVE_FILE.into()).into_iter().collect())
        };
        if self.was_cached {
            tool_cache::get_or_create_entry(
                sandbox,
                ARCHIVE_FILE,
                &self.directory.to_string_lossy(),
                dump_archive,
            )?;
        }
        Ok(())
    }

    fn create_jvm_spec(
        &self,
        flags: &[&str],
        path_arguments: impl IntoIterator<Item = OsString>,
        heap_mib: u64,
        main_arguments: &[&str],
    ) -> ProcessSpec {
        let mut command: Vec<OsString> =
            vec![self.java_path.clone().into(), format!("-Xmx{heap_mib}m").into()];
        command.extend(
            COMMON_FLAGS
                .iter()
                .chain(flags)
                .map(OsString::from)
                .chain(path_arguments)
                .chain(main_arguments.iter().map(OsString::from)),
        );
        let memory_limit = (heap_mib + OVERHEAD_MIB) << 20;
        ProcessSpec {
            command,
            readable_paths: self.readable_paths.clone(),
            memory_limit,
            ..ProcessSpec::default()
        }
    }

    pub fn create_compiler_spec(&self, release: Option<u32>) -> ProcessSpec {
        // Inline concatenation spares each worker the start-up of method handles.
        let mut main_arguments = vec![
            "pathgrader.Compiler",
            "-proc:none",
            "-g",
            "-nowarn",
            "-Xlint:none",
            "-XDstringConcat=inline",
        ];
        let release = release.map(|number| number.to_string());
        main_arguments.extend(release.iter().flat_map(|number| ["--release", number]));
        let archive = self
            .archive_directory
            .iter()
            .map(|directory| directory.join(ARCHIVE_FILE))
            .filter(|file| file.exists());
        let path_arguments = archive
            .map(|file| format_path_flag("-XX:SharedArchiveFile=", &file))
            .chain(["-cp".into(), self.directory.join(JAR_FILE).into()]);
        let flags = [QUICK_JIT_FLAG, NO_VERIFY_FLAGS[0], NO_VERIFY_FLAGS[1], "-Xms64m", "-Xmn32m", "-Xss8m"];
        self.create_jvm_spec(&flags, path_arguments, COMPILER_HEAP_MIB, &main_arguments)
    }

    pub fn create_worker_spec(&self, driver: &str, profile: JvmProfile, limits: &Limits) -> ProcessSpec {
        let flags: &[&str] = match profile {
            JvmProfile::FastStartup => &[QUICK_JIT_FLAG, "-Xms64m", "-Xmn8m"],
            JvmProfile::Throughput => &["-XX:-OmitStackTraceInFastThrow", "-Xms128m", "-Xmn48m"],
        };
        let stack_bytes = limits.stack_mib << 20;
        // The JVM reads its boot path without loading Java's own classes for archives.
        let jar = format_path_flag("-Xbootclasspath/a:", &self.directory.join(JAR_FILE));
        let main_arguments = ["pathgrader.Host", &format!("pathgrader.{driver}"), &stack_bytes.to_string()];
        let spec = self.create_jvm_spec(
            &[flags, &NO_VERIFY_FLAGS].concat(),
            [jar],
            limits.memory_mib,
            &main_arguments,
        );
        ProcessSpec { memory_limit: spec.memory_limit + stack_bytes, ..spec }
    }
}

fn format_path_flag(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}

fn run_tool(
    sandbox: &Sandbox,
    command: Vec<OsString>,
    readable_paths: &[PathBuf],
    scratch_directory: &Path,
) -> Result<()> {
    let spec = ProcessSpec {
        command,
        readable_paths: readable_paths.into(),
        working_directory: Some(scratch_directory.into()),
        is_compiler: true,
        memory_limit: 2 << 30,
        ..ProcessSpec::default()
    };
    let mut tool = Channel::open(sandbox, &spec, 1 << 10)?;
    let status = tool.wait_for_exit(Duration::from_secs(120))?;
    ensure!(
        status.is_some_and(|status| status.success()),
        "cannot prepare the Java drivers\n{}",
        tool.captured_output.to_text()
    );
    Ok(())
}

fn write_jar(scratch_directory: &Path) -> Result<()> {
    let mut jar = zip::ZipWriter::new(fs::File::create(scratch_directory.join(JAR_FILE))?);
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for class in fs::read_dir(scratch_directory.join("pathgrader"))? {
        let class = class?;
        jar.start_file(format!("pathgrader/{}", class.file_name().display()), stored)?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    jar.finish()?;
    Ok(())
}
