//! The global allocator, which counts each thread's bytes so that an interpreter's allocations can be limited.
#![allow(unsafe_code)]

use super::console::print_stderr;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// The exit code for bad input.
const EXIT_CODE: i32 = 2;

#[derive(Clone, Copy)]
struct Limit {
    max_bytes: isize,
    format_error: *const dyn Fn() -> String,
}

thread_local! {
    static ALLOCATED_BYTES: Cell<isize> = const { Cell::new(0) };
    static LIMIT: Cell<Option<Limit>> = const { Cell::new(None) };
}

/// The bytes that this thread has allocated, minus those that it has freed. Only differences are meaningful.
pub fn get_allocated_bytes() -> isize {
    ALLOCATED_BYTES.get()
}

/// Calls `operation`. If that would hold more than `max_bytes` of new memory, the process prints the result of
/// `format_error` and exits: an allocator can neither return an error nor unwind.
pub fn run_with_memory_limit<T>(
    max_bytes: isize,
    format_error: &dyn Fn() -> String,
    operation: impl FnOnce() -> T,
) -> T {
    struct LimitGuard(Option<Limit>);
    impl Drop for LimitGuard {
        fn drop(&mut self) {
            LIMIT.set(self.0);
        }
    }
    // SAFETY: only the lifetime changes, and the guard removes the pointer before that lifetime ends.
    let format_error =
        unsafe { std::mem::transmute::<&dyn Fn() -> String, *const dyn Fn() -> String>(format_error) };
    let max_bytes = get_allocated_bytes().saturating_add(max_bytes);
    let _guard = LimitGuard(LIMIT.replace(Some(Limit { max_bytes, format_error })));
    operation()
}

#[inline]
fn record_allocation(byte_count: isize) {
    let allocated_bytes = ALLOCATED_BYTES.get().saturating_add(byte_count);
    ALLOCATED_BYTES.set(allocated_bytes);
    if let Some(limit) = LIMIT.get().filter(|limit| allocated_bytes > limit.max_bytes) {
        exit_with_error(limit);
    }
}

#[cold]
fn exit_with_error(limit: Limit) -> ! {
    LIMIT.set(None);
    // SAFETY: `run_with_memory_limit`, which borrows the closure, is still on this thread's stack.
    print_stderr(&format!("error: {}", unsafe { (*limit.format_error)() }));
    std::process::exit(EXIT_CODE)
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: every method forwards its arguments to `System`.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record_allocation(layout.size().cast_signed());
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record_allocation(layout.size().cast_signed());
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record_allocation(new_size.cast_signed() - layout.size().cast_signed());
        // SAFETY: as in `alloc`.
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record_allocation(-layout.size().cast_signed());
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}
