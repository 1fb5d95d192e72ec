//! Runs a scene's first tick, which builds its navmeshes, on another thread, so that a window can show the progress.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use hulldown::Frame;

use super::{Live, State};
use crate::journal::Journal;

/// A first tick that is under way.
pub(crate) struct Loading {
    thread: JoinHandle<(State, Frame)>,
    tiles: Arc<Mutex<[usize; 2]>>,
}

impl Loading {
    pub(crate) fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// How many tiles are built, and how many are wanted.
    pub(crate) fn tiles(&self) -> [usize; 2] {
        self.tiles.lock().map(|tiles| *tiles).unwrap_or_default()
    }
}

impl Live {
    /// Starts the first tick of a scene that has just been opened. Nothing may change the scene until that has been taken.
    pub(crate) fn start_loading(&mut self, journal: &Journal) -> Option<Loading> {
        if std::mem::replace(&mut self.was_offered_loading, true) || journal.end() > 0 {
            return None;
        }
        let (mut state, tiles) = (self.state.clone(), Arc::<Mutex<[usize; 2]>>::default());
        let reported = tiles.clone();
        state.simulation.on_progress(move |built, wanted| {
            if let Ok(mut tiles) = reported.lock() {
                *tiles = [built, wanted];
            }
        });
        let first_tick = move || {
            let frame = state.step(None);
            (state, frame)
        };
        // Without a thread, the first tick runs like any other.
        Some(Loading { thread: std::thread::Builder::new().spawn(first_tick).ok()?, tiles })
    }

    /// Waits for the first tick, and keeps its frame.
    pub(crate) fn finish_loading(&mut self, loading: Loading, journal: &mut Journal, limit: usize) {
        let (state, frame) = loading.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.state = state;
        self.history.push(frame, 0, limit, journal);
        self.decided = self.state.simulation.outcome().map(|_| 0);
    }
}
