//! The worker: a library whose `serve` functions answer one case at a time.

#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), path = "no_call_stack.rs")]
mod call_stack;
mod console;
pub mod function;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod output_files;
pub mod safe_house;
#[cfg(unix)]
mod unix;
mod wire;

use std::alloc::{GlobalAlloc, Layout, System};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use wire::{Reader, Writer};

const STACK_SIGNAL_FEATURE: i32 = 1;

/// The message and the call stack.
static LAST_PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

/// Stands in for a function that the student's code lacks.
fn absent(name: &str) -> ! {
    fail_case(format!("there is no function `{name}`"))
}

fn fail_case(message: String) -> ! {
    *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = (message, String::new());
    panic::resume_unwind(Box::new(()))
}

fn serve(answer: impl Fn(Reader, &mut Writer) + Send + 'static) {
    panic::set_hook(Box::new(|panic| {
        let payload = panic.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        let place = panic.location().map(|place| format!("{}:{}", place.file(), place.line()));
        let mut buffer = [0; call_stack::BUFFER_BYTES];
        let addresses = String::from_utf8_lossy(call_stack::write_addresses(&mut buffer, None));
        let stack = format!("{}\n{addresses}", place.unwrap_or_default());
        *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) =
            (format!("your code panicked: {}", text.unwrap_or_default()), stack);
    }));
    #[cfg(unix)]
    unix::watch_the_end();
    let stack_bytes = std::env::var("GRADER_STACK_BYTES").ok().and_then(|bytes| bytes.parse().ok());
    let worker = std::thread::Builder::new().stack_size(stack_bytes.unwrap_or(0));
    let _ = worker.spawn(move || answer_all(answer)).map(|worker| worker.join());
}

fn answer_all(answer: impl Fn(Reader, &mut Writer)) -> Option<()> {
    let mut requests = wire::open()?;
    call_stack::install_signal_handler();
    let mut hello = Writer::new();
    hello.int(STACK_SIGNAL_FEATURE);
    hello.send(b'H');
    console::set_cap(Reader::receive(&mut requests)?.number());
    Writer::new().send(b'R');
    loop {
        let (case, mut reply) = (Reader::receive(&mut requests)?, Writer::new());
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| answer(case, &mut reply)));
        let _ = std::io::Write::flush(&mut std::io::stdout());
        console::end_case();
        if outcome.is_ok() {
            reply.send(b'A');
        } else {
            let (message, location) = &*LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
            Writer::new().text(message).text(location).send(b'X');
        }
    }
}

/// Sends a last frame without allocating.
fn die(tag: u8, message: &str, addresses: &[u8]) -> ! {
    console::end_case();
    let encode_length = |length: usize| (length as u32).to_le_bytes();
    wire::send(&encode_length(8 + message.len() + addresses.len()));
    wire::send(&[tag]);
    for text in [message.as_bytes(), addresses] {
        wire::send(&encode_length(text.len()));
        wire::send(text);
    }
    std::process::abort()
}

/// Says that memory ran out, where the standard library would only abort.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[cold]
fn report_out_of_memory() -> ! {
    die(b'M', "", call_stack::write_addresses(&mut [0; call_stack::BUFFER_BYTES], None))
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        report_out_of_memory();
    }
    block
}

// SAFETY: each call is passed on unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(System.alloc(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(System.alloc_zeroed(layout))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(System.realloc(block, layout, size))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(block, layout);
    }
}
