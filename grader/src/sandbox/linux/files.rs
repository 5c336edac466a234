//! Which files confined code can reach: a Landlock ruleset.

use crate::sandbox::ProcessSpec;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use std::io;
use std::os::fd::OwnedFd;

/// An older kernel enforces the part that it knows; the system call filter covers the rest.
const NEWEST_ABI: ABI = ABI::V6;

/// What any program needs in order to start. `/proc` would show the grader's command line, and so its seed.
pub const SYSTEM_READABLE: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
];

pub fn submissions() -> bool {
    build_ruleset(&ProcessSpec::default()).is_ok()
}

pub fn build_ruleset(spec: &ProcessSpec) -> io::Result<OwnedFd> {
    let build = || -> Result<Option<OwnedFd>, landlock::RulesetError> {
        let (read, all) = (AccessFs::from_read(NEWEST_ABI), AccessFs::from_all(NEWEST_ABI));
        let ruleset = Ruleset::default()
            .handle_access(all)?
            .handle_access(AccessNet::from_all(NEWEST_ABI))?
            .scope(Scope::from_all(NEWEST_ABI))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM_READABLE, read))?
            .add_rules(path_beneath_rules(&spec.readable_paths, read))?
            .add_rules(path_beneath_rules(["/dev/null"], read | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules(
                &spec.working_directory,
                if spec.is_compiler { all } else { read },
            ))?;
        Ok(ruleset.into())
    };
    let ruleset = build().map_err(io::Error::other)?.ok_or(io::Error::other("Landlock is not available"))?;
    // Clear of the descriptors that the child's own streams and channel will take.
    Ok(rustix::io::fcntl_dupfd_cloexec(ruleset, 10)?)
}
