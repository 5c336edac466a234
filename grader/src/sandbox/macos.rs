//! Reads the CPU time, memory and state of a process on macOS, which has no sandbox.

use super::{Layer, ProcessSpec, ResourceUsage, Sandbox};
use mach2::mach_time::mach_timebase_info;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::process::Command;
use std::time::Duration;

pub const SYSTEM_READABLE: &[&str] = &[];

pub fn probe(_: &dyn Fn(Layer) -> bool) -> Vec<Layer> {
    Vec::new()
}

pub fn is_mounted_noexec(_: &std::path::Path) -> bool {
    false
}

pub fn confine(_: &mut Command, _: &ProcessSpec, _: &Sandbox, _: &[OwnedFd]) -> io::Result<()> {
    Ok(())
}

fn task(pid: u32) -> Option<libc::proc_taskinfo> {
    let mut task = MaybeUninit::<libc::proc_taskinfo>::uninit();
    let size = size_of_val(&task) as i32;
    // SAFETY: `task` has room for `size` bytes, and is read only if all of them were written.
    unsafe {
        let written =
            libc::proc_pidinfo(pid as i32, libc::PROC_PIDTASKINFO, 0, task.as_mut_ptr().cast(), size);
        (written == size).then(|| task.assume_init())
    }
}

pub fn get_cpu_time(pid: u32) -> Option<Duration> {
    // Mach's unit of time is a nanosecond on Intel, and about 42 on Apple silicon.
    let mut unit = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: `unit` is valid for writing.
    unsafe { mach_timebase_info(&mut unit) };
    let task = task(pid)?;
    (Duration::from_nanos(task.pti_total_user + task.pti_total_system) * unit.numer).checked_div(unit.denom)
}

pub fn get_resource_usage(pid: u32) -> ResourceUsage {
    task(pid).map_or_else(ResourceUsage::default, |task| ResourceUsage {
        resident_bytes: task.pti_resident_size,
        peak_resident_bytes: task.pti_resident_size,
        thread_count: task.pti_threadnum as u64,
        is_suspended: false,
    })
}

pub fn is_runnable(pid: u32) -> bool {
    task(pid).is_some_and(|task| task.pti_numrunning > 0)
}
