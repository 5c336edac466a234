//! What the standard library has no hook for: printing, hash seeds, exits and stack overflows.

use crate::{call_stack, console};
use std::ffi::{c_int, c_void};

const SIGSEGV: c_int = 11;

/// Room for any system's `struct sigaction`, which starts with the handler.
type Action = [usize; 32];

#[repr(C)]
struct Piece(*const u8, usize);

extern "C" {
    fn writev(descriptor: c_int, pieces: *const Piece, count: c_int) -> isize;
    fn sigaction(signal: c_int, new: *const Action, old: *mut Action) -> c_int;
    fn atexit(hook: extern "C" fn()) -> c_int;
}

/// Takes the place of the C library's `write`, in which every `println!` ends.
#[no_mangle]
unsafe extern "C" fn write(descriptor: c_int, bytes: *const c_void, count: usize) -> isize {
    if !matches!(descriptor, 1 | 2) {
        return writev(descriptor, &Piece(bytes.cast(), count), 1);
    }
    console::put(std::slice::from_raw_parts(bytes.cast(), count));
    count as isize
}

/// Takes the place of the C library's `getrandom`, so that a `HashMap` has the same order in every run.
#[no_mangle]
unsafe extern "C" fn getrandom(bytes: *mut u8, count: usize, _flags: c_int) -> isize {
    bytes.write_bytes(1, count);
    count as isize
}

pub fn print(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        // SAFETY: the piece describes a live slice.
        let written = unsafe { writev(1, &Piece(bytes.as_ptr(), bytes.len()), 1) };
        bytes = bytes.get(written as usize..).unwrap_or_default();
    }
}

pub fn watch_the_end() {
    extern "C" fn on_exit() {
        console::end_case();
    }
    /// Safe code has no other way to touch memory that it does not own.
    extern "C" fn on_overflow(_: c_int) {
        let mut buffer = [0; call_stack::BUFFER_BYTES];
        let addresses = call_stack::write_addresses(&mut buffer, call_stack::INTERRUPTED_FRAME);
        crate::die(b'O', "your code overflowed its stack", addresses);
    }
    let mut action: Action = [0; 32];
    // SAFETY: only the handler changes, so ours runs on the spare stack that the standard library set up.
    unsafe {
        atexit(on_exit);
        sigaction(SIGSEGV, std::ptr::null(), &mut action);
        action[0] = on_overflow as *const () as usize;
        sigaction(SIGSEGV, &action, std::ptr::null_mut());
    }
}
