//! Reads the CPU time, memory and state of a process on Linux.

use crate::sandbox::ResourceUsage;
use std::fs;
use std::path::Path;
use std::time::Duration;

pub fn get_cpu_time(pid: u32) -> Option<Duration> {
    // The kernel's number for that process's scheduler clock, as `clock_getcpuclockid` makes it.
    let clock = !(pid as libc::clockid_t) << 3 | 2;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for writing.
    let read = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The fields of a `stat` file from the third on. The second is a name that the process chooses.
fn read_stat_fields(directory: &Path) -> String {
    let stat = fs::read(directory.join("stat")).unwrap_or_default();
    String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next().unwrap_or_default()).trim().to_owned()
}

pub fn get_resource_usage(pid: u32) -> ResourceUsage {
    let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let get_field =
        |key: &str| status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
    let get_number = |key| get_field(key).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0);
    ResourceUsage {
        resident_bytes: get_number("VmRSS:") << 10,
        peak_resident_bytes: get_number("VmHWM:") << 10,
        thread_count: get_number("Threads:"),
        is_suspended: get_field("State:") == Some("T"),
    }
}

pub fn is_runnable(pid: u32) -> bool {
    let mut threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.any(|thread| read_stat_fields(&thread.path()).starts_with(['R', 'D']))
}
