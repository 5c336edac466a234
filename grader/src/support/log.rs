//! Prints `tracing` events to stderr: warnings as notices, progress as plain lines, and debug events under `--verbose`.

use super::console::print_stderr;
use std::fmt;
use std::time::Instant;
use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;

/// Writes through [`tell`], since a message may hold a student's text.
struct StderrLayer {
    start_time: Instant,
}

impl<S: Subscriber> Layer<S> for StderrLayer {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut text = match *event.metadata().level() {
            Level::ERROR => "error: ".into(),
            Level::WARN => "notice: ".into(),
            Level::INFO => String::new(),
            _ => {
                format!("[{:.3} s] {}: ", self.start_time.elapsed().as_secs_f64(), event.metadata().target())
            }
        };
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| match field.name() {
            "message" => text += &format!("{value:?}"),
            name => text += &format!(" {name}={value:?}"),
        });
        print_stderr(&text);
    }
}

pub fn install_logger(is_verbose: bool) {
    let filter = Targets::new().with_target("grader", if is_verbose { Level::DEBUG } else { Level::INFO });
    tracing_subscriber::registry().with(StderrLayer { start_time: Instant::now() }).with(filter).init();
}
