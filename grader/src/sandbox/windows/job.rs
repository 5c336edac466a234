//! A job object: a process and all that it starts, which Windows ends however the grader does.

use super::{check_status, wrap_handle};
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::System::JobObjects::*;

pub struct Job(OwnedHandle);

impl Job {
    pub fn from_child(child: &Child) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second keeps a crash from waiting on a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the job's handle is new, the child's is open, and `limits` is of that kind and size.
        unsafe {
            let job = wrap_handle(CreateJobObjectW(null(), null()))?;
            check_status(SetInformationJobObject(
                job.as_raw_handle(),
                kind,
                (&raw const limits).cast(),
                size,
            ))?;
            check_status(AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()))?;
            Ok(Self(job))
        }
    }

    pub fn get_cpu_time(&self) -> Option<Duration> {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (kind, size) = (JobObjectBasicAccountingInformation, size_of_val(&account) as u32);
        let place = (&raw mut account).cast();
        // SAFETY: the handle is open, and `account` is of that kind and size.
        check_status(unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), kind, place, size, null_mut())
        })
        .ok()?;
        Some(Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64))
    }

    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}
