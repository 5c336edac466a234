//! Confinement on Linux, with no root, namespaces or cgroups needed.

mod files;
mod observe;
mod syscalls;

pub(super) use files::SYSTEM_READABLE;
pub(super) use observe::{get_cpu_time, get_resource_usage, is_runnable};

use super::{Layer, ProcessSpec, Sandbox};
use rustix::process::{Resource, Rlimit, geteuid, getrlimit, setrlimit};
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, fchown, lchown};
use std::os::unix::process::CommandExt;
use std::process::Command;

const COMPILER_FILE_BYTES: u64 = 256 << 20;
const COMPILER_CPU_SECONDS: u64 = 60;
/// Memory that a worker may map beyond its limit, since threads reserve large stacks that they never touch.
/// The limit itself is enforced on its peak resident size.
const RESERVATION_BYTES: u64 = 4 << 30;
const MAX_OPEN_FILES: u64 = 256;
/// Above the ids of real accounts, and within what a container maps.
const JOB_USER_IDS: std::ops::Range<u32> = 61_000..65_000;

pub(super) fn probe(allowed: &dyn Fn(Layer) -> bool) -> Vec<Layer> {
    let landlock = allowed(Layer::Landlock) && files::submissions();
    let root = geteuid().is_root();
    let candidates = [
        (Layer::Landlock, landlock),
        (Layer::Seccomp, syscalls::submissions()),
        (Layer::ResourceLimits, true),
        (Layer::NoCapabilities, root),
        (Layer::OtherUser, root && !landlock),
    ];
    candidates
        .into_iter()
        .filter(|&(layer, submissions)| submissions && allowed(layer))
        .map(|(layer, _)| layer)
        .collect()
}

pub(super) fn is_mounted_noexec(path: &std::path::Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|mount| mount.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
}

/// Makes `command` enter the sandbox between fork and exec. A layer that fails keeps it from starting.
pub(super) fn confine(
    command: &mut Command,
    spec: &ProcessSpec,
    sandbox: &Sandbox,
    channel: &[OwnedFd],
) -> io::Result<()> {
    if sandbox.layers.is_empty() {
        return Ok(());
    }
    if sandbox.has_layer(Layer::OtherUser) {
        run_as_job_user(command, spec, channel)?;
    }
    let ruleset = sandbox.has_layer(Layer::Landlock).then(|| files::build_ruleset(spec)).transpose()?;
    let mut filter =
        sandbox.has_layer(Layer::Seccomp).then(|| syscalls::Filter::new(spec.is_compiler)).transpose()?;
    let limits =
        if sandbox.has_layer(Layer::ResourceLimits) { list_resource_limits(spec) } else { Vec::new() };
    let enter = move || {
        // Descriptors that the grader itself inherited are not for students. Old kernels lack this call.
        // SAFETY: it takes integers only.
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        // Addresses order a Python set of objects, and must not move a score. Containers may refuse.
        // SAFETY: it takes an integer only.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
        for &(resource, limit) in &limits {
            let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        drop_capabilities()?;
        if let Some(ruleset) = &ruleset {
            // SAFETY: it takes an open descriptor and flags.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } != 0 {
                return Err(io::Error::last_os_error());
            }
        }
        filter.as_mut().map_or(Ok(()), syscalls::Filter::enter)
    };
    // SAFETY: `enter` only makes system calls; it neither allocates nor locks.
    unsafe { command.pre_exec(enter) };
    Ok(())
}

fn list_resource_limits(spec: &ProcessSpec) -> Vec<(Resource, u64)> {
    // `Data`, because a JVM reserves far more address space than it uses.
    let data_bytes = spec.memory_limit + if spec.is_compiler { 0 } else { RESERVATION_BYTES };
    let mut limits = vec![(Resource::Data, data_bytes), (Resource::Core, 0)];
    if spec.is_compiler {
        limits.extend([(Resource::Fsize, COMPILER_FILE_BYTES), (Resource::Cpu, COMPILER_CPU_SECONDS)]);
    } else {
        limits.extend([(Resource::Fsize, 0), (Resource::Nofile, MAX_OPEN_FILES)]);
    }
    limits
}

/// Root keeps uid 0, so that toolchains in its home directory still work, but loses every capability.
fn drop_capabilities() -> io::Result<()> {
    // Only root may set these bits, and `no_new_privs` alone already keeps exec from restoring anything.
    let bits = CapabilitiesSecureBits::NO_ROOT | CapabilitiesSecureBits::NO_ROOT_LOCKED;
    let _ = rustix::thread::set_capabilities_secure_bits(bits);
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    Ok(rustix::thread::set_no_new_privs(true)?)
}

fn run_as_job_user(command: &mut Command, spec: &ProcessSpec, channel: &[OwnedFd]) -> io::Result<()> {
    // A job's compiler and workers share its directory, and so its user id.
    let hash = match &spec.working_directory {
        Some(directory) => blake3::hash(directory.as_os_str().as_encoded_bytes()).as_bytes()[..4]
            .iter()
            .fold(0, |n, &b| n << 8 | u32::from(b)),
        None => rand::random(),
    };
    let user = JOB_USER_IDS.start + hash % JOB_USER_IDS.len() as u32;
    if let Some(directory) = &spec.working_directory {
        std::fs::set_permissions(directory, std::fs::Permissions::from_mode(0o700))?;
        for entry in walkdir::WalkDir::new(directory) {
            lchown(entry?.path(), Some(user), Some(user))?;
        }
    }
    // Opening /dev/fd/3 checks who owns the pipe.
    for pipe in channel {
        fchown(pipe, Some(user), Some(user))?;
    }
    command.uid(user).gid(user);
    Ok(())
}
