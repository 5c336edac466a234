//! The pipes to a process. Windows cannot poll them, so those of the channel each have a thread.

use super::{check_status, wrap_handle};
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::*;

/// Output is read only between waits, so its pipe must hold the output of one case.
const BUFFER_BYTES: u32 = 1 << 20;

/// A pipe that a driver opens by name, as it would a file.
pub struct NamedPipe {
    pub name: String,
}

impl NamedPipe {
    /// `serve` runs in a thread of its own once the pipe has been opened.
    pub fn new(serve: impl FnOnce(File) + Send + 'static) -> io::Result<Self> {
        let name = format!(r"\\.\pipe\grader-{:032x}", rand::random::<u128>());
        let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
        let (access, mode) = (PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS);
        // SAFETY: the name ends in a zero, and the handle is new.
        let pipe = unsafe {
            wrap_handle(CreateNamedPipeW(
                wide.as_ptr(),
                access,
                mode,
                1,
                BUFFER_BYTES,
                BUFFER_BYTES,
                0,
                null(),
            ))?
        };
        std::thread::Builder::new().spawn(move || {
            // It reports an error if the driver was there first, and the pipe then works all the same.
            // SAFETY: the handle is open.
            unsafe { ConnectNamedPipe(pipe.as_raw_handle(), null_mut()) };
            serve(pipe.into());
        })?;
        Ok(Self { name })
    }

    /// Frees the thread if the process never opened the pipe: to `serve`, it was opened and closed.
    pub fn cancel_connection(&self) {
        let _ = File::open(&self.name);
    }
}

impl Drop for NamedPipe {
    fn drop(&mut self) {
        self.cancel_connection();
    }
}

/// Returns the parent's end and the child's.
pub fn create_output_pipe() -> io::Result<(File, OwnedHandle)> {
    let (mut parent_end, mut child_end) = (null_mut(), null_mut());
    // SAFETY: both are valid for writing, and hold new handles afterwards.
    unsafe {
        check_status(CreatePipe(&mut parent_end, &mut child_end, null(), BUFFER_BYTES))?;
        Ok((wrap_handle(parent_end)?.into(), wrap_handle(child_end)?))
    }
}

/// Reads the bytes that are in `pipe`, without blocking.
pub fn read_available(pipe: &File) -> io::Result<Vec<u8>> {
    let mut count = 0;
    // SAFETY: the handle is open, and `count` is valid for writing.
    check_status(unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut())
    })?;
    let mut bytes = Vec::new();
    pipe.take(count.into()).read_to_end(&mut bytes)?;
    Ok(bytes)
}
