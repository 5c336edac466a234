//! A build of the grader, and the systems that it runs on.

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::ElfFile64;
use object::{Architecture, BinaryFormat, Endianness, Object, ObjectSection};
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 512 << 20;
/// The glibc version of Ubuntu 22.04, on which Gradescope runs.
const PLATFORM_GLIBC: [u32; 2] = [2, 35];
const PLATFORM_LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2\0";
const STATIC_BUILD: &str =
    "RUSTFLAGS='-C target-feature=+crt-static' cargo build --release --target x86_64-unknown-linux-gnu";

pub struct Binary {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Such as `macos-aarch64`.
    pub system: String,
}

impl Binary {
    /// Reads `path`, or the running executable if it is `None`.
    pub fn read_file(path: Option<&Path>) -> Result<Self> {
        let path = path.map_or_else(std::env::current_exe, |path| Ok(path.into()))?;
        let read_binary = || {
            let metadata = std::fs::metadata(&path)?;
            ensure!(
                metadata.is_file() && metadata.len() <= MAX_BYTES,
                "it is not a file of at most {} MiB",
                MAX_BYTES >> 20
            );
            let bytes = std::fs::read(&path)?;
            Ok(Self { system: detect_system(&bytes)?, bytes, path: path.clone() })
        };
        read_binary().with_context(|| format!("cannot use {} as the grader's binary", path.display()))
    }

    pub fn get_file_name(&self) -> &'static str {
        if self.system.starts_with("windows") { "grader.exe" } else { "grader" }
    }

    /// Fails unless the binary runs on x86-64 Linux with `PLATFORM_GLIBC`.
    pub fn check_platform_compatibility(&self) -> Result<()> {
        let incompatibility = match self.system.as_str() {
            "linux-x86_64" => find_unmet_requirement(&self.bytes)
                .with_context(|| format!("cannot read {}", self.path.display()))?,
            other => Some(format!("is built for {other}")),
        };
        let Some(incompatibility) = incompatibility else { return Ok(()) };
        let [major, minor] = PLATFORM_GLIBC;
        bail!(
            "{} {incompatibility}, so it would not start on the platform (linux-x86_64, glibc {major}.{minor})\n\
             Pass --binary with a release's grader-linux-x86_64, or with one built on Linux by:\n  {STATIC_BUILD}",
            self.path.display()
        )
    }
}

fn detect_system(bytes: &[u8]) -> Result<String> {
    const NOT_EXECUTABLE_MESSAGE: &str =
        "it is not a program for one of Linux, macOS or Windows; if it is an archive, unpack it";
    let file = object::File::parse(bytes).ok().context(NOT_EXECUTABLE_MESSAGE)?;
    let system = match file.format() {
        BinaryFormat::Elf => "linux",
        BinaryFormat::MachO => "macos",
        BinaryFormat::Pe => "windows",
        _ => bail!(NOT_EXECUTABLE_MESSAGE),
    };
    match file.architecture() {
        Architecture::X86_64 => Ok(format!("{system}-x86_64")),
        Architecture::Aarch64 => Ok(format!("{system}-aarch64")),
        other => bail!("it is built for {other:?}, and not for x86_64 or aarch64"),
    }
}

/// Describes a loader or glibc version that the ELF file `bytes` requires and the platform lacks.
fn find_unmet_requirement(bytes: &[u8]) -> Result<Option<String>> {
    let elf = ElfFile64::<Endianness>::parse(bytes)?;
    if let Some(loader) = elf.section_by_name(".interp").map(|section| section.data()).transpose()?
        && loader != PLATFORM_LOADER
    {
        return Ok(Some(format!("needs {}", String::from_utf8_lossy(loader).trim_end_matches('\0'))));
    }
    let (endian, sections) = (elf.endian(), elf.elf_section_table());
    let Some((libraries, link)) = sections.gnu_verneed(endian, bytes)? else { return Ok(None) };
    let names = sections.strings(endian, bytes, link)?;
    for library in libraries {
        for requirement in library?.1 {
            let requirement = String::from_utf8_lossy(requirement?.name(endian, names)?);
            // Symbol versions with a name instead of a number date from glibc 2.36 or later.
            let is_newer = |version: &str| {
                let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
                !numbers.is_ok_and(|numbers| numbers[..] <= PLATFORM_GLIBC[..])
            };
            if requirement.strip_prefix("GLIBC_").is_some_and(is_newer) {
                return Ok(Some(format!("needs {requirement}")));
            }
        }
    }
    Ok(None)
}
