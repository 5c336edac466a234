//! Replaces `call_stack.rs` where the C library has no `backtrace`, or no tool symbolizes its addresses.

pub const BUFFER_BYTES: usize = 0;
#[cfg(unix)]
pub const INTERRUPTED_FRAME: Option<usize> = None;

pub fn write_addresses(buffer: &mut [u8; BUFFER_BYTES], _interrupted_frame: Option<usize>) -> &[u8] {
    buffer
}

/// SIGUSR1 keeps its default action, which ends the process.
pub fn install_signal_handler() {}
