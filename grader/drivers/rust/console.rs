//! The student's stdout and stderr. Past a cap for each case only the end is kept, so printing is cheap.
#![cfg_attr(not(unix), allow(dead_code))]

use std::sync::{Mutex, PoisonError};

/// Sent at once, so that they are seen even if the case never ends.
const EAGER_LINES: usize = 8;

struct Console {
    cap: usize,
    pending: Vec<u8>,
    sent: usize,
    lines: usize,
}

static CONSOLE: Mutex<Console> = Mutex::new(Console { cap: 1 << 10, pending: Vec::new(), sent: 0, lines: 0 });

impl Console {
    fn send(&mut self, most: usize) {
        let count = most.min(self.pending.len());
        #[cfg(unix)]
        crate::unix::print(&self.pending[..count]);
        self.pending.drain(..count);
        self.sent += count;
    }
}

pub fn set_cap(bytes: usize) {
    CONSOLE.lock().unwrap_or_else(PoisonError::into_inner).cap = bytes;
}

pub fn put(bytes: &[u8]) {
    let console = &mut *CONSOLE.lock().unwrap_or_else(PoisonError::into_inner);
    console.pending.extend_from_slice(bytes);
    if console.sent < console.cap {
        let ends_line = bytes.ends_with(b"\n");
        console.lines += usize::from(ends_line);
        if ends_line && console.lines <= EAGER_LINES || console.sent + console.pending.len() >= console.cap {
            console.send(console.cap - console.sent);
        }
    }
    if console.pending.len() > 2 * console.cap {
        console.pending.drain(..console.pending.len() - console.cap);
    }
}

/// Does not wait for the lock, which a crash in the middle of printing still holds.
pub fn end_case() {
    if let Ok(mut console) = CONSOLE.try_lock() {
        console.send(usize::MAX);
        (console.sent, console.lines) = (0, 0);
    }
}
