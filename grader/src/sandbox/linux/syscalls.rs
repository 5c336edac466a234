//! Which system calls confined code can make: a seccomp filter.
//!
//! It lists what is allowed, so calls that later kernels add are refused too. Absent on purpose: sockets,
//! `io_uring`, signals to others, tracing, changes of owner, mode or time, shared memory, and leaving the process group.

use libc::*;
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};
use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;

/// Landlock decides which files these reach.
#[rustfmt::skip]
const COMMON_SYSCALLS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_ppoll,
    SYS_pselect6, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_membarrier,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times, SYS_getrusage,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname, SYS_sysinfo,
    SYS_getrandom, SYS_execve, SYS_exit, SYS_exit_group,
    // Runtimes of other languages wait on these.
    SYS_pipe2, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
];

#[rustfmt::skip]
const COMPILER_SYSCALLS: &[c_long] = &[
    SYS_clone, SYS_wait4, SYS_waitid, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_pwrite64, SYS_ftruncate,
    SYS_fallocate, SYS_flock, SYS_fsync, SYS_msync, SYS_copy_file_range,
    // Rust's standard library hears of a failed exec through a pair of its own.
    SYS_socketpair, SYS_recvfrom,
];

/// Older forms of the calls above, which only x86 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const LEGACY_SYSCALLS: [&[c_long]; 2] = [
    &[SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_poll, SYS_select, SYS_dup2, SYS_pipe, SYS_time, SYS_arch_prctl,
      SYS_getrlimit, SYS_epoll_wait],
    &[SYS_fork, SYS_vfork, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link],
];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY_SYSCALLS: [&[c_long]; 2] = [&[], &[]];

/// Stands in a filter for the id of the process that will load it. No process has this one.
const OWN_PID_PLACEHOLDER: u32 = 0x7e57_ab1e;

pub fn submissions() -> bool {
    // A filter binds only the thread that loads it.
    let try_filter = || Filter::new(false).and_then(|mut filter| filter.enter()).is_ok();
    std::thread::spawn(try_filter).join().unwrap_or(false)
}

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(is_compiler: bool) -> io::Result<Self> {
        static FILTERS: [OnceLock<Result<BpfProgram, seccompiler::BackendError>>; 2] =
            [OnceLock::new(), OnceLock::new()];
        let filter = FILTERS[usize::from(is_compiler)].get_or_init(|| build(is_compiler));
        filter.as_ref().cloned().map(Self).map_err(|error| io::Error::other(error.to_string()))
    }

    /// Binds the calling thread. It allocates nothing, and so may run between fork and exec.
    pub fn enter(&mut self) -> io::Result<()> {
        self.0
            .iter_mut()
            .filter(|step| step.k == OWN_PID_PLACEHOLDER)
            .for_each(|step| step.k = std::process::id());
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

fn build(is_compiler: bool) -> Result<BpfProgram, seccompiler::BackendError> {
    let rule = |argument, test, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(argument, Dword, test, value)?])
    };
    let one_of = |argument, values: &[u64]| {
        values.iter().map(|&value| rule(argument, Eq, value)).collect::<Result<Vec<_>, _>>()
    };
    let masked = |argument, mask: c_int, value: c_int| rule(argument, MaskedEq(mask as u64), value as u64);
    // Before its third version, Landlock lets a file that is opened for reading be truncated.
    let opening = |flags| {
        Ok(vec![
            masked(flags, O_TRUNC, 0)?,
            masked(flags, O_ACCMODE, O_WRONLY)?,
            masked(flags, O_ACCMODE, O_RDWR)?,
        ])
    };
    let allowed_fcntls =
        [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL].map(|command| command as u64);

    let mut rules = BTreeMap::from([
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_clone, vec![masked(0, CLONE_THREAD, CLONE_THREAD)?]),
        // Shared anonymous memory and stacks escape the limit on data.
        (
            SYS_mmap,
            vec![masked(3, MAP_SHARED | MAP_GROWSDOWN, 0)?, masked(3, MAP_ANONYMOUS | MAP_GROWSDOWN, 0)?],
        ),
        (SYS_fcntl, one_of(1, &allowed_fcntls)?),
        (
            SYS_ioctl,
            one_of(1, &[TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as u32 as u64))?,
        ),
        // JDK 17 creates a connected pair before its first `FileChannel`. Like a pipe, it reaches nothing else.
        (SYS_socketpair, one_of(1, &[SOCK_STREAM as u64])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME as u64, PR_GET_NAME as u64])?),
        // `abort` signals its own process.
        (SYS_tgkill, one_of(0, &[OWN_PID_PLACEHOLDER.into()])?),
        (SYS_prlimit64, one_of(0, &[0])?),
    ]);
    let lists: &[&[c_long]] = if is_compiler {
        &[COMMON_SYSCALLS, LEGACY_SYSCALLS[0], COMPILER_SYSCALLS, LEGACY_SYSCALLS[1]]
    } else {
        &[COMMON_SYSCALLS, LEGACY_SYSCALLS[0]]
    };
    rules.extend(lists.concat().into_iter().map(|call| (call, Vec::new())));
    // ENOSYS makes the C library fall back from `clone3`, whose flags a filter cannot see, to `clone`.
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    SeccompFilter::new(rules, refusal, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?.try_into()
}
