//! Long runs: a progress bar on a terminal, and Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hulldown_scenes::Simulation;
use indicatif::{ProgressBar, ProgressStyle};

/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C only sets a flag, so that outputs can be closed. A second ends the program.
pub(crate) fn catch_interrupt() {
    // Without a handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Counts the tiles of the navmeshes while a tick builds many, as the first does.
pub(crate) fn show_loading(simulation: &mut Simulation) {
    let progress = Mutex::new(Progress::counting("navmesh tile", 0));
    simulation.on_progress(move |built, wanted| {
        let Ok(mut progress) = progress.lock() else { return };
        progress.last_tick = wanted as u64;
        progress.bar.iter().for_each(|bar| bar.set_length(wanted as u64));
        progress.reach(built as u64);
        // More may be wanted after these, or none.
        if let Some(bar) = progress.bar.take_if(|_| built == wanted) {
            bar.finish_and_clear();
            progress.due = Some(Instant::now() + PATIENCE);
        }
    });
}

/// Counts ticks on standard error, if that is a terminal.
pub(crate) struct Progress {
    due: Option<Instant>,
    bar: Option<ProgressBar>,
    last_tick: u64,
    unit: &'static str,
}

impl Progress {
    pub(crate) fn new(last_tick: u64) -> Self {
        Self::counting("tick", last_tick)
    }

    /// Counts something other than ticks.
    pub(crate) fn counting(unit: &'static str, last_tick: u64) -> Self {
        Self { due: io::stderr().is_terminal().then(|| Instant::now() + PATIENCE), bar: None, last_tick, unit }
    }

    pub(crate) fn reach(&mut self, tick: u64) {
        if self.due.take_if(|due| Instant::now() >= *due).is_some() {
            let style = ProgressStyle::with_template("{wide_bar} {prefix} {pos} of {len}, {eta} left");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(self.last_tick).with_style(style).with_prefix(self.unit).with_position(tick);
            bar.reset_eta();
            self.bar = Some(bar);
        }
        if let Some(bar) = &self.bar {
            bar.set_position(tick);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
