//! Writes the call stack as addresses in the executable, which the grader symbolizes. Nothing here allocates.

use std::ffi::{c_int, c_void};
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

const MAX_FRAMES: usize = 64;
/// Room for `MAX_FRAMES` addresses.
pub const BUFFER_BYTES: usize = 20 * MAX_FRAMES;
/// In a signal handler, the frame that follows `write_addresses`, the handler and the kernel's trampoline.
pub const INTERRUPTED_FRAME: Option<usize> = Some(3);
const SIGUSR1: c_int = 10;

static WORKER_THREAD: AtomicUsize = AtomicUsize::new(0);

/// The `stack_t` of the C library: address, flags and size.
#[repr(C)]
struct SignalStack(*mut u8, c_int, usize);

extern "C" {
    /// Defined by the linker.
    static __executable_start: u8;
    static etext: u8;
    fn backtrace(frames: *mut *mut c_void, capacity: c_int) -> c_int;
    fn signal(number: c_int, handler: extern "C" fn(c_int)) -> usize;
    fn sigaltstack(new: *const SignalStack, old: *mut SignalStack) -> c_int;
    fn pthread_self() -> usize;
    fn pthread_kill(thread: usize, number: c_int) -> c_int;
    fn _exit(status: c_int) -> !;
}

/// Each frame holds a return address, except the one at `interrupted_frame`, which holds the current instruction.
#[inline(never)]
pub fn write_addresses(buffer: &mut [u8; BUFFER_BYTES], interrupted_frame: Option<usize>) -> &[u8] {
    let mut frames = [std::ptr::null_mut(); MAX_FRAMES];
    // SAFETY: `frames` has room for `MAX_FRAMES` addresses.
    let frame_count = unsafe { backtrace(frames.as_mut_ptr(), MAX_FRAMES as c_int) } as usize;
    let code = &raw const __executable_start as usize..&raw const etext as usize;
    let mut unused = &mut buffer[..];
    for (index, &frame) in frames[..frame_count].iter().enumerate() {
        let address = (frame as usize).wrapping_sub(usize::from(Some(index) != interrupted_frame));
        if code.contains(&address) {
            let _ = write!(unused, "{:#x} ", address - code.start);
        }
    }
    let length = BUFFER_BYTES - unused.len();
    &buffer[..length]
}

/// Makes SIGUSR1 send the calling thread's stack to the grader and end the process.
pub fn install_signal_handler() {
    extern "C" fn handle_signal(number: c_int) {
        let worker_thread = WORKER_THREAD.load(Ordering::Relaxed);
        // SAFETY: these calls are async-signal-safe, and the worker thread lives as long as the process.
        unsafe {
            if pthread_self() != worker_thread {
                pthread_kill(worker_thread, number);
                return;
            }
            crate::wire::send(write_addresses(&mut [0; BUFFER_BYTES], INTERRUPTED_FRAME));
            _exit(1)
        }
    }
    // The first call of `backtrace` loads a library, which a signal handler must not do.
    write_addresses(&mut [0; BUFFER_BYTES], None);
    // The standard library's signal stack is too small to unwind on after a stack overflow.
    let stack = vec![0; 1 << 18].leak();
    // SAFETY: the handler is async-signal-safe, and `stack` is never freed.
    unsafe {
        sigaltstack(&SignalStack(stack.as_mut_ptr(), 0, stack.len()), std::ptr::null_mut());
        WORKER_THREAD.store(pthread_self(), Ordering::Relaxed);
        signal(SIGUSR1, handle_signal);
    }
}
