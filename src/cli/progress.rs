//! A sign of life on a terminal's standard error, once work has taken a second.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const LOOK_EVERY: Duration = Duration::from_millis(100);
const QUIET_LOOKS: u32 = 10;

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Begins a stage of work. The unit names what [`count`] counts, if anything.
pub(super) fn stage(doing: &'static str, unit: Option<&str>) {
    if !io::stderr().is_terminal() {
        return;
    }
    let bar = BAR.get_or_init(|| {
        thread::spawn(watch);
        ProgressBar::hidden()
    });
    let tally = unit.map(|unit| format!(": {{human_pos}} {unit}")).unwrap_or_default();
    let template = format!("{{spinner}} {doing}{tally} ({{elapsed}})");
    bar.set_style(ProgressStyle::with_template(&template).expect("the template is well formed"));
    bar.set_position(0);
}

pub(super) fn count(done: usize) {
    if let Some(bar) = BAR.get() {
        bar.set_position(done as u64);
    }
}

/// Clears the line for good.
pub(super) fn stop() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

/// Clears the line while something else is printed.
pub(super) fn aside(print: impl FnOnce()) {
    match BAR.get() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn watch() {
    let bar = BAR.wait();
    let (mut busy_looks, mut last_seen) = (0, 0);
    while !bar.is_finished() {
        thread::sleep(LOOK_EVERY);
        // A count that stands still is waiting for a pager, whose screen is not ours to draw on.
        let is_waiting = bar.position() > 0 && bar.position() == last_seen;
        last_seen = bar.position();
        if is_waiting || bar.is_finished() {
            continue;
        }
        busy_looks += 1;
        if busy_looks == QUIET_LOOKS {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.tick();
    }
}
